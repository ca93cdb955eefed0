"""What several rooms have in common."""

from canvas import BLUE, CYAN, INK, PAPER, WHITE, YELLOW, Cells
from picture import Picture, in_pixels

FLOOR_Y = 104
STRIPES = "#....... ........"
SPRIGS = (
    "...#............ ..#.#........... ...#............ "
    + "................ " * 5
    + "...........#.... ..........#.#... ...........#.... "
    + "................ " * 5
)
CHEQUERS = "########........ " * 4 + "........######## " * 4


def interior(name: str, wallpaper: str, wall: int, floor: int) -> Picture:
    """A cornice, wallpaper, panelling and a bare floor."""
    room = Picture(name)
    room.paint((0, 0, 32, 13), wall, bright=False)
    room.tile((0, 1, 32, 9), wallpaper)
    room.tile((0, 0, 32, 1), "#### .... #### ##.. ##.. #### .... ####")
    room.box(0, 80, 256, 1)
    room.box(0, 82, 256, 1)
    for left in range(2, 256, 16):
        room.panel(left, 86, 12, 12)
    room.box(0, 101, 256, 3)
    room.paint((0, 13, 32, 3), floor, bright=False)
    room.box(0, FLOOR_Y, 256, 2, 8)
    room.box(0, 127, 256, 1)
    return room


def door(room: Picture, cells: Cells, paper: int) -> None:
    left, top, width, height = in_pixels(cells)
    room.block(cells, paper)
    room.panel(left + 2, top + 2, width - 4, height - 2)
    room.panel(left + 6, top + 7, width - 12, height // 2 - 9)
    room.panel(left + 6, top + height // 2 + 6, width - 12, height // 2 - 11)
    room.box(left + width - 7, top + height // 2, 3, 3)


def lift_gates(room: Picture, cells: Cells) -> None:
    left, top, width, height = in_pixels(cells)
    room.tile(cells, "#......# .#....#. ..#..#.. ...##... ...##... ..#..#.. .#....#. #......#")
    room.paint(cells, YELLOW)
    for x in (left, left + width // 2 - 1, left + width - 2):
        room.box(x, top, 2, height)
    room.box(left, top + height - 2, width, 2)
    room.panel(left, top, width, 11)


def lift_entrance(room: Picture) -> None:
    room.disc((228, 40), (15, 13), rim=2)
    for x, y in ((218, 36), (221, 32), (227, 30), (233, 32), (237, 36)):
        room.box(x, y, 2, 2)
    room.line([(228, 39), (224, 33)])
    lift_gates(room, (26, 5, 5, 8))
    room.label(217, 42, "LIFT")
    room.spot("LIFT", (26, 4, 5, 9))


def night_window(room: Picture, cells: Cells) -> None:
    """Roofs under stars, between curtains."""
    column, row, columns, rows = cells
    left, top, width, height = in_pixels(cells)
    room.box(left, top, width, height, PAPER)
    for index, x in enumerate(range(left + 8, left + width - 8, 8)):
        room.plot(x + 3, top + 5 + index * 7 % 12)
        roof = 6 + index * 5 % 11
        room.box(x, top + height - roof, 7, roof, 8)
    room.box(left, top, width, 2)
    room.box(left, top + height - 2, width, 2)
    for x in range(left + 23, left + width - 16, 16):
        room.box(x, top, 2, height)
    room.colour(cells, WHITE, BLUE, bright=False)
    for curtain in (column, column + columns - 1):
        room.tile((curtain, row, 1, rows), "#..#.#.#")
        room.box(curtain * 8, top, 8, 2)
        room.box(curtain * 8, top + height - 1, 8, 1)
        room.paint((curtain, row, 1, rows), CYAN)


def palm(room: Picture, column: int) -> None:
    x = column * 8 + 12
    room.box(x - 12, 62, 24, 39, PAPER)
    for reach, tip in ((-11, 80), (-11, 69), (-5, 62), (5, 62), (11, 69), (11, 80)):
        room.polygon([(x, 84), (x + reach * 0.5, tip - 3), (x + reach, tip)], INK, INK)
    room.box(x - 1, 80, 2, 12)
    room.shape([(x - 7, 91), (x + 6, 91), (x + 4, 103), (x - 5, 103)], 6)
    room.spot("PALM", (column, 8, 3, 5))


def wall_lamp(room: Picture, column: int, row: int) -> None:
    left, top = column * 8, row * 8
    room.box(left, top, 16, 16, PAPER)
    room.shape([(left + 4, top), (left + 11, top), (left + 15, top + 7), (left, top + 7)], 2)
    room.sketch(left + 5, top + 8, "..##.. ..##.. ..##.. .####. ###### .####. ..##..")
    room.paint((column, row, 2, 1), YELLOW)


def scribble(room: Picture, left: int, top: int, width: int, lines: int) -> None:
    """Print too small to read."""
    for line in range(lines):
        for x in range(width - line % 2 * 4):
            if (x + line * 3) % 7:
                room.plot(left + x, top + line * 3)

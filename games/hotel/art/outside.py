"""The street, and a vault in the cellars."""

from canvas import BLACK, BLUE, CYAN, GREEN, MAGENTA, PAPER, RED, WHITE, YELLOW
from picture import Picture

BRICKS = "######## " + "#....... " * 3 + "######## " + "....#... " * 3
STONES = (
    "################ " + "#............... " * 7 + "################ " + "........#....... " * 7
)
PIER = "........ " * 7 + "#.#.#.#."
WINDOW = "######## #......# #......# #......# #......# #......# ######## ########"


def facade(view: Picture) -> None:
    """street.c knows where the bedrooms' windows are."""
    view.tile((10, 2, 21, 10), PIER)
    view.paint((10, 2, 21, 10), WHITE, bright=False)
    view.tile((10, 13, 21, 2), BRICKS)
    view.paint((10, 13, 21, 2), RED, bright=False)
    for column in range(11, 31, 2):
        view.tile((column, 2, 1, 10), WINDOW)
        view.paint((column, 2, 1, 10), BLUE)
    view.spot("DARK_WINDOW", (11, 2, 20, 10))
    view.box(88, 0, 152, 16, PAPER)
    view.label(122, 0, "HOTEL NOCTURNE")
    view.colour((14, 0, 13, 1), MAGENTA, BLACK)
    view.block((13, 1, 15, 1), WHITE, 4, bright=False)
    view.block((10, 12, 21, 1), WHITE, 4, bright=False)
    view.block((18, 13, 5, 2), YELLOW)
    view.tile((18, 13, 5, 1), "##.. ##.. ##.. ##.. #### .... .... ....")
    for x in (153, 163, 173):
        view.box(x, 108, 2, 12)
    view.spot("ENTRANCE", (17, 12, 7, 4))


def street() -> Picture:
    view = Picture("street")
    for star in range(24):
        view.plot(star**3 % 79, star * 29 % 43)
    view.ellipse((59.5, 15.5), (10, 10))
    view.disc((56, 13), (3, 3), 8)
    view.disc((63, 20), (2.5, 2.5), 8)
    view.spot("MOON", (6, 0, 3, 4))
    facade(view)
    view.block((0, 15, 32, 1), WHITE, 4, bright=False)
    view.box(0, 64, 80, 56)
    view.polygon([(26, 64), (54, 64), (80, 104), (80, 120), (0, 120), (0, 104)], 2)
    view.polygon([(32, 64), (48, 64), (72, 120), (8, 120)], PAPER)
    view.paint((0, 8, 10, 7), YELLOW, bright=False)
    view.polygon([(36, 50), (44, 50), (52, 63), (28, 63)])
    view.line([(40, 50), (36, 44), (12, 44), (6, 50), (6, 63)])
    view.colour((3, 6, 4, 2), YELLOW, BLACK)
    view.box(5, 92, 3, 28)
    view.spot("LAMP_POST", (0, 5, 7, 3))
    return view


def arch(room: Picture, name: str, column: int, top_row: int) -> None:
    way = room.prop(name, (column, top_row, 5, 13 - top_row))
    left, top = column * 8, top_row * 8
    way.disc((left + 19.5, top + 20), (20, 20), 4)
    way.panel(left, top + 20, 40, 84 - top, 4)
    way.ellipse((left + 19.5, top + 20), (15, 15))
    way.box(left + 5, top + 20, 30, 84 - top)
    way.box(left + 5, 96, 30, 8, 12)
    way.spot(name.upper(), way.cells)


def vault() -> Picture:
    room = Picture("vault")
    room.tile((0, 0, 32, 13), STONES)
    room.paint((0, 0, 32, 13), CYAN, bright=False)
    for x in range(256):
        sag = round(((x - 127.5) / 128) ** 4 * 26) + 3
        room.box(x, sag, 1, 6, 10)
        room.box(x, 0, 1, sag)
    room.paint((0, 13, 32, 3), WHITE, bright=False)
    room.box(0, 103, 256, 2)
    room.box(0, 105, 256, 3, 4)
    room.box(0, 127, 256, 1)
    room.block((19, 6, 4, 4), GREEN)
    room.panel(155, 51, 26, 26, 2)
    room.box(163, 70, 10, 3)
    room.spot("HATCH", (19, 6, 4, 4))
    opened = room.prop("hatch_open", (19, 6, 4, 4))
    opened.box(155, 56, 26, 21)
    opened.box(167, 57, 2, 20, 8)
    arch(room, "left_arch", 0, 5)
    arch(room, "far_arch", 12, 4)
    arch(room, "right_arch", 27, 5)
    steps = room.prop("near_steps", (1, 14, 6, 2))
    for step in range(3):
        steps.panel(14 - step * 3, 113 + step * 5, 36 + step * 6, 6, 2 + step * 4)
    steps.spot("NEAR_STEPS", steps.cells)
    barrels = room.prop("barrels", (6, 10, 6, 3))
    for centre in ((59.5, 92), (83.5, 92)):
        barrels.disc(centre, (12, 12), rim=2)
        barrels.disc(centre, (8, 8), 4)
    barrels.spot("BARRELS", barrels.cells)
    cross = room.prop("chalk_mark", (20, 7, 2, 2))
    cross.box(160, 56, 16, 16, PAPER)
    cross.polygon([(161, 59), (164, 58), (175, 69), (172, 71)])
    cross.polygon([(172, 58), (175, 60), (164, 71), (161, 69)])
    cross.colour(cross.cells, WHITE, BLACK, bright=True)
    return room

"""The lobby, the mezzanine, the penthouse and the lift."""

from canvas import CYAN, GREEN, INK, MAGENTA, PAPER, RED, WHITE, YELLOW
from fittings import (
    CHEQUERS,
    SPRIGS,
    STRIPES,
    door,
    interior,
    lift_entrance,
    lift_gates,
    night_window,
    palm,
    scribble,
    wall_lamp,
)
from picture import Picture

LYRE = """
    ##.......## .#########. .#.#.#.#.#. #..#.#.#..# #..#.#.#..# #..#.#.#..#
    ##.#.#.#.## .#########. ...#####... ....###.... ..#######..
"""


def reception(room: Picture) -> None:
    room.block((10, 10, 10, 3), YELLOW, bright=False)
    room.box(80, 83, 80, 2)
    room.panel(89, 88, 62, 12)
    room.label(94, 90, "RECEPTION")
    room.shape([(86, 73), (94, 75), (102, 73), (105, 79), (83, 79)])
    room.line([(94, 75), (94, 79)])
    room.spot("REGISTER", (10, 9, 4, 2))
    room.sketch(146, 73, "...###... ....#.... ..#####.. .##o####. .#o#####. .#######. #########")
    room.spot("BELL", (18, 9, 2, 1))
    room.block((17, 4, 3, 4), YELLOW)
    room.panel(138, 34, 20, 28)
    for y in (38, 44, 56):
        for x in (142, 147, 152):
            room.box(x, y, 2, 1)
    key = room.prop("key", (17, 5, 3, 2))
    key.sketch(145, 44, ".####. ##..## ##..## .####. ..##.. ..##.. ..##.. ..#### ..##.. ..####")
    key.spot("KEY_HOOK", (17, 4, 3, 4))


def lobby() -> Picture:
    room = interior("lobby", STRIPES, CYAN, WHITE)
    room.tile((0, 15, 32, 1), CHEQUERS)
    room.block((0, 4, 5, 9), WHITE)
    room.label(5, 34, "EXIT")
    room.sketch(30, 35, "..#.. .##.. ##### .##.. ..#..")
    for left in (2, 20):
        room.panel(left, 43, 18, 61)
        room.panel(left + 3, 46, 12, 32, 12)
        room.panel(left + 3, 88, 12, 12)
    room.box(16, 81, 8, 3)
    room.spot("STREET_DOOR", (0, 4, 5, 9))
    palm(room, 6)
    room.block((6, 2, 3, 5), MAGENTA)
    room.sketch(54, 21, LYRE)
    scribble(room, 52, 38, 16, 5)
    room.spot("POSTER", (6, 2, 3, 5))
    room.block((10, 3, 5, 3), WHITE)
    room.label(85, 26, "RULES")
    scribble(room, 85, 37, 30, 3)
    room.spot("RULES", (10, 3, 5, 3))
    room.disc((135.5, 18.5), (9, 9), rim=2)
    room.line([(135, 13), (135, 19), (140, 16)])
    room.spot("CLOCK", (16, 1, 2, 3))
    reception(room)
    wall_lamp(room, 22, 3)
    door(room, (21, 7, 4, 6), GREEN)
    room.spot("CELLAR_DOOR", (21, 7, 4, 6))
    opened = room.prop("cellar_open", (21, 7, 4, 6))
    opened.box(171, 59, 20, 45)
    for step in range(3):
        opened.box(173, 92 + step * 4, 16, 2, 4 - step * 2)
    lift_entrance(room)
    return room


def piano(room: Picture) -> None:
    room.shape([(34, 71), (82, 44), (85, 46), (44, 71)], 12)
    room.line([(76, 51), (82, 72)])
    room.box(26, 72, 66, 13)
    room.box(30, 74, 58, 1, PAPER)
    room.panel(90, 77, 30, 8)
    room.box(92, 79, 26, 3, 8)
    room.box(90, 83, 30, 3)
    for x in (30, 72, 112):
        room.polygon([(x, 85), (x + 6, 85), (x + 4, 108), (x + 2, 108)])
    room.spot("PIANO", (3, 8, 12, 4))


def switchboard(room: Picture) -> None:
    room.block((18, 4, 6, 9), YELLOW)
    room.tile((19, 5, 4, 4), ".... .##. .##. ....")
    room.panel(144, 76, 48, 6, 8)
    for x in range(151, 186, 7):
        room.line([(x + 2, 50 + x % 3 * 8), (x, 70), (x + 1, 76)])
    room.panel(149, 86, 38, 14)
    room.spot("SWITCHBOARD", (18, 4, 6, 9))
    mended = room.prop("cord", (20, 5, 1, 1))
    mended.block((20, 5, 1, 1), RED)


def mezzanine() -> Picture:
    room = interior("mezzanine", SPRIGS, GREEN, YELLOW)
    room.panel(0, 12, 62, 6)
    room.panel(56, 0, 6, 26)
    room.panel(53, 10, 12, 10, 8)
    room.panel(54, 24, 10, 4)
    room.spot("PIPE", (5, 0, 4, 4))
    piano(room)
    leak = room.prop("leak", (6, 4, 3, 4))
    for x, y in ((58, 32), (55, 38), (61, 41), (52, 47), (57, 48), (64, 46), (50, 54)):
        leak.sketch(x, y, ".#. .#. ### ### .#.")
    wall_lamp(room, 1, 4)
    wall_lamp(room, 14, 3)
    switchboard(room)
    lift_entrance(room)
    return room


def winch(room: Picture) -> None:
    room.panel(20, 0, 3, 72, 8)
    room.shape([(6, 103), (17, 76), (25, 76), (36, 103)], 4)
    room.disc((21, 78), (14, 14), 8, rim=2)
    room.disc((21, 78), (9, 9))
    room.box(19, 76, 5, 5)
    room.spot("WINCH", (0, 7, 5, 6))
    handle = room.prop("handle", (2, 8, 4, 3))
    handle.polygon([(20, 77), (36, 65), (39, 68), (23, 80)])
    handle.box(36, 65, 11, 4)


def penthouse() -> Picture:
    room = interior("penthouse", STRIPES, WHITE, RED)
    winch(room)
    room.framed("PHOTOGRAPH", (5, 3, 4, 3), YELLOW)
    for x in range(45, 68, 6):
        room.sketch(x, 30, ".##. .##. #..# .##. #### #### #### #### .##. .##. .##.")
    night_window(room, (10, 2, 9, 7))
    room.spot("VIEW", (10, 2, 9, 7))
    room.block((20, 2, 5, 7), MAGENTA)
    for shelf in range(3):
        top = 25 + shelf * 17
        room.box(160, top + 7, 40, 2)
        for x in range(163, 196, 7)[: (0, 5, 4)[shelf]]:
            room.sketch(x, top, "##### #.### #.### .###. ..#.. ..#.. .###.")
    room.spot("TROPHIES", (20, 2, 5, 7))
    lift_entrance(room)
    return room


def lift() -> Picture:
    room = interior("lift", STRIPES, YELLOW, RED)
    lift_gates(room, (2, 4, 6, 9))
    room.label(32, 34, "OUT")
    room.spot("LIFT_DOORS", (2, 4, 6, 9))
    room.framed("MIRROR", (10, 3, 6, 6), CYAN)
    for x, length in ((88, 12), (90, 22), (106, 14)):
        room.line([(x, 32 + length + x // 100 * 18), (x + length, 32 + x // 100 * 18)])
    wall_lamp(room, 12, 1)
    room.box(144, 0, 112, 128, INK)
    room.block((19, 0, 12, 16), YELLOW, 2)
    room.panel(154, 2, 92, 124)
    for floor in range(1, 14):
        column, row = 20 + (floor - 1) % 3 * 3, 13 - (floor - 1) // 3 * 3
        column += 3 * (floor == 13)
        x, y = column * 8 + 16, row * 8 + 7
        room.disc((x - 0.5, y), (11, 10), rim=2)
        room.label(x - 3 * len(str(floor)), y - 4, str(floor))
        room.spot("BUTTON", (column, row - 1, 4, 3), floor)
    return room

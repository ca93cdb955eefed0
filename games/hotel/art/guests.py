"""A hall, a bedroom, and the bedroom's telephone."""

import math

from canvas import CYAN, GREEN, MAGENTA, PAPER, RED, WHITE, YELLOW
from fittings import SPRIGS, STRIPES, door, interior, lift_gates, night_window, wall_lamp
from picture import Picture

BLANKET = (21, 10, 7, 2)


def hall() -> Picture:
    room = interior("hall", STRIPES, GREEN, RED)
    room.tile((0, 15, 32, 1), "#### .... .#.. #.#. ...# .... #### ####")
    for column in range(2, 30, 6):
        wall_lamp(room, column, 2)
    # The game lays this over each doorway that has a room behind it.
    doorway = room.prop("door", (0, 5, 3, 8))
    door(doorway, (0, 6, 3, 7), YELLOW)
    doorway.block((0, 5, 3, 1), WHITE)
    doorway.box(1, 47, 22, 1, PAPER)
    for x in (0, 22):
        doorway.box(x, 40, 2, 64)
    lift_gates(room, (30, 5, 2, 8))
    room.sketch(245, 43, "####### .#####. ..###.. ...#...")
    room.paint((30, 5, 2, 8), WHITE)
    room.block((28, 3, 4, 2), WHITE)
    room.label(229, 28, "LIFT")
    room.spot("LIFT", (29, 3, 3, 2))
    room.spot("LIFT", (30, 5, 2, 8))
    return room


def basin(room: Picture) -> None:
    room.block((6, 4, 4, 3), CYAN)
    room.line([(54, 46), (63, 37)])
    room.line([(58, 48), (67, 39)])
    room.block((6, 7, 4, 3), WHITE)
    room.sketch(52, 60, "#####..... ..#....... ########.. #########. .###..###. .###..###.")
    room.box(53, 66, 3, 14)
    room.spot("TAP", (6, 7, 2, 4))
    room.sketch(67, 70, "..#######.. .#.......#. .#..###..#. .#.......#. ########### .#########.")
    room.spot("SOAP_DISH", (8, 8, 2, 2))
    room.panel(59, 86, 10, 18, 2)
    room.block((6, 10, 4, 1), WHITE)
    room.box(49, 82, 30, 1)
    water = room.prop("water", (7, 8, 1, 2))
    water.box(58, 66, 3, 14, 8)
    water.sketch(56, 75, "#......# .#....#. ........ #.....#.")
    water.paint((7, 8, 1, 2), CYAN)


def television(room: Picture) -> None:
    room.line([(96, 54), (103, 63), (112, 55)])
    room.block((11, 8, 4, 3), RED)
    room.box(88, 64, 24, 24)
    room.box(91, 67, 18, 18, 12)
    room.paint((11, 8, 3, 3), WHITE, bright=False)
    for y in (68, 74, 80):
        room.box(114, y, 3, 3)
    for x, lean in ((94, -3), (112, 3)):
        room.polygon([(x, 88), (x + 3, 88), (x + 2 + lean, 106), (x + lean, 106)])
    room.spot("TELEVISION", (11, 8, 4, 3))
    wrestling = room.prop("wrestling", (11, 8, 3, 3))
    wrestling.box(91, 67, 18, 18, PAPER)
    wrestling.sketch(
        92,
        70,
        """....##....##.... ....##....##.... ..############.. .#####....#####. .####......####.
        .####......####. .#..#......#..#. ##..##....##..## ................ ################""",
    )
    wrestling.paint((11, 8, 3, 3), CYAN)


def side_table(room: Picture, left: int) -> None:
    room.panel(left, 80, 24, 24)
    room.panel(left + 3, 84, 18, 7)
    room.panel(left + 3, 93, 18, 7)
    room.box(left + 11, 87, 2, 1)
    room.box(left + 11, 96, 2, 1)


def radio(room: Picture) -> None:
    side_table(room, 128)
    room.block((16, 8, 3, 2), MAGENTA)
    room.panel(130, 66, 13, 12, 8)
    room.disc((147, 69), (3.5, 3.5))
    room.box(145, 75, 5, 2)
    room.spot("RADIO", (16, 8, 3, 2))
    playing = room.prop("radio_on", (16, 7, 3, 3))
    playing.sketch(
        134, 56, "..#####....##. ..#...#....#.# ..#...#....#.. ###.###..###.. ###.###..###.."
    )
    playing.paint((18, 8, 1, 2), YELLOW)


def bed(room: Picture) -> None:
    room.panel(160, 74, 8, 32, 8)
    room.panel(224, 62, 7, 44, 8)
    room.box(168, 96, 56, 5, 12)
    room.block((25, 9, 3, 1), WHITE)
    room.tile(BLANKET, "#...#... ........ ..#...#. ........")
    room.box(168, 80, 56, 1)
    room.panel(208, 80, 16, 16)
    room.spot("BED", (20, 9, 9, 4))
    for number, colour in enumerate((RED, GREEN, MAGENTA), 1):
        room.prop(f"bed_{number}", BLANKET).paint(BLANKET, colour)
    recorder = room.prop("recorder", (21, 8, 4, 2))
    recorder.block((21, 8, 4, 2), WHITE)
    for x in (176, 191):
        recorder.disc((x, 70), (6, 5), 8)
    recorder.box(171, 76, 26, 2, 8)
    recorder.spot("RECORDER", recorder.cells)


def oddities(room: Picture) -> None:
    """What only some bedrooms have."""
    hatch = room.prop("service_hatch", (11, 3, 4, 3))
    hatch.framed("SERVICE", hatch.cells, WHITE)
    hatch.box(99, 40, 10, 2)
    hatch.box(91, 35, 26, 1)
    flower = room.prop("flower", (9, 1, 2, 3))
    flower.box(79, 8, 1, 10)
    for x, y in ((75, 21), (83, 21), (76, 27), (82, 27), (79, 19)):
        flower.disc((x, y), (3.5, 3.5))
    flower.disc((79, 24), (4, 4), 8)
    flower.spot("BUG", flower.cells)
    speck = room.prop("speck", (27, 14, 1, 1))
    speck.plot(219, 116)
    speck.colour(speck.cells, WHITE, CYAN, bright=False)
    speck.spot("SPECK", speck.cells)


def guest_room() -> Picture:
    room = interior("guest_room", SPRIGS, YELLOW, CYAN)
    door(room, (0, 5, 4, 8), WHITE)
    room.spot("HALL_DOOR", (0, 5, 4, 8))
    room.block((4, 7, 1, 1), WHITE)
    room.box(35, 58, 2, 4)
    room.spot("SWITCH", (4, 6, 2, 3))
    basin(room)
    television(room)
    night_window(room, (16, 2, 6, 4))
    room.spot("WINDOW", (16, 2, 6, 4))
    radio(room)
    room.framed("PAINTING", (23, 3, 5, 3), CYAN)
    room.box(187, 41, 34, 4, 8)
    room.polygon([(194, 37), (213, 35), (210, 42), (198, 42)])
    room.shape([(202, 28), (203, 35), (210, 33)])
    bed(room)
    wall_lamp(room, 29, 4)
    side_table(room, 232)
    room.sketch(
        236,
        69,
        """..############.. ################ ####..#..#..#### ###..######..### ....###oo###....
        ...###o##o###... ...##o####o##... ..####o##o####.. ..#####oo#####.. .##############.
        .##############.""",
    )
    room.spot("TELEPHONE", (29, 8, 3, 3))
    oddities(room)
    return room


def telephone() -> Picture:
    view = Picture("telephone")
    view.paint((0, 0, 32, 14), YELLOW, bright=False)
    view.tile((0, 0, 32, 14), STRIPES)
    view.block((0, 14, 32, 2), RED, 2, bright=False)
    view.polygon([(92, 28), (164, 28), (184, 104), (184, 120), (72, 120), (72, 104)])
    view.box(104, 18, 6, 10)
    view.box(146, 18, 6, 10)
    view.paint((11, 4, 10, 10), WHITE)
    view.box(88, 32, 80, 80)
    view.ellipse((127.5, 72), (40, 40), PAPER)
    view.disc((127.5, 72), (13, 13), 4)
    for place in range(10):
        angle = math.radians(40 + place * 31)
        x, y = round(127 + 29 * math.cos(angle)), round(72 - 29 * math.sin(angle))
        view.disc((x, y), (7.5, 7.5))
        view.label(x - 2, y - 4, str((place + 1) % 10))
        view.spot("DIGIT", ((x - 4) // 8, (y - 4) // 8, 2, 2), (place + 1) % 10)
    view.polygon([(152, 80), (166, 84), (164, 88)])
    # Above where the pointer is left by the bedroom's telephone.
    view.block((24, 1, 8, 6), WHITE)
    for line, words in enumerate(("Desk    0", "Mezz.   2", "Owner  13", "or a room")):
        view.label(197, 13 + line * 10, words)
    view.spot("CARD", (24, 1, 8, 6))
    view.block((1, 10, 6, 3), CYAN)
    view.label(14, 88, "< BACK")
    view.spot("BACK", (1, 10, 6, 3))
    view.spot("RECEIVER", (9, 0, 14, 4))
    resting = view.prop("receiver_down", (9, 0, 14, 4))
    receiver(resting, 12)
    receiver(view.prop("receiver_up", resting.cells), 0)
    return view


def receiver(view: Picture, top: int) -> None:
    view.ellipse((127.5, top + 5), (44, 5))
    for x in (85, 170):
        view.ellipse((x, top + 10), (13, 8))
    view.box(104, top + 3, 48, 1, PAPER)

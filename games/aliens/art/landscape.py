"""The map, in feet from its south-west corner."""

from dataclasses import dataclass
from itertools import pairwise

from wireframe import Point, Shape, loop, rectangle

MAP_FEET = 16384
MAP_CELL_FEET = 2048
PAGE = 256

Box = tuple[Point, Point]


@dataclass(frozen=True)
class Place:
    """Its shapes are about (x, z). It is seen from `sight` feet, and in detail from `detail`."""

    x: int
    z: int
    near: Shape
    far: Shape
    sight: int
    detail: int


# Each field has a cell of the cockpit's map to itself.
FIELD_CELLS = [
    (1, 2), (0, 4), (1, 6), (2, 4), (3, 1), (3, 3), (3, 6),
    (4, 4), (5, 1), (5, 5), (6, 4), (6, 7), (7, 1), (7, 5),
]  # fmt: skip
FIELDS = [(x * MAP_CELL_FEET + 1024, z * MAP_CELL_FEET + 1024) for x, z in FIELD_CELLS]
HEDGES = [
    Shape([rectangle(256, 0, 384)]),
    Shape([loop([(-384, 0, -256), (256, 0, -256), (384, 0, 256), (-256, 0, 256)])]),
    Shape([loop([(-256, 0, -384), (256, 0, -256), (256, 0, 256), (-256, 0, 384)])]),
]
TREE = Shape(
    [[(256, 0, 256), (256, 32, 256)], loop([(240, 32, 272), (272, 32, 240), (256, 96, 256)])]
)

RUNWAY_X, RUNWAY_Z = 12697, 4375
RUNWAY_HALF_WIDTH, RUNWAY_HALF_LENGTH = 64, 1024
RUNWAY = Shape([rectangle(RUNWAY_HALF_WIDTH, 0, RUNWAY_HALF_LENGTH)])
CENTRE_LINE = Shape([[(0, 0, z), (0, 0, z + 128)] for z in range(-896, 896, 384)])


def house(half_x: int, half_z: int, eaves: int, ridge: int) -> Shape:
    """Its ridge runs east and west."""
    gables = [
        [(x, 0, -half_z), (x, eaves, -half_z), (x, ridge, 0), (x, eaves, half_z), (x, 0, half_z)]
        for x in (-half_x, half_x)
    ]
    return Shape([*gables, *zip(*gables, strict=True)])


def outline(half_x: int, half_z: int, eaves: int, ridge: int) -> Shape:
    """What is left of a house at a distance: one gable, which faces the fields."""
    west, east = (-half_x, 0, half_z), (half_x, 0, -half_z)
    return Shape([[west, (-half_x, eaves, half_z), (0, ridge, 0), (half_x, eaves, -half_z), east]])


def steeple(half: int, eaves: int, tip: int) -> Shape:
    corners = rectangle(half, eaves, half)
    return Shape([corners, *([(x, 0, z), (x, y, z), (0, tip, 0)] for x, y, z in corners[1:])])


def box_about(x: int, z: int, half_x: int, half_z: int, height: int) -> Box:
    return (x - half_x, 0, z - half_z), (x + half_x, height, z + half_z)


# The main street runs east and west through the middle of the town, at (272, 208).
TOWN_EDGE = 1024
MAIN_STREET: Box = ((64, 0, 128), (704, 160, 288))
HOUSES = [(192, 64, 128, 96), (576, 64, 128, 128), (576, 352, 128, 96)]
CHURCH_X, CHURCH_Z = 128, 352
BUILDINGS = [box_about(x, z, half, 64, eaves + 32) for x, z, half, eaves in HOUSES]
BUILDINGS.append(box_about(CHURCH_X, CHURCH_Z, 64, 64, 320))
STREET = Shape(
    [[(-384, 0, 0), (-256, 0, 0)], [(-64, 0, 0), (64, 0, 0)], [(256, 0, 0), (384, 0, 0)]]
)

# The bridge carries a road east and west over the river.
BRIDGE_X, BRIDGE_Z, BRIDGE_SURROUNDS = 10240, 7168, 512
SPAN, DECK, TOWER, HALF_ROAD = 192, 128, 256, 32
UNDER_BRIDGE: Box = (
    (BRIDGE_X - SPAN, 0, BRIDGE_Z - HALF_ROAD),
    (BRIDGE_X + SPAN, DECK - 16, BRIDGE_Z + HALF_ROAD),
)
BRIDGE_PARTS: list[Box] = [
    (
        (BRIDGE_X - SPAN, DECK - 16, BRIDGE_Z - HALF_ROAD),
        (BRIDGE_X + SPAN, DECK, BRIDGE_Z + HALF_ROAD),
    ),
    *(box_about(BRIDGE_X + x, BRIDGE_Z, 16, HALF_ROAD, TOWER) for x in (-SPAN - 16, SPAN + 16)),
]


def bridge_side(z: int) -> Shape:
    road = [(-448, 0, z), (-SPAN, DECK, z), (SPAN, DECK, z), (448, 0, z)]
    return Shape([road, *([(x, 0, z), (x, TOWER, 0)] for x in (-SPAN, SPAN))])


CABLE = Shape(
    [[(-SPAN, TOWER, 0), (-64, DECK + 32, 0), (64, DECK + 32, 0), (SPAN, TOWER, 0)]],
)

RIVER = [
    (8192, 16384), (9216, 14336), (10240, 12288), (10240, 10240), (10240, 8192),
    (10240, 6144), (9216, 4096), (9216, 2048), (8192, 0),
]  # fmt: skip


def reach(start: tuple[int, int], end: tuple[int, int]) -> Place:
    x, z = (end[0] - start[0]) // 2, (end[1] - start[1]) // 2
    middle = Shape([[(-x, 0, -z), (x, 0, z)]])
    banks = middle.moved(-128, 0, 0) + middle.moved(128, 0, 0)
    return Place(start[0] + x, start[1] + z, banks, middle, 3840, 2816)


def field(number: int) -> Place:
    hedge = HEDGES[number % len(HEDGES)]
    return Place(*FIELDS[number], hedge + TREE, hedge, 4352, 1536)


TOWN = [
    *(
        Place(
            x,
            z,
            house(half, 64, eaves, eaves + 48),
            outline(half // 2, 64, eaves, eaves + 48),
            5888,
            2560,
        )
        for x, z, half, eaves in HOUSES
    ),
    Place(CHURCH_X, CHURCH_Z, steeple(64, 192, 384), outline(32, 32, 192, 384), 6144, 2560),
]
# The fields come first, in their own order, and the town's buildings last.
PLACES = [
    *map(field, range(len(FIELDS))),
    Place(RUNWAY_X, RUNWAY_Z, RUNWAY + CENTRE_LINE, RUNWAY, 5632, 2304),
    Place(
        RUNWAY_X - 281, RUNWAY_Z - 23, house(64, 64, 48, 80), outline(64, 64, 48, 80), 3072, 2048
    ),
    *(reach(start, end) for start, end in pairwise(RIVER)),
    Place(
        BRIDGE_X,
        BRIDGE_Z,
        bridge_side(-HALF_ROAD) + bridge_side(HALF_ROAD) + CABLE,
        bridge_side(0) + CABLE,
        5888,
        1792,
    ),
    Place(384, 208, STREET, STREET, 1536, 0),
    *TOWN,
]
TOWN_PLACE = len(PLACES) - len(TOWN)

"""The aliens at their smallest, and the other shapes that have no place on the map."""

import math

from wireframe import Point, Shape, all_round, rectangle

POD = all_round(Shape([[(0, 0, 0), (32, 32, 0), (0, 96, 0)], [(32, 32, 0), (0, 32, 32)]]))
DISTANT = Shape([[(-32, 0, -32), (0, 96, 0), (32, 0, -32)], [(0, 96, 0), (0, 0, 32)]])


def bell(rim: int) -> Shape:
    """A body whose rim is at that height."""
    ribs = all_round(Shape([[(32, rim, 32), (0, rim + 32, 0)]]))
    return ribs + Shape([rectangle(32, rim, 32)])


def feeder(rim: int, spike: int) -> Shape:
    """It stands on four legs, and feeds through a spike that comes down to that height."""
    legs = all_round(Shape([[(32, rim, 32), (48, 32, 48), (48, 0, 48)]]))
    return bell(rim) + legs + Shape([[(-32, rim, -32), (0, spike, 0), (32, rim, 32)]])


STANDING = feeder(64, 32)
STOOPING = feeder(48, 0)
FLIER = bell(64)
TENTACLE = Shape([[(32, 64, 32), (32, 48, 16), (32, 24, 32), (16, 0, 32)]])
TENTACLES = [TENTACLE.turned(quarters) for quarters in (0, 2, 1, 3)]
ATTACKER = sum(TENTACLES, FLIER)


def glass(*points: tuple[int, int]) -> list[Point]:
    return [(8 * x, 8 * y, 128) for x, y in points]


CRACKS = Shape(
    [
        glass((-16, 9), (-8, 7), (-2, 5), (3, 2), (7, 7), (9, 16)),
        glass((-5, 16), (0, 9), (3, 2), (8, 0), (16, 3)),
        glass((-16, -8), (-7, -6), (-1, -3), (3, 2), (5, -6), (11, -16)),
        glass((-1, -3), (-2, 5), (0, 9), (7, 7), (8, 0), (5, -6), (-1, -3), (-3, -16)),
    ]
)

HILL_FEET = 4096
# A bearing in 256ths of a turn, and a skyline in steps of 64 feet across and up.
SKYLINES = [
    (12, [(-9, 0), (-2, 6), (3, 3), (10, 0)]),
    (64, [(-8, 0), (0, 4), (8, 0)]),
    (117, [(-9, 0), (-4, 4), (9, 0)]),
    (168, [(-6, 0), (0, 6), (6, 0)]),
    (214, [(-10, 0), (3, 4), (8, 0)]),
]


def hill(bearing: int, skyline: list[tuple[int, int]]) -> Shape:
    """It is drawn about the eye, and so never comes nearer. Round numbers take fewer steps."""
    points = []
    for across, up in skyline:
        angle = bearing * math.tau / 256 + across * 64 / HILL_FEET
        x, z = (256 * round(HILL_FEET * way(angle) / 256) for way in (math.sin, math.cos))
        points.append((x, 64 * up, z))
    return Shape([points])

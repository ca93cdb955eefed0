"""Wireframes in feet, and the walks and edges that walk.s and edges.s take them as."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

Point = tuple[int, int, int]
Stroke = Sequence[Point]

LEVELS, LEVEL_SIZE, VECTOR_SIZE, BACKWARDS = 14, 18, 6, 1
MARK_VERTEX, END = 254, 255
MOST_VERTICES, VERTEX_SIZE = 31, 8
MOVE = 1
ORIGIN = (0, 0, 0)


def steps(start: Point, end: Point, doublings: int = 0) -> list[int]:
    """The fewest powers of two that lead from one point to another."""
    codes = []
    for axis in range(3):
        left, level = end[axis] - start[axis], 0
        while left:
            if left % 2:
                step = 2 - left % 4
                if level + doublings >= LEVELS:
                    raise ValueError(f"{start} is too far from {end}")
                codes.append(level * LEVEL_SIZE + axis * VECTOR_SIZE + BACKWARDS * (step < 0))
                left -= step
            left, level = left // 2, level + 1
    return codes


@dataclass(frozen=True)
class Shape:
    """Strokes join their points in order."""

    strokes: Sequence[Stroke]

    def __add__(self, other: "Shape") -> "Shape":
        return Shape([*self.strokes, *other.strokes])

    def points(self) -> list[Point]:
        return list(dict.fromkeys(point for stroke in self.strokes for point in stroke))

    def moved(self, x: int, y: int, z: int) -> "Shape":
        return Shape([[(a + x, b + y, c + z) for a, b, c in stroke] for stroke in self.strokes])

    def turned(self, quarters: int) -> "Shape":
        """Turned clockwise, as seen from above."""
        strokes = self.strokes
        for _ in range(quarters):
            strokes = [[(z, y, -x) for x, y, z in stroke] for stroke in strokes]
        return Shape(strokes)

    def route(self) -> Iterator[Point]:
        """Every point, each as few steps from the last as can be."""
        left, here = self.points(), ORIGIN
        while left:
            costs = [len(steps(here, point)) for point in left]
            here = left.pop(costs.index(min(costs)))
            yield here

    def walk(self, doublings: int) -> list[int]:
        codes = []
        for start, end in pairwise([ORIGIN, *self.route()]):
            codes += [*steps(start, end, doublings), MARK_VERTEX]
        return [*codes, END]

    def encode(self, doublings: int = 0) -> list[int]:
        route = list(self.route())
        if len(route) > MOST_VERTICES:
            raise ValueError(f"a shape has {len(route)} vertices")
        codes = self.walk(doublings)
        for first, *rest in self.strokes:
            codes.append(route.index(first) * VERTEX_SIZE + MOVE)
            codes += [route.index(point) * VERTEX_SIZE for point in rest]
        return [*codes, END]


def loop(points: Iterable[Point]) -> Stroke:
    first, *rest = points
    return [first, *rest, first]


def rectangle(half_x: int, y: int, half_z: int) -> Stroke:
    return loop((half_x * x, y, half_z * z) for x, z in ((-1, -1), (1, -1), (1, 1), (-1, 1)))


def all_round(shape: Shape) -> Shape:
    """Four copies, a quarter turn apart."""
    return shape + shape.turned(1) + shape.turned(2) + shape.turned(3)

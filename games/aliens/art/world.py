"""Writes measures.h and world.c into a folder: the map, every shape, and the table of sines."""

import math
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

import ground
import landscape
import shapes
from landscape import MAP_FEET, PAGE, PLACES, Box, Place
from wireframe import END, Shape, steps

UNITS_PER_FOOT = 4
# A little under 16384, so that no sum of rounded products reaches it.
ONE = 16378
MOST_DOUBLINGS = 3
# Anything further would wrap in the camera's sixteen bits.
FURTHEST_FEET = 7000

MEASURES = [
    *("MAP_FEET", "TOWN_EDGE", "TOWN_PLACE", "BRIDGE_X", "BRIDGE_Z", "BRIDGE_SURROUNDS"),
    *("RUNWAY_X", "RUNWAY_Z", "RUNWAY_HALF_WIDTH", "RUNWAY_HALF_LENGTH"),
]
SHAPES = ["POD", "DISTANT", "STANDING", "STOOPING", "FLIER", "CRACKS"]


def braces(items: Iterable[object]) -> str:
    return "{" + ", ".join(map(str, items)) + "}"


class Output:
    def __init__(self) -> None:
        self.header: list[str] = []
        self.source = ['#include "world.h"']
        self.names: dict[tuple[int, ...], str] = {}

    def define(self, name: str, value: int) -> None:
        self.header.append(f"#define {name} {value}")

    def export(self, declaration: str, value: str) -> None:
        self.source.append(f"const {declaration} = {value};")

    def shared(self, codes: Sequence[int]) -> str:
        """The name of an array of these bytes, which is written only once."""
        if tuple(codes) not in self.names:
            name = self.names[tuple(codes)] = f"codes_{len(self.names)}"
            self.source.append(f"static const uint8_t {name}[] = {braces(codes)};")
        return self.names[tuple(codes)]

    def save(self, folder: Path) -> None:
        (folder / "measures.h").write_text("\n".join([*self.header, ""]))
        (folder / "world.c").write_text("\n".join([*self.source, ""]))


def place_record(out: Output, place: Place) -> str:
    radius = max(math.hypot(*point) for point in (place.near + place.far).points())
    if place.sight + radius > FURTHEST_FEET:
        raise ValueError(f"the place at {place.x}, {place.z} is seen from too far")
    walk = steps((MAP_FEET // 2, 0, MAP_FEET // 2), (place.x, 0, place.z))
    pages = [feet // PAGE for feet in (place.x, place.z, place.sight, place.detail)]
    arrays = [[*walk, END], place.near.encode(), place.far.encode()]
    return braces([*pages, round(radius * UNITS_PER_FOOT), *map(out.shared, arrays)])


def box_record(box: Box) -> str:
    low, high = box
    return braces([braces(low), braces(b - a for a, b in zip(low, high, strict=True))])


def write_map(out: Output) -> None:
    for name in MEASURES:
        out.define(name, getattr(landscape, name))
    out.define("PLACE_COUNT", len(PLACES))
    out.define("FIELD_COUNT", len(landscape.FIELDS))
    out.define("BUILDING_COUNT", len(landscape.BUILDINGS))
    out.define("BRIDGE_PART_COUNT", len(landscape.BRIDGE_PARTS))
    records = [place_record(out, place) for place in PLACES]
    out.export("Place places[]", braces([*records, "{.sight_pages = 255}"]))
    out.export("Vector fields[]", braces(braces([x, 0, z]) for x, z in landscape.FIELDS))
    out.export("Vector runway", braces([landscape.RUNWAY_X, 0, landscape.RUNWAY_Z]))
    out.export("Box buildings[]", braces(map(box_record, landscape.BUILDINGS)))
    out.export("Box bridge_parts[]", braces(map(box_record, landscape.BRIDGE_PARTS)))
    out.export("Box main_street", box_record(landscape.MAIN_STREET))
    out.export("Box under_bridge", box_record(landscape.UNDER_BRIDGE))


def write_shapes(out: Output) -> None:
    for name in SHAPES:
        shape: Shape = getattr(shapes, name)
        codes = shape.encode(MOST_DOUBLINGS)
        out.export(f"uint8_t {name.lower()}_shape[]", braces(codes))
    tentacles = [out.shared(shape.encode(MOST_DOUBLINGS)) for shape in shapes.TENTACLES]
    out.define("TENTACLE_COUNT", len(tentacles))
    out.export("uint8_t *const tentacle_shapes[]", braces(tentacles))
    hills = [
        braces([bearing, out.shared(shapes.hill(bearing, skyline).encode())])
        for bearing, skyline in shapes.SKYLINES
    ]
    out.define("HILL_COUNT", len(hills))
    out.export("Hill hills[]", braces(hills))


def write_ground(out: Output) -> None:
    routes = [out.shared(ground.route(sector)) for sector in range(ground.SECTORS)]
    out.define("SECTOR_COUNT", len(routes))
    out.export("Route *const tuft_routes[]", braces(f"(const Route *){name}" for name in routes))
    out.export("uint8_t tuft_tables[]", braces(ground.logarithms() + ground.pixels()))


def main() -> None:
    out = Output()
    write_map(out)
    write_shapes(out)
    write_ground(out)
    sines = [round(ONE * math.sin(step * math.tau / 1024)) for step in range(257)]
    out.export("Fraction quarter_sine[]", braces(sines))
    out.save(Path(sys.argv[1]))


if __name__ == "__main__":
    main()

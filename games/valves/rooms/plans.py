"""Compiles the .txt files here into the C tables of plans.h. legend.txt describes the files."""

import re
import sys
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

FOLDER = Path(__file__).parent
ROOMS, CHAMBERS, PLACES = 128, 24, 36
CELL, LEVEL, FLOOR, CENTRE, LEVELS = 16, 12, 64, 128, 5
CENTRE_LINE, LIFT_TOP, ROBOT_LEVELS = 104, 4, 2
REPEAT, GAP = 0x40, 0xC0
MOST_MOVERS, MOST_SCENERY = 16, 82
SCENERY = ("BLOCK", "FURNITURE", "SPIKES", "MINE", "SPRING", "BELT", "PLINTH")
KINDS = ("globe", "cone", "ring", "fork")
# The sleepers that each kind of valve wakes: 132 in all.
CREWS = {"globe": 34, "cone": 37, "ring": 27, "fork": 34}
FIRST_CHAMBER = 0x7A
# In the order of Heading: each door, the door that it meets, and the step to that room.
DOORS = {"E": ("W", 1), "W": ("E", -1), "N": ("S", -16), "S": ("N", 16)}
HEADER = re.compile(rf"([0-9A-F]{{2}}) ([NESW]+)(?: ({'|'.join(KINDS)}))?(?: +; .*)?")

Legend = dict[str, list[str]]


class PlanError(Exception):
    """A mistake in the files."""


@dataclass
class Room:
    number: int
    deck: str
    doors: str
    kind: str | None
    rows: list[str]

    def require(self, condition: bool, complaint: str) -> None:
        if not condition:
            raise PlanError(f"room {self.number:02X} {complaint}")

    def pieces(self, legend: Legend) -> list[str]:
        return [piece for sign in "".join(self.rows) for piece in legend[sign] if piece != "-"]

    def crew(self, legend: Legend) -> int:
        return self.pieces(legend).count("FURNITURE")


def lines_of(path: Path) -> list[str]:
    return [line for line in path.read_text().splitlines() if not line.startswith(";")]


def read_legend() -> Legend:
    entries = [line.split() for line in lines_of(FOLDER / "legend.txt") if line]
    return {".": []} | {sign: [word.upper() for word in words] for sign, *words in entries}


def read_rooms() -> list[Room]:
    rooms = []
    for path in sorted(set(FOLDER.glob("*.txt")) - {FOLDER / "legend.txt"}):
        for paragraph in "\n".join(lines_of(path)).strip().split("\n\n"):
            first, *rows = paragraph.splitlines()
            header = HEADER.fullmatch(first)
            if not header:
                raise PlanError(f"{path.name}: not the first line of a room: {first}")
            number, doors, kind = header.groups()
            rooms.append(Room(int(number, 16), path.stem.upper(), doors, kind, rows))
    return sorted(rooms, key=lambda room: room.number)


def check(room: Room, ship: dict[int, Room], legend: Legend) -> None:
    room.require(len(room.rows) in (4, 6, 8), "needs 4, 6 or 8 rows")
    widths = {len(row) for row in room.rows}
    room.require(widths in ({4}, {6}, {8}), "needs 4, 6 or 8 cells in every row")
    room.require(set("".join(room.rows)) <= set(legend), "has a sign that is not in the legend")
    pieces = room.pieces(legend)
    scenery = sum(piece.startswith(SCENERY) for piece in pieces)
    movers = len(pieces) - scenery - pieces.count("PLACE")
    room.require(scenery <= MOST_SCENERY and movers <= MOST_MOVERS, "is too full")
    is_chamber = room.deck == "CHAMBER"
    room.require(bool(room.kind) == is_chamber, "has a kind only if it is a chamber")
    room.require(room.crew(legend) > 0 or not is_chamber, "has no sleepers")
    room.require(pieces.count("PLINTH") == is_chamber, "has the wrong number of sockets")
    room.require(pieces.count("PLACE") <= (not is_chamber), "has too many places")
    for y, row in enumerate(room.rows):
        for x, sign in enumerate(row):
            if {"PLACE", "PLINTH", "LIFT"} & set(legend[sign]):
                levels = (
                    LIFT_TOP
                    if "LIFT" in legend[sign]
                    else len(legend[sign]) + ("PLINTH" in legend[sign])
                )
                line = CENTRE_LINE + (2 * (x + y + 1) - len(row) - len(room.rows)) * CELL // 4
                room.require(line - levels * LEVEL >= LEVEL, f"has a {sign} too high to be seen")
    for door in room.doors:
        facing, step = DOORS[door]
        beyond = ship.get(room.number + step)
        room.require(beyond is not None and facing in beyond.doors, f"has nothing beyond {door}")
        side = {
            "N": room.rows[0],
            "S": room.rows[-1],
            "W": "".join(row[0] for row in room.rows),
            "E": "".join(row[-1] for row in room.rows),
        }[door]
        room.require(side[len(side) // 2 - 1 :][:2] == "..", f"has something in door {door}")
        if door in "NW":
            nearer = legend[side[len(side) // 2 + 1]]
            room.require(len(nearer) <= ROBOT_LEVELS, f"hides the robot in door {door}")


def check_totals(rooms: list[Room], legend: Legend) -> None:
    for kind in KINDS:
        crews = [room.crew(legend) for room in rooms if room.kind == kind]
        if (len(crews), sum(crews)) != (CHAMBERS // len(KINDS), CREWS[kind]):
            raise PlanError(
                f"{len(crews)} {kind} chambers hold {sum(crews)} sleepers, "
                f"but {CHAMBERS // len(KINDS)} must hold {CREWS[kind]}"
            )


def ways_to_first_chamber(ship: dict[int, Room]) -> dict[int, int]:
    """For each room, from the nearest, the Heading of its door on a shortest way."""
    ways, queue = {FIRST_CHAMBER: 0}, [FIRST_CHAMBER]
    for number in queue:
        for door in ship[number].doors:
            facing, step = DOORS[door]
            if number + step not in ways:
                ways[number + step] = list(DOORS).index(facing)
                queue.append(number + step)
    for room in ship.values():
        room.require(room.number in ways, "cannot be reached")
    return ways


def packed(ways: dict[int, int]) -> list[str]:
    return [str(sum(ways.get(4 * byte + at, 0) << 2 * at for at in range(4))) for byte in range(64)]


def runs_of(room: Room, indices: dict[str, int]) -> list[int]:
    runs = []
    for sign, cells in groupby("".join(room.rows).rstrip(".")):
        count = len(list(cells))
        if sign == ".":
            runs.append(GAP + count)
        else:
            runs += [indices[sign] + REPEAT * min(2, left - 1) for left in range(count, 0, -3)]
    return runs


def plan_of(room: Room, indices: dict[str, int]) -> str:
    doors = sum(1 << list(DOORS).index(door) for door in room.doors)
    size = len(room.rows[0]) | len(room.rows) << 4
    runs = runs_of(room, indices)
    return ", ".join(map(str, [room.number, f"{room.deck} | {doors << 4}", size, len(runs), *runs]))


def places_of(room: Room, legend: Legend) -> list[str]:
    west = CENTRE - (len(room.rows[0]) - 1) * CELL // 2
    north = CENTRE + (len(room.rows) - 1) * CELL // 2
    return [
        f"{{{{{west + x * CELL}, {north - y * CELL}, {FLOOR + level * LEVEL}}}, {room.number}}}"
        for y, row in enumerate(room.rows)
        for x, sign in enumerate(row)
        for level, piece in enumerate(legend[sign])
        if piece == "PLACE"
    ]


def stack_of(pieces: list[str]) -> str:
    return "{" + ", ".join("EMPTY" if piece in ("-", "PLACE") else piece for piece in pieces) + "}"


def table(declaration: str, rows: list[str]) -> str:
    return f"const {declaration} = {{\n" + "".join(f"    {row},\n" for row in rows) + "};\n"


def compile_ship() -> str:
    legend, rooms = read_legend(), read_rooms()
    ship = {room.number: room for room in rooms}
    for room in rooms:
        check(room, ship, legend)
    indices = {sign: index for index, sign in enumerate(list(legend)[1:])}
    if len(indices) > REPEAT or max(map(len, legend.values())) > LEVELS:
        raise PlanError(f"the legend may have {REPEAT} signs, each of {LEVELS} levels")
    check_totals(rooms, legend)
    chambers = [
        f"{{{room.number}, {KINDS.index(room.kind)}, 0x{room.crew(legend)}}}"
        for room in rooms
        if room.kind
    ]
    ways = ways_to_first_chamber(ship)
    others = [ship[number] for number in ways if number != FIRST_CHAMBER]
    seconds = [next(str(room.number) for room in others if room.kind == kind) for kind in KINDS]
    places = [place for number in ways for place in places_of(ship[number], legend)]
    counts = len(rooms), len(ship), len(chambers), len(places)
    if counts != (ROOMS, ROOMS, CHAMBERS, PLACES):
        raise PlanError("{} rooms, {} numbers, {} chambers and {} places".format(*counts))
    return (
        '#include "plans.h"\n'
        + table("uint8_t plans[]", [plan_of(room, indices) for room in rooms])
        + table("uint8_t stacks[][LEVELS]", [stack_of(legend[sign]) for sign in indices])
        + table("Chamber chambers[CHAMBERS]", chambers)
        + table("Location place_starts[PLACES]", places)
        + table("uint8_t ways[]", packed(ways))
        + table("uint8_t second_chambers[KINDS]", seconds)
    )


if __name__ == "__main__":
    try:
        Path(sys.argv[1]).write_text(compile_ship())
    except PlanError as error:
        sys.exit(f"{FOLDER}: {error}")

"""The lattice of tufts on the ground: the routes over it, and the tables that project it."""

import math

SECTORS = 16
# In gaps of the lattice: how far ahead tufts are seen, and how far all round for a steep dive.
DEPTH, SURROUNDS = 8.2, 1.5
# In radians. Half the view, and half a sector.
SPREAD = math.radians(37) + math.pi / SECTORS
EAST, WEST, NORTH = range(3)

LOG_STEPS = 32
HALF_WIDTH = 112


def rows_in_view(sector: int) -> dict[int, list[int]]:
    """For each row, the tufts that an eye near (0, 0) may see with a heading in that sector."""
    heading = (sector + 0.5) * math.tau / SECTORS
    reach = range(-math.ceil(DEPTH), math.ceil(DEPTH) + 1)
    rows: dict[int, list[int]] = {}
    for z in reach:
        for x in reach:
            gaps, aside = math.hypot(x, z), math.remainder(math.atan2(x, z) - heading, math.tau)
            if gaps < SURROUNDS or (gaps < DEPTH and abs(aside) < SPREAD):
                rows.setdefault(z, []).append(x)
    return rows


def route(sector: int) -> list[int]:
    """A Route of world.h, which snakes northwards over those tufts."""
    rows = rows_in_view(sector)
    x = rows[min(rows)][0]
    codes = [x % 256, (min(rows) - 1) % 256]
    for index, (z, row) in enumerate(rows.items()):
        both = row + rows.get(z + 1, [])
        end = min(both) if index % 2 else max(both)
        codes.append(4 + NORTH)
        if end != x:
            codes.append(4 * abs(end - x) + (EAST if end > x else WEST))
        x = end
    return [*codes, 0]


def logarithms() -> list[int]:
    """Of the size of each signed byte, taken as the middle of the words that start with it."""
    sizes = [abs((byte + 128) % 256 - 127.5) for byte in range(256)]
    return [min(255, round(LOG_STEPS * math.log2(2 * size))) for size in sizes]


def pixels() -> list[int]:
    """How far from the middle of the view a point lies, by the logarithm of ahead / across."""
    return [min(HALF_WIDTH - 1, int(HALF_WIDTH / 2 ** (log / LOG_STEPS))) for log in range(256)]

"""Draws a loading screen. A game's loading.py paints a Canvas and saves it."""

import math
import re
import sys
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

WIDTH, HEIGHT, COLUMNS, ROWS = 256, 192, 32, 24
BLACK, BLUE, RED, MAGENTA, GREEN, CYAN, YELLOW, WHITE = range(8)
# A shade is the number of pixels in sixteen that are ink.
PAPER, INK = 0, 16
DITHER = ((0, 8, 2, 10), (12, 4, 14, 6), (3, 11, 1, 9), (15, 7, 13, 5))
FONT = Path(__file__).with_name("font.s")

Point = tuple[float, float]
Cells = tuple[int, int, int, int]  # column, row, width, height


def to_byte(pixels: Sequence[bool]) -> int:
    """Eight pixels, with the leftmost in the top bit."""
    return sum(pixel << 7 - bit for bit, pixel in enumerate(pixels))


def read_art(source: Path, label: str) -> list[str]:
    """The rows that are drawn under a label in an assembly file."""
    after_label = re.split(rf"^{label}::?", source.read_text(), flags=re.MULTILINE)[1]
    picture = re.split(r"^\w+:", after_label, flags=re.MULTILINE)[0]
    return re.findall(r"^\s+[A-Z]+\s+([#.o]+)\s*$", picture, flags=re.MULTILINE)


class Canvas:
    """A screen, at first white ink on black paper. What is drawn beyond its edges is dropped."""

    def __init__(self) -> None:
        self.pixels = [[False] * WIDTH for _ in range(HEIGHT)]
        self.attributes = [[WHITE] * COLUMNS for _ in range(ROWS)]

    def plot(self, x: int, y: int, shade: int = INK) -> None:
        if 0 <= x < WIDTH and 0 <= y < HEIGHT:
            self.pixels[y][x] = DITHER[y % 4][x % 4] < shade

    def line(self, points: Sequence[Point], shade: int = INK) -> None:
        """Joins each point to the next."""
        for (x0, y0), (x1, y1) in pairwise(points):
            steps = max(1, math.ceil(max(abs(x1 - x0), abs(y1 - y0))))
            for step in range(steps + 1):
                x, y = x0 + (x1 - x0) * step / steps, y0 + (y1 - y0) * step / steps
                self.plot(math.floor(x + 0.5), math.floor(y + 0.5), shade)

    def box(self, left: int, top: int, width: int, height: int, shade: int = INK) -> None:
        for y in range(top, top + height):
            for x in range(left, left + width):
                self.plot(x, y, shade)

    def polygon(self, points: Sequence[Point], shade: int = INK, edge: int | None = None) -> None:
        """Fills a polygon, and outlines it in the shade `edge`."""
        closed = [*points, points[0]]
        for y in range(HEIGHT):
            crossings = sorted(
                x0 + (x1 - x0) * (y - y0) / (y1 - y0)
                for (x0, y0), (x1, y1) in pairwise(closed)
                if (y0 <= y) != (y1 <= y)
            )
            for left, right in zip(crossings[::2], crossings[1::2], strict=True):
                self.box(math.ceil(left), y, math.ceil(right) - math.ceil(left), 1, shade)
        if edge is not None:
            self.line(closed, edge)

    def ellipse(self, centre: Point, radii: Point, shade: int = INK) -> None:
        for y in range(HEIGHT):
            across = 1 - ((y - centre[1]) / radii[1]) ** 2
            if across > 0:
                half = radii[0] * math.sqrt(across)
                left = math.ceil(centre[0] - half)
                self.box(left, y, math.floor(centre[0] + half) + 1 - left, 1, shade)

    def stamp(self, left: int, top: int, rows: Sequence[str], scale: int = 1) -> None:
        """Draws rows of characters: # is ink, o is paper, and anything else is left alone."""
        for y, row in enumerate(rows):
            for x, pixel in enumerate(row):
                if pixel in "#o":
                    shade = INK if pixel == "#" else PAPER
                    self.box(left + x * scale, top + y * scale, scale, scale, shade)

    def text(
        self, left: int, top: int, words: str, scale: int = 1, font: Path = FONT, width: int = 8
    ) -> None:
        sheets = read_art(font, "_font")
        for index, character in enumerate(words):
            sheet, place = divmod(ord(character) - ord(" "), len(sheets[0]) // 8)
            glyph = [row[8 * place : 8 * place + 8] for row in sheets[8 * sheet : 8 * sheet + 8]]
            self.stamp(left + index * width * scale, top, glyph, scale)

    def colour(self, cells: Cells, ink: int, paper: int = BLACK, bright: bool = True) -> None:
        column, row, width, height = cells
        for y in range(max(row, 0), min(row + height, ROWS)):
            for x in range(max(column, 0), min(column + width, COLUMNS)):
                self.attributes[y][x] = bright << 6 | paper << 3 | ink

    def save(self) -> None:
        """Writes the SCR file that the command line names."""
        in_memory_order = sorted(range(HEIGHT), key=lambda y: (y // 64, y % 8, y // 8))
        bitmap = bytes(
            to_byte(self.pixels[y][8 * column : 8 * column + 8])
            for y in in_memory_order
            for column in range(COLUMNS)
        )
        Path(sys.argv[1]).write_bytes(bitmap + b"".join(map(bytes, self.attributes)))

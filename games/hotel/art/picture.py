"""A canvas that also knows which of its cells can be pointed at."""

from collections.abc import Sequence
from pathlib import Path

from canvas import BLACK, INK, PAPER, Canvas, Cells, Point, to_byte

STAGE: Cells = (0, 0, 32, 16)
FONT = Path(__file__).with_name("font.s")


class Picture(Canvas):
    """Black ink on coloured paper, so that figures can walk in front of anything."""

    def __init__(self, name: str, cells: Cells = STAGE) -> None:
        super().__init__()
        self.name, self.cells = name, cells
        self.spots: list[tuple[str, int, Cells]] = []
        self.props: list[Picture] = []

    def prop(self, name: str, cells: Cells) -> "Picture":
        """A copy of some cells to draw on, which the game can lay over this picture."""
        prop = Picture(name, cells)
        prop.pixels = [row.copy() for row in self.pixels]
        prop.attributes = [row.copy() for row in self.attributes]
        self.props.append(prop)
        return prop

    def spot(self, thing: str, cells: Cells, number: int = 0) -> None:
        """`thing` is a label in words.txt."""
        self.spots.append((thing, number, cells))

    def paint(self, cells: Cells, paper: int, bright: bool = True) -> None:
        self.colour(cells, BLACK, paper, bright)

    def panel(self, left: int, top: int, width: int, height: int, shade: int = PAPER) -> None:
        self.box(left, top, width, height)
        self.box(left + 1, top + 1, width - 2, height - 2, shade)

    def block(self, cells: Cells, paper: int, shade: int = PAPER, bright: bool = True) -> None:
        """An outlined box that fills its cells, and so can have a colour of its own."""
        self.panel(*in_pixels(cells), shade)
        self.paint(cells, paper, bright)

    def framed(self, thing: str, cells: Cells, paper: int) -> None:
        left, top, width, height = in_pixels(cells)
        self.block(cells, paper, 8)
        self.panel(left + 2, top + 2, width - 4, height - 4)
        self.spot(thing, cells)

    def disc(self, centre: Point, radii: Point, shade: int = PAPER, rim: int = 1) -> None:
        self.ellipse(centre, radii)
        self.ellipse(centre, (radii[0] - rim, radii[1] - rim), shade)

    def shape(self, points: Sequence[Point], shade: int = PAPER) -> None:
        self.polygon(points, shade, INK)

    def tile(self, cells: Cells, pattern: str) -> None:
        """Repeats a pattern, whose rows are separated by spaces."""
        left, top, width, height = in_pixels(cells)
        rows = pattern.split()
        for y in range(top, top + height):
            row = rows[y % len(rows)]
            for x in range(left, left + width):
                self.pixels[y][x] = row[x % len(row)] == "#"

    def sketch(self, left: int, top: int, pattern: str) -> None:
        self.stamp(left, top, pattern.split())

    def label(self, left: int, top: int, words: str, scale: int = 1) -> None:
        self.text(left, top, words, scale, FONT, 6)

    def columns(self) -> bytes:
        """As the stage holds it: for each column, its pixels downwards and then its attributes."""
        left, top, width, height = self.cells
        data = bytearray()
        for column in range(left, left + width):
            for row in self.pixels[top * 8 : (top + height) * 8]:
                data.append(to_byte(row[column * 8 : column * 8 + 8]))
            data += bytes(row[column] for row in self.attributes[top : top + height])
        return bytes(data)


def in_pixels(cells: Cells) -> tuple[int, int, int, int]:
    return cells[0] * 8, cells[1] * 8, cells[2] * 8, cells[3] * 8

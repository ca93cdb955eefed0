"""The loading screen: Tappet brings a valve to a socket, under the Halcyon's great window."""

import random
from pathlib import Path

from canvas import (
    BLUE,
    CYAN,
    GREEN,
    INK,
    MAGENTA,
    PAPER,
    RED,
    WHITE,
    YELLOW,
    Canvas,
    Cells,
    read_art,
)

FOLDER = Path(__file__).parent


def art(name: str, sheet: str) -> list[str]:
    return read_art(FOLDER / f"{sheet}.s", f"_art_{name}")


def draw_sky(canvas: Canvas) -> None:
    stars = random.Random(8)
    for _ in range(90):
        canvas.plot(int(stars.random() * 256), 40 + int(stars.random() * 96))
    for shade, inset in ((1, 0), (4, 3), (8, 7), (12, 12), (INK, 18)):
        canvas.ellipse((220 + inset / 2, 72 - inset / 2), (28 - inset, 28 - inset), shade)
    canvas.colour((23, 5, 9, 8), RED)


def draw_floor(canvas: Canvas) -> None:
    canvas.box(0, 136, 256, 40, PAPER)
    for x in range(-96, 352, 32):
        canvas.line([(x, 136), (x + 78, 175)])
        canvas.line([(x, 136), (x - 78, 175)])
    canvas.line([(0, 136), (255, 136)])
    canvas.colour((0, 17, 32, 5), BLUE)


def draw_figure(canvas: Canvas, rows: list[str], cells: Cells, ink: int) -> None:
    """Fills the cells' width, and stands on their last row."""
    column, row, width, height = cells
    scale = 8 * width // len(rows[0])
    canvas.box(8 * column, 8 * row, 8 * width, 8 * height, PAPER)
    canvas.stamp(8 * column, 8 * (row + height) - scale * len(rows), rows, scale)
    canvas.colour(cells, ink)


def main() -> None:
    canvas = Canvas()
    draw_sky(canvas)
    draw_floor(canvas)
    canvas.text(8, 8, "COLD START", scale=3)
    canvas.colour((0, 1, 32, 1), WHITE)
    canvas.colour((0, 2, 32, 2), CYAN)
    draw_figure(canvas, art("robot_front_left", "robot")[:33], (2, 7, 9, 13), YELLOW)
    draw_figure(canvas, art("socket", "scenery"), (13, 14, 8, 7), GREEN)
    draw_figure(canvas, art("valve_cone", "things"), (14, 7, 6, 6), MAGENTA)
    draw_figure(canvas, art("crab_a", "things")[:18], (24, 15, 6, 5), WHITE)
    canvas.text(8, 183, "132 ASLEEP. ONE ROBOT ON DUTY.")
    canvas.colour((0, 22, 32, 2), CYAN)
    canvas.save()


if __name__ == "__main__":
    main()

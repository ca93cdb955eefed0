"""Draws the loading screen, which is the title too: an alien over the fields at dusk."""

import landscape
import shapes
from canvas import BLACK, CYAN, GREEN, INK, MAGENTA, PAPER, RED, WHITE, YELLOW, Canvas
from sketch import sketch
from wireframe import Shape

HORIZON = 128


def sky(canvas: Canvas) -> None:
    """Each band of colour fades into the one below."""
    for row, ink, paper in ((10, RED, BLACK), (13, YELLOW, RED)):
        for line in range(24):
            canvas.box(0, 8 * row + line, 256, 1, round(INK * (line + 1) / 24))
        canvas.colour((0, row, 32, 3), ink, paper)


def land(canvas: Canvas) -> None:
    for furrow in range(-9, 10):
        canvas.line([(128 + 15 * furrow, HORIZON), (128 + 62 * furrow, 180)])
    for line in (130, 135, 145, 164):
        canvas.line([(0, line), (255, line)])
    canvas.colour((0, 16, 32, 7), GREEN)


def main() -> None:
    canvas = Canvas()
    sky(canvas)
    land(canvas)

    canvas.box(16, 136, 96, 48, PAPER)
    sketch(canvas, landscape.steeple(64, 192, 384), (40, 176), 0.1)
    sketch(canvas, landscape.house(128, 64, 96, 144), (78, 174), 0.16)
    canvas.colour((2, 17, 12, 6), CYAN)

    canvas.box(160, 136, 64, 48, PAPER)
    sketch(canvas, shapes.STANDING, (192, 173), 0.62)
    canvas.colour((20, 17, 8, 6), MAGENTA)

    attacker = sum(shapes.TENTACLES, Shape([])) + shapes.FLIER
    for thickness in (0, 1):
        sketch(canvas, attacker, (206 + thickness, 68), 1.15)
    canvas.colour((20, 0, 12, 10), MAGENTA)

    canvas.text(8, 16, "STRANGE", 3, width=7)
    canvas.text(8, 44, "HARVEST", 3, width=7)
    canvas.colour((0, 1, 20, 4), WHITE)
    canvas.colour((0, 5, 20, 4), YELLOW)
    canvas.colour((0, 23, 32, 1), WHITE)
    canvas.save()


if __name__ == "__main__":
    main()

"""Draws the loading screen, which is the title too: an alien over the fields at dusk."""

import shapes
from canvas import BLACK, GREEN, INK, MAGENTA, PAPER, RED, WHITE, YELLOW, Canvas, Point
from sketch import sketch
from wireframe import Shape

HORIZON = 128
# The left edge, width and eaves of each roof on the skyline, and the height of its ridge.
ROOFS = [(10, 16, 5, 10), (27, 12, 7, 12), (42, 7, 12, 24), (49, 20, 6, 11), (73, 14, 4, 9)]


def sky(canvas: Canvas) -> None:
    """Each band of colour fades into the one below."""
    for row, rows, ink, paper in ((9, 2, RED, BLACK), (11, 2, YELLOW, RED)):
        for line in range(8 * rows):
            canvas.box(0, 8 * row + line, 256, 1, 1 + line * INK // (8 * rows))
        canvas.colour((0, row, 32, rows), ink, paper)
    canvas.box(0, 104, 256, HORIZON - 104)
    canvas.colour((0, 13, 32, 3), YELLOW)


def skyline(canvas: Canvas) -> None:
    for left, width, eaves, ridge in ROOFS:
        roof = [(0, 0), (0, eaves), (width / 2, ridge), (width, eaves), (width, 0)]
        canvas.polygon([(left + x, HORIZON - y) for x, y in roof], PAPER)
        canvas.box(left + width // 2 - 1, HORIZON - eaves + 1, 2, 2)
    for x, radius in ((96, 4), (103, 3), (150, 3), (238, 5), (246, 3)):
        canvas.ellipse((x, HORIZON - radius - 1), (radius, radius + 1), PAPER)
    for x, size in ((128, 0.22), (190, 0.13)):
        sketch(canvas, shapes.STANDING, (x, HORIZON), size, shade=PAPER)


def land(canvas: Canvas) -> None:
    for furrow in range(-9, 10):
        canvas.line([(128 + 15 * furrow, HORIZON), (128 + 62 * furrow, 180)])
    for line in (130, 135, 145, 164):
        canvas.line([(0, line), (255, line)])
    canvas.colour((0, 16, 32, 7), GREEN)


def alien(canvas: Canvas, shape: Shape, foot: Point, size: float) -> None:
    """Takes over the cells that it touches."""
    alone = Canvas()
    sketch(alone, shape, foot, size)
    lit = [(x, y) for y, row in enumerate(alone.pixels) for x, ink in enumerate(row) if ink]
    for x, y in lit:
        canvas.box(x // 8 * 8, y // 8 * 8, 8, 8, PAPER)
        canvas.colour((x // 8, y // 8, 1, 1), MAGENTA)
    for x, y in lit:
        canvas.plot(x, y)


def main() -> None:
    canvas = Canvas()
    sky(canvas)
    skyline(canvas)
    land(canvas)
    alien(canvas, shapes.POD, (60, 174), 0.36)
    alien(canvas, shapes.STANDING, (196, 174), 0.42)
    alien(canvas, shapes.ATTACKER, (220, 65), 0.64)
    for row, word, ink in ((1, "STRANGE", WHITE), (5, "HARVEST", YELLOW)):
        canvas.text(8, 8 * row, word, 3)
        canvas.colour((1, row, 21, 3), ink)
    canvas.colour((0, 23, 32, 1), WHITE)
    canvas.save()


if __name__ == "__main__":
    main()

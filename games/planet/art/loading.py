"""The loading screen, which stays up as the title: a planet, the sizes it was, and a ship."""

import math
import random
from pathlib import Path

from canvas import CYAN, INK, PAPER, WHITE, YELLOW, Canvas, Point

FONT = Path(__file__).with_name("font.s")
CENTRE, RADIUS = (88, 127), 34
SUN = (-0.62, -0.55, 0.56)
# Across, down and radius, as fractions of the planet's.
CRATERS = ((-0.4, -0.3, 0.24), (0.2, -0.55, 0.15), (0.1, 0.15, 0.28), (-0.5, 0.4, 0.15))

# A lean in degrees, then an outline and windows, each point being sideways and up from the ground.
# fmt: off
BUILDINGS: list[tuple[int, list[Point], list[Point]]] = [
    (-52, [(-6, -2), (-6, 7), (-8, 7), (0, 14), (8, 7), (6, 7), (6, -2)], [(-2, 4), (3, 4)]),
    (-24, [(-4, -2), (-4, 14), (0, 29), (4, 14), (4, -2)], [(0, 4), (0, 6), (0, 12)]),
    (0, [(-6, -2), (-6, 21), (-2, 21), (-2, 25), (2, 25), (2, 21), (6, 21), (6, -2)],
        [(side, up) for side in (-3, 2) for up in (5, 9, 13, 17)]),
    (31, [(-7, -2), (-7, 12), (-2, 8), (-2, 12), (3, 8), (4, 22), (6, 22), (7, -2)],
        [(-4, 4), (1, 4)]),
]
# fmt: on

# Strokes in a box that is one unit square.
LETTERS: dict[str, list[list[Point]]] = {
    "D": [[(0, 0), (0.65, 0), (1, 0.25), (1, 0.75), (0.65, 1), (0, 1), (0, 0)]],
    "W": [[(0, 0), (0.2, 1), (0.6, 0.35), (1, 1), (1.2, 0)]],
    "I": [[(0, 0), (0, 1)]],
    "N": [[(0, 1), (0, 0), (1, 1), (1, 0)]],
    "L": [[(0, 0), (0, 1), (0.9, 1)]],
    "E": [[(1, 0), (0, 0), (0, 1), (1, 1)], [(0, 0.5), (0.7, 0.5)]],
}


def draw_name(canvas: Canvas) -> None:
    """Each letter is smaller than the last."""
    left, height = 14.0, 39.0
    for letter in "DWINDLE":
        width, pen = height * 0.85, height / 9
        nib = [(x, y) for x in range(-5, 6) for y in range(-5, 6) if math.hypot(x, y) <= pen]
        for stroke in LETTERS[letter]:
            for dx, dy in nib:
                top = 52 - pen - height + dy
                canvas.line([(left + dx + x * width, top + y * height) for x, y in stroke])
        left += max(x for stroke in LETTERS[letter] for x, _ in stroke) * width + 2 * pen + 7
        height *= 0.83
    for size in (4, 3, 2, 1):
        canvas.box(round(left), 53 - size, size, size)
        left += size + 5


def brightness(x: float, y: float) -> float:
    light = x * SUN[0] + y * SUN[1] + math.sqrt(1 - x * x - y * y) * SUN[2]
    for across, down, radius in CRATERS:
        distance = math.hypot(x - across, y - down) / radius
        if distance < 1:
            light += 0.5 * (x - across + y - down) / radius - 0.3
        elif distance < 1.2:
            light += 0.3
    return light


def draw_planet(canvas: Canvas) -> None:
    for ring, dots in ((68, 110), (88, 90), (112, 80), (142, 70)):
        for dot in range(dots):
            angle = 2 * math.pi * dot / dots
            x, y = CENTRE[0] + ring * math.cos(angle), CENTRE[1] + ring * math.sin(angle)
            if 64 <= y < 164:
                canvas.box(round(x), round(y), 1, 1)
    for y in range(-RADIUS, RADIUS + 1):
        for x in range(-RADIUS, RADIUS + 1):
            if math.hypot(x, y) < RADIUS:
                shade = max(1, round(INK * brightness(x / RADIUS, y / RADIUS)))
                canvas.plot(CENTRE[0] + x, CENTRE[1] + y, shade)


def draw_skyline(canvas: Canvas) -> None:
    """Buildings that are now far too big for their world."""
    for degrees, outline, windows in BUILDINGS:
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        points = [
            (
                CENTRE[0] + (RADIUS + up) * sin + side * cos,
                CENTRE[1] - (RADIUS + up) * cos + side * sin,
            )
            for side, up in outline + windows
        ]
        canvas.polygon(points[: len(outline)], INK, INK)
        for x, y in points[len(outline) :]:
            canvas.box(round(x - 0.5), round(y - 0.5), 2, 2, PAPER)


def draw_ship(canvas: Canvas) -> None:
    canvas.box(176, 72, 64, 48, PAPER)
    canvas.polygon([(204, 92), (192, 91), (184, 101), (197, 100)], 6, INK)
    canvas.polygon([(212, 101), (211, 113), (200, 118), (203, 106)], 6, INK)
    hull = [(234, 75), (220, 78), (207, 86), (195, 101), (202, 109), (218, 100), (229, 88)]
    canvas.polygon(hull, INK, INK)
    canvas.ellipse((219, 87), (3.5, 3.5), PAPER)
    canvas.polygon([(191, 105), (191, 113), (197, 113), (164, 132)], 10)
    canvas.colour((23, 9, 7, 6), WHITE)
    canvas.colour((20, 13, 4, 4), YELLOW)
    canvas.colour((24, 14, 1, 1), YELLOW)


def main() -> None:
    canvas = Canvas()
    canvas.colour((0, 0, 32, 8), YELLOW)
    canvas.colour((0, 8, 32, 13), CYAN, bright=False)
    canvas.colour((4, 8, 14, 13), CYAN)
    stars = random.Random(4)
    for _ in range(50):
        canvas.plot(int(stars.random() * 256), 60 + int(stars.random() * 106))
    draw_name(canvas)
    draw_planet(canvas)
    draw_skyline(canvas)
    draw_ship(canvas)
    canvas.text(18, 168, "A survival test on a shrunken planet", font=FONT, width=6)
    canvas.colour((0, 21, 32, 1), CYAN)
    canvas.save()


if __name__ == "__main__":
    main()

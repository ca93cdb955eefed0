"""Draws the briefing: what the aliens do, what they are worth, and the controls."""

import shapes
from canvas import CYAN, GREEN, MAGENTA, WHITE, YELLOW, Canvas
from sketch import sketch

STORY = [
    "Aliens land in the fields, feed",
    "and grow. Then they fly, one by",
    "one, at the town of Barley End.",
    "Follow the arrow and shoot them",
    "young, when they are worth most.",
]
# main.c fills in what up and down do.
CONTROLS = [
    ("Q A or stick", ""),
    ("O P or stick", "BANK AND TURN"),
    ("SPACE or fire", "GUNS"),
    ("W S", "MORE, LESS POWER"),
    ("R, held", "FLY UPSIDE DOWN"),
    ("H", "PAUSE"),
    ("I, now", "SWAP UP AND DOWN"),
]
STORY_ROW, POINTS_ROW, CONTROLS_ROW = 0, 13, 15

GROWTH = [
    (shapes.POD, 0.16, 16, "400"),
    (shapes.STANDING, 0.15, 48, "250"),
    (shapes.STANDING, 0.24, 84, "150"),
    (shapes.STANDING, 0.33, 124, "100"),
    (shapes.STANDING, 0.46, 174, "50"),
    (shapes.ATTACKER, 0.52, 227, "30"),
]


def main() -> None:
    canvas = Canvas()
    for row, words in enumerate(STORY, STORY_ROW):
        canvas.text(0, 8 * row, words)
    canvas.colour((0, STORY_ROW, 32, len(STORY)), WHITE)

    for shape, size, x, points in GROWTH:
        sketch(canvas, shape, (x, 8 * POINTS_ROW - 11), size)
        canvas.text(x - 4 * len(points), 8 * POINTS_ROW, points)
    canvas.colour((0, 5, 32, 8), MAGENTA)
    canvas.colour((0, POINTS_ROW, 32, 1), GREEN)

    for row, (keys, action) in enumerate(CONTROLS, CONTROLS_ROW):
        canvas.text(8, 8 * row, keys)
        canvas.text(120, 8 * row, action)
    canvas.colour((0, CONTROLS_ROW, 15, len(CONTROLS)), YELLOW)
    canvas.colour((15, CONTROLS_ROW, 17, len(CONTROLS)), CYAN)
    canvas.text(40, 184, "PRESS FIRE TO SCRAMBLE")
    canvas.colour((0, 23, 32, 1), WHITE)
    canvas.save()


if __name__ == "__main__":
    main()

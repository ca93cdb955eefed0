"""Draws the game's wireframes on a Canvas, for its still pictures."""

import math

from canvas import INK, Canvas, Point
from wireframe import Shape

TILT = 0.22


def sketch(
    canvas: Canvas, shape: Shape, foot: Point, size: float, turn: float = 0.45, shade: int = INK
) -> None:
    """Stands a shape at `foot`, with `size` pixels to the foot, seen from a little above."""
    sin, cos = math.sin(turn), math.cos(turn)
    for stroke in shape.strokes:
        flat = [(x * cos - z * sin, y + TILT * (x * sin + z * cos)) for x, y, z in stroke]
        canvas.line([(foot[0] + size * x, foot[1] - size * y) for x, y in flat], shade)

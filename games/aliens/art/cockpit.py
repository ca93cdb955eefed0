"""Draws the cockpit. panel.c and lamps.c move the needles and change the colours."""

import math

import landscape
from canvas import BLACK, BLUE, CYAN, GREEN, WHITE, YELLOW, Canvas, Point
from landscape import MAP_CELL_FEET, PAGE

AEROPLANE = ["...#....", "...#....", ".#####..", "#######.", "...#....", "...#....", "..###..."]
ALIEN = ["...##...", "..####..", ".#.##.#.", ".######.", "..#..#..", ".#.##.#.", ".#....#."]
FIELD = ["", ".######.", ".#....#.", ".#....#.", ".#....#.", ".#....#.", ".######."]
TOWN = [".#......", ".#......", "###.....", "###..#..", "###.###.", "#######.", "#######."]
NORTH = ["#..#", "##.#", "#.##", "#..#"]
MAP_LEFT, MAP_BOTTOM = 192, 191
DIAL_Y, DIAL_RADIUS = 149, 18


def around(centre: Point, radius: float, turns: float) -> Point:
    angle = turns * math.tau
    return centre[0] + radius * math.sin(angle), centre[1] - radius * math.cos(angle)


def dial(canvas: Canvas, centre: Point, radius: int, marks: int) -> None:
    canvas.line([around(centre, radius, step / 96) for step in range(97)])
    for mark in range(marks):
        canvas.line([around(centre, reach, mark / marks) for reach in (radius - 2, radius)])


def top_line(canvas: Canvas) -> None:
    canvas.text(64, 0, "WAVE")
    canvas.text(176, 0, "BEST")
    for column in (17, 18, 19):
        canvas.stamp(8 * column, 0, AEROPLANE)
    canvas.colour((0, 0, 32, 1), CYAN, BLUE, bright=False)
    for column, width in ((0, 6), (12, 9), (26, 6)):
        canvas.colour((column, 0, width, 1), WHITE, BLUE, bright=False)


def pillars(canvas: Canvas) -> None:
    canvas.colour((0, 1, 32, 15), CYAN, BLUE, bright=False)
    canvas.colour((2, 1, 28, 14), BLACK)
    for column, row, word in ((0, 5, "POWER"), (31, 5, "ALIENS")):
        for index, letter in enumerate(word):
            canvas.text(8 * column, 8 * (row + index), letter)
    for row in range(1, 15):
        canvas.box(9, 8 * row + 1, 5, 6)
    canvas.colour((1, 1, 1, 14), BLACK, BLUE, bright=False)
    for row in range(4, 12):
        canvas.stamp(240, 8 * row, ALIEN)


def instruments(canvas: Canvas) -> None:
    dial(canvas, (32, 160), 30, 4)
    canvas.stamp(30, 158, ["..#..", "..#..", "#####", "..#..", ".###."])
    canvas.colour((0, 16, 8, 8), GREEN)

    for x, marks in ((84, 8), (128, 4), (172, 10)):
        dial(canvas, (x, DIAL_Y), DIAL_RADIUS, marks)
    canvas.stamp(127, DIAL_Y - 14, NORTH)
    canvas.text(72, 176, "MPH")
    canvas.text(104, 176, "RANGE")
    canvas.text(152, 176, "FEET")
    canvas.colour((8, 16, 16, 5), WHITE)
    canvas.colour((8, 21, 16, 1), YELLOW)
    canvas.colour((8, 22, 16, 2), CYAN, BLUE, bright=False)


def on_map(x: int, z: int) -> tuple[int, int]:
    return MAP_LEFT + x // PAGE, MAP_BOTTOM - z // PAGE


def chart(canvas: Canvas) -> None:
    canvas.colour((24, 16, 8, 8), WHITE)
    canvas.line([on_map(x, min(z, landscape.MAP_FEET - 1)) for x, z in landscape.RIVER], 8)
    for x, z in landscape.FIELDS:
        left, top = on_map(x - MAP_CELL_FEET // 2, z + MAP_CELL_FEET // 2 - 1)
        canvas.stamp(left, top, FIELD)
    x, y = on_map(landscape.RUNWAY_X, landscape.RUNWAY_Z)
    canvas.box(x, y - 4, 2, 9)
    x, y = on_map(landscape.BRIDGE_X, landscape.BRIDGE_Z)
    canvas.box(x - 2, y, 5, 1)
    canvas.stamp(MAP_LEFT, MAP_BOTTOM - 6, TOWN)
    canvas.colour((24, 23, 1, 1), CYAN)
    for step in range(0, 64, 2):
        canvas.plot(MAP_LEFT, 128 + step)


def main() -> None:
    canvas = Canvas()
    top_line(canvas)
    pillars(canvas)
    instruments(canvas)
    chart(canvas)
    canvas.save()


if __name__ == "__main__":
    main()

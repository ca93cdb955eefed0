"""The loading screen: the hotel from the street, with one window that should not be lit."""

from canvas import BLACK, PAPER, WHITE, YELLOW
from outside import street
from sprites import read_sprites

screen = street()
screen.paint((23, 10, 1, 1), YELLOW)
sprites = read_sprites()
for column, name in ((3, "vera"), (6, "otto")):
    body = sprites[name]
    for row, paper in enumerate(body.papers, 9):
        if paper is not None:
            screen.paint((column, row, 2, 1), paper)
            screen.box(8 * column, 8 * row, 16, 8, PAPER)
    lines = body.ink + sprites["standing"].ink
    screen.stamp(8 * column, 72, ["".join("#" if ink else "." for ink in line) for line in lines])
screen.label(20, 140, "NO SUCH ROOM", 3)
screen.colour((0, 17, 32, 4), YELLOW, BLACK)
screen.label(32, 176, "A mystery in a hundred bedrooms")
screen.colour((0, 22, 32, 1), WHITE, BLACK)
screen.save()

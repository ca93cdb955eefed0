"""The loading screen: the hotel from the street, with one window that should not be lit."""

from canvas import BLACK, WHITE, YELLOW
from outside import street
from sprites import read_sprites

screen = street()
screen.paint((23, 10, 1, 1), YELLOW)
sprites = read_sprites()
for left, body in ((22, "vera"), (44, "otto")):
    rows = sprites[body] + sprites["standing"]
    for y, row in enumerate(rows, 118 - len(rows)):
        screen.stamp(left, y, ["".join("#" if ink else "." for ink in row)])
screen.label(20, 140, "NO SUCH ROOM", 3)
screen.colour((0, 17, 32, 4), YELLOW, BLACK)
screen.label(32, 176, "A mystery in a hundred bedrooms")
screen.colour((0, 22, 32, 1), WHITE, BLACK)
screen.save()

"""Reads sprites.txt, and makes masks and portraits."""

import re
from pathlib import Path

from canvas import to_byte

Bitmap = list[list[bool]]
HEAD_ROWS = 16


def read_sprites() -> dict[str, Bitmap]:
    """A paragraph is a line of names, each with its sprite below it."""
    sprites = {}
    for paragraph in Path(__file__).with_name("sprites.txt").read_text().split("\n\n")[1:]:
        names, *lines = paragraph.splitlines()
        for name in re.finditer(r"\w+", names):
            rows = [line[name.start() :].split(" ")[0] for line in lines]
            sprites[name[0]] = [[pixel == "#" for pixel in row] for row in rows if row]
    return sprites


def masked(ink: Bitmap) -> bytes:
    """A Sprite of stage.h. Each row is solid from just before its first ink to just after its last."""
    width = len(ink[0])
    solid = [[any(row[: x + 2]) and any(row[max(x - 1, 0) :]) for x in range(width)] for row in ink]
    data = [width // 8, len(ink)]
    for left in range(0, width, 8):
        for ink_row, solid_row in zip(ink, solid, strict=True):
            cover = to_byte(solid_row[left : left + 8])
            data += [cover, cover ^ to_byte(ink_row[left : left + 8])]
    return bytes(data)


def portrait(body: Bitmap) -> bytes:
    """The head at twice the size, with its corners rounded off."""

    def at(x: int, y: int) -> bool:
        return 0 <= x < len(body[0]) and y >= 0 and body[y][x]

    def enlarged(big_x: int, big_y: int) -> bool:
        x, y, across, down = big_x // 2, big_y // 2, big_x % 2 * 2 - 1, big_y % 2 * 2 - 1
        beside, over = at(x + across, y), at(x, y + down)
        corner = beside == over and beside != at(x - across, y) and over != at(x, y - down)
        return beside if corner else at(x, y)

    return bytes(
        to_byte([enlarged(left + bit, y) for bit in range(8)])
        for y in range(HEAD_ROWS * 2)
        for left in range(0, len(body[0]) * 2, 8)
    )

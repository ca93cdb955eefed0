"""Reads sprites.txt, and makes masks and portraits."""

import re
from dataclasses import dataclass
from pathlib import Path

from canvas import CYAN, GREEN, MAGENTA, RED, WHITE, YELLOW, to_byte

Bitmap = list[list[bool]]
PAPERS = {"R": RED, "M": MAGENTA, "G": GREEN, "C": CYAN, "Y": YELLOW, "W": WHITE}
BRIGHT = 0x40


@dataclass(frozen=True)
class Sprite:
    """`papers` has a colour for each eight lines of a figure, or None where it has none."""

    ink: Bitmap
    papers: list[int | None]

    def is_coloured(self, line: int) -> bool:
        return bool(self.papers) and self.papers[line // 8] is not None


def read_sprites() -> dict[str, Sprite]:
    """A paragraph is a line of names, each with its sprite below it."""
    sprites = {}
    for paragraph in Path(__file__).with_name("sprites.txt").read_text().split("\n\n")[1:]:
        names, *lines = paragraph.splitlines()
        for name in re.finditer(r"(\w+):?(\S*)", names):
            rows = [line[name.start() :].split(" ")[0] for line in lines]
            ink = [[pixel == "#" for pixel in row] for row in rows if row]
            sprites[name[1]] = Sprite(ink, [None if it == "-" else PAPERS[it] for it in name[2]])
    return sprites


def masked(sprite: Sprite) -> bytes:
    """A Sprite of stage.h. A line is solid from just before its first ink to just after its last."""
    width = len(sprite.ink[0])
    data = [width // 8, len(sprite.ink)]
    for left in range(0, width, 8):
        for line, row in enumerate(sprite.ink):
            solid = [any(row[: x + 2]) and any(row[max(x - 1, 0) :]) for x in range(left, left + 8)]
            cover = 0xFF if sprite.is_coloured(line) else to_byte(solid)
            data += [cover, cover ^ to_byte(row[left : left + 8])]
    return bytes(data + [0 if paper is None else BRIGHT | paper << 3 for paper in sprite.papers])


def portrait(face: Bitmap) -> bytes:
    """A face at twice the size, with its corners rounded off."""

    def at(x: int, y: int) -> bool:
        return 0 <= x < len(face[0]) and 0 <= y < len(face) and face[y][x]

    def enlarged(big_x: int, big_y: int) -> bool:
        x, y, across, down = big_x // 2, big_y // 2, big_x % 2 * 2 - 1, big_y % 2 * 2 - 1
        beside, over = at(x + across, y), at(x, y + down)
        corner = beside == over and beside != at(x - across, y) and over != at(x, y - down)
        return beside if corner else at(x, y)

    return bytes(
        to_byte([enlarged(left + bit, y) for bit in range(8)])
        for y in range(len(face) * 2)
        for left in range(0, len(face[0]) * 2, 8)
    )

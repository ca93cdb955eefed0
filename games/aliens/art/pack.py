"""Packs a screen for packed.c: pack.py NAME.scr NAME.s.

A byte below 128 counts the literal bytes that follow. One above counts, less 128, the bytes to
repeat, and the next says from how far back, less 1. A nought ends it.
"""

import sys
from pathlib import Path

LONGEST = 127
FURTHEST = 256
WORTH_REPEATING = 3


def longest_repeat(screen: bytes, at: int) -> tuple[int, int]:
    """The length and distance of the best match for what starts at `at`."""
    length, distance = 0, 0
    while length < LONGEST and at + length < len(screen):
        start = screen.rfind(screen[at : at + length + 1], max(0, at - FURTHEST), at + length)
        if start < 0:
            break
        length, distance = length + 1, at - start
    return length, distance


def pack(screen: bytes) -> bytes:
    packed = bytearray()
    count_at = None
    at = 0
    while at < len(screen):
        length, distance = longest_repeat(screen, at)
        if length >= WORTH_REPEATING:
            packed += bytes([128 + length, distance - 1])
            at += length
            count_at = None
            continue
        if count_at is None or packed[count_at] == LONGEST:
            count_at = len(packed)
            packed.append(0)
        packed[count_at] += 1
        packed.append(screen[at])
        at += 1
    return bytes([*packed, 0])


def main() -> None:
    source, target = map(Path, sys.argv[1:])
    lines = [".area _SLOW", f"_{source.stem}_screen::"]
    lines += [f".db {byte}" for byte in pack(source.read_bytes())]
    target.write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()

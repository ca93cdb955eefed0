"""Compresses a picture for unpack.s, which describes the format."""

from collections.abc import Iterator

COLUMN_BYTES = 144
LONGEST = 255
END = "1" + "0" * 8


def copy_bits(length: int, distance: int) -> str:
    digits = f"{length - 1:b}"
    if distance <= 8:
        where = f"0{distance - 1:03b}"
    elif distance == COLUMN_BYTES:
        where = "10"
    elif distance <= 256:
        where = f"110{distance - 1:08b}"
    else:
        where = f"111{distance - 1:013b}"
    return "1" + "0" * (len(digits) - 1) + digits + where


def match_length(data: bytes, at: int, distance: int) -> int:
    length, limit = 0, min(LONGEST, len(data) - at)
    while length < limit and data[at + length] == data[at + length - distance]:
        length += 1
    return length


def copies(data: bytes, at: int) -> Iterator[tuple[int, int]]:
    """Lengths and distances worth trying: the last column, and the nearest match of each length."""
    if at >= COLUMN_BYTES:
        yield match_length(data, at, COLUMN_BYTES), COLUMN_BYTES
    length = 2
    while length <= min(LONGEST, len(data) - at):
        start = data.rfind(data[at : at + length], 0, at + length - 1)
        if start < 0:
            return
        length = match_length(data, at, at - start)
        yield length, at - start
        length += 1


def squeeze(data: bytes) -> bytes:
    """Works back from the end, keeping the shortest bits for what follows each place."""
    best = [END] * (len(data) + 1)
    for at in reversed(range(len(data))):
        choices = [(f"0{data[at]:08b}", at + 1)]
        for longest, distance in copies(data, at):
            for length in range(max(2, longest - 2), longest + 1):
                choices.append((copy_bits(length, distance), at + length))
        bits, after = min(choices, key=lambda choice: len(choice[0]) + len(best[choice[1]]))
        best[at] = bits + best[after]
    return bytes(int(best[0][at : at + 8].ljust(8, "0"), 2) for at in range(0, len(best[0]), 8))

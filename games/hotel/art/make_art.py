"""Packs the pictures and sprites into art.s and art.h, in the folder that the command line names."""

import sys

from guests import guest_room, hall, telephone
from listing import byte_rows, write_listing
from make_words import read_script
from outside import street, vault
from picture import STAGE, Picture
from public import lift, lobby, mezzanine, penthouse
from sprites import masked, portrait, read_sprites
from squeeze import squeeze

ROOMS = (lobby, mezzanine, penthouse, lift, hall, guest_room, telephone, vault, street)
LARGEST_PROP = 512
PEOPLE = ("vera", "otto", "crane", "felix", "colonel", "odile")


def packed(picture: Picture, things: list[str]) -> bytes:
    """A Picture of stage.h."""
    if picture.cells != STAGE and len(picture.columns()) > LARGEST_PROP:
        sys.exit(f"the prop {picture.name} is too large")
    head = [*picture.cells, len(picture.spots)]
    for thing, number, cells in picture.spots:
        head += [things.index(thing) + 1, number, *cells]
    return bytes(head) + squeeze(picture.columns())


def main() -> None:
    things, sprites = list(read_script().things), read_sprites()
    pictures = [part for room in (draw() for draw in ROOMS) for part in (room, *room.props)]
    data = [("Picture", f"art_{part.name}", packed(part, things)) for part in pictures]
    portraits = b"".join(portrait(sprites.pop(f"{who}_face").ink) for who in PEOPLE)
    data += [("Sprite", f"sprite_{name}", masked(sprite)) for name, sprite in sprites.items()]
    assembly = [line for _, name, body in data for line in (f"_{name}::", *byte_rows(body))]
    assembly += ["_portraits::", *byte_rows(portraits)]
    header = ['#include "stage.h"', "extern const uint8_t portraits[][128];"]
    header += [f"extern const {kind} {name};" for kind, name, _ in data]
    write_listing("art", assembly, header)


if __name__ == "__main__":
    main()

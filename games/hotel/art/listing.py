"""Writes packed data as assembly and a C header, for make_art.py and make_words.py."""

import sys
from pathlib import Path


def byte_rows(data: bytes) -> list[str]:
    """The bytes as lines of assembly."""
    return [".db " + ",".join(map(str, data[at : at + 16])) for at in range(0, len(data), 16)]


def write_listing(name: str, assembly: list[str], header: list[str]) -> None:
    """Writes NAME.s and NAME.h in the folder that the command line names."""
    folder = Path(sys.argv[1])
    (folder / f"{name}.s").write_text("\n".join([".area _SLOW", *assembly, ""]))
    (folder / f"{name}.h").write_text("\n".join(["#pragma once", *header, ""]))

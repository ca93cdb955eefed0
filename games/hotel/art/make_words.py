"""Packs words.txt into words.s and words.h, in the folder that the command line names."""

import re
import sys
import textwrap
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from listing import byte_rows, write_listing

PAGE_COLUMNS, PAGE_ROWS = 35, 5
# A page starts with its speaker's place in this list, plus one. speech.c has the same order.
SPEAKERS = ["Vera", "Otto", "Crane", "Felix", "Colonel", "Odile", "Note", "Me", "You"]
# The longest that a number, a thing's name and a place's name can be.
BLANKS = {"%": 4, "$": 14, "@": 20}
FIRST_LETTER = len(SPEAKERS) + 1


@dataclass
class Script:
    texts: list[bytes] = field(default_factory=list)
    things: dict[str, int] = field(default_factory=dict)  # each one's name; its description follows
    sections: dict[str, str] = field(default_factory=dict)  # the first thing of each
    labels: dict[str, int] = field(default_factory=dict)


def page(line: str) -> bytes:
    """Encodes "Speaker: words", which must fit the panel however its blanks are filled."""
    speaker, words = line.split(": ", 1)
    longest = words
    for blank, width in BLANKS.items():
        longest = longest.replace(blank, "x" * width)
    if len(textwrap.wrap(longest, PAGE_COLUMNS, break_on_hyphens=False)) > PAGE_ROWS:
        sys.exit(f"words.txt: too long for a page: {line}")
    return bytes([SPEAKERS.index(speaker) + 1]) + words.encode("ascii")


def read_script() -> Script:
    source = Path(__file__).with_name("words.txt").read_text(encoding="utf-8-sig")
    script, section = Script(), ""
    for line in source.splitlines():
        if not line.strip() or line.startswith("#"):
            continue
        if heading := re.fullmatch(r"\[(\w+)]", line):
            section = heading[1]
        elif line[0].isspace():
            script.texts[-1] += page(line.strip())
        elif section == "lines":
            script.labels[f"SAY_{line.strip()}"] = len(script.texts)
            script.texts.append(b"")
        elif section == "names":
            label, name = line.split(maxsplit=1)
            script.labels[f"NAME_{label}"] = len(script.texts)
            script.texts.append(name.encode("ascii"))
        else:
            label, rest = line.split(maxsplit=1)
            name, description = rest.split(" | ")
            script.sections.setdefault(section, label)
            script.things[label] = len(script.texts)
            script.texts += [name.encode("ascii"), page(f"Me: {description}")]
    return script


def fewest_codes(text: bytes, codes: dict[bytes, int]) -> bytes:
    """Works back from the end, keeping the shortest spelling of what follows each place."""
    longest, best = max(map(len, codes)), [b""] * (len(text) + 1)
    for at in reversed(range(len(text))):
        ends = range(at + 1, min(at + longest, len(text)) + 1)
        spellings = (bytes([codes[text[at:to]]]) + best[to] for to in ends if text[at:to] in codes)
        best[at] = min(spellings, key=len)
    return best[0]


def pack(texts: list[bytes]) -> tuple[list[bytes], bytes, bytes]:
    """Byte-pair coding. The letters that are used take the codes after the speakers', and each code
    that is left stands for two earlier ones."""
    letters = bytes(sorted({code for text in texts for code in text if code >= FIRST_LETTER}))
    meanings = [bytes([code]) for code in (*range(FIRST_LETTER), *letters)]
    to_codes = bytes.maketrans(letters, bytes(range(FIRST_LETTER, len(meanings))))
    coded, pairs = [text.translate(to_codes) for text in texts], b""
    for code in range(len(meanings), 256):
        found = (pair for text in coded for pair in pairwise(text) if min(pair) >= FIRST_LETTER)
        commonest = bytes(Counter(found).most_common(1)[0][0])
        coded = [text.replace(commonest, bytes([code])) for text in coded]
        pairs += commonest
        meanings.append(meanings[commonest[0]] + meanings[commonest[1]])
    codes = {meaning: code for code, meaning in enumerate(meanings)}
    return [fewest_codes(text, codes) + b"\0" for text in texts], letters, pairs


def main() -> None:
    script = read_script()
    texts, letters, pairs = pack(script.texts)
    offsets = [sum(map(len, texts[:index])) for index in range(len(texts))]
    assembly = ["word_letters::", *byte_rows(letters), "word_pairs::", *byte_rows(pairs)]
    assembly += [f"FIRST_LETTER == {FIRST_LETTER}", f"LETTER_COUNT == {len(letters)}"]
    assembly += ["_thing_names::"]
    assembly += [f".dw _words + {offsets[index]}" for index in script.things.values()]
    assembly += ["_words::", *byte_rows(b"".join(texts))]
    header = ["extern const char words[];", "enum { NOTHING,"]
    header += [f"{label}," for label in script.things] + ["THING_COUNT };"]
    header += [f"#define FIRST_OF_{name.upper()} {at}" for name, at in script.sections.items()]
    header += [f"#define {label} (words + {offsets[at]})" for label, at in script.labels.items()]
    write_listing("words", assembly, header)


if __name__ == "__main__":
    main()

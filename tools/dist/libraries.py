"""The crates that go into the programs, and their licences."""

import json
import re
import subprocess
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

PACKAGES = ["zedex", "zedex-headless", "zedex-tools", "zedex-libretro", "zedex-capi"]
LICENCE_FILE = re.compile(r"licen[cs]e|copying|copyright|notice", re.IGNORECASE)


@dataclass(frozen=True)
class Library:
    name: str
    version: str
    licence: str
    folder: Path

    @property
    def release(self) -> list[int]:
        return [int(number) for number in re.findall(r"\d+", self.version)]

    def texts(self) -> list[str]:
        paths = sorted(path for path in self.folder.iterdir() if LICENCE_FILE.match(path.name))
        return [path.read_text("utf-8", "replace").strip() for path in paths if path.is_file()]


def linked(project: Path, system: str) -> list[Library]:
    """Build dependencies count too, since Lua and the ROMs come through them."""

    def cargo(*arguments: str) -> str:
        command = ["cargo", *arguments, "--locked"]
        return subprocess.check_output(command, cwd=project, encoding="utf-8")

    packages = [f"--package={name}" for name in PACKAGES]
    tree = cargo("tree", *packages, "--edges=no-dev,no-proc-macro", "--prefix=none")
    used = {tuple(line.split()[:2]) for line in tree.splitlines()}
    metadata = json.loads(cargo("metadata", "--format-version=1", f"--filter-platform={system}"))
    return [
        Library(it["name"], it["version"], it["license"], Path(it["manifest_path"]).parent)
        for it in metadata["packages"]
        if it["source"] and (it["name"], f"v{it['version']}") in used
    ]


def notices(libraries: list[Library]) -> str:
    """A list of them all, and then each different text with those that use it."""
    users = defaultdict(list)
    for library in libraries:
        for text in library.texts():
            users[text].append(library.name)
    listing = "\n".join(f"{it.name} {it.version}: {it.licence}" for it in libraries)
    texts = (f"{', '.join(names)}\n\n{text}" for text, names in users.items())
    return f"\n\n{'=' * 80}\n".join([listing, *texts]) + "\n"

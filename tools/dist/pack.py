"""Packs built programs into an archive that is laid out like /usr/local.

Usage: pack.py PROGRAMS OUT
"""

import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import libraries
import vscode

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parent.parent
PROGRAMS = ["zedex", "zedex-headless", "zedex-tape"]
GENERATED = {
    "man": "share/man/man1/{}.1",
    "bash": "share/bash-completion/completions/{}",
    "zsh": "share/zsh/site-functions/_{}",
    "fish": "share/fish/vendor_completions.d/{}.fish",
}


def output(*command: str | Path) -> str:
    return subprocess.check_output(command, cwd=PROJECT, encoding="utf-8")


def place(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def anonymous(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid = entry.gid = 0
    entry.uname = entry.gname = ""
    return entry


def add_programs(built: Path, root: Path) -> None:
    for name in PROGRAMS:
        shutil.copy(built / name, place(root / "bin" / name))
        for kind, pattern in GENERATED.items():
            text = output(built / name, "--generate", kind)
            place(root / pattern.format(name)).write_text(text, encoding="utf-8")
    copies = {
        built / "libzedex_libretro.so": "lib/libretro/zedex_libretro.so",
        PROJECT / "core/libretro/zedex_libretro.info": "share/libretro/info/zedex_libretro.info",
        HERE / "zedex.desktop": "share/applications/zedex.desktop",
        HERE / "zedex.svg": "share/icons/hicolor/scalable/apps/zedex.svg",
    }
    for game in [*PROJECT.glob("games/*/*.tap"), *PROJECT.glob("games/*/*.sym")]:
        copies[game] = f"share/zedex/games/{game.name}"
    for source, target in copies.items():
        shutil.copy(source, place(root / target))


def add_c_library(built: Path, root: Path, version: str) -> None:
    capi = PROJECT / "core/capi"
    for name in ["libzedex_c.so", "libzedex_c.a"]:
        shutil.copy(built / name, place(root / "lib" / name))
    shutil.copy(capi / "include/zedex.h", place(root / "include/zedex.h"))
    template = (HERE / "zedex.pc.in").read_text("utf-8")
    place(root / "lib/pkgconfig/zedex.pc").write_text(
        template.replace("@VERSION@", version), "utf-8"
    )
    for example in [*capi.glob("examples/*.c"), *capi.glob("examples/*.py")]:
        shutil.copy(example, place(root / "share/doc/zedex/examples" / example.name))


def add_documents(folder: Path, system: str) -> None:
    shutil.copytree(PROJECT / "docs", folder / "docs")
    for path in [*PROJECT.glob("*.md"), *PROJECT.glob("LICENSE-*"), HERE / "NOTICE.txt"]:
        shutil.copy(path, folder)
    for page in [*PROJECT.glob("games/*.md"), *PROJECT.glob("games/*/*.md")]:
        shutil.copy(page, place(folder / page.relative_to(PROJECT)))
    linked = libraries.linked(PROJECT, system)
    (folder / "THIRD-PARTY.txt").write_text(libraries.notices(linked), encoding="utf-8")

    # The LGPL asks for the library's source, and for a way to link another.
    z80emu = max((it for it in linked if it.name == "z80emu"), key=lambda it: it.release)
    with tarfile.open(folder / "source.tar.gz", "w:gz") as source:
        source.add(z80emu.folder, "z80emu", filter=anonymous)
        for name in output("git", "ls-files", "-z").split("\0")[:-1]:
            source.add(PROJECT / name, f"zedex/{name}", filter=anonymous)


def main(built: Path, out: Path) -> None:
    version = output(built / "zedex", "--version").split()[-1]
    system = output("rustc", "--print", "host-tuple").strip()
    name = f"zedex-{version}-{system}"
    path = place(out / f"{name}.tar.gz")
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch, name)
        add_programs(built, root)
        add_c_library(built, root, version)
        vscode.pack(place(root / "share/zedex/zedex.vsix"), version)
        add_documents(root / "share/doc/zedex", system)
        with tarfile.open(path, "w:gz", compresslevel=6) as archive:
            archive.add(root, name, filter=anonymous)
    print(path)


if __name__ == "__main__":
    main(*(Path(argument).resolve() for argument in sys.argv[1:]))

"""Checks that each module links the modules whose headers it includes, and includes no other folder's private ones."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
INCLUDE = ROOT / "include"
SRC = ROOT / "src"


@dataclass(frozen=True)
class Module:
    name: str
    sources: list[Path]
    headers: list[Path]
    links: set[str]


def read_modules(table: Path) -> list[Module]:
    """The table that butai_add_module writes: a line of name, sources, headers and links for each module."""
    modules = []
    for line in table.read_text().splitlines():
        name, sources, headers, links = (part.split(";") if part else [] for part in line.split("|"))
        named = {link.removeprefix("butai::") for link in links}
        modules.append(Module(name[0], [Path(s) for s in sources], [INCLUDE / "butai" / h for h in headers], named))
    return modules


def includes_of(file: Path) -> list[str]:
    return re.findall(r'^#\s*include "(.+)"', file.read_text(encoding="utf-8"), re.MULTILINE)


def faults_of(module: Module, owners: dict[Path, str]) -> Iterator[str]:
    waiting = [*module.sources, *(header for header, owner in owners.items() if owner == module.name)]
    seen = set(waiting)
    while waiting:
        file = waiting.pop()
        for name in includes_of(file):
            place = f"{file.relative_to(ROOT)} includes {name}"
            if owner := owners.get(INCLUDE / name):
                if owner != module.name and owner not in module.links:
                    yield f"{place}, but butai::{module.name} does not link butai::{owner}"
                if "internal" in Path(name).parts and file.is_relative_to(INCLUDE) and "internal" not in file.parts:
                    yield f"{place}, which is not installed"
            elif (SRC / name).is_file():
                if not file.is_relative_to(SRC / Path(name).parts[0]):
                    yield f"{place}, which is private to its folder"
                elif SRC / name not in seen:
                    seen.add(SRC / name)
                    waiting.append(SRC / name)


def main() -> int:
    modules = read_modules(Path(sys.argv[1]))
    owners = {header: header.relative_to(INCLUDE).parts[1] for header in INCLUDE.glob("butai/*/**/*.hpp")}
    owners |= {header: module.name for module in modules for header in module.headers}
    faults = [fault for module in modules for fault in faults_of(module, owners)]
    names = {module.name for module in modules}
    faults += [f"{header.relative_to(ROOT)} is in no module" for header, owner in owners.items() if owner not in names]
    print("\n".join(sorted(faults)) or f"includes: clean ({len(modules)} modules)")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())

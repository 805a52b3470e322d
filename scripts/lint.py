"""Checks the C++ with clang-format and clang-tidy, and the scripts with ruff, mypy and shellcheck."""

import argparse
import json
import re
import shlex
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
GCC_ONLY_FLAGS = ("-mmove-max=", "-mstore-max=")
PYTHON_TOOLS = ROOT / ".deps-lint" / "bin"


@dataclass(frozen=True)
class Unit:
    """Sources that clang-tidy reads as one file, so that it parses their common headers once."""

    name: str
    flags: tuple[str, ...]
    sources: tuple[Path, ...]


def project_files() -> list[Path]:
    """Every tracked or new file, less test data."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.run(listing, cwd=ROOT, check=True, capture_output=True, text=True).stdout.split("\0")
    return [ROOT / name for name in names if "data" not in Path(name).parts and (ROOT / name).is_file()]


def is_shell_script(path: Path) -> bool:
    return path.suffix == ".sh" or (not path.suffix and path.read_bytes().startswith(b"#!/usr/bin/env bash"))


def run(*command: str | Path) -> bool:
    result = subprocess.run(command, cwd=ROOT, check=False, capture_output=True, text=True)
    if result.returncode:
        print(result.stdout + result.stderr, flush=True)
    return result.returncode == 0


def sources_in(compiled: Path) -> list[Path]:
    """A compiled file itself, or what it joins if CMake wrote it for a unity build."""
    if compiled.parent.name != "Unity":
        return [compiled]
    return [Path(name).resolve() for name in re.findall(r'^#include "(.+)"$', compiled.read_text(), re.MULTILINE)]


def tidy_units(sources: set[Path]) -> list[Unit]:
    groups: dict[tuple[str, tuple[str, ...]], list[Path]] = defaultdict(list)
    compiled = json.loads((BUILD / "compile_commands.json").read_text())
    for source, entry in ((file, unit) for unit in compiled for file in sources_in(Path(unit["file"]))):
        if source not in sources:
            continue
        words = shlex.split(entry["command"])
        output = words.index("-o")
        name = re.sub(r".*CMakeFiles/(.+?)\.dir/.*", r"\1", words[output + 1])
        flags = tuple(word for word in words[1:output] if not word.startswith(GCC_ONLY_FLAGS))
        if "hwy/foreach_target.h" in source.read_text():
            # Such a file includes itself once for each instruction set; one of them is enough here.
            name, flags = f"{name}-{source.stem}", (*flags, "-DHWY_COMPILE_ONLY_STATIC")
        groups[name, flags].append(source)
    return [Unit(f"{name}-{i}", flags, tuple(files)) for i, ((name, flags), files) in enumerate(groups.items())]


def tidy(unit: Unit) -> bool:
    joined = BUILD / "lint" / f"{unit.name}.cpp"
    joined.parent.mkdir(exist_ok=True)
    joined.write_text("".join(f'#include "{source}"\n' for source in unit.sources))
    # clang takes libstdc++ 12's own stable_sort for a use of something deprecated. The build reports real ones.
    # The flags are GCC's, and clang does not know all of them.
    flags = (*unit.flags, "-Werror", "-Wno-deprecated-declarations", "-Wno-unknown-warning-option")
    return run("clang-tidy-19", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", joined, "--", *flags)


def check_cpp(files: list[Path], jobs: int) -> bool:
    clean = run("clang-format-19", "--dry-run", "--Werror", *files)
    sources = {file for file in files if file.suffix == ".cpp"}
    units = sorted(tidy_units(sources), key=lambda unit: -len(unit.sources))
    for source in sorted(sources.difference(*(unit.sources for unit in units))):
        print(f"{source.relative_to(ROOT)}: in no CMake target, so clang-tidy cannot check it")
        clean = False
    with ThreadPoolExecutor(jobs) as pool:
        return all([clean, *pool.map(tidy, units)])


def check_scripts(files: list[Path]) -> bool:
    python = [file for file in files if file.suffix == ".py"]
    shell = [file for file in files if is_shell_script(file)]
    results = [run("shellcheck", "--external-sources", *shell)] if shell else []
    if python:
        results.append(run(PYTHON_TOOLS / "ruff", "check", *python))
        results.append(run(PYTHON_TOOLS / "ruff", "format", "--check", *python))
    for folder in sorted({file.parent for file in python}):
        results.append(run(PYTHON_TOOLS / "mypy", "--strict", *(file for file in python if file.parent == folder)))
    return all(results)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, default=[ROOT], help="files or folders (default: everything)")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--fix-format", action="store_true", help="rewrite the sources instead of checking them")
    args = parser.parse_args()
    files = [file for file in project_files() if any(file.is_relative_to(path.resolve()) for path in args.paths)]
    cpp = [file for file in files if file.suffix in (".cpp", ".hpp", ".h")]
    if args.fix_format:
        python = [file for file in files if file.suffix == ".py"]
        results = [
            not cpp or run("clang-format-19", "-i", *cpp),
            not python or run(PYTHON_TOOLS / "ruff", "format", *python),
        ]
        return 0 if all(results) else 1
    includes = run(sys.executable, ROOT / "scripts" / "check_includes.py", BUILD / "modules.txt")
    clean = all([includes, check_scripts(files), not cpp or check_cpp(cpp, args.jobs)])
    print(f"lint: {'clean' if clean else 'failed'} ({len(cpp)} C++ files)")
    return 0 if clean else 1


if __name__ == "__main__":
    sys.exit(main())

"""What the build compiles, and a quick way to run clang over it. For lint.py and check_standalone.py.

Most of a unit's time goes on headers that many others include too. So the units are sorted into a tree whose nodes are
precompiled headers, each built on its parent. A unit gets only headers that it includes itself, so no missing include
is hidden.
"""

import json
import re
import shlex
import subprocess
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from itertools import count, takewhile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
# Fewer units than this would not repay a precompiled header.
FEWEST_SHARERS = 3


@dataclass(frozen=True)
class Unit:
    file: Path
    target: str
    flags: tuple[str, ...]


def project_files(paths: Sequence[Path]) -> list[Path]:
    """Every tracked or new file in some folders, less test data."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.run(listing, cwd=ROOT, check=True, capture_output=True, text=True).stdout.split("\0")
    files = [ROOT / name for name in names if "data" not in Path(name).parts and (ROOT / name).is_file()]
    return [file for file in files if any(file.is_relative_to(path.resolve()) for path in paths)]


def compiled_sources() -> Iterator[Unit]:
    """Each source of each target, taken out of its joined unit, with the flags that bear on parsing it."""
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"].replace(" -isystem ", " -isystem"))
        target = re.sub(r".*CMakeFiles/(.+?)\.dir/.*", r"\1", words[words.index("-o") + 1])
        flags = [word for word in words if word.startswith(("-D", "-I", "-isystem", "-std", "-W"))]
        # The warnings are GCC's, and clang does not know all of them.
        flags += ["-Werror", "-Wno-unknown-warning-option"]
        files = [Path(entry["file"])]
        if files[0].parent.name == "Unity":
            files = [Path(name) for name in re.findall(r'^#include "(.+)"$', files[0].read_text(), re.MULTILINE)]
        yield from (Unit(file.resolve(), target, tuple(flags)) for file in files)


def is_for_browsers(file: Path) -> bool:
    """Such a file is in no target of the native build."""
    return "web" in file.relative_to(ROOT).parts[:-1]


def browser_unit(file: Path) -> Unit:
    """Needs only Emscripten's headers, so that checking waits for no library to be built for the web."""
    folders = [f"-I{ROOT / 'include'}", f"-I{ROOT / 'src'}", f"-idirafter{ROOT / '.deps/include'}"]
    return Unit(file, "web", (*emscripten_flags(), *folders, "-std=c++20", "-Wall", "-Wextra", "-Wshadow", "-Werror"))


@cache
def emscripten_flags() -> list[str]:
    compiler = str(ROOT / ".deps-web/emscripten/bin/em++")
    subprocess.run([compiler, "-fsyntax-only", "-xc++", "/dev/null"], check=True)  # Its first run unpacks its headers.
    command = [compiler, "--cflags", "-fwasm-exceptions", "-msimd128"]
    return shlex.split(subprocess.run(command, check=True, capture_output=True, text=True).stdout)


@cache
def directives(file: Path) -> list[tuple[str, str]]:
    return re.findall(r"^#\s*(\w+) *(.*)", file.read_text(), re.MULTILINE)


def is_plain_header(file: Path) -> bool:
    """Highway's kernels are not: they are included once for each instruction set."""
    return ("pragma", "once") in directives(file)


def sure_includes(unit: Unit) -> list[str]:
    """What a unit includes on any system, at any depth, each header after those that it includes.

    The list ends where a macro of the unit's own might change what a header means.
    """
    folders = [Path(flag[2:]) for flag in unit.flags if flag.startswith("-I")]
    macros = {flag[2:].split("=")[0] for flag in unit.flags if flag.startswith("-D")} - {"NDEBUG"}
    seen = {unit.file}

    def walk(file: Path) -> Iterator[str]:
        depth = 0
        for word, rest in directives(file):
            depth += word.startswith("if") - (word == "endif")
            if (word == "define" and depth == 0) or ("if" in word and macros & set(re.findall(r"\w+", rest))):
                yield ""
            elif word == "include" and depth == 0 and rest.startswith(('"', "<butai/")):
                places = (folder / re.split('["<>]', rest)[1] for folder in (file.parent, *folders))
                header = next((place.resolve() for place in places if place.is_file()), None)
                if header and header not in seen:
                    seen.add(header)
                    yield from walk(header)
                    yield f'"{header}"' if is_plain_header(header) else ""
            elif word == "include" and depth == 0 and rest.startswith("<"):
                yield rest[: rest.index(">") + 1]

    return list(dict.fromkeys(takewhile(bool, walk(unit.file))))


def check_all(
    includes: dict[Unit, list[str]], compiler: str, command_for: Callable[[Unit], list[str]], jobs: int
) -> bool:
    """Runs each unit's command, with flags that give it some of its `includes`, precompiled by `compiler`."""
    reported: set[str] = set()
    sets = {unit: frozenset(headers) for unit, headers in includes.items()}
    numbers = count()

    def precompile(file: Path, units: list[Unit], parent: Future[list[str]]) -> list[str]:
        flags = [flag for flag in units[0].flags if all(flag in unit.flags for unit in units)]
        output = f"{file}.pch"
        command = [compiler, *flags, *parent.result(), "-fpch-instantiate-templates", str(file), "-o", output]
        # After a failure the units read these headers themselves, and report what is wrong.
        failed = subprocess.run(command, check=False, capture_output=True).returncode
        return parent.result() if failed else ["-include-pch", output]

    def check_after(unit: Unit, parent: Future[list[str]]) -> bool:
        command = command_for(unit)
        result = subprocess.run([*command, *parent.result()], check=False, capture_output=True, text=True)
        if result.returncode and "Stack dump:" in result.stderr:
            # clang crashes on a few chains of precompiled headers.
            result = subprocess.run(command, check=False, capture_output=True, text=True)
        # A header's error would come again from each file that includes it.
        output = result.stdout + result.stderr
        errors = set(re.findall(r"^.*error: .*$", output, re.MULTILINE))
        if result.returncode and not (errors and errors <= reported):
            print(f"In {unit.file.relative_to(ROOT)}:\n{output}", flush=True)
        reported.update(errors)
        return result.returncode == 0

    def plan(units: list[Unit], have: frozenset[str], parent: Future[list[str]]) -> Iterator[Future[bool]]:
        """The pool starts its tasks in order, so none waits for one that has not begun."""
        while True:
            uses = Counter(header for unit in units for header in includes[unit] if header not in have)
            groups = [[unit for unit in units if h in sets[unit]] for h, n in uses.items() if n >= FEWEST_SHARERS]
            if not groups:
                break
            shares = ((group, frozenset.intersection(*(sets[unit] for unit in group))) for group in groups)
            group, common = max(shares, key=lambda share: (len(share[0]) - 1) * len(share[1] - have))
            file = Path(folder) / f"{next(numbers)}.hpp"
            file.write_text("".join(f"#include {h}\n" for h in includes[group[0]] if h in common and h not in have))
            yield from plan(group, common, pool.submit(precompile, file, group, parent))
            units = [unit for unit in units if unit not in group]
        yield from (pool.submit(check_after, unit, parent) for unit in units)

    with tempfile.TemporaryDirectory(dir=BUILD) as folder, ThreadPoolExecutor(jobs) as pool:
        outcomes = list(plan(list(includes), frozenset(), pool.submit(list)))
    return all(outcome.result() for outcome in outcomes)

"""Checks the C and C++ with clang-format and clang-tidy, and each other language with its usual linters."""

import argparse
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

from compilations import (
    BUILD,
    ROOT,
    Unit,
    browser_unit,
    check_all,
    compiled_sources,
    is_for_browsers,
    project_files,
    sure_includes,
)

LINTERS = ROOT / ".deps-lint" / "bin"
NODE_TOOLS = ROOT / "node_modules" / ".bin"
# The first clang-tidy to pass over system headers, in which earlier ones spend three quarters of their time.
TIDY_VERSION = 22


def is_shell_script(path: Path) -> bool:
    return path.suffix == ".sh" or (not path.suffix and path.read_bytes().startswith(b"#!/usr/bin/env bash"))


def run(*command: str | Path) -> bool:
    result = subprocess.run(command, cwd=ROOT, check=False, capture_output=True, text=True)
    if result.returncode:
        print(result.stdout + result.stderr, flush=True)
    return result.returncode == 0


def joined_units(sources: list[Unit]) -> list[Unit]:
    """Joins each target's sources in one file, so that clang-tidy checks their common headers once."""
    groups: dict[tuple[str, tuple[str, ...]], list[Path]] = defaultdict(list)
    for source in sources:
        # clang takes libstdc++ 12's own stable_sort for a use of something deprecated. The build reports real ones.
        name, flags = source.target, (*source.flags, "-Wno-deprecated-declarations")
        if "hwy/foreach_target.h" in source.file.read_text():
            # Such a file includes itself once for each instruction set; one of them is enough here.
            name, flags = f"{name}-{source.file.stem}", (*flags, "-DHWY_COMPILE_ONLY_STATIC")
        groups[name, flags].append(source.file)
    (BUILD / "lint").mkdir(exist_ok=True)
    units = [Unit(BUILD / "lint" / f"{name}-{i}.cpp", name, flags) for i, (name, flags) in enumerate(groups)]
    for unit, files in zip(units, groups.values(), strict=True):
        unit.file.write_text("".join(f'#include "{file}"\n' for file in files))
    return units


def tidy_command(unit: Unit) -> list[str]:
    config = f"--config-file={ROOT / '.clang-tidy'}"
    return [f"clang-tidy-{TIDY_VERSION}", "--quiet", config, str(unit.file), "--", *unit.flags]


def check_cpp(files: list[Path], jobs: int) -> bool:
    clean = run("clang-format-19", "--dry-run", "--Werror", *files)
    wanted = {file for file in files if file.suffix in (".c", ".cpp")}
    sources = [source for source in compiled_sources() if source.file in wanted]
    others = wanted - {source.file for source in sources}
    for file in sorted(file for file in others if not is_for_browsers(file)):
        print(f"{file.relative_to(ROOT)}: in no CMake target, so clang-tidy cannot check it")
        clean = False
    # The project's own headers are not precompiled, since some checks follow the preprocessor.
    joined = joined_units([source for source in sources if source.file.suffix == ".cpp"])
    includes = {unit: [name for name in sure_includes(unit) if name[0] == "<"] for unit in joined}
    includes |= {source: [] for source in sources if source.file.suffix == ".c"}
    includes |= {browser_unit(file): [] for file in others if is_for_browsers(file)}
    return check_all(includes, f"clang++-{TIDY_VERSION}", tidy_command, jobs) and clean


def check_scripts(files: list[Path]) -> bool:
    python = [file for file in files if file.suffix == ".py"]
    shell = [file for file in files if is_shell_script(file)]
    results = [run("shellcheck", "--external-sources", *shell)] if shell else []
    if workflows := [file for file in files if file.is_relative_to(ROOT / ".github/workflows")]:
        results.append(run(LINTERS / "actionlint", *workflows))
    if lua := [file for file in files if file.suffix == ".lua"]:
        results.append(run("luacheck", "--std=luajit+love", *lua))
    if python:
        results.append(run(LINTERS / "ruff", "check", *python))
        results.append(run(LINTERS / "ruff", "format", "--check", *python))
    for folder in sorted({file.parent for file in python}):
        results.append(run(LINTERS / "mypy", "--strict", *(file for file in python if file.parent == folder)))
    return all(results)


def web_sources(files: list[Path]) -> list[Path]:
    return [file for file in files if file.suffix in (".css", ".html", ".js", ".ts")]


def check_web(files: list[Path]) -> bool:
    results = [run(NODE_TOOLS / "prettier", "--check", *files)] if files else []
    if code := [file for file in files if file.suffix in (".js", ".ts")]:
        results.append(run(NODE_TOOLS / "tsc"))
        results.append(run(NODE_TOOLS / "eslint", "--max-warnings=0", *code))
    return all(results)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, default=[ROOT], help="files or folders (default: everything)")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--fix-format", action="store_true", help="rewrite the sources instead of checking them")
    args = parser.parse_args()
    files = project_files(args.paths)
    cpp = [file for file in files if file.suffix in (".c", ".cpp", ".hpp", ".h")]
    web = web_sources(files)
    if args.fix_format:
        python = [file for file in files if file.suffix == ".py"]
        results = [
            not cpp or run("clang-format-19", "-i", *cpp),
            not python or run(LINTERS / "ruff", "format", *python),
            not web or run(NODE_TOOLS / "prettier", "--write", *web),
        ]
        return 0 if all(results) else 1
    includes = run(sys.executable, ROOT / "scripts" / "check_includes.py", BUILD / "modules.txt")
    clean = all([includes, check_scripts(files), check_web(web), not cpp or check_cpp(cpp, args.jobs)])
    print(f"lint: {'clean' if clean else 'failed'} ({len(cpp)} C++ files)")
    return 0 if clean else 1


if __name__ == "__main__":
    sys.exit(main())

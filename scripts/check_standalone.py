"""Compiles each source and each header on its own, with clang and libc++. Joined units hide a missing include."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from compilations import (
    BUILD,
    ROOT,
    Unit,
    check_all,
    compiled_sources,
    is_for_browsers,
    is_plain_header,
    project_files,
    sure_includes,
)

COMPILER = "clang++-19"
# Without what libc++ includes only for the sake of old programs, so that what passes needs none of libstdc++'s either.
LIBRARY_FLAGS = ("-stdlib=libc++", "-D_LIBCPP_REMOVE_TRANSITIVE_INCLUDES")


def standalone_units(files: list[Path]) -> list[Unit]:
    """A header takes the flags of a source that includes it, or else of the nearest one."""
    sources = [each for each in compiled_sources() if each.file.suffix == ".cpp" and BUILD not in each.file.parents]
    users: dict[str, Unit] = {}
    for source in reversed(sources):
        users |= dict.fromkeys([f'"{source.file}"', *sure_includes(source)], source)
    units = []
    for file in files:
        if file.suffix == ".cpp" or (file.suffix in (".hpp", ".h") and is_plain_header(file)):
            near = (source for folder in file.parents for source in sources if source.file.is_relative_to(folder))
            user = users.get(f'"{file}"') or next(near)
            units.append(replace(user, file=file, flags=(*user.flags, *LIBRARY_FLAGS)))
    return units


def compile_command(unit: Unit) -> list[str]:
    # As the main file, a header would be warned of for all that it leaves unused.
    source = [str(unit.file)] if unit.file.suffix == ".cpp" else ["-include", str(unit.file), "-xc++", "/dev/null"]
    return [COMPILER, "-fsyntax-only", *unit.flags, *source]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, default=[ROOT], help="files or folders (default: everything)")
    parser.add_argument("--jobs", type=int, default=1)
    args = parser.parse_args()
    # The lint compiles those for browsers, each on its own.
    units = standalone_units([file for file in project_files(args.paths) if not is_for_browsers(file)])
    clean = check_all({unit: sure_includes(unit) for unit in units}, COMPILER, compile_command, args.jobs)
    print(f"standalone: {'clean' if clean else 'failed'} ({len(units)} files)")
    return 0 if clean else 1


if __name__ == "__main__":
    sys.exit(main())

"""Finds names that windows.h defines as macros, which would break a game that includes it first, and text that a game
compiled as Shift-JIS would misread in the headers."""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SUFFIXES = (".cpp", ".h", ".hpp")
PUBLIC = ("include", "adapters", "templates/game")
PRIVATE = ("src", "tools", "examples", "bench", "demo")
HEADERS = ("include", "adapters")

# Butai compiles its own sources with NOMINMAX. Its users may not.
USERS_MACROS = {"min": True, "max": True}
# Microsoft's rpcndr.h has this one, and MinGW's does not.
MICROSOFT_MACROS = {"small": False}
# These are used for what they are.
MEANT = {"TRUE", "FALSE", "WINAPI", "GetModuleFileNameW", "THREAD_PRIORITY_BELOW_NORMAL"}
MEANT |= {"GENERIC_WRITE", "FILE_SHARE_READ", "FILE_SHARE_WRITE", "FILE_SHARE_DELETE", "OPEN_EXISTING"}
MEANT |= {"FILE_FLAG_BACKUP_SEMANTICS", "INVALID_HANDLE_VALUE"}
MEANT |= {"ERROR_MORE_DATA", "ERROR_SUCCESS", "HKEY_LOCAL_MACHINE", "KEY_READ"}
# ui/message_box.hpp declares each name that this one turns into.
MEANT |= {"MessageBox"}

NOT_CODE = re.compile(
    r"""//[^\n]*|/\*.*?\*/|R"(\w*)\(.*?\)\1"|"(?:\\.|[^"\\\n])*"|(?<!\w)'(?:\\.|[^'\\\n])+'|#\s*include[^\n]*""",
    re.DOTALL,
)


def macros_of(*headers: str) -> dict[str, bool]:
    """Each macro's name, and whether it takes arguments."""
    source = "".join(f"#include <{header}>\n" for header in headers)
    command = ["x86_64-w64-mingw32-g++-posix", "-std=c++20", "-dM", "-E", "-x", "c++", "-"]
    listing = subprocess.run(command, input=source, check=True, capture_output=True, text=True).stdout
    return {name: bool(bracket) for name, bracket in re.findall(r"^#define ([A-Za-z]\w*)(\(?)", listing, re.MULTILINE)}


def sources(folders: tuple[str, ...]) -> list[Path]:
    return [file for folder in folders for file in sorted((ROOT / folder).rglob("*")) if file.suffix in SUFFIXES]


def clashes(file: Path, macros: dict[str, bool]) -> Iterator[str]:
    code = NOT_CODE.sub(lambda found: "\n" * found[0].count("\n"), file.read_text(encoding="utf-8"))
    for number, line in enumerate(code.splitlines(), 1):
        for name, bracket in re.findall(r"\b([A-Za-z]\w*)\s*(\(?)", line):
            if name in macros and (bracket or not macros[name]):
                yield f"{file.relative_to(ROOT)}:{number}: windows.h defines {name} as a macro"


def main() -> int:
    standard = macros_of(
        "cassert", "cerrno", "cfloat", "climits", "cmath", "csetjmp", "cstdarg", "cstdint", "cstdio", "cstdlib"
    )
    macros = {name: call for name, call in macros_of("windows.h").items() if name not in standard and name not in MEANT}
    macros |= MICROSOFT_MACROS
    problems = [problem for file in sources(PUBLIC) for problem in clashes(file, macros | USERS_MACROS)]
    problems += [problem for file in sources(PRIVATE) for problem in clashes(file, macros)]
    problems += [f"{file.relative_to(ROOT)}: not ASCII" for file in sources(HEADERS) if not file.read_bytes().isascii()]
    print(*problems, f"Windows names: {len(problems)} problems", sep="\n")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())

"""usage: follow_tutorial.py PREFIX native|windows|web

Does what docs/tutorial.md tells its reader to, in the working directory, with the Butai in PREFIX. `native` builds and
runs each step. The other two write the same files, and only ship the finished game.
"""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGE = ROOT / "docs/tutorial.md"

BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FILE_NAME = re.compile(r"(?://|<!--) (\S+)")
EDIT = re.compile(r"^@@ (\S+) @@\n((?:[-+ ].*\n)+)", re.MULTILINE)

INSTALLED_ASSETS = "~/butai/share/butai/assets"
# How the commands that only some runs carry out begin. The server never ends, so the web's test brings its own.
ONLY_FOR = {
    "cmake ": "native",
    "ctest ": "native",
    "build/game": "native",
    "butai ship --for windows": "windows",
    "butai ship --for web": "web",
    "unzip ": "web",
    "python3 -m http.server ": "nobody",
}


class Reader:
    def __init__(self, prefix: Path, system: str) -> None:
        self.system = system
        self.folder = Path.cwd()
        self.environment = os.environ | {"PATH": f"{prefix / 'bin'}:{os.environ['PATH']}"}
        installed = prefix / "share/butai/assets"
        self.assets = installed if installed.is_dir() else ROOT / "assets"

    def write(self, block: str) -> None:
        name = FILE_NAME.match(block)
        if not name:
            sys.exit(f"{PAGE}: this block does not begin with its file's name:\n{block}")
        (self.folder / name[1]).write_text(block, encoding="utf-8")

    def edit(self, block: str) -> None:
        if stray := EDIT.sub("", block):
            sys.exit(f"{PAGE}: these lines are part of no edit:\n{stray}")
        for name, lines in EDIT.findall(block):
            before, after = (
                "\n" + "".join(line[1:] for line in lines.splitlines(keepends=True) if line[0] != left_out)
                for left_out in "+-"
            )
            text = "\n" + (self.folder / name).read_text(encoding="utf-8")
            if text.count(before) != 1:
                sys.exit(f"{PAGE}: {name} has these lines {text.count(before)} times:{before}")
            (self.folder / name).write_text(text.replace(before, after)[1:], encoding="utf-8")

    def enter(self, command: str) -> None:
        if any(command.startswith(start) and system != self.system for start, system in ONLY_FOR.items()):
            return
        if command.startswith("cd "):
            self.folder /= command.removeprefix("cd ")
        elif command == "build/game":
            self.run(f"BUTAI_FRAMES=2 {command}")
        else:
            self.run(command.replace(INSTALLED_ASSETS, shlex.quote(str(self.assets))))

    def run(self, command: str) -> None:
        done = subprocess.run(
            ["bash", "-c", command],
            cwd=self.folder,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            check=False,
        )
        if done.returncode != 0 or re.search(r"^butai:|: warning:", done.stdout, re.MULTILINE):
            sys.exit(f"{done.stdout}\n{PAGE}: this failed or warned: {command}")


def main(prefix: Path, system: str) -> None:
    reader = Reader(prefix, system)
    for language, block in BLOCK.findall(PAGE.read_text(encoding="utf-8")):
        if language == "sh":
            for command in block.splitlines():
                reader.enter(command)
        elif language == "diff":
            reader.edit(block)
        else:
            reader.write(block)


if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[2] not in ("native", "windows", "web"):
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve(), sys.argv[2])

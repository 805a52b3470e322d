"""usage: check_at_once.py [--suite FOLDER] [EMULATOR] RIG-TRACE

Checks the conformance scenarios from a folder with a Japanese name. One process traces them all, since starting
hundreds is slow on Windows and slower under an emulator.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

DATA = Path(__file__).resolve().parent / "data"
PRINT_TRACE = ["sh", "-c", 'exec cat "$0.trace"']
PRINT_TRACE_ON_WINDOWS = [
    sys.executable,
    "-c",
    "import sys; sys.stdout.buffer.write(open(sys.argv[1] + '.trace', 'rb').read())",
]


def main() -> int:
    suite, command = (Path(sys.argv[2]), sys.argv[3:]) if sys.argv[1] == "--suite" else (DATA, sys.argv[1:])
    with tempfile.TemporaryDirectory() as folder:
        root = shutil.copytree(suite, Path(folder) / "舞台の表")
        for scenarios in root.glob("scenarios/*"):
            scenarios.chmod(0o755)  # The traces go there, and a suite may be read-only.
        names = "".join(f"{path.relative_to(folder)}\n" for path in root.glob("scenarios/*/*.json"))
        subprocess.run([*command, "--each"], cwd=folder, input=names.encode(), check=True, timeout=600)
        printer = PRINT_TRACE_ON_WINDOWS if sys.platform == "win32" else PRINT_TRACE
        check = [sys.executable, str(DATA / "check"), "--root", str(root)]
        return subprocess.run([*check, "--", *printer], check=False).returncode


if __name__ == "__main__":
    sys.exit(main())

"""usage: check_at_once.py [EMULATOR] RIG-TRACE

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
    with tempfile.TemporaryDirectory() as folder:
        root = shutil.copytree(DATA, Path(folder) / "舞台の表")
        names = "".join(f"{path.relative_to(folder)}\n" for path in root.glob("scenarios/*/*.json"))
        subprocess.run([*sys.argv[1:], "--each"], cwd=folder, input=names.encode(), check=True, timeout=600)
        printer = PRINT_TRACE_ON_WINDOWS if sys.platform == "win32" else PRINT_TRACE
        return subprocess.run([sys.executable, root / "check", "--", *printer], check=False).returncode


if __name__ == "__main__":
    sys.exit(main())

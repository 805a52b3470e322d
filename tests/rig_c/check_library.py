"""Checks that the shared library exports just the functions of rig.h, and needs only the C library."""

import argparse
import re
import subprocess
import sys
from pathlib import Path

HEADER = Path(__file__).resolve().parents[2] / "include/butai/rig.h"


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library")
    parser.add_argument("--any-needs", action="store_true", help="for a build against the system's own libraries")
    args = parser.parse_args()

    code = re.sub(r"/\*.*?\*/", "", HEADER.read_text(), flags=re.DOTALL)
    declared = set(re.findall(r"(\w+)\(", code))
    exported = set(output_of("nm", "--dynamic", "--defined-only", "--format=just-symbols", args.library).split())
    faults = [f"not exported: {name}" for name in sorted(declared - exported)]
    faults += [f"exported, but not in rig.h: {name}" for name in sorted(exported - declared)]
    if not args.any_needs:
        needs = re.findall(r"(?:NEEDED|RUNPATH|RPATH) +(.+)", output_of("objdump", "--private-headers", args.library))
        faults += [f"needs {name}" for name in needs if not re.match(r"lib(c|m|dl|pthread)\.so|ld-linux", name)]
    print("\n".join(faults) or f"{len(exported)} functions")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())

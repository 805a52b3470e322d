"""usage: join_samples.py OUTPUT PAGE...

Writes the C++ samples of Markdown pages as one source file, each in a namespace of its own.
"""

import re
import sys
from pathlib import Path

SAMPLE = re.compile(r"^```cpp\n(.*?)^```", re.MULTILINE | re.DOTALL)
INCLUDE = re.compile(r"^#include .*$", re.MULTILINE)


def main(output: Path, pages: list[Path]) -> None:
    includes: list[str] = []
    bodies: list[str] = []
    for page in pages:
        text = page.read_text(encoding="utf-8")
        for sample in SAMPLE.finditer(text):
            line = text.count("\n", 0, sample.start(1)) + 1
            includes += INCLUDE.findall(sample[1])
            code = f'#line {line} "{page.as_posix()}"\n{INCLUDE.sub("", sample[1])}'
            # A specialisation cannot stand in another namespace.
            bodies.append(code if "template <>" in code else f"namespace sample{len(bodies)} {{\n{code}}}")
    output.write_text("\n".join([*dict.fromkeys(includes), *bodies]) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), [Path(name) for name in sys.argv[2:]])

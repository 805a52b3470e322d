"""usage: package_dxlib.py CONDA-PREFIX HIGHWAY-SOURCE OUTPUT

Makes the zip for plain DxLib projects: core, rig and the adapter as a few sources, with every header that they need.
"""

import re
import subprocess
import sys
import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
KIT = ROOT / "adapters/dxlib/zip"
MODULES = ("core", "json", "rig")
# The conda packages that are copied as headers, with their folders.
HEADER_PACKAGES = {"cpp-expected": "tl", "fmt": "fmt", "glm": "glm", "rapidjson": "rapidjson"}
HIGHWAY_SOURCES = ("abort.cc", "targets.cc")
BYTE_ORDER_MARK = b"\xef\xbb\xbf"

# What a build system would otherwise say on the command line.
SETTINGS = """\
// Butai's own sources begin with this, so that a project needs no options.
#pragma once

#define FMT_HEADER_ONLY
#define FMT_UNICODE 0
#define HWY_STATIC_DEFINE
#ifndef NOMINMAX
#define NOMINMAX
#endif
#ifndef _CRT_SECURE_NO_WARNINGS
#define _CRT_SECURE_NO_WARNINGS
#endif
#ifdef _MSC_VER
// A new project's SDL checks would turn some warnings into errors.
#pragma warning(push, 0)
#pragma warning(disable : 4146 4703 4996)
#endif
#ifdef __clang__
#pragma clang fp contract(off)
#pragma clang diagnostic ignored "-Wdeprecated-declarations"  // Those within libstdc++ 12.
#endif
"""

Entry = tuple[str, bytes]


def files_below(folder: Path, to: str, pattern: str = "*") -> Iterator[Entry]:
    for file in sorted(folder.rglob(pattern)):
        if file.is_file():
            yield f"{to}/{file.relative_to(folder).as_posix()}", file.read_bytes()


def as_included(name: str) -> str:
    """A source under include/ is named so that nobody adds it to a project."""
    return re.sub(r"\.(cpp|cc)$", ".ipp", name)


def unit_of(name: str, text: bytes) -> str:
    """The file of src/ that compiles a source."""
    if b"hwy/foreach_target.h" in text:
        return Path(name).stem  # It includes itself once for each instruction set.
    if b"<windows.h>" in text:
        return "system"  # Its macros must not reach the others.
    module, folder = name.split("/")[:2]
    if module != "rig":
        return "core"
    return {"load": "load", "compile": "compile", "data": "compile", "api": "api"}.get(folder, "frame")


def sources(highway: Path) -> Iterator[Entry]:
    own_path = re.compile(rf'"((?:{"|".join(MODULES)})/[^"\n]+\.[ch]pp)"'.encode())
    units: dict[str, list[str]] = defaultdict(list)
    for module in MODULES:
        for name, text in files_below(ROOT / "src" / module, module, "*.[ch]pp"):
            if "/web/" in name:
                continue
            moved = own_path.sub(lambda found: f'"butai/source/{as_included(found[1].decode())}"'.encode(), text)
            yield f"include/butai/source/{as_included(name)}", moved
            if name.endswith(".cpp"):
                units[unit_of(name, text)].append(f"butai/source/{as_included(name)}")
    for name in HIGHWAY_SOURCES:
        yield f"include/hwy/{as_included(name)}", (highway / "hwy" / name).read_bytes()
        units["system"].append(f"hwy/{as_included(name)}")
    yield "include/butai/source/settings.hpp", SETTINGS.encode()
    for unit, names in units.items():
        includes = "".join(f'#include "{name}"\n' for name in ["butai/source/settings.hpp", *names])
        yield f"src/butai_{unit}.cpp", f"// Add each file of this folder to your project.\n{includes}".encode()


def headers(conda: Path, highway: Path) -> Iterator[Entry]:
    for module in MODULES:
        yield from files_below(ROOT / "include/butai" / module, f"include/butai/{module}")
    for adapter in ("adapter", "dxlib"):
        yield from files_below(ROOT / "adapters" / adapter / "include", "include")
    for folder in HEADER_PACKAGES.values():
        yield from files_below(conda / "include" / folder, f"include/{folder}")
    unused = re.compile(r"include/hwy/(tests|examples|contrib)")
    yield from (entry for entry in files_below(highway / "hwy", "include/hwy", "*.h") if not unused.match(entry[0]))


def licences(conda: Path, highway: Path) -> Iterator[Entry]:
    yield "licenses/butai/LICENSE", (ROOT / "LICENSE").read_bytes()
    yield from files_below(highway, "licenses/highway", "LICENSE*")
    with tempfile.TemporaryDirectory() as folder:
        script = ROOT / "cmake/ButaiLicences.cmake"
        subprocess.run(["cmake", f"-DFROM={conda}", f"-DTO={folder}", "-P", script], check=True)
        for package in HEADER_PACKAGES:
            texts = list(files_below(Path(folder) / package, f"licenses/{package}"))
            if not texts:
                sys.exit(f"{conda} has no licence text for {package}")
            yield from texts


def kit(units: list[str]) -> Iterator[Entry]:
    """The property sheet, the page and the sample, with the line ends that Visual Studio writes."""
    items = "".join(f'    <ClCompile Include="..\\src\\{Path(unit).name}" />\n' for unit in units)
    for name, text in files_below(KIT, "."):
        filled = text.replace(b"    <!-- src -->\n", items.encode())
        yield name.removeprefix("./"), filled.replace(b"\n", b"\r\n")
    yield from files_below(ROOT / "assets/fox", "sample/data", "fox.*")


def main(conda: Path, highway: Path, output: Path) -> None:
    files = dict([*sources(highway), *headers(conda, highway), *licences(conda, highway)])
    files |= kit(sorted(name for name in files if name.startswith("src/")))
    with zipfile.ZipFile(output, "w") as archive:
        for name, content in sorted(files.items()):
            # Without the mark, Visual C++ would read it as Shift-JIS, where a comment can swallow the next line.
            needs_mark = name.endswith(("pp", ".h", ".inl")) and not content.isascii()
            marked = BYTE_ORDER_MARK + content.removeprefix(BYTE_ORDER_MARK) if needs_mark else content
            entry = zipfile.ZipInfo(name, (2000, 1, 1, 0, 0, 0))
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, marked, zipfile.ZIP_DEFLATED)
    print(output)


if __name__ == "__main__":
    main(*(Path(argument) for argument in sys.argv[1:]))

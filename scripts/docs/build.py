"""Checks the manual's Markdown, and builds it as a site with the examples, an API reference and search."""

import argparse
import importlib.metadata
import multiprocessing
import shutil
import sys
from pathlib import Path

from checks import markdown_faults
from documents import Project
from manual import HOMES, Manual

ROOT = Path(__file__).resolve().parents[2]
# Tells GitHub Pages to serve `_static`, and tells this script that it made the folder.
MARKER = ".nojekyll"


def stop_at(faults: list[str]) -> None:
    if faults:
        sys.exit("\n".join(faults))


def copy_licences(folder: Path) -> None:
    """Those of the tools whose scripts and styles the site holds."""
    folder.mkdir()
    shutil.copyfile(ROOT / "node_modules/pagefind/LICENSE/LICENSE", folder / "pagefind.txt")
    for package in ("furo", "sphinx", "sphinx-basic-ng", "sphinx-copybutton", "pygments"):
        files = [file for file in importlib.metadata.files(package) or [] if file.name.startswith("LICENSE")]
        (folder / f"{package}.txt").write_bytes(files[0].read_binary())


def build(manual: Manual, web: Path, output: Path) -> None:
    # Loading Sphinx takes longer than all the checks.
    from built_links import built_link_faults
    from pages import PLAY
    from render import Renderer
    from search_index import write_search_index
    from site_map import SOURCE, SiteMap

    site = SiteMap(manual, web)
    if output.exists():
        shutil.rmtree(output)
    shutil.copytree(web, output / PLAY)
    (output / MARKER).touch()
    copy_licences(output / "licenses")
    for path in site.copied:
        (output / SOURCE / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(manual.project.root / path, output / SOURCE / path)

    # Sphinx keeps its language in globals, so each has a process.
    def render(language: str) -> None:
        sys.exit(0 if Renderer(site, language).run(output) else 1)

    processes = [multiprocessing.get_context("fork").Process(target=render, args=[language]) for language in HOMES]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    stop_at(["Sphinx failed, or gave warnings" for process in processes if process.exitcode][:1])
    stop_at(built_link_faults(output))
    write_search_index(output, site.reference.names(), ROOT / "node_modules/.bin/pagefind")


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev docs", description=__doc__)
    parser.add_argument("--check", action="store_true", help="only check the links, navigation and translations")
    parser.add_argument("--web", type=Path, default=ROOT / "build-web/site", help="a web build to use as it is")
    parser.add_argument("--output", type=Path, default=ROOT / "build/site", help="the folder to make or replace")
    parser.add_argument("--project", type=Path, default=ROOT, help="another checkout to read")
    args = parser.parse_args()
    manual = Manual(Project(args.project.resolve()))
    stop_at(markdown_faults(manual))
    if args.check:
        return
    if not (args.web / "index.html").is_file():
        sys.exit(f"{args.web} holds no web build: run ./dev web")
    if any(args.output.glob("*")) and not (args.output / MARKER).exists():
        sys.exit(f"{args.output} holds other files than a site, so it is not replaced")
    build(manual, args.web, args.output.resolve())
    print(f"To read the site: python3 -m http.server --bind 127.0.0.1 --directory {args.output}")


if __name__ == "__main__":
    main()

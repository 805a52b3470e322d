"""A page for each example, on which it plays beside its source, and one each for the demo and the rig viewer."""

import re
from html import escape
from pathlib import Path

from documents import Project
from manual import EXAMPLES, HOMES
from pages import FOLDERS, PLAY, Page, address, listing, navigation, plain

WORDS = {
    "en": {
        "title": "Examples",
        "introduction": "Each example shows one idea. `./dev build` makes them as `build/bin/example-NAME`.",
        "columns": "| Example | Shows |",
        "play": "Play",
        "alone": "Open in a tab of its own",
        "native": "This one does not run in a browser.",
        "demo": "Foxfire, the demo",
        "demo-text": "A whole game, made with the public API alone. [The demo](docs/demo.md) has its controls.",
        "viewer": "Rig viewer",
        "viewer-text": "Drop your own Spine export on it. [The viewer](docs/viewer.md) has its controls.",
    },
    "ja": {
        "title": "サンプル",
        "introduction": "各サンプルはテーマをひとつずつ扱います。`./dev build` で `build/bin/example-NAME` ができます。",
        "columns": "| サンプル | 内容 |",
        "play": "実行",
        "alone": "新しいタブで開く",
        "native": "このサンプルはブラウザーでは動きません。",
        "demo": "デモゲーム Foxfire",
        "demo-text": "公開 API だけで作ったゲームです。操作方法は[デモ](docs/demo.md)をご覧ください。",
        "viewer": "リグビューアー",
        "viewer-text": "Spine のエクスポートをドロップして再生できます。操作方法は[ビューアー](docs/viewer.md)をご覧ください。",
    },
}
# Where each is in the web build, and its picture.
PROGRAMS = {"demo": ("", "docs/images/demo.jpg"), "viewer": ("viewer/", "docs/images/web-viewer.png")}


def example_files(project: Project) -> dict[str, list[str]]:
    """Each example's files, by its page's name. An example is one source file, or a folder with `main` first."""
    examples: dict[str, list[str]] = {}
    for path in sorted(map(Path, project.files), key=lambda path: (path.stem != "main", path)):
        if path.parts[0] == EXAMPLES and path.suffix in (".c", ".cpp", ".lua"):
            examples.setdefault(f"examples/{Path(path.parts[1]).stem}", []).append(path.as_posix())
    return dict(sorted(examples.items()))


def summary(code: str) -> str:
    """The comment with which an example begins."""
    comment = re.match(r"(?:(?://|--|/\*).*\n)*", code)
    return plain(" ".join(re.sub(r"(?m)^(//|--|/\*)|\*/", "", comment[0] if comment else "").split()))


def player(page: str, folder: str, title: str, language: str, poster: str = "") -> str:
    """static/player.js puts a frame in the place of the first link, when that is clicked."""
    words = WORDS[language]
    link = address(FOLDERS[language] + page, f"{PLAY}/{folder}index.html")
    return (
        f'\n<div class="player" data-pagefind-ignore>\n<div class="player-screen">\n\n{poster}\n\n'
        f'<div><a class="player-start" href="{link}" title="{escape(title)}"><span>{words["play"]}</span></a></div>\n'
        f'</div><a href="{link}" target="_blank">{words["alone"]}</a></div>\n'
    )


def example_pages(project: Project, web: Path, language: str) -> list[Page]:
    words = WORDS[language]
    pages, titles, programs, rows = [], {}, [], []
    for program, (folder, picture) in PROGRAMS.items():
        if picture not in project.files:
            continue
        name, title = f"examples/{program}", words[program]
        text = f"# {title}\n\n{words[f'{program}-text']}\n{player(name, folder, title, language, f'![]({picture})')}"
        pages.append(Page(name, text, HOMES[language], "example"))
        titles[f"/{name}"] = title
        programs.append(f"- [{title}]({program}.html)")
    for name, files in example_files(project).items():
        title, about = Path(name).name, summary(project.read(files[0]))
        sources = "".join(f"\n`{file}`\n{listing(file, project.read(file))}" for file in files)
        if (web / name / "index.html").is_file():
            body = f'<div class="beside">{player(name, f"{name}/", title, language)}<div>\n{sources}\n</div></div>'
        else:
            body = f"{words['native']}\n{sources}"
        pages.append(Page(name, f"# {plain(title)}\n\n{about}\n\n{body}\n", kind="example"))
        titles[f"/{name}"] = title
        rows.append(f"| [{plain(title)}]({title}.html) | {about} |")
    lines = [f"# {words['title']}", "", *programs, "", words["introduction"], "", words["columns"], "| --- | --- |"]
    return [*pages, Page("examples/index", "\n".join([*lines, *rows, navigation(titles)]))]

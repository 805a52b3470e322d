"""Which Markdown files are the manual, where each is in the site, and the navigation that the READMEs give."""

import posixpath
from dataclasses import dataclass

from documents import Project, link_target

HOMES = {"en": "README.md", "ja": "README.ja.md"}
# On a Git host a link to one of these folders lists its files. In the site it leads to generated pages.
EXAMPLES, HEADERS = "examples", "include/butai"
# The project's own pages follow the README's table in the navigation.
ABOUT_CAPTION = {"en": "Project", "ja": "プロジェクト"}
ABOUT = {
    "CHANGELOG.md": {"en": "Changelog", "ja": "変更履歴"},
    "THIRD_PARTY.md": {"en": "Third-party libraries", "ja": "使用ライブラリ"},
}


@dataclass
class Section:
    caption: str
    titles: dict[str, str]
    """By the path of each English page."""


def original_of(path: str) -> str:
    """The English page that a Japanese one translates. Any other path is its own original."""
    if path == HOMES["ja"]:
        return HOMES["en"]
    return "docs/" + path.removeprefix("docs/ja/") if path.startswith("docs/ja/") else path


def page_name(path: str) -> str:
    """A page's path within its language's part of the site, without `.html`."""
    path = original_of(path)
    fixed = {HOMES["en"]: "index", EXAMPLES: "examples/index", HEADERS: "api/index"}
    return fixed.get(path) or path.removeprefix("docs/").removesuffix(".md").lower().replace("_", "-")


class Manual:
    def __init__(self, project: Project) -> None:
        self.project = project
        paths = [path for path in project.documents if posixpath.dirname(path) == "" or path.startswith("docs/")]
        self.pages = [path for path in paths if original_of(path) == path]
        self.translations = {original_of(path): path for path in paths if original_of(path) != path}
        self.navigation = {language: self.read_navigation(language) for language in HOMES}

    def source_of(self, page: str, language: str) -> str:
        """The file that a reader of that language gets for an English page."""
        return self.translations.get(page, page) if language == "ja" else page

    def titles(self, language: str) -> dict[str, str]:
        return {path: title for section in self.navigation[language] for path, title in section.titles.items()}

    def read_navigation(self, language: str) -> list[Section]:
        """Each row of the README's last table with links is a section."""
        home = HOMES[language]
        if not (document := self.project.documents.get(home)):
            raise SystemExit(f"{self.project.root} has no {home}, which is a home page")
        rows = [row for row in document.rows if row.links]
        last_line = rows[-1].links[0].line if rows else 0
        start = max((heading.line for heading in document.headings if heading.line < last_line), default=0)
        sections = []

        def title(text: str) -> str:
            return text[:1].upper() + text[1:] if language == "en" else text

        for row in (row for row in rows if row.links[0].line > start):
            targets = ((link_target(home, link.address), link.text) for link in row.links)
            titles = {original_of(target[0]): title(text) for target, text in targets if target}
            sections.append(Section(row.label, titles))
        listed = {path for section in sections for path in section.titles}
        about = {path: names[language] for path, names in ABOUT.items() if path in self.pages and path not in listed}
        return [*sections, Section(ABOUT_CAPTION[language], about)]

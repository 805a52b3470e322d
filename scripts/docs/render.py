"""Has Sphinx turn one language's pages into HTML. conf.py holds its settings."""

import os
import re
import shutil
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from documents import anchors_of, link_target
from docutils import nodes
from pages import FOLDERS, JAPANESE, Page, address
from pygments.lexers import TextLexer
from site_map import API, SiteMap
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils


def join_japanese_lines(tree: Any) -> None:
    """A browser shows the end of a line as a space, which Japanese does not have between its words."""
    for paragraph in tree.findall(nodes.paragraph):
        texts = list(paragraph.findall(nodes.Text))
        for before, text, after in zip(texts, texts[1:], texts[2:], strict=False):
            if text == "\n" and re.fullmatch(f"[、。].?|{JAPANESE}{{2}}", before[-1:] + after[:1]):
                text.parent.children = [child for child in text.parent.children if child is not text]


class Renderer:
    def __init__(self, site: SiteMap, language: str) -> None:
        self.site = site
        self.language = language
        self.pages = {page.name: page for page in site.pages[language]}
        if language == "ja":
            # The navigation can only list its own pages, so this one leads on to the English reference.
            text = "# API リファレンス\n\n[API リファレンス](../../api/index.html)は英語のみです。クラス名や関数名は、検索欄から探せます。\n"
            self.pages[f"{API}index"] = Page(f"{API}index", text, kind="source")

    def adapt(self, app: Any, tree: Any) -> None:
        """Gives a page a Git host's anchors, and the site's addresses."""
        page = self.pages[app.env.docname]
        sections = list(tree.findall(nodes.section))
        for section, anchor in zip(sections, anchors_of(section[0].astext() for section in sections), strict=True):
            section["ids"] = [anchor]
        for reference in tree.findall(nodes.reference):
            reference["refuri"] = self.site.link(page, self.language, reference["refuri"])
        for image in tree.findall(nodes.image):
            if target := link_target(page.origin, image["uri"]):
                image["uri"] = "/" + os.path.relpath(self.site.project.root / unquote(target[0]), app.srcdir)
        join_japanese_lines(tree)

    def add_context(self, _app: Any, name: str, _template: str, context: dict[str, Any], _tree: Any) -> None:
        """What templates/ needs."""
        other = "ja" if self.language == "en" else "en"
        has_twin = name == "search" or any(page.name == name for page in self.site.pages[other])
        start = FOLDERS[self.language] + name
        # Pagefind leads to a part of a page only if the heading itself has the anchor.
        context["body"] = re.sub(r'<section( id="[^"]*")>\s*<(h\d)', r"<section><\2\1", context.get("body", ""))
        context["page"] = self.pages.get(name)
        context["other_language"] = address(start, f"{FOLDERS[other]}{name if has_twin else 'index'}.html")
        context["site_root"] = address(start, ".") + "/"

    def run(self, output: Path) -> bool:
        """False after any warning."""
        settings = Path(__file__).parent
        with tempfile.TemporaryDirectory() as work, patch_docutils(settings), docutils_namespace():
            for page in self.pages.values():
                file = Path(work, "pages", f"{page.name}.md")
                file.parent.mkdir(parents=True, exist_ok=True)
                options = "orphan: true\n" + ("hide-toc: true\n" if page.kind == "example" else "")
                header = "" if page.kind == "manual" else f"---\n{options}---\n"
                file.write_text(header + page.text, encoding="utf-8")
            shutil.copytree(settings / "locales", Path(work, "pages/locales"))
            app = Sphinx(
                Path(work, "pages"),
                settings,
                output / FOLDERS[self.language],
                Path(work, "trees"),
                "html",
                {"language": self.language},
                status=None,
                warningiserror=True,
            )
            # Pagefind does the searching.
            app.builder.search = False
            app.add_lexer("csv", TextLexer)
            app.connect("doctree-read", self.adapt, priority=100)
            app.connect("html-page-context", self.add_context)
            app.build()
            return bool(app.statuscode == 0)

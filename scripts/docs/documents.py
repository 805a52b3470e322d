"""Reads Markdown as a Git host does: its links, its headings with their anchors, and its code blocks."""

import posixpath
import subprocess
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


@dataclass
class Link:
    line: int
    address: str
    text: str = ""


@dataclass
class Heading:
    line: int
    level: int
    text: str


@dataclass
class CodeBlock:
    line: int
    language: str
    code: str


@dataclass
class TableRow:
    """A row of a table's body: the text of its first cell, and its links."""

    label: str = ""
    links: list[Link] = field(default_factory=list)


def anchors_of(headings: Iterable[str]) -> list[str]:
    """GitHub's anchors: lower case, with hyphens for spaces, no punctuation or symbols, and a number on a repeat."""
    anchors: list[str] = []
    for heading in headings:
        kept = (
            c for c in heading.lower() if c in "- " or unicodedata.category(c).startswith(("L", "M", "Nd", "Nl", "Pc"))
        )
        anchor = stem = "".join(kept).replace(" ", "-")
        repeats = 0
        while anchor in anchors:
            repeats += 1
            anchor = f"{stem}-{repeats}"
        anchors.append(anchor)
    return anchors


class Document:
    def __init__(self, text: str) -> None:
        self.text = text
        self.links: list[Link] = []
        self.headings: list[Heading] = []
        self.code_blocks: list[CodeBlock] = []
        self.rows: list[TableRow] = []
        tokens = PARSER.parse(text)
        line = 1
        for i, token in enumerate(tokens):
            line = token.map[0] + 1 if token.map else line
            if token.type in ("fence", "code_block"):
                self.code_blocks.append(CodeBlock(line, token.info, token.content))
            if token.type != "inline":
                continue
            words, links, in_link = "", [], False
            for child in token.children or []:
                line += child.type in ("softbreak", "hardbreak")
                if child.type == "image":
                    self.links.append(Link(line, str(child.attrs["src"])))
                elif child.type == "link_open":
                    links.append(Link(line, str(child.attrs["href"])))
                    in_link = True
                elif child.type == "link_close":
                    in_link = False
                elif child.type in ("text", "code_inline"):
                    words += child.content
                    if in_link:
                        links[-1].text += child.content
            self.links += links
            parent = tokens[i - 1]
            if parent.type == "heading_open":
                self.headings.append(Heading(line, int(parent.tag[1]), words))
            elif parent.type == "td_open":
                if tokens[i - 2].type == "tr_open":
                    self.rows.append(TableRow(words))
                self.rows[-1].links += links
        self.anchors = anchors_of(heading.text for heading in self.headings)


def link_target(origin: str, address: str) -> tuple[str, str] | None:
    """The path in the project and the anchor that a link in the file `origin` names, or None for another host's."""
    parts = urlsplit(address)
    if parts.scheme or parts.netloc:
        return None
    path = posixpath.join(posixpath.dirname(origin), unquote(parts.path)) if parts.path else origin
    return posixpath.normpath(path), unquote(parts.fragment)


class Project:
    """The files that a Git host shows, or will once they are committed. Paths start from the root."""

    def __init__(self, root: Path) -> None:
        self.root = root
        command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
        listed = subprocess.check_output(command, cwd=root, encoding="utf-8").split("\0")
        self.files = {name for name in listed if (root / name).is_file()}
        self.folders = {folder.as_posix() for name in self.files for folder in Path(name).parents}
        self.documents = {name: Document(self.read(name)) for name in sorted(self.files) if name.endswith(".md")}

    def read(self, name: str) -> str:
        try:
            return (self.root / name).read_text(encoding="utf-8-sig")
        except UnicodeDecodeError as error:
            raise SystemExit(f"{name}: byte {error.start} is not UTF-8") from None

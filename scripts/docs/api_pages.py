"""The API reference: a page for each public header, an index of them, and the list of names for the search."""

import posixpath
import re
from html import escape
from itertools import groupby

from documents import anchors_of
from headers import TYPES, Declaration, Header
from pages import Page, address, plain

KEYWORDS = """auto bool char class concept const constexpr default delete double enum explicit false final float friend
    int noexcept nullptr operator override protected public requires static struct template true typedef typename union
    unsigned using virtual void"""
WORD = re.compile(r'"[^"]*"|[A-Za-z_]\w*(?:::\w+)*|[<>&]')
INTRODUCTION = """# API reference

Every public declaration, with its comment, header by header. `<butai/butai.hpp>` includes what most games use. To find
a class or a function, type its name in the search.
"""


def page_of(header: Header) -> str:
    return "api/" + header.include.removeprefix("butai/")


def short_name(declaration: Declaration) -> str:
    return declaration.name.removeprefix("butai::")


def has_section(declaration: Declaration) -> bool:
    return declaration.kind in (*TYPES, "enum") and declaration.name != ""


class Reference:
    def __init__(self, headers: list[Header], manual_pages: set[str]) -> None:
        self.headers = headers
        self.manual_pages = manual_pages
        self.shown = {header.path: [each for each in header.declarations if each.is_shown] for header in headers}
        # The page and the anchor of each name's first declaration.
        self.places: dict[str, tuple[str, str, Declaration]] = {}
        for header in headers:
            for each in self.shown[header.path]:
                anchor = anchors_of([short_name(each)])[0] if has_section(each) else short_name(each).replace("::", ".")
                if each.name:
                    self.places.setdefault(each.name, (page_of(header), anchor.replace(" ", "-"), each))

    def names(self) -> list[list[str]]:
        """For the search: each name, with its kind, its address and its first sentence."""
        return [
            [short_name(each), each.kind, address("", f"{page}.html", anchor), first_sentence(each.comment)]
            for page, anchor, each in self.places.values()
            if each.kind != "function" or not is_constructor(each)
        ]

    def link(self, word: str, scope: str, page: str, types_only: bool) -> str | None:
        """Where a name leads, as it is looked up from within a scope."""
        scopes = scope.split("::")
        for depth in range(len(scopes), -1, -1):
            found = self.places.get("::".join([*scopes[:depth], word]))
            if (
                found
                and not is_constructor(found[2])
                and not (types_only and found[2].kind in ("function", "variable"))
            ):
                return address(page, f"{found[0]}.html", found[1])
        return None

    def signature(self, declaration: Declaration, page: str) -> str:
        scope, _, own_name = declaration.name.rpartition("::")

        def marked(match: re.Match[str]) -> str:
            word = escape(match[0])
            if word == own_name.lstrip("~") and (
                declaration.kind != "function" or match.string[match.end() :][:1] == "("
            ):
                return f"<b>{word}</b>"
            if word in KEYWORDS.split():
                return f'<span class="keyword">{word}</span>'
            link = self.link(word, scope, page, types_only=True)
            return f'<a href="{link}">{word}</a>' if link else word

        code = WORD.sub(marked, declaration.text).replace("\n", "<br>")
        protected = '<span class="access">protected</span> ' if declaration.access == "protected" else ""
        return f"{protected}<code>{code}</code>"

    def prose(self, comment: str, scope: str, page: str) -> str:
        def marked(match: re.Match[str]) -> str:
            if match[1]:
                code = f'<code class="literal">{match[1]}</code>'
                link = self.link(match[1].removesuffix("()"), scope, page, types_only="::" not in match[1])
                return f'<a href="{link}">{code}</a>' if link else code
            known = match[2] in self.manual_pages
            return f'<a href="{address(page, f"{match[2]}.html")}">{match[0]}</a>' if known else match[0]

        # A label and two spaces begin a line of a list, as in butai/rig.h.
        paragraphs = re.split(r"\n\s*\n|\n(?=\w+  )", escape(comment, quote=False))
        paragraphs = [" ".join(re.sub(r"^(\w+)  ", r"<b>\1</b> ", text).split()) for text in paragraphs if text.strip()]
        return "".join(f"<p>{re.sub(r'`([^`]+)`|docs/([a-z0-9-]+)[.]md', marked, text)}</p>" for text in paragraphs)

    def remarks(self, remarks: list[str], scope: str, page: str) -> str:
        return "".join(
            f'<div class="remark{" title" * (len(remark) < 60)}">{self.prose(remark, scope, page)}</div>'
            for remark in remarks
        )

    def entries(self, declarations: list[Declaration], page: str) -> str:
        """In HTML, on one line, since a blank one would end it in Markdown."""
        html, previous = "", None
        for each in declarations:
            _, anchor, first = self.places.get(each.name, ("", "", None))
            label = f' id="{escape(anchor)}"' if first is each else ""
            # One statement can declare several names.
            repeats = previous and (previous.line, previous.text) == (each.line, each.text)
            html += self.remarks(each.remarks, each.name, page)
            if repeats:
                html += f"<span{label}></span>"
            elif each.name:
                html += f'<div class="declaration {each.kind}"{label}>{self.signature(each, page)}</div>'
            if each.comment:
                html += f'<div class="description">{self.prose(each.comment, each.name, page)}</div>'
            previous = each
        return f'\n<div class="api">{html}</div>\n' if html else ""

    def section(self, declaration: Declaration, members: list[Declaration], page: str) -> str:
        head = f'<div class="declaration head">{self.signature(declaration, page)}</div>'
        return (
            f"\n{self.remarks(declaration.remarks, declaration.name, page)}\n\n## {plain(short_name(declaration))}\n\n"
            f'<div class="api">{head}{self.prose(declaration.comment, declaration.name, page)}</div>\n'
            + self.entries(members, page)
        )

    def header_page(self, header: Header) -> Page:
        page, shown = page_of(header), self.shown[header.path]

        def owner(declaration: Declaration) -> Declaration | None:
            parent = declaration.parent
            return parent if parent is None or has_section(parent) else owner(parent)

        text = f"# {plain(page.removeprefix('api/'))}\n\n```cpp\n#include <{header.include}>\n```\n"
        outermost = (each for each in shown if has_section(each) or owner(each) is None)
        after_section = False
        for are_sections, group in groupby(outermost, has_section):
            if are_sections:
                for each in group:
                    members = [member for member in shown if owner(member) is each and not has_section(member)]
                    text += self.section(each, members, page)
            else:
                text += ("\n<hr>\n" if after_section else "") + self.entries(list(group), page)
            after_section = are_sections
        return Page(page, f"{text}\n{self.remarks(header.closing_remarks, 'butai', page)}\n", kind="api")

    def index_page(self) -> Page:
        def folder(header: Header) -> str:
            return posixpath.dirname(header.include)

        text = INTRODUCTION
        for name, headers in groupby(sorted(self.headers, key=folder), folder):
            text += f"\n## {plain(name)}\n\n| Header | Declares |\n| --- | --- |\n"
            for header in headers:
                page = page_of(header)
                outermost = [each for each in self.shown[header.path] if each.name and each.parent is None]
                types = [each for each in outermost if has_section(each)]
                names = dict.fromkeys(each.name for each in (types or outermost) if "operator" not in each.name)
                links = ", ".join(
                    f"[{plain(name.rpartition('::')[2])}]({self.link(name, '', 'api/index', types_only=False)})"
                    for name in names
                )
                file = f"[`{posixpath.basename(page)}`]({address('api/index', f'{page}.html')})"
                text += f"| {file} | {links} |\n"
        return Page("api/index", text, kind="api")

    def pages(self) -> list[Page]:
        return [self.index_page(), *map(self.header_page, self.headers)]


def is_constructor(declaration: Declaration) -> bool:
    """Or a destructor."""
    parts = declaration.name.split("::")
    return declaration.parent is not None and len(parts) > 1 and parts[-1].lstrip("~") == parts[-2]


def first_sentence(comment: str) -> str:
    return re.split(r"(?<=\.) ", " ".join(comment.replace("`", "").split()))[0]

"""A page as Sphinx is given it, and the pieces of Markdown that generated pages are made of."""

import posixpath
import re
from dataclasses import dataclass
from urllib.parse import quote

from pygments.lexers import find_lexer_class_for_filename

# The folder of the site that holds the web build.
PLAY = "play"
FOLDERS = {"en": "", "ja": "ja/"}
JAPANESE = "[\u3000-\u30ff\u4e00-\u9fff\uff00-\uffef]"


@dataclass
class Page:
    name: str
    """Its path within its language's folder, without `.html`."""
    text: str
    origin: str = ""
    """The file of the project from which its Markdown links start. With none they are left as they are."""
    kind: str = "manual"
    """Or `example`, `api` or `source`."""
    untranslated_title: str = ""
    """Its Japanese title, if it is an English page among the Japanese."""


def address(start: str, target: str, anchor: str = "") -> str:
    """The link from a page to a file, both named from the site's root."""
    return quote(posixpath.relpath(target, posixpath.dirname(start) or ".")) + (f"#{quote(anchor)}" if anchor else "")


def plain(text: str) -> str:
    """Markdown that shows the text as it is, but for what stands in backquotes, which is code."""
    return re.sub(r"(`[^`]+`)|[!-/:-@\[-`{-~]", lambda match: match[1] or "\\" + match[0], text)


def directive(name: str, argument: str, options: dict[str, str], body: str) -> str:
    fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", body)))
    lines = "".join(f":{option}: {value}\n" for option, value in options.items())
    return f"\n{fence}{{{name}}} {argument}\n{lines}\n{body.rstrip()}\n{fence}\n"


def listing(path: str, code: str) -> str:
    lexer = find_lexer_class_for_filename(path, code)
    return directive("code-block", lexer.aliases[0] if lexer else "text", {}, code)


def navigation(titles: dict[str, str], caption: str = "") -> str:
    """Adds pages, or addresses, to the sidebar, under the page that holds this."""
    options = {"hidden": ""} | ({"caption": caption} if caption else {})
    return directive("toctree", "", options, "\n".join(f"{title} <{name}>" for name, title in titles.items()))

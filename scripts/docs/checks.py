"""What must hold of the Markdown, on a Git host and in the site. Each check yields its faults as `file:line: cause`."""

import difflib
import re
from collections.abc import Iterator
from itertools import zip_longest
from urllib.parse import unquote

from documents import Project, link_target
from manual import EXAMPLES, HEADERS, HOMES, Manual


def anchor_fault(project: Project, path: str, anchor: str) -> str | None:
    if document := project.documents.get(path):
        if anchor in document.anchors:
            return None
        nearest = difflib.get_close_matches(anchor, document.anchors, 1)
        return f"{path} has no such heading" + "".join(f" (the nearest is #{name})" for name in nearest)
    lines = re.fullmatch(r"L(\d+)(?:-L(\d+))?", anchor)
    if not lines or path not in project.files:
        return "only a page has headings, and only a file has lines, such as #L12"
    count = len(project.read(path).splitlines())
    return None if all(1 <= int(line) <= count for line in lines.groups() if line) else f"{path} has {count} lines"


def broken_links(project: Project) -> Iterator[str]:
    for origin, document in project.documents.items():
        for link in document.links:
            if not (target := link_target(origin, link.address)):
                continue
            path, anchor = target
            if path not in project.files and path not in project.folders:
                fault: str | None = f"the project has no {path}"
            else:
                fault = anchor_fault(project, path, anchor) if anchor else None
            if fault:
                yield f"{origin}:{link.line}: broken link to {unquote(link.address)}: {fault}"


def navigation_faults(manual: Manual) -> Iterator[str]:
    for language, home in HOMES.items():
        listed = manual.titles(language)
        for page in manual.pages:
            if page not in listed and page != HOMES["en"]:
                yield f"{page}:1: in no navigation: add it to the table of pages in {home}"
        for path in listed:
            if path in manual.project.files | manual.project.folders and path not in (*manual.pages, EXAMPLES, HEADERS):
                yield f"{home}:1: its table of pages lists {path}, which is not a page of the manual"


def translation_faults(manual: Manual) -> Iterator[str]:
    documents = manual.project.documents
    for original, path in manual.translations.items():
        if original not in documents:
            yield f"{path}:1: it translates {original}, which does not exist"
            continue
        english, japanese = documents[original], documents[path]
        for theirs, ours in zip_longest(english.headings, japanese.headings):
            if not (theirs and ours and theirs.level == ours.level):
                where = f"{original}:{theirs.line}" if theirs else original
                yield f"{path}:{ours.line if ours else 1}: its headings are out of step with {where}"
                break
        # Both READMEs are compiled, so their samples' comments can be translated.
        if original == HOMES["en"]:
            continue
        for wanted, block in zip_longest(english.code_blocks, japanese.code_blocks):
            if not (wanted and block and (wanted.language, wanted.code) == (block.language, block.code)):
                where = f"{original}:{wanted.line}" if wanted else original
                yield f"{path}:{block.line if block else 1}: its code blocks are out of step with {where}"
                break


def markdown_faults(manual: Manual) -> list[str]:
    return [*broken_links(manual.project), *navigation_faults(manual), *translation_faults(manual)]

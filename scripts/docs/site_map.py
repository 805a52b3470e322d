"""Gathers each language's pages, and says where a link that was written for a Git host leads in the site."""

import posixpath
from pathlib import Path

from api_pages import Reference
from documents import link_target
from example_pages import example_files, example_pages
from headers import read_headers
from manual import EXAMPLES, HEADERS, HOMES, Manual, original_of, page_name
from pages import FOLDERS, Page, address, listing, navigation, plain

# The pages that only the English folder has begin with these.
API, SOURCE = "api/", "source/"


class SiteMap:
    def __init__(self, manual: Manual, web: Path) -> None:
        self.manual = manual
        self.project = manual.project
        self.examples = {file: name for name, files in example_files(self.project).items() for file in files}
        self.examples |= {name: name for name in self.examples.values()}
        self.reference = Reference(read_headers(self.project), {page_name(path) for path in manual.pages})
        self.pages = {
            language: [*self.manual_pages(language), *example_pages(self.project, web, language)] for language in HOMES
        }
        self.copied: set[str] = set()
        """The linked files that are not text, which go into the site as they are."""
        self.pages["en"] += [*self.reference.pages(), *self.source_pages()]

    def manual_pages(self, language: str) -> list[Page]:
        pages = []
        titles = self.manual.titles(language)
        for path in self.manual.pages:
            origin = self.manual.source_of(path, language)
            page = Page(page_name(path), self.project.documents[origin].text, origin)
            if language == "ja" and origin == path:
                page.untranslated_title = titles[path]
            if path == HOMES["en"]:
                for section in self.manual.navigation[language]:
                    page.text += navigation(
                        {page_name(p): title for p, title in section.titles.items()}, section.caption
                    )
            pages.append(page)
        return pages

    def has_own_page(self, path: str) -> bool:
        return original_of(path) in (*self.manual.pages, EXAMPLES, HEADERS) or path in self.examples

    def is_text(self, path: str) -> bool:
        return b"\0" not in (self.project.root / path).read_bytes()

    def source_pages(self) -> list[Page]:
        """A page for each other file or folder that the manual links to, and for those that these link to."""

        def linked(origin: str) -> list[tuple[str, str]]:
            targets = (link_target(origin, link.address) for link in self.project.documents[origin].links)
            return [target for target in targets if target]

        waiting = [
            target for origin in (*self.manual.pages, *self.manual.translations.values()) for target in linked(origin)
        ]
        pages: dict[str, Page] = {}
        while waiting:
            path, anchor = waiting.pop()
            if path in pages or (self.has_own_page(path) and not (anchor and path in self.examples)):
                continue
            name, title = self.source_name(path), f"# {plain(path)}\n"
            if document := self.project.documents.get(path):
                pages[path] = Page(name, document.text, path, "source")
                waiting += linked(path)
            elif path in self.project.folders:
                inside = sorted(p for p in self.project.files | self.project.folders if posixpath.dirname(p) == path)
                texts = [each for each in inside if each in self.project.files and self.is_text(each)]
                waiting += [(each, "") for each in texts]
                names = {each: posixpath.basename(each) for each in inside}
                items = (f"- [`{n}`](<{n}>)" if each in texts else f"- `{n}`" for each, n in names.items())
                pages[path] = Page(name, "\n".join([title, *items]), f"{path}/", "source")
            elif self.is_text(path):
                pages[path] = Page(name, title + listing(path, self.project.read(path)), kind="source")
            else:
                self.copied.add(path)
        return list(pages.values())

    def source_name(self, path: str) -> str:
        return SOURCE + (posixpath.normpath(f"{path}/index") if path in self.project.folders else path)

    def link(self, page: Page, language: str, written: str) -> str:
        """The address in the site for a link in a page of that language's folder."""
        target = link_target(page.origin, written) if page.origin else None
        if target is None:
            return written
        start, (path, anchor) = FOLDERS[language] + page.name, target
        if path in self.copied:
            return address(start, SOURCE + path)
        if path in self.examples and not anchor:
            return address(start, f"{FOLDERS[language]}{self.examples[path]}.html")
        if path in self.examples or not self.has_own_page(path):
            # A listing has no anchors for its lines.
            return address(start, f"{self.source_name(path)}.html", anchor if path in self.project.documents else "")
        original, name = original_of(path), page_name(path)
        # A reader stays in one language, unless the link is to a page's own original or to a translation.
        if original != path:
            language = "ja"
        elif name.startswith(API) or (path != page.origin and original == original_of(page.origin)):
            language = "en"
        if anchor:
            documents = self.project.documents
            anchor = documents[self.manual.source_of(original, language)].anchors[documents[path].anchors.index(anchor)]
        return address(start, f"{FOLDERS[language]}{name}.html", anchor)

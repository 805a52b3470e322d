"""Makes what the search page reads: the API's names, the Japanese pages' passages, and Pagefind's index of words."""

import json
import re
import subprocess
import unicodedata
from pathlib import Path
from typing import Any

from lxml import html
from pages import JAPANESE, address


def text_of(element: Any) -> str:
    texts = element.xpath(".//text()[not(ancestor::*[@class='headerlink' or @data-pagefind-ignore])]")
    return " ".join(unicodedata.normalize("NFKC", "".join(texts)).split())


def passages(site: Path, file: Path) -> dict[str, object] | None:
    """The parts of a page that have any Japanese, each under its heading."""
    tree = html.parse(file)
    sections = tree.xpath("//*[@data-pagefind-body]//section")
    if not sections:
        return None
    title = text_of(tree.xpath("//*[@data-pagefind-meta='title'] | //article//h1")[0])
    parts = []
    for section in sections:
        heading = title if section is sections[0] else text_of(section[0])
        text = " ".join(
            text_of(child) for child in section[1:] if child.tag != "section" and isinstance(child.tag, str)
        )
        if re.search(JAPANESE, heading + text):
            parts.append({"heading": heading, "anchor": section[0].get("id"), "text": text})
    return {"title": title, "address": address("", file.relative_to(site).as_posix()), "parts": parts}


def write_json(file: Path, value: object) -> None:
    file.write_text(json.dumps(value, ensure_ascii=False, separators=(",", ":")), encoding="utf-8")


def write_search_index(site: Path, api_names: list[list[str]], pagefind: Path) -> None:
    write_json(site / "api-names.json", api_names)
    pages = (passages(site, file) for file in sorted(site.glob("ja/**/*.html")))
    write_json(site / "ja/passages.json", [page for page in pages if page and page["parts"]])
    options = ["--silent", "--exclude-selectors", ".headerlink", "--include-characters", "_#+"]
    subprocess.run([str(pagefind), "--site", str(site), *options], check=True)

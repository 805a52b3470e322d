"""Checks the links of the built pages, which include those that are generated, or written in HTML."""

import posixpath
from pathlib import Path
from urllib.parse import unquote, urlsplit

from lxml import html
from pages import PLAY


def built_link_faults(site: Path) -> list[str]:
    files = {file.relative_to(site).as_posix() for file in site.rglob("*") if file.is_file()}
    pages = sorted(name for name in files if name.endswith(".html") and not name.startswith(f"{PLAY}/"))
    trees = {name: html.parse(site / name) for name in pages}
    anchors = {name: set(tree.xpath("//@id")) for name, tree in trees.items()}
    faults = []
    for name, tree in trees.items():
        loaded = set(tree.xpath("//@src | //link/@href"))
        for address in sorted(loaded.union(tree.xpath("//a/@href | //form/@action"))):
            parts = urlsplit(address)
            if parts.scheme or parts.netloc:
                if address in loaded and parts.scheme != "data":
                    faults.append(f"{name}: loads {address} from another host")
                continue
            path = posixpath.join(posixpath.dirname(name), unquote(parts.path)) if parts.path else name
            path, anchor = posixpath.normpath(path), unquote(parts.fragment)
            if path not in files or (anchor and anchor not in anchors.get(path, ())):
                faults.append(f"{name}: broken link to {unquote(address)}")
    return faults

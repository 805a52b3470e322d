"""Writes binary glTF."""

import json
import struct
from collections.abc import Sequence
from typing import Any

COMPONENT_TYPES = {"B": 5121, "H": 5123, "f": 5126}
ELEMENT_TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}


class Glb:
    def __init__(self) -> None:
        self.document: dict[str, Any] = {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}]}
        self.buffer = bytearray()

    def add(self, kind: str, entry: dict[str, Any]) -> int:
        entries: list[dict[str, Any]] = self.document.setdefault(kind, [])
        entries.append(entry)
        return len(entries) - 1

    def view(self, content: bytes) -> int:
        index = self.add("bufferViews", {"buffer": 0, "byteOffset": len(self.buffer), "byteLength": len(content)})
        self.buffer += content + bytes(-len(content) % 4)
        return index

    def accessor(self, rows: Sequence[Sequence[float]], code: str = "f", normalized: bool = False) -> int:
        """`code` is the struct module's. Floats are rounded, so that no maths library's last digit shows."""
        if code == "f":
            rows = [struct.unpack(f"<{len(row)}f", pack([round(x, 5) + 0.0 for x in row], "f")) for row in rows]
        entry = {
            "bufferView": self.view(b"".join(pack(row, code) for row in rows)),
            "componentType": COMPONENT_TYPES[code],
            "normalized": normalized,
            "type": ELEMENT_TYPES[len(rows[0])],
            "count": len(rows),
            "min": [min(column) for column in zip(*rows)],
            "max": [max(column) for column in zip(*rows)],
        }
        return self.add("accessors", entry)

    def content(self) -> bytes:
        text = json.dumps({**self.document, "buffers": [{"byteLength": len(self.buffer)}]}, separators=(",", ":"))
        padded = text.encode() + b" " * (-len(text) % 4)
        chunks = pack([len(padded)], "I") + b"JSON" + padded + pack([len(self.buffer)], "I") + b"BIN\0" + self.buffer
        return b"glTF" + pack([2, 12 + len(chunks)], "I") + chunks


def pack(numbers: Sequence[float], code: str) -> bytes:
    return struct.pack(f"<{len(numbers)}{code}", *numbers)

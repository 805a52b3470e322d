"""A wooden crate, one unit a side, with its picture embedded."""

import math
import struct
import zlib

from glb import Glb
from solids import Vector, blend, cross

SIDE = 64
FRAME = 9


def shade(x: int, y: int) -> float:
    """Planks, behind a frame with a nail in each corner and one brace."""
    from_x, from_y = min(x, SIDE - 1 - x), min(y, SIDE - 1 - y)
    from_edge, from_brace = min(from_x, from_y), abs(x + y - SIDE + 1)
    if math.hypot(from_x - 4, from_y - 4) < 1.3 or from_edge in (0, FRAME):
        return 0.55
    if from_edge < FRAME or from_brace < 6:
        return 1
    return 0.55 if from_brace == 6 or (x - FRAME) % 15 == 0 else 0.8 + 0.025 * math.sin(x * 1.7 + math.sin(y / 7))


def picture() -> bytes:
    def chunk(content: bytes) -> bytes:
        return struct.pack(">I", len(content) - 4) + content + struct.pack(">I", zlib.crc32(content))

    rows = (bytes(round(c * shade(x, y)) for x in range(SIDE) for c in (226, 172, 108)) for y in range(SIDE))
    header = b"IHDR" + struct.pack(">IIBBBBB", SIDE, SIDE, 8, 2, 0, 0, 0)
    pixels = b"IDAT" + zlib.compress(b"".join(b"\0" + row for row in rows), 9)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(pixels) + chunk(b"IEND")


def build() -> bytes:
    faces: list[Vector] = [(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)]
    corners = [(0, 1), (1, 1), (1, 0), (0, 0)]
    positions = []
    for normal in faces:
        up: Vector = (0, 0, -1) if normal[1] else (0, 1, 0)
        positions += [blend((0.5, normal), (u - 0.5, cross(up, normal)), (0.5 - v, up)) for u, v in corners]

    glb = Glb()
    image = glb.add("images", {"bufferView": glb.view(picture()), "mimeType": "image/png"})
    surface = {"baseColorTexture": {"index": glb.add("textures", {"source": image})}, "metallicFactor": 0}
    primitive = {
        "attributes": {
            "POSITION": glb.accessor(positions),
            "NORMAL": glb.accessor([normal for normal in faces for _ in corners]),
            "TEXCOORD_0": glb.accessor(corners * len(faces)),
        },
        "indices": glb.accessor([[4 * face + i] for face in range(len(faces)) for i in (0, 1, 2, 0, 2, 3)], "H"),
        "material": glb.add("materials", {"name": "wood", "pbrMetallicRoughness": surface}),
    }
    glb.add("nodes", {"name": "crate", "mesh": glb.add("meshes", {"primitives": [primitive]})})
    return glb.content()

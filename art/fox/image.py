"""Straight-alpha RGBA images, with just enough PNG to read rsvg-convert's output and write the atlas page."""

import struct
import zlib
from dataclasses import dataclass

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
RGBA8_FORMAT = bytes([8, 6, 0, 0, 0])  # depth, colour type, compression, filter method, interlace


@dataclass
class Image:
    width: int
    rows: list[bytearray]

    @staticmethod
    def blank(width: int, height: int) -> "Image":
        return Image(width, [bytearray(4 * width) for _ in range(height)])

    @property
    def height(self) -> int:
        return len(self.rows)

    def paste(self, source: "Image", x: int, y: int) -> None:
        for row, pixels in zip(self.rows[y : y + source.height], source.rows, strict=True):
            row[4 * x : 4 * x + len(pixels)] = pixels

    def covered_columns(self, top: int, bottom: int) -> tuple[int, int] | None:
        """The half-open range of columns with any alpha in rows [top, bottom)."""
        alphas = [alpha for row in self.rows[max(top, 0) : bottom] if any(alpha := row[3::4])]
        if not alphas:
            return None
        left = min(self.width - len(alpha.lstrip(b"\0")) for alpha in alphas)
        return left, max(len(alpha.rstrip(b"\0")) for alpha in alphas)

    def bleed(self) -> None:
        """Colours each clear texel like its most opaque neighbour, so that linear filtering draws no dark rim."""
        for y, row in enumerate(self.rows):
            nearby = self.rows[max(y - 1, 0) : y + 2]
            alphas = [bytes(1) + other[3::4] + bytes(1) for other in nearby]
            column_alpha = bytes(map(max, zip(*alphas, strict=True)))
            for x in range(self.width):
                if row[4 * x + 3] == 0 and any(column_alpha[x : x + 3]):
                    columns = range(max(x - 1, 0), min(x + 2, self.width))
                    texels = (other[4 * column : 4 * column + 4] for other in nearby for column in columns)
                    row[4 * x : 4 * x + 3] = max(texels, key=lambda texel: texel[3])[:3]


def _paeth(left: int, above: int, corner: int) -> int:
    from_left, from_above, from_corner = abs(above - corner), abs(left - corner), abs(left + above - 2 * corner)
    if from_left <= from_above and from_left <= from_corner:
        return left
    return above if from_above <= from_corner else corner


def _unfilter(kind: int, row: bytearray, previous: bytearray) -> None:
    if kind == 0:
        return
    for i, above in enumerate(previous):
        left, corner = (row[i - 4], previous[i - 4]) if i >= 4 else (0, 0)
        prediction = _paeth(left, above, corner) if kind == 4 else (left, above, (left + above) // 2)[kind - 1]
        row[i] = (row[i] + prediction) & 255


def decode_png(data: bytes) -> Image:
    chunks: dict[bytes, bytes] = {}
    offset = len(PNG_SIGNATURE)
    while offset < len(data):
        size, tag = struct.unpack_from(">I4s", data, offset)
        chunks[tag] = chunks.get(tag, b"") + data[offset + 8 : offset + 8 + size]
        offset += size + 12
    if chunks[b"IHDR"][8:] != RGBA8_FORMAT:
        raise ValueError("expected an 8-bit RGBA PNG without interlacing")
    width, _ = struct.unpack_from(">II", chunks[b"IHDR"])
    filtered = zlib.decompress(chunks[b"IDAT"])
    stride = 4 * width + 1
    rows = [bytearray(4 * width)]
    for start in range(0, len(filtered), stride):
        row = bytearray(filtered[start + 1 : start + stride])
        _unfilter(filtered[start], row, rows[-1])
        rows.append(row)
    return Image(width, rows[1:])


def encode_png(image: Image) -> bytes:
    def chunk(tag: bytes, body: bytes) -> bytes:
        return struct.pack(">I", len(body)) + tag + body + struct.pack(">I", zlib.crc32(tag + body))

    header = struct.pack(">II", image.width, image.height) + RGBA8_FORMAT
    pixels = zlib.compress(b"".join(b"\0" + row for row in image.rows), 9)
    return PNG_SIGNATURE + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")

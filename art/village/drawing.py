"""The village's colours and the SVG shapes that its pictures share. Light falls from the upper left."""

import math
import random
from collections.abc import Iterable
from dataclasses import dataclass, field

from pictures import INK, Picture, dot, placed

WOOD, DARK_WOOD, PALE_WOOD = "#9a6048", "#64394a", "#d29a68"
RED, DARK_RED, PALE_RED = "#e5533f", "#a8323c", "#ff8a66"
STONE, DARK_STONE, PALE_STONE = "#a59bb8", "#7a6f98", "#cfc5d8"
PAPER, GOLD, INDIGO, PINK, LEAF = "#fff3e0", "#ffd866", "#454a9a", "#f9a3c0", "#6fbf73"
SHADE = "#2a1a5040"

Box = tuple[float, float, float, float]
"""Left, top, width and height."""


@dataclass(frozen=True)
class Prop:
    """A tile object, drawn round its foot. Its picture reaches `side` each way, `up` and `down`."""

    side: int
    up: int
    down: int
    body: str
    solids: list[Box] = field(default_factory=list)
    flame: float | None = None  # a lantern's, as a y from the foot

    def picture(self) -> Picture:
        return 2 * self.side, self.up + self.down, placed(self.body, self.side, self.up)


def box(x: float, y: float, width: float, height: float, fill: str, line: float = 0, corner: float = 0) -> str:
    place = f'x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" rx="{corner}"'
    return f'<rect {place} fill="{fill}" stroke="{INK}" stroke-width="{line}"/>'


def oval(x: float, y: float, across: float, down: float, fill: str, line: float = 0) -> str:
    return box(x - across, y - down, 2 * across, 2 * down, fill, line, across).replace(" fill", f' ry="{down}" fill')


def turned(body: str, degrees: float) -> str:
    return f'<g transform="rotate({degrees:.1f})">{body}</g>'


def mirrored(body: str) -> str:
    """The body, and its reflection in x = 0."""
    return f'{body}<g transform="scale(-1 1)">{body}</g>'


def clipped(name: str, outline: str, body: str) -> str:
    path = f'<path clip-rule="evenodd" d="{outline}"/>'
    return f'<clipPath id="{name}">{path}</clipPath><g clip-path="url(#{name})">{body}</g>'


def blurred(body: str, radius: int) -> str:
    region = 'filterUnits="userSpaceOnUse" x="-400" y="-400" width="800" height="800"'
    blur = f'<filter id="blur{radius}" {region}><feGaussianBlur stdDeviation="{radius}"/></filter>'
    return f'{blur}<g filter="url(#blur{radius})">{body}</g>'


def shadow(across: float, down: float) -> str:
    return blurred(oval(across / 8, 0, across, down, SHADE), 2)


def polyline(points: Iterable[complex]) -> str:
    return "M" + " ".join(f"{point.real:.1f} {point.imag:.1f}" for point in points)


def scatter(chance: random.Random, count: int, across: float, down: float) -> list[tuple[float, float]]:
    """Points spread evenly but loosely over an ellipse round the origin."""
    start = chance.uniform(0, math.tau)
    spiral = [(math.sqrt((i + chance.random()) / count), start + 2.4 * i + chance.random() / 2) for i in range(count)]
    return [(across * reach * math.cos(angle), down * reach * math.sin(angle)) for reach, angle in spiral]


def blossom(x: float, y: float, radius: float, color: str, heart: str = GOLD) -> str:
    petals = "".join(turned(dot(0, -0.6 * radius, 0.46 * radius, color), 72 * i + 7 * x) for i in range(5))
    return placed(petals + dot(0, 0, 0.28 * radius, heart), x, y)


def pebble(x: float, y: float, size: float, top: str = STONE, side: str = DARK_STONE) -> str:
    return oval(x, y + 2, size, 0.68 * size, side) + oval(x, y, size, 0.66 * size, top)

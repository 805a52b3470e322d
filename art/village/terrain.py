"""The ground's tiles. A terrain has a tile for each set of corners that it covers, in several variants."""

import cmath
import math
import random

from drawing import PAPER, PINK, blossom, box, clipped, oval, pebble, polyline, scatter
from pictures import Picture, dot, placed, shape, stroke

CELL = 64
VARIANTS = 4
FULL = 15  # A bit for each corner, clockwise from the top left.
TERRAINS = ("moss", "path", "water")
GRASS, MOSS, EARTH, WATER = "#4b8a70", "#417c6e", "#b98f82", "#4468bc"
SQUARE = "M-60-60H60V60H-60z"


def index(terrain: str, corners: int, variant: int) -> int:
    return (TERRAINS.index(terrain) * VARIANTS + variant) * 16 + corners


def _border(straight: bool, turns: int, chance: random.Random) -> list[complex]:
    """An outline round the top left corner or the top half. It crosses the cell's sides squarely, in their middles."""
    bulge, ripple = chance.uniform(-6, 6), chance.uniform(-2.5, 2.5)
    points = []
    for step in range(13):
        share = step / 12
        sway = math.sin(math.pi * share) ** 2 * (bulge + ripple * math.cos(3 * math.pi * share))
        arc = -32 - 32j + cmath.rect(32 + sway / 2, share * math.pi / 2)
        points.append(complex(32 - 64 * share, sway) if straight else arc)
    outside = [-60, -60 - 60j, 60 - 60j, 60] if straight else [-60, -60 - 60j, -60j]
    return [point * 1j**turns for point in points + outside]


def _borders(corners: int, chance: random.Random) -> list[list[complex]]:
    """With three corners or four, the outlines are those of what is left out."""
    if corners in (3, 6, 12, 9):
        return [_border(True, (3, 6, 12, 9).index(corners), chance)]
    drawn = corners ^ FULL if corners.bit_count() > 2 else corners
    return [_border(False, turn, chance) for turn in range(4) if drawn >> turn & 1]


def footprint(corners: int) -> list[complex]:
    """The part of a cell that a terrain covers, roughly, from the cell's top left."""
    points = []
    for turn in range(4):
        here, following = corners >> turn & 1, corners >> (turn + 1) % 4 & 1
        points += [(-32 - 32j) * 1j**turn] * here + [-32j * 1j**turn] * (here ^ following)
    return [point + 32 + 32j for point in points]


def _tufts(chance: random.Random, count: int, color: str) -> str:
    blades = stroke("M-4 0l-2-4M0 0v-7M4 0l2-4", color, 2)
    return "".join(placed(blades, x, y + 3, chance.uniform(0.7, 1.1)) for x, y in scatter(chance, count, 24, 24))


def _tile(terrain: str, corners: int, variant: int) -> str:
    number = index(terrain, corners, variant)
    chance = random.Random(number)
    borders = _borders(corners, chance)
    edge = "".join(polyline(border) + "z" for border in borders)
    area = edge + SQUARE * (corners.bit_count() > 2)
    rim = [point for border in borders for point in border[:13:2]]

    def fringe(color: str, radius: float, drop: float = 0) -> str:
        return "".join(dot(p.real, p.imag + drop, radius + 1.2 * (i % 7 % 2), color) for i, p in enumerate(rim))

    if terrain == "moss":
        body = shape(SQUARE, GRASS) + clipped(f"c{number}", area, shape(SQUARE, MOSS)) + fringe(MOSS, 5)
        return body + _tufts(chance, variant, "#356a66" if corners else "#66a47a")
    if terrain == "path":
        body = shape(SQUARE, EARTH) + stroke(edge, "#ac837e", 26)
        body += "".join(oval(x, y, chance.uniform(1.5, 4), 1.4, "#a57c7a") for x, y in scatter(chance, variant, 27, 27))
        body += "".join(oval(x, y, 2.5, 1.3, "#cda692") for x, y in scatter(chance, 2, 27, 27))
        return clipped(f"c{number}", area, body + fringe("#8c6874", 6, 2)) + fringe(GRASS, 5)
    body = shape(SQUARE, WATER) + stroke(edge, "#5280cc", 44)
    body += "".join(stroke(f"M{x - 8} {y}q4 3 8 0t8 0", "#93b4ee", 2) for x, y in scatter(chance, variant % 3, 20, 24))
    bank = stroke(edge, "#cfeaff", 24) + stroke(edge, "#6a4a68", 18)
    body += placed(bank, 0, 5) + stroke(edge, "#6a4a68", 16)
    body = clipped(f"c{number}", area, body) + fringe("#356a66", 5.5, 2) + fringe(GRASS, 5)
    for border in borders:
        for point in border[4 : 4 + 2 * variant : 3]:
            body += pebble(point.real, point.imag, chance.uniform(6, 10))
    return body


def _detail(kind: int, variant: int) -> str:
    """Stepping stones, flowers, fallen petals and gravel."""
    chance = random.Random(10 * kind + variant)
    if kind == 0:
        body = ""
        for top in (-31, -10, 11):
            cut = chance.uniform(-11, 11)
            for left, right in ((chance.uniform(-31, -25), cut - 2), (cut + 2, chance.uniform(25, 31))):
                y, color = top + chance.uniform(0, 2), chance.choice(("#b9a4ae", "#c4afb2", "#b09aa8"))
                body += box(left, y + 2, right - left, 16, "#94747e", 0, 7) + box(
                    left, y, right - left, 15, color, 0, 7
                )
        return body
    if kind == 1:
        color = (PAPER, "#ffe08a", PINK, "#b9b4ff")[variant]
        spots = scatter(chance, 4, 23, 20)
        return "".join(oval(x, y + 4, 7, 3, "#356a66") + blossom(x, y, 5, color, "#f7a03f") for x, y in spots)
    if kind == 2:
        return "".join(oval(x, y, 3, 1.9, chance.choice((PINK, "#ffd3e0"))) for x, y in scatter(chance, 7, 29, 29))
    return "".join(pebble(x, y, chance.uniform(2, 4.5)) for x, y in scatter(chance, 2, 22, 22))


def detail(name: str, variant: int) -> int:
    return len(TERRAINS) * VARIANTS * 16 + ("slabs", "flowers", "petals", "gravel").index(name) * VARIANTS + variant


def sheet(cells: list[str], columns: int) -> Picture:
    """Lays out cells that are drawn round their middles."""
    body = ""
    for number, cell in enumerate(cells):
        place = f'x="{CELL * (number % columns)}" y="{CELL * (number // columns)}" width="{CELL}" height="{CELL}"'
        body += f'<svg {place} viewBox="-32 -32 64 64">{cell}</svg>'
    return CELL * columns, CELL * math.ceil(len(cells) / columns), body


def ground() -> Picture:
    cells = [_tile(name, corners, variant) for name in TERRAINS for variant in range(VARIANTS) for corners in range(16)]
    return sheet(cells + [_detail(kind, variant) for kind in range(4) for variant in range(VARIANTS)], 16)

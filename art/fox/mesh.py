"""Builds a weighted mesh that hugs a sprite's visible texels."""

import math
from collections.abc import Callable
from itertools import pairwise
from typing import TypeAlias

from bones import BONES
from document import JsonObject
from sprites import Sprite

Weigher: TypeAlias = Callable[[complex], dict[str, float]]

MARGIN_TEXELS = 2


def _smoothstep(value: float) -> float:
    clamped = min(max(value, 0), 1)
    return clamped * clamped * (3 - 2 * clamped)


def along(names: list[str], blend: float, axis: complex | None = None) -> Weigher:
    """Hands over from each bone to the next across `blend` units at their joint, along the bone or along `axis`."""

    def weigh(point: complex) -> dict[str, float]:
        weights = {names[0]: 1.0}
        for previous, name in pairwise(names):
            bone = BONES[name]
            past_joint = ((point - bone.origin) / (axis or bone.direction)).real
            weights[name] = weights[previous] * _smoothstep(past_joint / blend + 0.5)
            weights[previous] -= weights[name]
        return weights

    return weigh


def hinge(upper: str, joint: str, lower: str, blend: float) -> Weigher:
    """Hands over from `upper` to `lower` across `blend` units, by way of the bone at their joint."""

    def weigh(point: complex) -> dict[str, float]:
        share = _smoothstep(BONES[joint].to_local(point).real / blend + 0.5)
        return {upper: (1 - share) ** 2, joint: 2 * share * (1 - share), lower: share**2}

    return weigh


def around(inner: str, outer: str, near: float, far: float) -> Weigher:
    """Follows `inner` within `near` units of it, and `outer` beyond `far`."""

    def weigh(point: complex) -> dict[str, float]:
        share = _smoothstep((abs(point - BONES[inner].origin) - near) / (far - near))
        return {inner: 1 - share, outer: share}

    return weigh


def _grid(sprite: Sprite, columns: int, rows: int) -> dict[tuple[int, int], tuple[float, float]]:
    """(column, row) -> uv. Each row is as wide as the art in the bands on both sides of it, so none is cut off."""
    image = sprite.image
    band = image.height / rows
    uvs = {}
    for row in range(rows + 1):
        covered = image.covered_columns(math.floor((row - 1) * band), math.ceil((row + 1) * band))
        first, last = covered or (0, image.width)
        left, right = max(first - MARGIN_TEXELS, 0), min(last + MARGIN_TEXELS, image.width)
        for column in range(columns + 1):
            uvs[column, row] = ((left + (right - left) * column / columns) / image.width, row / rows)
    return uvs


def _influences(point: complex, weigh: Weigher) -> list[float]:
    weights = {name: weight for name, weight in weigh(point).items() if weight > 0.01}
    total = sum(weights.values())
    shares = [round(weight / total, 3) for weight in weights.values()]
    shares[-1] = 1 - sum(shares[:-1])  # runtimes do not renormalise
    numbers: list[float] = [len(weights)]
    for name, share in zip(weights, shares, strict=True):
        local = BONES[name].to_local(point)
        numbers += [list(BONES).index(name), round(local.real, 2), round(local.imag, 2), share]
    return numbers


def mesh_json(sprite: Sprite, shift: complex, cells: tuple[int, int], weigh: Weigher) -> JsonObject:
    columns, rows = cells
    uvs = _grid(sprite, columns, rows)
    hull = [
        *((0, row) for row in range(rows)),
        *((column, rows) for column in range(columns)),
        *((columns, row) for row in range(rows, 0, -1)),
        *((column, 0) for column in range(columns, 0, -1)),
    ]
    nodes = hull + [node for node in uvs if node not in hull]
    triangles = [
        nodes.index((column + right, row + down))
        for row in range(rows)
        for column in range(columns)
        for right, down in ((0, 0), (0, 1), (1, 1), (1, 1), (1, 0), (0, 0))
    ]
    corner = complex(sprite.left, sprite.top) + shift
    points = [corner + complex(uvs[node][0] * sprite.width, -uvs[node][1] * sprite.height) for node in nodes]
    return {
        "type": "mesh",
        "uvs": [number for node in nodes for number in uvs[node]],
        "triangles": triangles,
        "vertices": [number for point in points for number in _influences(point, weigh)],
        "hull": len(hull),
        "width": sprite.width,
        "height": sprite.height,
    }

"""Rounded solids with vertex colours, gathered into one skinned mesh."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

Vector = tuple[float, float, float]
Profile = Callable[[float], tuple[float, float]]
"""From a share of the way over a solid to the share of its length and the share of its radius there."""


def blend(*terms: tuple[float, Vector]) -> Vector:
    x, y, z = (sum(weight * vector[axis] for weight, vector in terms) for axis in range(3))
    return x, y, z


def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def unit(vector: Vector) -> Vector:
    return blend((1 / math.hypot(*vector), vector))


def egg(taper: float = 0) -> Profile:
    """An ellipsoid, narrower toward its end by `taper`."""

    def profile(share: float) -> tuple[float, float]:
        along = (1 - math.cos(share * math.pi)) / 2
        return along, math.sin(share * math.pi) * (1 + taper * (1 - 2 * along))

    return profile


def linear(color: int) -> list[int]:
    """0xRRGGBB as glTF's 16-bit linear colour."""
    channels = [(color >> shift & 255) / 255 for shift in (16, 8, 0)]
    return [round(65535 * (c / 12.92 if c < 0.04045 else ((c + 0.055) / 1.055) ** 2.4)) for c in channels] + [65535]


@dataclass
class Mesh:
    positions: list[Vector] = field(default_factory=list)
    normals: list[Vector] = field(default_factory=list)
    colors: list[list[int]] = field(default_factory=list)
    joints: list[list[int]] = field(default_factory=list)
    weights: list[list[int]] = field(default_factory=list)
    indices: list[int] = field(default_factory=list)

    def solid(
        self,
        ends: tuple[Vector, Vector],
        radii: tuple[float, float],
        bands: Sequence[int],
        joints: tuple[int, int],
        taper: float = 0,
    ) -> None:
        """An egg with a colour for each band from end to end. It passes from one joint to the other on the way."""
        axis = blend((1, ends[1]), (-1, ends[0]))
        side = unit(blend((1, (1, 0, 0)), (-unit(axis)[0], unit(axis))))
        front = cross(side, unit(axis))
        sides = 2 * len(bands)
        profile = egg(taper)

        def point(share: float, angle: float) -> Vector:
            along, width = profile(share)
            around = blend((radii[0] * math.sin(angle), side), (radii[1] * math.cos(angle), front))
            return blend((1, ends[0]), (along, axis), (width, around))

        def add_ring(share: float, color: int) -> None:
            near = min(max(share, 0.001), 0.998)
            weight = round(255 * profile(share)[0]) if joints[0] != joints[1] else 0
            for i in range(sides):
                angle = 2 * math.pi * i / sides
                across = blend((1, point(near, angle + 0.001)), (-1, point(near, angle)))
                onward = blend((1, point(near + 0.001, angle)), (-1, point(near, angle)))
                self.positions.append(point(share, angle))
                self.normals.append(unit(cross(across, onward)))
                self.colors.append(linear(color))
                self.joints.append([joints[0] if weight < 255 else 0, joints[1] if weight else 0, 0, 0])
                self.weights.append([255 - weight, weight, 0, 0])

        for band, color in enumerate(bands):
            if band == 0 or color != bands[band - 1]:
                add_ring(band / len(bands), color)
            add_ring((band + 1) / len(bands), color)
            upper = len(self.positions) - sides
            for i in range(sides):
                a, b = upper + i, upper + (i + 1) % sides
                if band > 0:
                    self.indices += [a - sides, b - sides, b]
                if band < len(bands) - 1:
                    self.indices += [a - sides, b, a]

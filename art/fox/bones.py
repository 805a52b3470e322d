"""The bones and their constraints. Positions are in the setup pose's world space, as complex numbers x + yj, y up."""

import cmath
import math
from dataclasses import dataclass
from itertools import pairwise

from document import JsonObject

SIDES = ("front", "back")

# The back limbs are the front ones' art, moved across the body.
BACK_LEG_SHIFT = 36
BACK_ARM_SHIFT = 47

# A foot bone sits at the centre of the round toe, so that lifting the heel never pushes the toe into the ground.
HEEL_TO_TOE = 20


@dataclass(frozen=True)
class Bone:
    name: str
    parent: str | None
    origin: complex
    tip: complex | None = None  # without one the bone is upright: its axes are the world's

    @property
    def length(self) -> float:
        return 0 if self.tip is None else abs(self.tip - self.origin)

    @property
    def direction(self) -> complex:
        return 1 if self.tip is None else (self.tip - self.origin) / self.length

    def to_local(self, point: complex) -> complex:
        return (point - self.origin) / self.direction

    def local_degrees(self, direction: complex) -> float:
        return math.degrees(cmath.phase(direction / self.direction))


def _chain(parent: str, names: list[str], joints: list[complex], shift: complex = 0) -> list[Bone]:
    links = zip(names, [parent, *names[:-1]], pairwise(joints), strict=True)
    return [Bone(name, above, origin + shift, tip + shift) for name, above, (origin, tip) in links]


def _leg(side: str, shift: complex) -> list[Bone]:
    knee, ankle = -14 + 40j, -16 + 15j
    return [
        *_chain("hip", [f"thigh-{side}", f"shin-{side}"], [-16 + 65j, knee, ankle], shift),
        Bone(f"knee-{side}", f"thigh-{side}", knee + shift, (knee + ankle) / 2 + shift),
        Bone(f"foot-{side}", "root", 3 + 9j + shift),
        Bone(f"ankle-{side}", f"foot-{side}", ankle + shift),
    ]


TAIL = ["tail-1", "tail-2", "tail-3", "tail-4"]
SCARF = ["scarf-1", "scarf-2", "scarf-3"]
_ARM_JOINTS = [-22 + 115j, -22 + 94j, -22 + 75j, -22 + 62j]

BONES = {
    bone.name: bone
    for bone in [
        Bone("root", None, 0),
        Bone("hip", "root", 66j),
        *_leg("front", 0),
        *_leg("back", BACK_LEG_SHIFT),
        *_chain("hip", TAIL, [-26 + 68j, -66 + 70j, -102 + 94j, -122 + 134j, -136 + 184j]),
        Bone("torso", "hip", 66j),
        Bone("chest", "torso", 96j),
        *_chain("chest", ["arm-front", "forearm-front", "hand"], _ARM_JOINTS),
        *_chain("chest", ["arm-back", "forearm-back", "hand-back"], _ARM_JOINTS, BACK_ARM_SHIFT),
        *_chain("chest", SCARF, [-30 + 128j, -54 + 128j, -78 + 128j, -102 + 128j]),
        Bone("slash", "torso", 30 + 120j),
        Bone("head", "chest", 4 + 138j),
        *_chain("head", ["ear-front", "ear-front-tip"], [-30 + 226j, -41 + 262j, -52 + 302j]),
        *_chain("head", ["ear-back", "ear-back-tip"], [47 + 226j, 57 + 262j, 68 + 302j]),
        Bone("face", "head", 30 + 180j),
        Bone("eye-front", "face", 0 + 187j),
        Bone("eye-back", "face", 56 + 190j),
        Bone("brow-front", "face", 0 + 215j),
        Bone("brow-back", "face", 53 + 217j),
        Bone("nose", "face", 46 + 166j),
        Bone("mouth", "face", 45 + 158j),
    ]
}

# Bone -> inertia, strength, damping.
_SPRINGS = {
    "tail-2": (0.35, 170, 0.82),
    "tail-3": (0.4, 140, 0.82),
    "tail-4": (0.45, 120, 0.82),
    "scarf-2": (0.35, 130, 0.8),
    "scarf-3": (0.4, 110, 0.8),
    "ear-front-tip": (0.3, 260, 0.78),
    "ear-back-tip": (0.3, 230, 0.78),
}


def _bone_json(bone: Bone) -> JsonObject:
    if bone.parent is None:
        return {"name": bone.name}
    parent = BONES[bone.parent]
    position = parent.to_local(bone.origin)
    pose = {"x": position.real, "y": position.imag, "rotation": parent.local_degrees(bone.direction)}
    fields = {"length": bone.length, **pose}
    return {"name": bone.name, "parent": bone.parent, **{key: value for key, value in fields.items() if value}}


def bones_json() -> list[JsonObject]:
    return [_bone_json(bone) for bone in BONES.values()]


def ik_json() -> list[JsonObject]:
    # The feet hang from the targets, so the legs stretch rather than come away from them.
    return [
        {
            "name": f"leg-{side}",
            "order": order,
            "bones": [f"thigh-{side}", f"shin-{side}"],
            "target": f"ankle-{side}",
            "bendPositive": False,
            "stretch": True,
        }
        for order, side in enumerate(SIDES)
    ]


def transform_json() -> list[JsonObject]:
    # A knee bone turns half as far as its shin; weighting to it keeps a bent leg from pinching.
    only_rotation = {"mixRotate": 0.5, "mixX": 0, "mixScaleX": 0, "mixShearY": 0}
    return [
        {"name": f"knee-{side}", "order": order, "bones": [f"knee-{side}"], "target": f"shin-{side}", **only_rotation}
        for order, side in enumerate(SIDES, start=len(SIDES))
    ]


def physics_json() -> list[JsonObject]:
    return [
        {
            "name": bone,
            "order": order,
            "bone": bone,
            "rotate": 1,
            "inertia": inertia,
            "strength": strength,
            "damping": damping,
            "limit": 500,  # a fast-moving game character would otherwise fold its tail
        }
        for order, (bone, (inertia, strength, damping)) in enumerate(_SPRINGS.items(), start=2 * len(SIDES))
    ]

"""The fox cub: its skeleton, body and clips."""

import math
from collections.abc import Callable

from glb import Glb
from solids import Mesh, Vector, blend

FUR, CREAM, DARK, EYE, SCARF, EAR = 0xF58634, 0xFFF6E6, 0x6B3A36, 0x2F1620, 0x2FA5A0, 0xF0CDB4

# Each joint's parent, and its place in the model.
JOINTS: dict[str, tuple[str, Vector]] = {
    "hip": ("", (0, 0.26, 0)),
    "head": ("hip", (0, 0.58, 0)),
    "tail": ("hip", (0, 0.26, -0.12)),
    "tail-tip": ("tail", (0, 0.42, -0.4)),
    "ear-left": ("head", (0.15, 0.92, 0)),
    "ear-right": ("head", (-0.15, 0.92, 0)),
    "arm-left": ("hip", (0.14, 0.5, 0)),
    "arm-right": ("hip", (-0.14, 0.5, 0)),
    "hand": ("arm-right", (-0.25, 0.3, 0.03)),
    "leg-left": ("hip", (0.09, 0.26, 0)),
    "leg-right": ("hip", (-0.09, 0.26, 0)),
}
NAMES = list(JOINTS)
EYE_HEIGHT = 0.8
KEYS_A_CLIP = 24

Turns = dict[str, Vector]
"""Degrees about x, y and z for each joint that moves."""


def on(first: str, second: str = "") -> tuple[int, int]:
    return NAMES.index(first), NAMES.index(second or first)


def body() -> tuple[Mesh, range]:
    """The mesh, and its eyes' vertices."""
    mesh = Mesh()
    mesh.solid(((0, 0.15, 0), (0, 0.66, 0)), (0.18, 0.16), [FUR] * 8, on("hip"), 0.2)
    mesh.solid(((0, 0.21, 0.1), (0, 0.54, 0.08)), (0.115, 0.085), [CREAM] * 7, on("hip"), 0.15)
    mesh.solid(((0, 0.5, 0.01), (0, 0.62, 0.01)), (0.18, 0.17), [SCARF] * 7, on("hip"))
    mesh.solid(((0.07, 0.56, 0.14), (0.11, 0.37, 0.19)), (0.045, 0.02), [SCARF] * 5, on("hip"), -0.4)
    mesh.solid(((0, 0.56, 0.01), (0, 1.0, 0.01)), (0.27, 0.23), [FUR] * 11, on("head"), 0.08)
    mesh.solid(((0, 0.7, 0.08), (0, 0.71, 0.35)), (0.12, 0.075), [CREAM] * 7, on("head"), 0.45)
    mesh.solid(((0, 0.725, 0.315), (0, 0.73, 0.37)), (0.033, 0.024), [EYE] * 5, on("head"))
    mesh.solid(((0, 0.24, -0.1), (0, 0.62, -0.62)), (0.14, 0.14), [FUR] * 6 + [CREAM] * 4, on("tail", "tail-tip"), 0.15)
    for x, side in ((1.0, "left"), (-1.0, "right")):
        ear, arm, leg = on(f"ear-{side}"), on(f"arm-{side}"), on(f"leg-{side}")
        mesh.solid(((0.05 * x, 0.68, 0.14), (0.31 * x, 0.68, 0.04)), (0.085, 0.07), [CREAM] * 6, on("head"), 0.35)
        mesh.solid(((0.12 * x, 0.84, 0), (0.24 * x, 1.22, 0)), (0.085, 0.045), [FUR] * 5 + [DARK] * 3, ear, 0.6)
        mesh.solid(((0.145 * x, 0.91, 0.04), (0.205 * x, 1.1, 0.025)), (0.045, 0.022), [EAR] * 5, ear, 0.5)
        mesh.solid(((0.12 * x, 0.53, 0), (0.26 * x, 0.27, 0.03)), (0.052, 0.052), [FUR] * 4 + [DARK] * 3, arm, -0.1)
        mesh.solid(((0.09 * x, 0.32, 0), (0.1 * x, 0.02, 0)), (0.068, 0.068), [FUR] * 4 + [DARK] * 3, leg, 0.1)
        mesh.solid(((0.1 * x, 0.042, -0.06), (0.11 * x, 0.042, 0.14)), (0.062, 0.042), [DARK] * 6, leg, -0.15)
    first = len(mesh.positions)
    for x in (0.11, -0.11):
        mesh.solid(
            ((x, EYE_HEIGHT - 0.05, 0.218), (x, EYE_HEIGHT + 0.05, 0.205)), (0.032, 0.018), [EYE] * 6, on("head")
        )
        mesh.solid(((x + 0.01, 0.81, 0.226), (x + 0.01, 0.835, 0.222)), (0.011, 0.008), [0xFFFFFF] * 4, on("head"))
    return mesh, range(first, len(mesh.positions))


def idle(phase: float) -> tuple[Turns, float]:
    sway, wag = math.sin(phase), math.sin(2 * phase)
    turns: Turns = {
        "head": (0, 6 * sway, 3 * sway),
        "tail": (0, 14 * wag, 0),
        "tail-tip": (0, 18 * math.sin(2 * phase - 1), 0),
        "arm-left": (0, 0, 3 * wag),
        "arm-right": (0, 0, -3 * wag),
    }
    return turns, 0.004 * wag


def walk(phase: float) -> tuple[Turns, float]:
    stride, bob = math.sin(phase), math.cos(2 * phase)
    turns: Turns = {
        "hip": (5, 6 * stride, 0),
        "head": (-4, -6 * stride, 0),
        "leg-left": (-38 * stride, 0, 0),
        "leg-right": (38 * stride, 0, 0),
        "arm-left": (35 * stride, 0, 0),
        "arm-right": (-35 * stride, 0, 0),
        "ear-left": (-6 * bob, 0, 0),
        "ear-right": (-6 * bob, 0, 0),
        "tail": (0, -16 * stride, 0),
        "tail-tip": (8 * bob, 20 * math.cos(phase), 0),
    }
    return turns, 0.012 * bob


def cheer(phase: float) -> tuple[Turns, float]:
    lift = math.sqrt(abs(math.sin(phase / 2)))
    turns: Turns = {
        "head": (-12 * lift, 0, 0),
        "arm-left": (0, 0, 85 * lift),
        "arm-right": (0, 0, -85 * lift),
        "leg-left": (0, 0, 22 * lift),
        "leg-right": (0, 0, -22 * lift),
        "ear-left": (0, 0, -20 * lift),
        "ear-right": (0, 0, 20 * lift),
        "tail-tip": (0, 30 * math.sin(2 * phase), 0),
    }
    return turns, 0


def quaternion(degrees: Vector) -> list[float]:
    half = [math.radians(angle) / 2 for angle in degrees]
    length = math.hypot(*half)
    return [angle * (math.sin(length) / length if length else 0) for angle in half] + [math.cos(length)]


def add_clip(glb: Glb, motion: Callable[[float], tuple[Turns, float]], seconds: float, blinks: bool = False) -> None:
    """`motion` gives the turns and the hip's rise at a phase from 0 to 2 pi."""
    poses = [motion(2 * math.pi * key / KEYS_A_CLIP) for key in range(KEYS_A_CLIP + 1)]
    times = glb.accessor([[seconds * key / KEYS_A_CLIP] for key in range(KEYS_A_CLIP + 1)])
    rises = [blend((1, JOINTS["hip"][1]), (rise, (0, 1, 0))) for _, rise in poses]
    tracks = [(1, "translation", glb.accessor(rises))]
    for joint in poses[0][0]:
        tracks.append((1 + NAMES.index(joint), "rotation", glb.accessor([quaternion(t[joint]) for t, _ in poses])))
    if blinks:
        tracks.append((0, "weights", glb.accessor([[key == KEYS_A_CLIP - 3] for key in range(KEYS_A_CLIP + 1)])))
    samplers = [{"input": times, "output": values} for _, _, values in tracks]
    channels = [{"sampler": i, "target": {"node": node, "path": path}} for i, (node, path, _) in enumerate(tracks)]
    glb.add("animations", {"name": motion.__name__, "samplers": samplers, "channels": channels})


def build() -> bytes:
    glb = Glb()
    glb.add("nodes", {"name": "kit", "mesh": 0, "skin": 0})
    glb.document["scenes"][0]["nodes"].append(1)
    for name, (parent, place) in JOINTS.items():
        origin = JOINTS[parent][1] if parent else (0, 0, 0)
        node = glb.add("nodes", {"name": name, "translation": [round(a - b, 5) for a, b in zip(place, origin)]})
        if parent:
            glb.document["nodes"][1 + NAMES.index(parent)].setdefault("children", []).append(node)
    binds = [[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1] for _, (x, y, z) in JOINTS.values()]
    glb.add("skins", {"joints": list(range(1, len(JOINTS) + 1)), "inverseBindMatrices": glb.accessor(binds)})

    mesh, eyes = body()
    shut = [(0, 0.9 * (EYE_HEIGHT - y) if i in eyes else 0, 0) for i, (_, y, _) in enumerate(mesh.positions)]
    primitive = {
        "attributes": {
            "POSITION": glb.accessor(mesh.positions),
            "NORMAL": glb.accessor(mesh.normals),
            "COLOR_0": glb.accessor(mesh.colors, "H", normalized=True),
            "JOINTS_0": glb.accessor(mesh.joints, "B"),
            "WEIGHTS_0": glb.accessor(mesh.weights, "B", normalized=True),
        },
        "targets": [{"POSITION": glb.accessor(shut)}],
        "indices": glb.accessor([[index] for index in mesh.indices], "H"),
        "material": glb.add("materials", {"name": "fur", "pbrMetallicRoughness": {"metallicFactor": 0}}),
    }
    glb.add("meshes", {"primitives": [primitive], "extras": {"targetNames": ["blink"]}})
    add_clip(glb, idle, 2.4, blinks=True)
    add_clip(glb, walk, 0.6)
    add_clip(glb, cheer, 0.7)
    return glb.content()

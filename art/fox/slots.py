"""The slots in draw order, what each can show, and the skins made from them."""

from dataclasses import dataclass, field

from bones import BACK_ARM_SHIFT, BACK_LEG_SHIFT, BONES, SCARF, TAIL
from document import JsonObject
from mesh import Weigher, along, around, hinge, mesh_json
from sprites import Sprite

IN_SHADOW = "dcd6e4ff"


@dataclass(frozen=True)
class Region:
    part: str
    shift: complex = 0  # from the SVG's origin to the rig's
    scale_x: float = 1


@dataclass(frozen=True)
class Mesh:
    part: str
    cells: tuple[int, int]
    weigh: Weigher
    shift: complex = 0


@dataclass(frozen=True)
class Slot:
    name: str
    bone: str
    art: list[Region | Mesh] = field(default_factory=list)  # keyed by part name; the first is the setup attachment
    color: str | None = None
    hidden: bool = False


def _arm(side: str, hand: str, shift: complex, color: str | None = None) -> Slot:
    weigh = along([f"arm-{side}", f"forearm-{side}", hand], blend=32)
    return Slot(f"arm-{side}", f"arm-{side}", [Mesh("arm", (2, 14), weigh, shift)], color)


def _leg(part: str, side: str, shift: complex = 0) -> Mesh:
    return Mesh(part, (3, 20), hinge(f"thigh-{side}", f"knee-{side}", f"shin-{side}", blend=54), shift)


def _ear(name: str) -> Slot:
    return Slot(name, name, [Mesh(name, (2, 7), along([name, f"{name}-tip"], blend=50))])


def _feature(bone: str, parts: list[str], scale_x: float = 1) -> Slot:
    """Facial features are drawn round their own origin."""
    return Slot(bone, bone, [Region(part, BONES[bone].origin, scale_x) for part in parts])


def _eye(bone: str) -> Slot:
    return _feature(bone, [f"{bone}-{look}" for look in ("open", "closed", "happy", "fierce")])


SLOTS = [
    Slot("tail", "tail-1", [Mesh("tail", (11, 16), along(TAIL, blend=72))]),
    Slot("scarf-end", "scarf-1", [Mesh("scarf-end", (10, 2), along(SCARF, blend=32))]),
    _arm("back", "hand-back", BACK_ARM_SHIFT, IN_SHADOW),
    Slot("foot-back", "foot-back", [Region("foot", BACK_LEG_SHIFT)], IN_SHADOW),
    Slot("leg-back", "thigh-back", [_leg("leg-back", "back", BACK_LEG_SHIFT)], IN_SHADOW),
    # The front leg melts into the body; this closes its outline when the thigh swings past the body's edge.
    Slot("haunch", "thigh-front", [_leg("leg-back", "front")]),
    Slot("body", "torso", [Mesh("body", (3, 8), along(["torso", "chest"], blend=50, axis=1j))]),
    Slot("foot-front", "foot-front", [Region("foot")]),
    Slot("leg-front", "thigh-front", [_leg("leg-front", "front")]),
    Slot("held", "hand"),
    _arm("front", "hand", 0),
    Slot("scarf", "chest", [Mesh("scarf", (4, 3), along(["chest", "head"], blend=36, axis=1j))]),
    _ear("ear-back"),
    _ear("ear-front"),
    Slot("head", "head", [Mesh("head", (7, 6), around("face", "head", near=25, far=75))]),
    _eye("eye-front"),
    _eye("eye-back"),
    _feature("brow-front", ["brow"]),
    _feature("brow-back", ["brow"], scale_x=-0.78),
    _feature("mouth", ["mouth-smile", "mouth-open"]),
    _feature("nose", ["nose"]),
    Slot("slash", "slash", [Region("slash")], hidden=True),
]

_HITBOX = [-34 + 0j, 48 + 0j, 46 + 128j, 78 + 168j, 62 + 240j, -48 + 240j, -68 + 168j, -38 + 128j]
_STRIKE_TIP = 165 + 120j


def _markers() -> dict[str, tuple[str, JsonObject]]:
    """Slot name -> its bone and the attachment, of the same name, that is never drawn."""
    outline = [BONES["hip"].to_local(point) for point in _HITBOX]
    vertices = [number for point in outline for number in (point.real, point.imag)]
    tip = BONES["slash"].to_local(_STRIKE_TIP)
    return {
        "hitbox": ("hip", {"type": "boundingbox", "vertexCount": len(outline), "vertices": vertices}),
        "spark": ("slash", {"type": "point", "x": tip.real, "y": tip.imag}),
    }


def slots_json(drawn: list[Slot]) -> list[JsonObject]:
    slots = []
    for slot in drawn:
        entry: JsonObject = {"name": slot.name, "bone": slot.bone}
        if slot.color:
            entry["color"] = slot.color
        if slot.art and not slot.hidden:
            entry["attachment"] = slot.art[0].part
        slots.append(entry)
    return slots + [{"name": name, "bone": bone, "attachment": name} for name, (bone, _) in _markers().items()]


def _centre(art: Region | Mesh, sprite: Sprite) -> complex:
    scale_x = art.scale_x if isinstance(art, Region) else 1
    return art.shift + complex((sprite.left + sprite.width / 2) * scale_x, sprite.top - sprite.height / 2)


def attachment_json(slot: Slot, art: Region | Mesh, sprite: Sprite, linked: bool) -> JsonObject:
    entry: JsonObject = {"name": sprite.region, "width": sprite.width, "height": sprite.height}
    if isinstance(art, Region):
        bone = BONES[slot.bone]
        centre = bone.to_local(_centre(art, sprite))
        pose = {"x": centre.real, "y": centre.imag, "rotation": bone.local_degrees(1)}
        return {**entry, **pose, "scaleX": art.scale_x}
    if linked:
        return entry | {"type": "linkedmesh", "parent": art.part}
    return entry | mesh_json(sprite, art.shift, art.cells, art.weigh)


def markers_json() -> JsonObject:
    return {name: {name: attachment} for name, (_, attachment) in _markers().items()}


def _attachments_json(parts: dict[str, Sprite], linked: bool) -> JsonObject:
    return {
        slot.name: {art.part: attachment_json(slot, art, parts[art.part], linked) for art in slot.art}
        for slot in SLOTS
        if slot.art
    }


def skins_json(skins: dict[str, dict[str, Sprite]]) -> list[JsonObject]:
    # `red` repeats the default skin: a change of skin only replaces attachments that the new skin has.
    attachments = {"default": _attachments_json(skins["red"], linked=False) | markers_json()}
    attachments |= {name: _attachments_json(parts, linked=True) for name, parts in skins.items()}
    return [{"name": name, "attachments": entries} for name, entries in attachments.items()]


def setup_bounds(parts: dict[str, Sprite]) -> JsonObject:
    shown = [(slot.art[0], parts[slot.art[0].part]) for slot in SLOTS if slot.art and not slot.hidden]
    corners = [
        _centre(art, sprite) + complex(sprite.width, sprite.height) * half
        for art, sprite in shown
        for half in (-0.5, 0.5)
    ]
    xs, ys = [corner.real for corner in corners], [corner.imag for corner in corners]
    return {"x": min(xs), "y": min(ys), "width": max(xs) - min(xs), "height": max(ys) - min(ys)}

"""The villagers' rig: the fox's bones, parts and gaits, with costumes, moods and a slot for a hat."""

import json
from dataclasses import replace
from pathlib import Path

import acting
from actions import jump
from atlas import pack
from bones import BONES, bones_json, ik_json, physics_json, transform_json
from costumes import BLANK, costumes, expressions
from document import JsonObject, dumps
from image import encode_png
from loops import idle, run, walk
from mesh import along
from slots import SLOTS, Mesh, Region, Slot, attachment_json, markers_json, setup_bounds, slots_json
from sprites import Sprite, recolour, render

PARTS = Path(__file__).resolve().parents[1] / "fox" / "parts"
PAGE_HEIGHT = 768
GAITS = (idle, walk, run, jump)
ACTING = (acting.calm, acting.glad, acting.sad, acting.shocked, acting.nod, acting.bow, acting.talk)


def _slots() -> list[Slot]:
    after = {
        "leg-front": [Slot("robe", "torso", [Mesh("robe", (2, 6), along(["torso", "chest"], blend=50, axis=1j))])],
        "brow-back": [Slot("headwear", "head", [Region("headwear")])],
        "nose": [Slot("face-wear", "face", [Region("face-wear")]), Slot("hat", "head")],
    }
    slots = []
    for slot in SLOTS:
        if slot.name != "slash":
            added = [Region(name, BONES[slot.bone].origin) for name in expressions() if name.startswith(slot.name)]
            kept = [art for art in slot.art if not art.part.endswith("fierce")]
            slots += [replace(slot, art=[*kept, *added]), *after.get(slot.name, [])]
    return slots


def _sprites(slots: list[Slot]) -> dict[str, dict[str, Sprite]]:
    """Skin -> part -> sprite. A part that a skin lacks is blank, since a new skin only replaces what it has."""
    shared = {path.stem: path.read_text(encoding="utf-8") for path in PARTS.glob("*.svg")} | expressions()
    rendered = {BLANK: render("hero/blank", BLANK)}
    skins: dict[str, dict[str, Sprite]] = {}
    for skin, costume in costumes().items():
        for part in (art.part for slot in slots for art in slot.art):
            svg = recolour((shared | costume.parts).get(part) or BLANK, costume.palette(part))
            if svg not in rendered:
                rendered[svg] = render(f"{skin}/{part}", svg)
            skins.setdefault(skin, {})[part] = rendered[svg]
    return skins


def _skins_json(slots: list[Slot], skins: dict[str, dict[str, Sprite]]) -> list[JsonObject]:
    def attachment(slot: Slot, art: Region | Mesh, skin: str) -> JsonObject:
        hero = skins["hero"][art.part]
        sprite = skins.get(skin, skins["hero"])[art.part]
        if sprite.region == "hero/blank":
            return attachment_json(slot, Region(art.part, BONES[slot.bone].origin), sprite, linked=False)
        return attachment_json(slot, art, sprite, linked=skin != "default" and hero.region != "hero/blank")

    def varies(slot: Slot) -> bool:
        return any(len({parts[art.part].region for parts in skins.values()}) > 1 for art in slot.art)

    def attachments(skin: str, among: list[Slot]) -> JsonObject:
        return {slot.name: {art.part: attachment(slot, art, skin) for art in slot.art} for slot in among if slot.art}

    entries = {"default": attachments("default", slots) | markers_json()}
    entries |= {skin: attachments(skin, list(filter(varies, slots))) for skin in skins}
    return [{"name": name, "attachments": entry} for name, entry in entries.items()]


def rig() -> tuple[str, str, dict[str, bytes]]:
    """The skeleton, the atlas and its pages. Each skin has a page, so that each has a palette of its own."""
    slots = _slots()
    skins = _sprites(slots)
    pages, texts = {}, []
    for skin, parts in skins.items():
        name = "folk.png" if skin == "hero" else f"folk-{skin}.png"
        page, text = pack((part for part in parts.values() if part.region.startswith(skin)), name, PAGE_HEIGHT)
        pages[name] = encode_png(page)
        texts.append(text)
    skeleton: JsonObject = {
        "skeleton": {"spine": "4.2.00", **setup_bounds(skins["hero"])},
        "bones": bones_json(),
        "slots": slots_json(slots),
        "ik": ik_json(),
        "transform": transform_json(),
        "physics": physics_json(),
        "skins": _skins_json(slots, skins),
        "events": {"footstep": {}},
        "animations": {animate.__name__: animate().to_json() for animate in GAITS + ACTING},
    }
    compact = json.dumps(json.loads(dumps(skeleton)), separators=(",", ":"))
    return compact + "\n", "\n".join(texts), pages

"""Rebuilds assets/fox from the SVG parts and the rig described beside this script."""

import shutil
import sys
from pathlib import Path

from actions import attack, jump
from atlas import pack
from bones import bones_json, ik_json, physics_json, transform_json
from document import JsonObject, dumps
from footstep import footstep_wav
from image import encode_png
from loops import idle, run, walk
from slots import SLOTS, setup_bounds, skins_json, slots_json
from sprites import Sprite, render_parts

SOURCE = Path(__file__).resolve().parent
OUTPUT = SOURCE.parents[1] / "assets" / "fox"


def skeleton_json(skins: dict[str, dict[str, Sprite]]) -> JsonObject:
    return {
        "skeleton": {"spine": "4.2.00", **setup_bounds(skins["red"])},
        "bones": bones_json(),
        "slots": slots_json(SLOTS),
        "ik": ik_json(),
        "transform": transform_json(),
        "physics": physics_json(),
        "skins": skins_json(skins),
        "events": {"footstep": {"audio": "footstep.wav"}, "hit": {}},
        "animations": {animate.__name__: animate().to_json() for animate in (idle, walk, run, jump, attack)},
    }


def main() -> None:
    if shutil.which("rsvg-convert") is None:
        sys.exit("rsvg-convert was not found; on Debian and Ubuntu, install librsvg2-bin")
    skins = render_parts(SOURCE / "parts")
    page, atlas = pack((sprite for parts in skins.values() for sprite in parts.values()), "fox.png")
    files = {
        "fox.json": dumps(skeleton_json(skins)).encode(),
        "fox.atlas": atlas.encode(),
        "fox.png": encode_png(page),
        "footstep.wav": footstep_wav(),
    }
    OUTPUT.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (OUTPUT / name).write_bytes(content)


if __name__ == "__main__":
    main()

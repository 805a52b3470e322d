"""Renders the SVG parts, once for each skin whose palette changes them."""

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

from image import Image, decode_png

TEXELS_PER_UNIT = 1.8

# The parts are drawn in the red fox's colours; a skin is a table of replacements.
PALETTES: dict[str, dict[str, str]] = {
    "red": {},
    "arctic": {
        "#4a2226": "#39416b",  # outline
        "#f58634": "#dae5f7",  # fur
        "#ffab52": "#f1f6fd",  # lit fur
        "#ffd08a": "#fdfeff",  # sheen
        "#d9582b": "#9fb2dc",  # shaded fur
        "#fff6e6": "#ffffff",  # cheeks, belly and tail tip
        "#f0cdb4": "#ccd8ef",  # their shade
        "#fff0d6": "#a9b9e0",  # brows
        "#6b3a36": "#7f90c0",  # socks and ear tips
        "#8d5447": "#a5b5dc",  # their sheen
        "#ffc0ad": "#ffd6dc",  # inner ear
        "#e9797a": "#e897b2",  # its depths
        "#2f1620": "#1c2040",  # pupils and nose
        "#6e3020": "#24509a",  # iris, top
        "#e08a28": "#3fb4ee",  # iris, bottom
        "#ffd070": "#b5f2ff",  # iris glint
        "#27b0a6": "#ec5262",  # scarf
        "#177a84": "#ae2c50",  # its shade
        "#7fe0cc": "#ffa3a0",  # its sheen
        "#ffb02e": "#56c4ff",  # slash
        "#ff8a1e": "#2f8ff0",  # its edge
    },
}


@dataclass(frozen=True)
class Sprite:
    """An atlas region, and the rectangle its SVG's viewBox covers (in units, y up)."""

    region: str
    image: Image
    left: float
    top: float
    width: float
    height: float


def render(region: str, svg: str) -> Sprite:
    view_box = re.search(r'viewBox="([^"]+)"', svg)
    if view_box is None:
        raise ValueError(f"{region}: the SVG has no viewBox")
    x, y, width, height = map(float, view_box[1].split())
    size = [f"--width={round(width * TEXELS_PER_UNIT)}", f"--height={round(height * TEXELS_PER_UNIT)}"]
    png = subprocess.run(["rsvg-convert", *size], input=svg.encode(), stdout=subprocess.PIPE, check=True).stdout
    return Sprite(region, decode_png(png), x, -y, width, height)


def recolour(svg: str, palette: dict[str, str]) -> str:
    return re.sub(r"#[0-9a-f]{6}\b", lambda colour: palette.get(colour[0], colour[0]), svg)


def render_parts(folder: Path) -> dict[str, dict[str, Sprite]]:
    """Skin name -> part name -> sprite. Skins share a sprite where their colours agree."""
    skins: dict[str, dict[str, Sprite]] = {skin: {} for skin in PALETTES}
    rendered: dict[str, Sprite] = {}
    for path in sorted(folder.glob("*.svg")):
        for skin, palette in PALETTES.items():
            svg = recolour(path.read_text(encoding="utf-8"), palette)
            if svg not in rendered:
                rendered[svg] = render(f"{skin}/{path.stem}", svg)
            skins[skin][path.stem] = rendered[svg]
    return skins

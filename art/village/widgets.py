"""Windows, rows, sliders and touch buttons, in the colours of the demo's panel and button."""

from drawing import GOLD, PAPER, PINK, blossom, oval, turned
from pictures import INK, Picture, dot, gradient, placed, shape, stroke

NIGHT, LILAC, CREAM = "#2c2454", "#c9a5e0", "#ffe9a0"
EMBER = ("#f7863f", "#e04f38")


def _slab(width: int, height: int, corner: int, colors: tuple[str, str], rim: str, line: int = 3) -> Picture:
    place = f'x="2" y="2" width="{width - 4}" height="{height - 4}" rx="{corner}"'
    face = f'<rect {place} fill="url(#face)" stroke="{rim}" stroke-width="{line}"/>'
    return width, height, gradient("face", *colors) + face


def _message() -> Picture:
    body = _slab(120, 120, 22, ("#2c2454f2", "#221b45f2"), LILAC, 4)[2]
    body += '<rect x="9" y="9" width="102" height="102" rx="16" fill="none" stroke="#c9a5e050" stroke-width="1.5"/>'
    return 120, 120, body + blossom(15, 105, 11, PINK) + blossom(105, 15, 11, PINK) + blossom(90, 9, 6, "#ffd3e0")


def _glow() -> Picture:
    stops = ""
    for step in range(11):
        color, opacity = "#ffb860" if step < 2 else "#ff8030", 0.72 * (1 - step / 10) ** 2
        stops += f'<stop offset="{step / 10}" stop-color="{color}" stop-opacity="{opacity:.3f}"/>'
    return 128, 128, f'<radialGradient id="light">{stops}</radialGradient>' + dot(64, 64, 64, "url(#light)")


def widgets() -> dict[str, Picture]:
    bubble = shape("M16 3H32Q45 3 45 17T32 31H30L24 41L18 31H16Q3 31 3 17T16 3z", PAPER, 3)
    flake = "".join(turned(stroke("M0 0V-14M-4-11L0-7L4-11", "#fff", 2), 60 * i) for i in range(6))
    return {
        "message": _message(),
        "plate": _slab(72, 48, 16, EMBER, CREAM),
        "cursor": (28, 28, shape("M4 6H24L14 23z", GOLD, 3) + stroke("M10 10h5", PAPER, 2)),
        "row": _slab(48, 48, 12, ("#3f3372", "#3a2f6a"), "#54448f", 2),
        "row-lit": _slab(48, 48, 12, EMBER, CREAM),
        "field": _slab(48, 48, 12, ("#151030", "#1f1942"), LILAC),
        "track": _slab(48, 24, 10, ("#151030", "#241b45"), "#54448f"),
        "fill": _slab(48, 24, 10, ("#ffb84f", EMBER[0]), "#54448f"),
        "knob": (36, 36, oval(18, 18, 16, 16, PAPER, 3) + blossom(18, 18, 10, EMBER[0], CREAM)),
        "bubble": (48, 44, bubble + "".join(dot(x, 17, 3, INK) for x in (14, 24, 34))),
        "glow": _glow(),
        "snowflake": (32, 32, placed(flake, 16, 16)),
    }


def touch_buttons() -> dict[str, Picture]:
    arrow = stroke("M-8-18L11 0L-8 18", PAPER, 9)
    flame = "M0 24C-26 24-22-2-11-10Q-9-3-5-2Q-8-18 4-27Q4-14 14-6C24 4 22 24 0 24z"
    signs = {
        "left": turned(arrow, 180),
        "right": arrow,
        "jump": stroke("M-16-4L0-20L16-4M0-18V10", PAPER, 8) + stroke("M-14 23h28", LILAC, 5),
        "fire": shape(flame, "#ffa53a") + placed(shape(flame, "#fff0b0"), 0, 10, 0.5),
    }
    disc = f'<circle r="44" fill="{NIGHT}b0" stroke="{LILAC}" stroke-width="4"/>'
    return {f"touch-{name}": (96, 96, placed(disc + sign, 48, 48)) for name, sign in signs.items()}

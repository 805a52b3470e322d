"""What tells the villagers apart: their colours, and the parts that they have beside the fox's."""

from dataclasses import dataclass, field

from drawing import GOLD, INDIGO, LEAF, PAPER, PINK, RED, blossom, box, clipped, oval, turned
from pictures import INK, dot, placed, shape, stroke

FUR = ("#f58634", "#ffab52", "#ffd08a", "#d9582b", "#6b3a36", "#8d5447")
"""The fox's fur, lit fur, sheen, shade, socks and their sheen."""
SCARF = ("#27b0a6", "#177a84", "#7fe0cc")


@dataclass(frozen=True)
class Costume:
    fur: tuple[str, ...] = FUR
    scarf: tuple[str, ...] = SCARF
    sleeve: str | None = None
    parts: dict[str, str | None] = field(default_factory=dict)  # None leaves out one of the fox's

    def palette(self, part: str) -> dict[str, str]:
        colors = dict(zip(FUR + SCARF, self.fur + self.scarf, strict=True))
        return colors | {FUR[0]: self.sleeve, FUR[3]: INK} if part == "arm" and self.sleeve else colors


def _part(view: str, body: str) -> str:
    """An SVG like those of art/fox/parts."""
    style = 'stroke-linecap="round" stroke-linejoin="round"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}" {style}>{body.replace(INK, "#4a2226")}</svg>'


BLANK = _part("0 0 2 2", "")


def _robe(color: str, sash: str, trim: str = "", front: str = "") -> str:
    outline = "M0-146C-22-146-30-126-35-108Q-44-78-46-42Q2-28 48-43Q47-84 36-114C30-130 20-146 0-146z"
    inside = trim + shape("M-50-150H-22Q-36-90-32-30H-50z", "#3a1f3328") + shape("M-4-126L20-90L36-126z", PAPER, 2)
    inside += stroke("M20-90L16-84M22-70l2 36", INK, 2) + shape("M-50-88Q4-74 50-90v18Q4-56-50-70z", sash, 2)
    body = shape(outline, color) + clipped("robe", outline, inside + front) + stroke(outline, INK, 3)
    return _part("-50 -150 102 120", body)


def _pattern(motif: str) -> str:
    spots = ((-22, -52), (4, -46), (36, -54), (-16, -100), (2, -94), (34, -98))
    return "".join(placed(motif, x, y) for x, y in spots)


def _elder() -> Costume:
    beard = shape("M22-144Q16-118 34-104l3-8Q40-96 50-90Q50-100 56-108l4 5Q70-124 62-146Q42-128 22-144z", "#fff", 2.5)
    beard += stroke("M36-128q0 8 3 12M52-128q1 8-1 14", "#cfc5d8", 2)
    glasses = oval(0, -186, 20, 20, "#ffffff28", 3) + oval(57, -189, 16, 20, "#ffffff28", 3)
    glasses += stroke("M20-187q10-7 21-1M-20-189l-26-8", INK, 3)
    brow = shape("M12 2Q12-9 0-8Q-14-8-22 8l8-3l-1 6l9-6l2 4Q2 4 12 2z", "#fff", 1.8)
    parts = {
        "robe": _robe("#6a4f96", GOLD, _pattern(stroke("M-4 0L0-4L4 0L0 4z", "#a58cd0", 1.5))),
        "face-wear": _part("-50 -212 126 126", beard + glasses),
        "brow": _part("-24 -11 39 25", brow),
        "scarf-end": None,
    }
    fur = ("#a8a4b8", "#c6c3d2", "#e6e4ee", "#7f7a98", "#5c566e", "#7f7a98")
    return Costume(fur, ("#b98a52", "#8a5f3c", "#e0b878"), "#6a4f96", parts)


def _keeper() -> Costume:
    cloth = "M-58-206Q-54-252 4-262Q56-260 72-212Q46-238 6-234Q-32-230-58-206z"
    spots = ((-40, -230), (-22, -246), (0, -242), (14, -254), (34, -243), (54, -234))
    scarf = shape("M-56-210Q-84-232-86-208Q-72-202-56-210Q-82-200-72-184Q-58-190-56-210z", RED, 3)
    scarf += shape(cloth, RED, 3) + "".join(dot(x, y, 3.5, PAPER) for x, y in spots) + oval(-57, -209, 6, 6, RED, 2.5)
    apron = shape("M-6-78H44l2 34Q20-34-10-42z", PAPER, 2) + blossom(20, -58, 10, RED)
    parts = {"robe": _robe("#3f9070", RED, front=apron), "headwear": _part("-90 -266 166 86", scarf), "scarf-end": None}
    fur = ("#f2bc4a", "#ffd872", "#fff0b0", "#d8923a", "#9a6038", "#b98050")
    return Costume(fur, (PAPER, "#e0c0a0", "#ffffff"), "#3f9070", parts)


def _mother() -> Costume:
    pin = stroke("M-50-222v30M-40-220v22", GOLD, 2) + oval(-50, -190, 4, 4, RED, 1.5) + oval(-40, -197, 4, 4, PINK, 1.5)
    for x, y, radius, color in ((-22, -242, 13, PINK), (-44, -228, 18, "#ee5a78")):
        pin += blossom(x, y, radius + 2, "#4a2226").replace(GOLD, "none") + blossom(x, y, radius, color)
    robe = _robe("#e8799f", "#7a3f86", _pattern(blossom(0, 0, 7, PAPER)))
    parts = {"robe": robe, "headwear": _part("-68 -260 64 78", pin), "scarf-end": None}
    fur = ("#f6d5c4", "#fde8da", "#fffaf2", "#dfa99e", "#b8707a", "#d3949a")
    return Costume(fur, ("#c4a5ec", "#9470c4", "#eadcff"), "#e8799f", parts)


def _carpenter() -> Costume:
    band = ""
    for x in range(-54, 68, 13):
        twist = turned(oval(0, 0, 10, 6, (PAPER, "#5c7fd8")[x % 2], 2), x / 3 - 42)
        band += placed(twist, x, -237 + (x - 8) ** 2 / 210)
    band += shape("M-58-214Q-84-220-80-238Q-62-234-58-214Q-84-212-82-196Q-64-198-58-214z", PAPER, 2.5)
    brow = shape("M-12-1L11-5L12 4L-11 5z", INK)
    robe = _robe(INDIGO, GOLD, "".join(box(x, -54 + x % 2 * 8, 9, 8, PAPER) for x in range(-48, 50, 9)))
    parts = {"robe": robe, "headwear": _part("-86 -250 164 58", band), "brow": _part("-14 -7 28 14", brow)}
    fur = ("#9a6444", "#b98058", "#d8a878", "#744434", "#4a3030", "#6b4a44")
    return Costume(fur, (PAPER, "#b9c0e0", "#5c7fd8"), INDIGO, parts | {"scarf-end": None})


def _child() -> Costume:
    sprout = stroke("M6-250q0-12 4-18", INK, 3) + shape("M10-266Q12-290 38-284Q34-262 10-266z", LEAF, 2.5)
    sprout += shape("M9-264Q2-282-16-274Q-8-258 9-264z", LEAF, 2.5)
    plaster = placed(turned(box(-12, -5, 24, 10, "#ffe0b8", 1.8, 4) + box(-4, -4, 8, 8, "#f0a890"), -18), -26, -166)
    parts: dict[str, str | None] = {
        "robe": _robe("#6ec0ea", RED, _pattern(dot(0, 0, 4.5, PAPER))),
        "headwear": _part("-20 -290 62 44", sprout),
        "face-wear": _part("-42 -178 32 24", plaster),
    }
    fur = ("#ffb070", "#ffcc96", "#ffe8c4", "#ee8a54", "#a8604a", "#c4805e")
    return Costume(fur, (GOLD, "#e8a03a", "#fff3c0"), "#6ec0ea", parts)


def costumes() -> dict[str, Costume]:
    return {"hero": Costume()} | {
        dress.__name__[1:]: dress() for dress in (_elder, _keeper, _mother, _carpenter, _child)
    }


def expressions() -> dict[str, str]:
    """The eyes and mouths that the moods add, each round its own origin."""
    dark = "#2f1620"
    wide = oval(0, 0, 13, 17, "#fff", 2.6) + oval(1, 0, 5, 6.5, dark) + dot(3, -2.5, 1.8, "#fff")
    sad = shape("M-12-3Q0-5 10-12Q15 14 0 15Q-12 14-12-3z", dark) + oval(0, 10, 7, 3.5, "#b8702a")
    sad += stroke("M-15-2Q0-4 11-12", dark, 3.4) + dot(3, -1, 3.8, "#fff") + dot(-4, 5, 2, "#fff")
    sad += oval(-10, 14, 4.5, 4.5, "#bfe6ff", 1)
    lip = stroke("M-14 7C-9 9-3 7 0 2C2 6 6 8 10 6M0 2V-3", INK, 2.2)
    mouths = {
        "frown": stroke("M-13 13Q-7 5 0 5Q6 5 9 11M0 5V-3", INK, 2.2),
        "gasp": stroke("M0 4V-3", INK, 2.2) + oval(-2, 13, 7, 9, "#8c2a3c", 2) + oval(-2, 18, 4, 3, "#ff8794"),
        "shut": lip,
        "ajar": shape("M-11 8Q-3 8 0 2Q2 6 6 7Q5 19-3 19Q-10 18-11 8z", "#8c2a3c", 2)
        + oval(-3, 15, 4, 2.6, "#ff8794")
        + lip,
    }
    parts = {f"mouth-{name}": _part("-18 -6 32 31", body) for name, body in mouths.items()}
    for side, width in (("front", 1.06), ("back", -0.8)):
        for look, body in (("wide", wide), ("sad", sad)):
            parts[f"eye-{side}-{look}"] = _part("-19 -20 38 42", f'<g transform="scale({width} 1.04)">{body}</g>')
    return parts

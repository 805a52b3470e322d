"""What the villagers have built out of doors: lanterns, the bridge, the gate and the like."""

import math
import random

from drawing import (
    DARK_RED,
    DARK_STONE,
    DARK_WOOD,
    GOLD,
    LEAF,
    PALE_RED,
    PALE_STONE,
    PALE_WOOD,
    PAPER,
    PINK,
    RED,
    SHADE,
    STONE,
    WOOD,
    Prop,
    blossom,
    box,
    mirrored,
    oval,
    shadow,
    turned,
)
from pictures import INK, dot, gate, placed, shape, stroke

ROPE_HALF, ROPE_SAG, POLE_HEIGHT = 144, 26, 168


def _paper_lantern(color: str, light: str) -> Prop:
    body = stroke("M0-44v8", INK, 2) + oval(0, -20, 14, 16, color, 2) + oval(-2, -21, 8, 12, light)
    body += stroke("M-12-27q12 4 24 0M-13-20q13 4 26 0M-12-13q12 4 24 0", "#3a1f3338", 1.2)
    return Prop(16, 44, 0, body + box(-7, -38, 14, 5, INK, 0, 2) + box(-7, -6, 14, 5, INK, 0, 2), flame=-20)


def red_lantern() -> Prop:
    return _paper_lantern("#d8483f", "#f0735a")


def white_lantern() -> Prop:
    return _paper_lantern("#c9a890", "#dcc4a8")


def stone_lantern() -> Prop:
    body = shadow(24, 8) + box(-19, -11, 38, 13, DARK_STONE, 2.5, 4) + box(-8, -38, 16, 29, DARK_STONE, 2.5)
    body += box(-14, -68, 28, 24, DARK_STONE, 2.5) + box(-8, -63, 16, 15, "#6e4a50", 1.5, 3)
    body += shape("M-20-46h40l-7 10h-26z", STONE, 2.5) + oval(0, -88, 5, 6, STONE, 2.5)
    body += shape("M-29-71Q-12-74-6-85H6Q12-74 29-71Q24-63 0-64Q-24-63-29-71z", STONE, 2.5)
    return Prop(34, 98, 13, body + oval(-9, -73, 7, 3, LEAF), [(-17, -12, 34, 14)], flame=-56)


def pole() -> Prop:
    body = shadow(12, 5) + box(-4, -POLE_HEIGHT - 8, 8, POLE_HEIGHT + 9, PAPER, 2.5, 3)
    body += stroke("".join(f"M-2 {-y}l4-5" for y in range(8, POLE_HEIGHT, 18)), RED, 4)
    return Prop(18, POLE_HEIGHT + 18, 10, body + oval(0, -POLE_HEIGHT - 9, 6, 6, GOLD, 2), [(-6, -6, 12, 8)])


def rope_drop(x: float) -> float:
    return ROPE_SAG * (1 - (x / ROPE_HALF) ** 2)


def rope() -> Prop:
    body = stroke(f"M{-ROPE_HALF} 0Q0 {2 * ROPE_SAG} {ROPE_HALF} 0", INK, 2.5)
    for x, color in zip(range(-120, 121, 48), (GOLD, "#7fe0cc", PINK) * 2, strict=True):
        body += placed(shape("M-6 0H6L0 15z", color, 1.5), x, rope_drop(x))
    return Prop(ROPE_HALF + 2, 4, ROPE_SAG + 18, body)


def torii() -> Prop:
    body = mirrored(placed(shadow(24, 9), 65)) + placed(gate()[2], -131, -247, 0.62)
    body += stroke("M-56-152Q0-128 56-152", INK, 9) + stroke("M-56-152Q0-128 56-152", "#e6ba6e", 5)
    paper = shape("M-3 0h7l-3 8h6l-6 14l-1-9h-6z", PAPER, 1.5)
    body += placed(paper, -30, -142) + placed(paper, 0, -138) + placed(paper, 30, -142)
    return Prop(132, 244, 14, body, [(-80, -16, 30, 18), (50, -16, 30, 18)])


def _arch(x: float) -> float:
    return -16 * (1 - (x / 128) ** 2)


def bridge() -> Prop:
    body = shape("M-100-10H104V22Q0 0-100 22z", SHADE)
    for plank, x in enumerate(range(-128, 128, 16)):
        color = (PALE_WOOD, "#c68c60", "#dba673")[plank * plank % 5 % 3]
        body += box(x, _arch(x + 8) - 108, 16, 108, color) + stroke(f"M{x} {_arch(x + 8) - 108}v106", WOOD, 1.6)
    return Prop(132, 128, 24, body + shape("M-128-4Q0-36 128-4V7Q0-23-128 7z", DARK_RED, 2.5))


def railing() -> Prop:
    body = ""
    for y, width in ((-14, 5), (-32, 7)):
        rail = f"M-122 {y}Q0 {y - 32} 122 {y}"
        body += stroke(rail, INK, width + 5) + stroke(rail, RED, width)
    body += stroke("M-122-34Q0-66 122-34", PALE_RED, 2)
    for x in (-122, -61, 0, 61, 122):
        knob = shape("M-6-42Q-10-52 0-59Q10-52 6-42z", GOLD, 2) if abs(x) > 100 else ""
        body += placed(box(-6, -42, 12, 44, RED, 2.5, 2) + knob, x, _arch(x))
    return Prop(134, 66, 6, body, [(-128, -10, 256, 14)])


def paving() -> Prop:
    """The square's rings of flagstones, round a cherry blossom."""
    chance = random.Random(1)
    body = dot(0, 0, 204, "#94747e")
    for radius, count in ((76, 11), (112, 16), (148, 21), (184, 26)):
        half = radius * math.sin(math.pi / count) - 2
        for place in range(count):
            color = chance.choice(("#b9a4ae", "#c4afb2", "#b09aa8", "#c9b0a8"))
            body += turned(box(-half, radius - 16, 2 * half, 32, color, 0, 9), 360 * place / count + radius)
    body += dot(0, 0, 55, "#c9b4b4") + blossom(0, 0, 42, "#d88ca4", "#ecd8b0")
    return Prop(206, 130, 130, f'<g transform="scale(1 .62)">{body}</g>')


def well() -> Prop:
    body = shadow(46, 14) + shape("M-38-36V-8Q0 18 38-8V-36z", DARK_STONE, 3)
    body += stroke("M-38-22Q0 2 38-22M-20-24v10M4-20v10M26-26v10M-8-9v12M16-11v12", "#5a4f78", 2)
    body += oval(0, -38, 38, 17, PALE_STONE, 3) + oval(0, -38, 27, 10, "#34508f", 2)
    body += mirrored(box(34, -112, 8, 84, WOOD, 2.5)) + stroke("M0-100v30", PALE_WOOD, 3)
    body += shape("M-10-72h20l-2 18h-16z", PALE_WOOD, 2) + shape("M-44-136H44L58-98H-58z", WOOD, 3)
    body += stroke("M-22-134l-6 34M0-134v34M22-134l6 34", DARK_WOOD, 2) + box(-50, -142, 100, 10, DARK_WOOD, 2.5, 4)
    return Prop(62, 146, 20, body, [(-40, -36, 80, 38)])


def jizo() -> Prop:
    body = shadow(42, 11) + box(-34, -96, 68, 86, DARK_WOOD, 2.5) + mirrored(box(30, -98, 8, 90, RED, 2.5))
    body += box(-42, -14, 84, 16, DARK_STONE, 2.5, 4) + shape("M-17-12Q-21-52 0-52Q21-52 17-12z", STONE, 2.5)
    body += shape("M-16-48H16Q16-26 0-22Q-16-26-16-48z", RED, 2) + oval(0, -62, 18, 16, PALE_STONE, 2.5)
    body += mirrored(stroke("M4-62q4 4 8 0", INK, 1.8) + oval(12, -56, 3, 2, PINK)) + stroke("M-3-54q3 2 6 0", INK, 1.5)
    body += shape("M-18-67Q-14-82 0-82Q14-82 18-67Q0-73-18-67z", RED, 2)
    body += shape("M0-128Q22-104 54-98l-4 12Q20-90 0-110Q-20-90-50-86l-4-12Q-22-104 0-128z", "#3a8088", 3)
    body += shape("M0-108Q14-96 30-91H-30Q-14-96 0-108z", PALE_WOOD, 2)
    body += mirrored(
        stroke("M25-8v-16", LEAF, 2.5) + blossom(25, -26, 7, GOLD, RED) + box(20, -13, 10, 12, PAPER, 2, 3)
    )
    return Prop(58, 132, 16, body, [(-42, -28, 84, 30)])


def fence() -> Prop:
    body = box(-62, -3, 128, 8, SHADE, 0, 4) + box(-63, -32, 126, 6, WOOD, 2, 3) + box(-63, -17, 126, 6, WOOD, 2, 3)
    for place, x in enumerate(range(-52, 53, 26)):
        body += box(x - 4, place % 2 * 6 - 44, 9, 45 - place % 2 * 6, "#c9bd74", 2, 4)
        body += stroke(f"M{x - 3}-32l7 6m0-6l-7 6", DARK_WOOD, 1.6)
    return Prop(68, 48, 8, body, [(-64, -8, 128, 10)])


def bench() -> Prop:
    """Red felt, under a parasol."""
    body = shadow(58, 13) + box(26, -130, 5, 110, PALE_WOOD, 2) + mirrored(box(38, -16, 8, 18, DARK_WOOD, 2))
    body += box(-52, -40, 104, 28, DARK_RED, 2.5, 4) + box(-50, -38, 100, 16, RED, 0, 3) + oval(-20, -31, 16, 5, PAPER)
    body += "".join(oval(x, -35, 4.5, 4.5, color, 1.5) for x, color in ((-28, PINK), (-20, PAPER), (-12, LEAF)))
    canopy = shape("M-62 0Q-40-36 0-42Q40-36 62 0Q0 24-62 0z", RED, 3) + stroke("M-44-13Q0 4 44-13", PAPER, 5)
    canopy += stroke("".join(f"M0-41Q{x * 0.7}-26 {x} {11 - abs(x) / 7}" for x in range(-44, 45, 22)), DARK_RED, 1.5)
    body += placed(turned(canopy + box(-5, -48, 10, 8, INK, 0, 3), -8), 24, -112)
    return Prop(90, 164, 18, body, [(-52, -24, 104, 26)])


def drum() -> Prop:
    body = shadow(38, 10) + stroke("M-28 0L20-44M28 0L-20-44", INK, 11) + stroke("M-28 0L20-44M28 0L-20-44", WOOD, 6)
    body += oval(8, -60, 34, 33, DARK_RED, 3) + oval(-4, -56, 30, 31, DARK_WOOD, 3) + oval(-4, -56, 24, 25, "#f3dcc0")
    comma = shape("M0-3a6 6 0 1 1 2-13Q16-13 15 3Q12-8 5-8Q4-4 0-3z", RED)
    body += placed("".join(turned(comma, 120 * i) for i in range(3)), -4, -56)
    body += placed("".join(turned(dot(27, 0, 1.5, GOLD), 30 * i) for i in range(12)), -4, -56)
    return Prop(48, 98, 15, body, [(-30, -16, 60, 18)])


def barrels() -> Prop:
    cask = box(-20, -38, 40, 40, "#ecd6a8", 2.5, 9) + oval(0, -36, 18, 6, PALE_WOOD, 2)
    cask += stroke("M-19-27q19 6 38 0M-19-7q19 6 38 0", WOOD, 2.5) + blossom(0, -14, 7, RED, PAPER)
    body = shadow(44, 10) + placed(cask, -20) + placed(cask, 20) + placed(cask, 0, -34)
    return Prop(56, 80, 15, body, [(-40, -20, 80, 22)])


def logs() -> Prop:
    body = shadow(44, 10)
    for x, y in ((-26, -11), (0, -11), (26, -11), (-13, -32), (13, -32)):
        log = stroke("M0 0l10-16", INK, 28) + stroke("M0 0l10-16", WOOD, 23) + oval(0, 0, 13, 13, "#ecc890", 2.5)
        body += placed(log + stroke("M-6 0a6 6 0 1 1 6 6", PALE_WOOD, 2), x, y)
    return Prop(56, 66, 15, body, [(-40, -22, 86, 24)])

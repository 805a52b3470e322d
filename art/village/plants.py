"""Trees, bushes, crops and rocks."""

import random

from drawing import (
    DARK_STONE,
    LEAF,
    PALE_STONE,
    PAPER,
    STONE,
    Prop,
    blossom,
    box,
    clipped,
    oval,
    pebble,
    scatter,
    shadow,
)
from pictures import INK, dot, gradient, placed, shape, stroke

BLOSSOM = ("#8c3f6e", "#d870a0", "#f29bbd", "#ffc2d6")
GREEN = ("#24404f", "#2f6e60", "#459068", "#6fb574")
MAPLE = ("#6e2a48", "#c2483f", "#ea7444", "#ffa85c")


def _crown(seed: int, across: float, down: float, size: float, colors: tuple[str, ...]) -> str:
    """Clumps of leaves, each lit on its upper left, inside one outline."""
    chance = random.Random(seed)
    clumps = sorted(scatter(chance, 11, across, down), key=lambda point: -point[1])
    puffs = [[(x + u, y + v) for u, v in scatter(chance, 9, size * 1.25, size * 0.8)] for x, y in clumps]
    body = oval(0, 0, across, down, colors[1])
    for color, grow in ((colors[0], 3), (colors[1], 0)):
        body += "".join(dot(x, y, size * 0.62 + grow, color) for clump in puffs for x, y in clump)
    for (_, height), clump in zip(clumps, puffs, strict=True):
        body += "".join(dot(x, y, size * 0.6, colors[1]) for x, y in clump)
        body += "".join(dot(x - 1, y - size / 5, size * 0.42, colors[2]) for x, y in clump[:8])
        if height < down / 2:
            body += "".join(dot(x - size / 5, y - size / 2.6, size * 0.28, colors[3]) for x, y in clump[:5])
    return body


def _tree(seed: int, colors: tuple[str, ...], trim: str) -> Prop:
    trunk = "M-28 2Q-12-10-13-50L-52-104l12-8L-4-76L14-124l14 6L13-60Q10-14 30 2Q12 2 6-2Q-2 8-10 0z"
    body = shadow(84, 24) + shape(trunk, "#6e4256", 3) + stroke("M-7-14q4-20 0-40", "#95606a", 4)
    body += placed(_crown(seed, 88, 50, 30, colors) + trim, 0, -156)
    return Prop(146, 254, 30, body, [(-20, -18, 40, 20)])


def cherry() -> Prop:
    chance = random.Random(5)
    spots = scatter(chance, 26, 108, 64)
    return _tree(3, BLOSSOM, "".join(blossom(x, y, chance.uniform(4, 7), "#ffe9f0", BLOSSOM[1]) for x, y in spots))


def maple() -> Prop:
    return _tree(8, MAPLE, "")


def persimmon() -> Prop:
    fruit = oval(0, 0, 7, 6.5, "#ff9440", 2) + dot(-2, -2, 1.8, "#ffd9a0")
    return _tree(6, GREEN, "".join(placed(fruit, x, y) for x, y in scatter(random.Random(2), 11, 100, 56)))


def cedar() -> Prop:
    body = shadow(50, 15) + shape("M-14 2l4-50h20l4 50q-14 6-28 0z", "#6e4256", 3)
    for tier in range(4):
        bough = "M0-92Q-26-40-68-8q10 12 26 4q10 14 28 6q14 12 28 0q18 8 28-6q16 8 26-4Q26-40 0-92z"
        lit = shape("M0-86Q-26-38-58-10q10 3 18-5q8 9 20-2q10 4 16-6z", "#3f8670")
        body += placed(shape(bough, "#2b6062", 3) + lit, 0, -38 - 42 * tier, 1 - 0.17 * tier)
    return Prop(72, 214, 20, body, [(-22, -22, 44, 24)])


def _bush(flower: str | None) -> Prop:
    spots = scatter(random.Random(4), 9, 32, 17)
    flowers = "".join(blossom(x, y, 6, flower, PAPER) for x, y in spots) if flower else ""
    body = shadow(38, 11) + placed(_crown(2, 24, 11, 14, GREEN) + flowers, 0, -22)
    return Prop(52, 58, 16, body, [(-32, -20, 64, 22)])


def bush() -> Prop:
    return _bush(None)


def azalea() -> Prop:
    return _bush("#ff8fb0")


def hydrangea() -> Prop:
    return _bush("#a9a8ff")


def reeds() -> Prop:
    body = stroke("M-8 0q0-16-10-26M-3 0q0-22-4-36M3 0q0-20 4-42M8 0q2-14 12-24", "#2f6e60", 4)
    body += stroke("M-5 0q-1-12-7-20M5 0q2-16 8-28M0 0v-24", LEAF, 3) + stroke("M-7-36l-1-8M7-42l1-8", "#8a553f", 6)
    return Prop(24, 56, 4, body)


def lilies() -> Prop:
    pad = shape("M0 0L13-4A14 9 0 1 0 14 2z", LEAF, 1.5)
    koi = shape("M-14 0Q0-9 14 0L22-5V5L14 1Q0 9-14 0z", "#ffe9d8") + oval(-3, 0, 5, 4, "#f7763f")
    body = placed(pad, -14, -34) + placed(pad, 12, -24, 0.7) + blossom(-15, -38, 7, "#ffc2d6") + placed(koi, 0, -2)
    return Prop(32, 48, 8, body)


def rock() -> Prop:
    body = shadow(32, 9) + shape("M-30 0Q-34-22-16-34Q8-44 22-26Q34-14 30 0Q0 9-30 0z", DARK_STONE, 3)
    body += shape("M-27-10Q-26-24-14-31Q6-39 18-25Q6-8-27-10z", STONE) + stroke("M-17-24q6-6 14-6", PALE_STONE, 3)
    return Prop(44, 44, 14, body + oval(15, -1, 11, 4, LEAF), [(-28, -18, 56, 20)])


def garden() -> Prop:
    body = box(-108, -112, 216, 112, "#7d5258", 0, 22)
    for row in range(3):
        y = 34 * row - 92
        body += stroke(f"M-88 {y + 4}H88", "#9a6a60", 20)
        cabbage = oval(0, 0, 13, 10, "#4fae78", 2) + oval(-1, -3, 7, 6, "#b5e39a")
        radish = oval(0, 3, 6, 7, PAPER, 2) + stroke("M0-3v-14M0-3l-9-10M0-3l9-10", LEAF, 5)
        body += "".join(placed((cabbage, radish)[row % 2], x, y) for x in range(-80, 81, 32))
    return Prop(110, 116, 2, body, [(-100, -104, 200, 96)])


def cliff() -> Prop:
    """A stretch of rock face that joins up with itself."""
    chance = random.Random(1)
    face = ""
    for y in (-22, -58, -94):
        for x in range(-128, 128, 64):
            left, top, color = x + y % 50, y - chance.uniform(16, 24), chance.choice(("#71608a", "#7d6c94", "#685880"))
            stone = box(left, top, 62, 44, color, 2.5, 15) + stroke(f"M{left + 13} {top + 8}h24", "#9786aa", 4)
            face += stone + placed(stone, -256)
    turf = "M-160-160V-112" + "q16 18 32 0" * 10 + "V-160z"
    body = box(-128, -4, 256, 20, "#2a1a5030") + box(-128, -150, 256, 150, "#4a3550") + face
    return Prop(128, 150, 16, body + shape(turf, "#356a66", 3))


def waterfall() -> Prop:
    chance = random.Random(2)
    outline = "M-44-152H44Q46-80 54 0H-54Q-46-80-44-152z"
    streaks = "".join(f"M{x} {chance.uniform(-150, -50):.0f}v{chance.uniform(30, 70):.0f}" for x in range(-42, 48, 9))
    body = gradient("fall", "#4468bc", "#86bdf0", "#dff2ff") + shape(outline, "url(#fall)")
    body += clipped("water", outline, stroke(streaks, "#ffffffa0", 3)) + stroke(outline, INK, 3)
    for color, drop in (("#a9d4f7", 6), ("#f2faff", 0)):
        body += "".join(dot(x, drop + 4 - abs(x) / 7, 13 + x % 3 * 2, color) for x in range(-52, 53, 13))
    return Prop(92, 150, 30, body + pebble(-70, 4, 20) + pebble(72, 2, 18))

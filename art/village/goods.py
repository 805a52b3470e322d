"""What the tea house sells: icons, drawn round their middles, and hats to wear."""

from drawing import (
    DARK_RED,
    GOLD,
    INDIGO,
    LEAF,
    PALE_WOOD,
    PAPER,
    PINK,
    RED,
    WOOD,
    blossom,
    box,
    mirrored,
    oval,
    turned,
)
from pictures import INK, Picture, dot, placed, shape, stroke


def _straw() -> str:
    body = shape("M0-34Q40-18 92 16Q0 50-92 16Q-40-18 0-34z", "#efc97e", 3.5)
    body += shape("M0-32Q40-16 87 15Q64 24 40 27Q26-6 0-32z", "#dcab62")
    body += stroke("".join(f"M0-32L{x} {31 - x * x / 480:.0f}" for x in range(-66, 67, 22)), "#b9824e", 1.6)
    return body + stroke("M-46-8Q0 12 46-8", RED, 6) + oval(0, -33, 8, 5, WOOD, 3)


def _leaf() -> str:
    body = stroke("M-34 16q-14 2-20 12", INK, 9) + stroke("M-34 16q-14 2-20 12", "#4fae78", 4)
    body += shape("M-38 17Q-40-34 50-30Q38 40-38 17z", LEAF, 3.5) + shape("M-34 16Q10 0 46-26Q32 34-34 16z", "#4fae78")
    return body + stroke("M-36 16Q8 0 38-20M-14 8l-2-18M6-1l0-17M-14 8l16 9M6-1l16 6", "#c9f0a0", 2.5)


def _mask() -> str:
    body = shape("M0-28H12L34-50Q42-30 37-8Q42 20 14 36Q0 52-14 36Q-42 20-37-8Q-42-30-34-50L-12-28z", PAPER, 3.5)
    half = shape("M21-26L32-38Q35-28 32-18z", RED) + stroke("M9 6Q17-5 28-3", INK, 4)
    half += stroke("M11-9q6-7 14-7M20 16l11-3M18 23l9 0M0 35q5 2 9-3", RED, 3)
    return body + mirrored(half) + shape("M0-24Q8-12 0-6Q-8-12 0-24z", GOLD, 1.5) + oval(0, 28, 5, 3.5, INK)


def hats() -> dict[str, Picture]:
    """Each is on a canvas of 220 by 160 of the rig's units, whose middle is the top of the head."""
    cord = stroke("M-40 16Q10-6 62 26", INK, 8) + stroke("M-40 16Q10-6 62 26", RED, 4)
    drawn = {
        "straw": placed(turned(_straw(), -4), 0, -10, 1.08),
        "leaf": placed(turned(_leaf(), -8), 6, -14, 0.9),
        "mask": cord + placed(turned(_mask(), -28), -56, 12, 0.92),
    }
    return {f"hat-{name}": (330, 240, placed(body, 165, 120, 1.5)) for name, body in drawn.items()}


def icons() -> dict[str, str]:
    def ball(y: float, color: str) -> str:
        return oval(0, y, 10.5, 10, color, 2.5) + oval(-4, y - 3, 3, 2, "#ffffffb0")

    skewer = box(-2, -32, 4, 66, PALE_WOOD, 2, 2) + ball(14, LEAF) + ball(-2, PAPER) + ball(-18, PINK)
    tofu = oval(0, 13, 29, 12, INDIGO, 2.5) + shape("M-21-6L-8-17H22V2L10 16H-21z", "#d98a3a", 2.5)
    tofu += shape("M-21-6L-8-17H22L10-4z", "#ffc56e", 2) + stroke("M10-4v19M-14 3h1M-4 9h1M2 2h1", WOOD, 2.5)
    tea = shape("M-20-8Q-22 26 0 26Q22 26 20-8z", "#f3dcc0", 2.5) + oval(0, -8, 20, 7, LEAF, 2.5)
    tea += blossom(0, 12, 7, PINK, RED) + stroke("M-7-18q-4-4 0-7t0-5M7-18q-4-4 0-7t0-5", "#e6dcf0", 2.5)
    charm = stroke("M0-16C-16-34 16-34 0-16", GOLD, 3) + shape("M-9-19H9L17-9V28H-17V-9z", RED, 2.5)
    charm += box(-8, -3, 16, 24, PAPER, 0, 2) + blossom(0, 9, 7, DARK_RED) + stroke("M-7-9L0-13L7-9", GOLD, 3)
    bell = oval(0, 6, 21, 21, GOLD, 2.5) + stroke("M-20 3Q0 9 20 3", "#d98a3a", 4) + stroke("M0 16v10", INK, 3)
    bell += dot(0, 16, 4, INK) + oval(-9, -5, 4, 3, PAPER) + mirrored(shape("M0-17Q20-36 19-19Q16-10 0-17z", RED, 2.5))
    fan = shape("M0 22L-29-6Q0-38 29-6z", PAPER, 2.5) + dot(0, -7, 8, RED) + shape("M0 22L-12 10Q0 0 12 10z", WOOD, 2)
    fan += stroke("M-7 5L-17-14M7 5L17-14", "#e0c0a0", 1.5) + stroke("M0 22v6", RED, 4)
    acorn = shape("M-16-4Q-19 20 0 28Q19 20 16-4z", "#d98a4a", 2.5) + stroke("M-9 5q0 8 4 12", "#ffd08a", 3)
    acorn += stroke("M0-18l2-8", INK, 5) + shape("M-21-2Q-20-21 0-21Q20-21 21-2Q0 5-21-2z", WOOD, 2.5)
    acorn += stroke("M-12-8h3M-2-6h3M9-8h3M-6-14h3M4-14h3", PALE_WOOD, 2.5)
    fruit = box(-25, -16, 50, 42, "#ff8a36", 2.5, 20) + stroke("M-17 4q0-7 4-10", "#ffd9a0", 4)
    fruit += shape("M0-20L16-22L11-15L18-8L5-10L0-3L-5-10L-18-8L-11-15L-16-22z", LEAF, 2) + stroke("M0-16l2-9", INK, 4)
    vanes = [shape("M0 0V-22Q18-18 12-4z", color, 2) for color in (RED, GOLD, "#27b0a6", PINK)]
    wheel = "".join(turned(vane, 90 * i + 20) for i, vane in enumerate(vanes)) + oval(0, 0, 3.5, 3.5, PAPER, 2)
    coin = oval(0, 0, 25, 25, "#f0a83a", 3) + dot(0, 0, 19, GOLD) + box(-6, -6, 12, 12, WOOD, 2.5, 1)
    coin += "".join(turned(stroke("M-3-13h6", "#d98a3a", 3), 90 * i) for i in range(4))
    return {
        "straw": placed(_straw().replace('"3.5"', '"7"'), 0, 0, 0.32),
        "leaf": placed(_leaf(), 2, 0, 0.55),
        "mask": placed(_mask(), 0, 2, 0.6),
        "dango": turned(skewer, 38),
        "tofu": tofu,
        "tea": tea,
        "charm": turned(charm, 10),
        "bell": bell,
        "fan": fan,
        "acorn": turned(acorn, 18),
        "persimmon": fruit,
        "pinwheel": box(-2, -6, 4, 36, PALE_WOOD, 2, 2) + placed(wheel, 0, -7),
        "coin": coin + stroke("M-19-9q3-7 10-10", PAPER, 3),
    }

"""Draws and lays out the inside of the tea house."""

import random

import fixtures
from drawing import (
    DARK_RED,
    DARK_WOOD,
    GOLD,
    INDIGO,
    PALE_WOOD,
    PAPER,
    PINK,
    RED,
    SHADE,
    WOOD,
    Prop,
    blossom,
    box,
    clipped,
    mirrored,
    oval,
    shadow,
    turned,
)
from goods import icons
from houses import shoji
from pictures import INK, Picture, dot, placed, shape, stroke
from terrain import sheet
from tmx import Map

NIGHT = "#171230"
# A character for each cell, which is its tile's place in TILES.
TILES = " abc[]^_<>-/%"
PLAN = [
    "                    ",
    "  >^^^^^^^^^^^^^^<  ",
    "  >^^^^^^^^^^^^^^<  ",
    "  >______________<  ",
    "  >[][]abcabc[][]<  ",
    "  >[][]cabcab[][]<  ",
    "  >[][]bcabca[][]<  ",
    "  >[][]abcabc[][]<  ",
    "  >cabcabcabcabca<  ",
    "  >abcabcabcabcab<  ",
    "  /------ab------%  ",
    "                    ",
]


def room() -> Picture:
    def fill(color: str) -> str:
        return box(-32, -32, 64, 64, color)

    def boards(seed: int) -> str:
        chance = random.Random(seed)
        body = fill("#b97f58") + box(-32, 0, 64, 16, "#b27753") + box(-32, -32, 64, 16, "#bf875e")
        body += stroke("M-40-31H40M-40-15H40M-40 1H40M-40 17H40", "#94604a", 1.5)
        joint = f"M{chance.randint(-24, 24)} {16 * seed - 31}v16"
        return (
            body
            + stroke(joint, "#94604a", 1.5)
            + stroke(f"M{chance.randint(-26, 6)} {24 - 16 * seed}h18", "#a86f50", 1)
        )

    mat = fill("#c5c582") + stroke("".join(f"M{x}-32v64" for x in range(-30, 32, 4)), "#b5b676", 1)
    mat += box(-32, -32, 64, 4, "#3f6a5c") + box(-32, 28, 64, 4, "#3f6a5c")
    mats = [mat + box(x, -32, 1.5, 64, "#80885c") for x in (-32, 30.5)]
    plaster = fill("#e6c8a0")
    wainscot = (
        plaster + box(-40, -8, 80, 39, WOOD, 2) + stroke("M-16-6v36M0-6v36M16-6v36M32-6v36M-32-6v36", DARK_WOOD, 1)
    )
    beams = [
        box(-31, -40, 16, 80, DARK_WOOD, 2),
        box(15, -40, 16, 80, DARK_WOOD, 2),
        box(-40, -31, 80, 16, DARK_WOOD, 2),
    ]
    beams += [box(x, -31, 16, 16, DARK_WOOD, 2) for x in (15, -31)]
    cells = [fill(NIGHT), *map(boards, range(3)), *mats, plaster, wainscot]
    return sheet(cells + [fill(NIGHT) + beam for beam in beams], len(TILES))


def _goods(names: str, y: float, gap: float) -> str:
    drawn, listed = icons(), names.split()
    return "".join(placed(drawn[name], gap * (i - (len(listed) - 1) / 2), y, 0.62) for i, name in enumerate(listed))


def framing() -> Prop:
    body = box(-448, -192, 896, 34, SHADE) + box(-448, 0, 896, 12, SHADE)
    body += mirrored(box(184, -190, 16, 190, DARK_WOOD, 2)) + box(-462, -196, 924, 20, DARK_WOOD, 2, 3)
    moon = box(-60, -60, 120, 120, "#4b3585") + dot(16, -16, 17, "#fff3d0") + stroke("M-56 30Q-20 20 14 22", INK, 4)
    moon += "".join(blossom(x, y, 9, PINK, PAPER) for x, y in ((-34, 20), (-14, 28), (8, 17), (-22, 8)))
    circle = "M-52 0a52 52 0 1 0 104 0a52 52 0 1 0-104 0"
    body += placed(clipped("moon", circle, moon) + stroke(circle, DARK_WOOD, 7), -320, -108)
    scroll = box(-24, -160, 48, 108, INDIGO, 2) + box(-17, -146, 34, 80, PAPER) + dot(6, -128, 7, RED)
    scroll += shape("M-16-80L-3-110h7L16-80z", "#7d56a0") + stroke("M-28-160h56M-28-52h56", INK, 4)
    return Prop(464, 198, 12, body + placed(scroll, 250) + shoji(306, -150, 112, 80))


def shelves() -> Prop:
    body = box(-150, -166, 300, 168, WOOD, 3, 4) + box(-140, -156, 280, 150, DARK_WOOD, 2)
    rows = ("straw mask leaf fan pinwheel", "tea charm bell charm tea", "acorn persimmon tofu persimmon acorn")
    for place, names in enumerate(rows):
        y = 50 * place - 110
        body += box(-142, y, 284, 8, PALE_WOOD, 2) + _goods(names, y - 18, 54)
    return Prop(154, 170, 6, body, [(-150, -20, 300, 22)])


def counter() -> Prop:
    body = box(-186, -4, 378, 14, SHADE, 0, 6) + box(-184, -32, 368, 32, WOOD, 3)
    body += "".join(
        box(x, -30, 44, 23, DARK_RED, 1.5, 2) + blossom(x + 22, -18, 7, PAPER) for x in range(-176, 176, 44)
    )
    body += box(-192, -54, 384, 26, "#e6b880", 3, 5) + stroke("M-182-48H182", "#f8dca8", 2)
    body += placed(_goods("dango dango", -56, 40), -130) + placed(_goods("tea tofu", -54, 46), 126)
    return Prop(196, 80, 12, body, [(-192, -34, 384, 34)])


def table() -> Prop:
    cushion = box(-22, -30, 44, 32, INDIGO, 2.5, 10) + dot(0, -15, 2.5, GOLD)
    body = mirrored(placed(cushion, 76)) + shadow(46, 12) + mirrored(box(26, -18, 8, 20, DARK_WOOD, 2))
    body += oval(0, -24, 48, 24, DARK_WOOD, 2.5) + oval(0, -29, 48, 23, DARK_RED, 2.5) + _goods("tea dango", -40, 36)
    return Prop(102, 64, 18, body, [(-46, -34, 92, 36)])


def brazier() -> Prop:
    body = shadow(32, 9) + shape("M-30-34Q-36 2 0 2Q36 2 30-34z", INDIGO, 2.5) + oval(0, -34, 30, 11, "#ff9440", 2.5)
    body += stroke("M-14-56Q0-84 14-56M16-46l12-10", INK, 4) + oval(0, -47, 19, 15, "#4a3550", 2.5)
    body += stroke("M-11-52q4-5 10-5", "#9786aa", 2.5) + stroke("M31-64q-6-8 0-14t0-14", "#ffffff90", 4)
    return Prop(44, 98, 14, body + blossom(0, -11, 8, PAPER, INDIGO), [(-30, -20, 60, 22)])


def vase() -> Prop:
    body = shadow(22, 7) + stroke("M0-40Q-4-70-24-92M0-40Q6-80 22-104M6-72l20-4", DARK_WOOD, 3.5)
    spots = ((-24, -92), (-12, -74), (22, -104), (12, -88), (26, -76), (-4, -62), (-26, -78))
    body += "".join(blossom(x, y, 9, PINK, PAPER) for x, y in spots)
    body += shape("M-9-46H9L7-38Q28-22 12 1H-12Q-28-22-7-38z", "#74b8ac", 2.5) + stroke("M-10-26q-3 6-1 12", PAPER, 2.5)
    return Prop(38, 116, 12, body, [(-16, -12, 32, 14)])


def doormat() -> Prop:
    arrow = placed(turned(stroke("M-8-12L6 0L-8 12", GOLD, 5), 90), 0, -26)
    return Prop(60, 60, 2, box(-56, -56, 112, 56, DARK_RED, 2.5, 6) + box(-48, -49, 96, 42, RED, 0, 3) + arrow)


def shop() -> Map:
    result = Map(len(PLAN[0]), len(PLAN), "room", "indoors")
    result.tiles("ground", lambda column, row: TILES.index(PLAN[row][column]))
    result.put(framing, 640, 256, layer="floor")
    result.put(doormat, 640, 698, layer="floor")
    result.put(shelves, 640, 268)
    result.put(counter, 640, 392)
    for draw, x, y in (
        (table, 320, 420),
        (table, 960, 430),
        (brazier, 900, 320),
        (vase, 232, 300),
        (vase, 1048, 300),
        (fixtures.barrels, 250, 620),
        (fixtures.bench, 970, 630),
    ):
        result.put(draw, x, y)
    for x in (448, 832):
        result.put(fixtures.red_lantern, x, 258, lift=120)
    result.walls((128, 0, 1024, 260), (128, 0, 64, 768), (1088, 0, 64, 768), (576, 704, 128, 64))
    result.walls((128, 640, 448, 128), (704, 640, 448, 128))
    result.point("keeper", 640, 346, "Villager")
    result.point("from-village", 640, 590)
    result.area("exit", "Door", (576, 656, 128, 48), map="village.tmx", to="from-shop")
    return result

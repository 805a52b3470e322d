"""The village's buildings."""

import random

from drawing import (
    DARK_RED,
    DARK_STONE,
    DARK_WOOD,
    GOLD,
    INDIGO,
    PALE_STONE,
    PALE_WOOD,
    PAPER,
    RED,
    SHADE,
    STONE,
    WOOD,
    Prop,
    blossom,
    blurred,
    box,
    clipped,
    mirrored,
    oval,
)
from pictures import INK, dot, gradient, placed, shape, stroke


def shoji(x: float, y: float, width: int, height: int) -> str:
    """A paper screen, lit from behind."""
    bars = "".join(f"M{x + step} {y}v{height}" for step in range(14, width, 14))
    bars += "".join(f"M{x} {y + step}h{width}" for step in range(16, height, 16))
    body = gradient("lit", "#ffc56e", "#fff0b8") + box(x, y, width, height, "url(#lit)")
    return body + stroke(bars, "#c47c4a", 1.6) + stroke(f"M{x} {y}h{width}v{height}h{-width}z", DARK_WOOD, 4)


def _noren(color: str) -> str:
    flaps = "".join(box(x, -96, 24, 40, color, 2, 3) for x in (-36, -12, 12))
    return flaps + blossom(0, -74, 9, PAPER, color) + stroke("M-42-95H42", INK, 4)


def _walls(half: int, curtain: str | None) -> str:
    body = blurred(shape(f"M{-half - 8}-130H{half + 34}V-10l-18 28H{-half - 8}z", SHADE), 4)
    body += box(-half, -130, 2 * half, 124, "#f3dcc0", 3) + box(-half, -40, 2 * half, 32, WOOD, 2)
    body += stroke("".join(f"M{x}-38v28" for x in range(12 - half, half, 14)), DARK_WOOD, 1.5)
    body += box(-half - 4, -10, 2 * half + 8, 12, DARK_STONE, 3, 4)
    body += mirrored(shoji(half / 2 - 6, -88, 14 * (half // 36), 40) + box(half - 9, -130, 11, 122, DARK_WOOD, 2))
    if curtain:
        body += box(-36, -100, 72, 94, "#ffcf80", 2) + box(-35, -26, 70, 19, "#e0985a") + _noren(curtain)
    else:
        body += shoji(-35, -96, 70, 64) + box(-35, -32, 70, 24, PALE_WOOD, 2) + stroke("M0-96v88", DARK_WOOD, 4)
    body += mirrored(box(36, -130, 9, 122, DARK_WOOD, 2)) + box(-half, -130, 2 * half, 38, SHADE)
    return body + box(-40, -6, 80, 16, STONE, 2.5, 7) + stroke("M-31-1H31", PALE_STONE, 3)


def _tiles(name: str, half: int, eave: int, rise: int, inset: int, colors: tuple[str, str, str]) -> str:
    """A hipped roof of rolled tiles, with upturned corners."""
    dark, middle, light = colors
    top, ridge = eave - rise, half - inset
    slope = f"Q{ridge + inset / 4} {eave - rise / 3} {half} {eave - 14}"
    outline = f"M{-ridge} {top}H{ridge}{slope}Q{half - 6} {eave} {half - 40} {eave}H{40 - half}"
    outline += f"Q{6 - half} {eave} {-half} {eave - 14}Q{-ridge - inset / 4} {eave - rise / 3} {-ridge} {top}z"
    inside = stroke("".join(f"M{-half} {y}H{half}" for y in range(eave - 16, top, -17)), dark, 1.6)
    ends = ""
    for x in range(-(half // 20) * 20, half, 20):
        roll = f"M{x * (ridge + inset / 2) / half:.1f} {top}Q{x * 0.9} {eave - rise / 2} {x} {eave}"
        inside += placed(stroke(roll, dark, 8), 2) + stroke(roll, middle, 7) + placed(stroke(roll, light, 2), -1.5)
        if abs(x) < half - 18:
            ends += oval(x, eave - 1, 5.5, 5.5, light, 2)
    body = gradient(name, light, middle, dark) + shape(outline, f"url(#{name})") + clipped(name + "c", outline, inside)
    hip = f"M{ridge} {top}{slope}"
    body += stroke(outline, INK, 3.5) + ends + mirrored(stroke(hip, INK, 12) + stroke(hip, middle, 7))
    body += box(-ridge - 4, top - 12, 2 * ridge + 8, 17, dark, 3, 4) + stroke(f"M{-ridge} {top - 7}H{ridge}", light, 2)
    return body + mirrored(shape(f"M{ridge - 6} {top + 6}v-20q12 0 16-12q10 18 0 32z", middle, 3))


def thatched() -> Prop:
    chance = random.Random(1)
    outline = "M-98-286H98Q132-200 170-128Q176-102 150-100Q0-88-150-100Q-176-102-170-128Q-132-200-98-286z"
    straw = ""
    for y, color in ((-122, "#cf9a58"), (-160, "#dcab62"), (-200, "#e6ba6e"), (-240, "#efc97e")):
        hem = "".join(f"l6 {(dip := chance.uniform(3, 8)):.1f}l6 {-dip:.1f}" for _ in range(30))
        course = f"M-180 {y}{hem}V-300H-180z"
        straw += placed(shape(course, "#8a553f70"), 0, 4) + shape(course, color)
        for x in range(-160, 160, 11):
            blade = f"M{x + chance.uniform(-4, 4):.1f} {y - chance.uniform(4, 20):.1f}l{-x / 36:.1f}-12"
            straw += stroke(blade, chance.choice(("#b9824e", "#f8dc98")), 1.6)
    straw += shape("M72-290Q100-190 128-90H190V-290z", "#5a305030")
    straw += oval(-118, -150, 24, 9, "#8fae62") + oval(-98, -141, 17, 6, "#8fae62") + oval(88, -222, 15, 6, "#8fae62")
    body = _walls(136, None) + shape(outline, "#a06c48") + clipped("thatch", outline, straw) + stroke(outline, INK, 3.5)
    body += shape("M-40-172Q-26-216 0-218Q26-216 40-172z", DARK_WOOD, 2) + shoji(-14, -198, 28, 24)
    body += shape("M-52-168Q-34-228 0-230Q34-228 52-168Q30-176 22-200Q0-218-22-200Q-30-176-52-168z", "#f3d28a", 2.5)
    body += box(-108, -300, 216, 26, DARK_WOOD, 3, 10)
    body += "".join(box(x - 6, -306, 12, 38, PALE_WOOD, 2.5, 5) for x in range(-84, 85, 42))
    return Prop(182, 310, 30, body, [(-140, -120, 280, 122)])


def tiled() -> Prop:
    roof = _tiles("slate", 150, -104, 130, 52, ("#3f3f78", "#5c62a0", "#8a90c8"))
    return Prop(166, 264, 30, _walls(120, INDIGO) + roof, [(-124, -110, 248, 112)])


def teahouse() -> Prop:
    green = ("#27566a", "#3a8088", "#74b8ac")
    body = _walls(160, DARK_RED) + _tiles("lower", 196, -106, 62, 50, green)
    body += box(-120, -232, 240, 72, "#f3dcc0", 3) + mirrored(
        shoji(48, -206, 56, 32) + box(112, -232, 9, 72, DARK_WOOD)
    )
    body += box(-120, -232, 240, 26, SHADE) + _tiles("upper", 156, -220, 74, 56, green)
    body += box(-38, -200, 76, 60, DARK_WOOD, 3, 8) + box(-32, -194, 64, 48, PAPER, 0, 5)
    body += shape("M-17-173H17Q17-152 0-152Q-17-152-17-173z", "#4fae78", 2.5)
    body += stroke("M-6-178q-4-4 0-7t0-5M6-178q-4-4 0-7t0-5", RED, 2.5)
    return Prop(208, 324, 30, body, [(-164, -130, 328, 132)])


def doorlight() -> Prop:
    """The lamplight that falls from a house onto the ground."""
    return Prop(130, 10, 84, blurred(shape("M-70 6H70L100 50H-100z", "#ffc56e70"), 12))


def stall() -> Prop:
    """A festival stall that sells masks and sweets."""
    body = blurred(box(-76, -40, 172, 52, SHADE), 3) + box(-70, -124, 140, 90, DARK_WOOD, 2)
    mask = shape("M-11-4l-1-13l8 6h8l8-6l-1 13Q11 6 0 12Q-11 6-11-4z", PAPER, 1.5)
    mask += mirrored(stroke("M3 0l5-3", RED, 2)) + dot(0, 8, 1.6, INK)
    body += "".join(placed(mask, x, -82) for x in (-45, -15, 15, 45)) + mirrored(box(68, -130, 8, 130, PALE_WOOD, 2.5))
    body += box(-72, -40, 144, 40, INDIGO, 2.5) + "".join(blossom(x, -18, 10, PAPER, INDIGO) for x in (-44, 0, 44))
    body += box(-80, -56, 160, 18, PALE_WOOD, 2.5, 3)
    body += "".join(oval(x, -54, 7, 7, RED if x < 0 else GOLD, 2) for x in (-56, -40, -24, 24, 40, 56))
    for stripe in range(8):
        top, hem = 18 * stripe - 72, 22 * stripe - 88
        body += shape(f"M{top}-166h18L{hem + 22}-116q-11 20-22 0z", (RED, PAPER)[stripe % 2], 2)
    return Prop(104, 170, 22, body, [(-78, -46, 156, 48)])

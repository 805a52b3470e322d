"""Draws the demo's scenery, tiles and buttons as SVG."""

import math
import random

INK = "#3a1f33"
WIDTH = 1280

Picture = tuple[int, int, str]
"""A width, a height and the SVG elements."""


def gradient(name: str, *colors: str) -> str:
    stops = "".join(f'<stop offset="{i / (len(colors) - 1)}" stop-color="{c}"/>' for i, c in enumerate(colors))
    return f'<linearGradient id="{name}" x2="0" y2="1">{stops}</linearGradient>'


def glow(x: float, y: float, radius: float, color: str) -> str:
    stops = f'<stop stop-color="{color}" stop-opacity=".7"/><stop offset="1" stop-color="{color}" stop-opacity="0"/>'
    return f'<radialGradient id="glow">{stops}</radialGradient>' + dot(x, y, radius, "url(#glow)")


def dot(x: float, y: float, radius: float, fill: str) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" fill="{fill}"/>'


def shape(path: str, fill: str, line: float = 0) -> str:
    return f'<path d="{path}" fill="{fill}" stroke="{INK}" stroke-width="{line}"/>'


def stroke(path: str, color: str, width: float) -> str:
    return f'<path d="{path}" fill="none" stroke="{color}" stroke-width="{width}"/>'


def placed(body: str, x: float, y: float = 0, scale: float = 1) -> str:
    return f'<g transform="translate({x:.1f} {y:.1f}) scale({scale:.2f})">{body}</g>'


def ridge(x: float, level: float, swell: float, phase: float) -> float:
    """The height of a skyline that repeats every WIDTH."""
    turn = math.tau * x / WIDTH
    return level + swell * (math.sin(2 * turn + phase) + 0.5 * math.sin(3 * turn + 2 * phase))


def land(level: float, swell: float, phase: float, fill: str) -> str:
    points = " ".join(f"{x} {ridge(x, level, swell, phase):.1f}" for x in range(-8, WIDTH + 16, 8))
    return shape(f"M{points}V800H-8z", fill)


def sky() -> Picture:
    chance = random.Random(1)
    body = gradient("sky", "#1f1d52", "#4b3585", "#b85c94", "#ffa585", "#ffd9a0")
    body += shape("M0 0H1280V768H0z", "url(#sky)")
    for _ in range(110):
        body += dot(chance.uniform(0, WIDTH), 330 * chance.random() ** 1.5, chance.uniform(0.6, 1.8), "#fff3e0c0")
    body += glow(1170, 230, 110, "#ffd9b0") + dot(1170, 230, 52, "#fff3d0")
    body += dot(1152, 217, 11, "#f7e2b8") + dot(1187, 249, 8, "#f7e2b8") + dot(1189, 211, 5, "#f7e2b8")
    for x, y, length in ((1130, 275, 110), (1080, 300, 130), (130, 330, 200), (60, 356, 170), (620, 385, 160)):
        body += stroke(f"M{x} {y}h{length}", "#ffc4c455", 18)
    return WIDTH, 768, body


def mountains() -> Picture:
    body = gradient("far", "#7d56a0", "#e08f9c") + gradient("haze", "#b06f9f", "#e8979a")
    body += shape("M60 330Q330 220 450 36l22-8l26 8l28-8l20 8Q670 220 940 330V468H60z", "url(#far)")
    body += shape(
        "M398 108Q428 70 450 36l22-8l26 8l28-8l20 8Q568 72 598 108l-40-16l-14 34l-32-30l-28 38l-20-40l-30 28l-6-26z",
        "#ffe3e3",
    )
    return WIDTH, 468, body + land(240, 26, 1, "url(#haze)")


def hills() -> Picture:
    chance = random.Random(2)
    color = "#77508f"
    body = gradient("hill", color, "#a5679a")
    storey = shape("M-22 0V-26Q-40-24-50-34Q-26-36-14-48H14Q26-36 50-34Q40-24 22-26V0z", color)
    storey += shape("M-5-8v-12h10v12z", "#ffd28a")
    pagoda = "".join(placed(storey, 0, -38 * i + 2 * i * i, 1 - 0.1 * i) for i in range(4))
    body += placed(pagoda + stroke("M0-120v-45", color, 4), 900, ridge(900, 230, 24, 4) + 4)
    for x in range(30, WIDTH - 20, 26):
        if abs(x - 900) > 60 and chance.random() < 0.7:
            cedar = shape("M-20 10L-9-16h-6L-6-38h-4L0-64L10-38H6L15-16H9L20 10z", color)
            body += placed(cedar, x, ridge(x, 230, 24, 4), chance.uniform(0.5, 1.15))
    return WIDTH, 468, body + land(230, 24, 4, "url(#hill)")


def thicket() -> Picture:
    chance = random.Random(3)
    body = ""
    for color, level in (("#5d4585", 85), ("#47396f", 130)):
        for x in range(0, WIDTH, 40):
            y, radius = ridge(x, level, 12, level), chance.uniform(26, 46)
            body += "".join(dot(x + shift, y, radius, color) for shift in (-WIDTH, 0, WIDTH))
        body += land(level, 12, level, color)
    return WIDTH, 240, body


def tiles() -> Picture:
    """Grass, earth and planks, each as a left end, a middle and a right end; then two frames of water."""
    pebbles = stroke("M14 40h7M42 52h5M48 33h1", "#845054", 6)
    fringe = "q-8 12-16 0" * 6
    turf = shape(f"M80 2V20{fringe}V2z", "#4e2c42") + shape(f"M80 2V14{fringe}V2z", "#4fae78")
    turf += stroke("M-9 6H73", "#9be08a", 6)
    cells: list[str] = []
    for outline in ("M73 2H16Q2 2 2 16V73H73z", "M-9 2H73V73H-9z", "M-9 2H48Q62 2 62 16V73H-9z"):
        clip = f'<clipPath id="c{len(cells)}"><path d="{outline}"/></clipPath>'
        inside = f'<g clip-path="url(#c{len(cells)})">{pebbles}{turf}</g>'
        cells.append(clip + shape(outline, "#683c4b") + inside + stroke(outline, INK, 4))
    for outline in ("M2-9H73V73H2z", "M-9-9H73V73H-9z", "M-9-9H62V73H-9z"):
        cells.append(shape(outline, "#683c4b", 4) + stroke("M36 14h9M14 30h1M26 48h6", "#563044", 7))
    for outline in ("M73 2H10Q2 2 2 12T10 22H73z", "M-9 2H73V22H-9z", "M-9 2H54Q62 2 62 12T54 22H-9z"):
        bracket = shape("M24 20h16v8l-8 8l-8-8z", "#a8323c", 3)
        cells.append(
            bracket + shape(outline, "#e5533f", 4) + stroke("M12 8H52", "#ff9470", 3) + dot(32, 15, 3, "#ffd866")
        )
    for start in (-32, -48):
        wave = f"M{start} 14" + "q8-7 16 0t16 0" * 4
        cells.append(shape(wave + "V64H-48z", "#4a7fd0") + stroke(wave, "#cfeaff", 4))
    body = "".join(f'<svg x="{64 * i}" width="64" height="64">{cell}</svg>' for i, cell in enumerate(cells))
    return 64 * len(cells), 64, body


def gate() -> Picture:
    body = ""
    for x in (88, 298):
        body += shape(f"M{x + 4} 60h28l4 336h-36z", "#e5533f", 4) + stroke(f"M{x + 12} 150l-2 190", "#ff8a66", 5)
        body += shape(f"M{x - 4} 356h44v44h-44z", "#4a3550", 4)
    body += shape("M46 118H376v26H46z", "#e5533f", 4) + shape("M30 44Q211 70 392 44l-8 34Q211 94 38 78z", "#e5533f", 4)
    body += shape("M6 12Q211 56 416 12l-12 34Q211 78 18 46z", "#4a3550", 4)
    body += shape("M190 76h42v56h-42z", "#4a3550", 4) + stroke("M199 86h24v37h-24z", "#ffd866", 3)
    return 422, 400, body


def lantern() -> Picture:
    body = glow(90, 90, 90, "#ffc060") + shape("M78 116h24v54l16 8v14H62v-14l16-8z", "#9a8fb0", 3)
    body += shape("M70 72h40v36H70z", "#ffe9a0", 3) + stroke("M90 74v32", "#e89a40", 3)
    body += shape("M60 106h60l-8 14H68z", "#b3a9c6", 3) + shape(
        "M48 74Q76 62 82 46q8-16 16 0Q104 62 132 74z", "#b3a9c6", 3
    )
    return 180, 190, body


def cherry() -> Picture:
    chance = random.Random(4)
    body = shape("M160 400Q190 330 172 260L120 190l14-10l54 54l30-74l16 6l-24 100Q204 340 232 400z", "#5a3248", 4)
    puffs = [(200 + 122 * math.cos(i * 0.57), 140 + 66 * math.sin(i * 0.57), chance.uniform(42, 58)) for i in range(11)]
    puffs.append((200, 140, 85))
    for color, grow, rise in (("#8c3f6e", 4, 0), ("#e07aa6", 0, 0), ("#f9a3c0", -10, 9)):
        body += "".join(dot(x, y - rise, radius + grow, color) for x, y, radius in puffs)
    for _ in range(46):
        angle, reach = chance.uniform(0, math.tau), math.sqrt(chance.random())
        x, y = 200 + 150 * reach * math.cos(angle), 128 + 88 * reach * math.sin(angle)
        body += dot(x, y, chance.uniform(3, 7), "#ffd3e0")
    return 400, 396, body


def flowers() -> Picture:
    body = stroke("M14 44q0-12-8-20M22 44V16M32 44q0-10 6-16M46 44q0-14 4-24M54 44l6-12", "#4fae78", 4)
    for x, y in ((22, 13), (50, 18)):
        body += "".join(dot(x + 5 * math.cos(i * 1.257), y + 5 * math.sin(i * 1.257), 4, "#fff3e0") for i in range(5))
        body += dot(x, y, 3, "#ffb840")
    return 64, 42, body


def plate(top: str, bottom: str, rim: str) -> Picture:
    box = f'<rect x="3" y="3" width="66" height="66" rx="20" fill="url(#face)" stroke="{rim}" stroke-width="4"/>'
    return 72, 72, gradient("face", top, bottom) + box


def hearts() -> Picture:
    heart = shape("M24 42C-8 20 8-4 24 13C40-4 56 20 24 42z", "#ff5a6e", 3) + stroke("M12 17q1-4 5-4", "#ffd0d6", 3)
    return 240, 48, "".join(placed(heart, 48 * i) for i in range(5))


def flame() -> Picture:
    """Eight frames of a flicker."""
    body = ""
    for frame in range(8):
        sway, lift = 16 * math.sin(frame * math.tau / 8), 6 * math.cos(frame * math.tau / 4)
        tongue = f"M0 0C-52 0-46-50{-24 - sway / 2:.1f}-70Q{-sway:.1f}-86 {sway:.1f} {lift - 112:.1f}"
        tongue += f"Q{16 - sway / 2:.1f}-84 {28 - sway / 3:.1f}-64C46-40 48 0 0 0z"
        for color, scale in (("#f0582f", 1), ("#ffa53a", 0.72), ("#fff0b0", 0.42)):
            body += placed(shape(tongue, color), 64 + 128 * frame, 118 + 6 * scale, scale)
    return 1024, 128, body


def all_pictures() -> dict[str, Picture]:
    drawn = (sky, mountains, hills, thicket, tiles, gate, lantern, cherry, flowers, hearts, flame)
    return {draw.__name__: draw() for draw in drawn} | {
        "panel": plate("#2c2454", "#2c2454", "#c9a5e0"),
        "button": plate("#54448f", "#3f3372", "#241b45"),
        "button-lit": plate("#f7863f", "#e04f38", "#ffe9a0"),
        "petal": (24, 16, shape("M1 8Q10-4 23 4l-4 4l4 4Q10 20 1 8z", "#ffd3e0")),
    }

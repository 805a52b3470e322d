"""The animations that play once: jump and attack."""

from bones import SIDES
from clip import Clip
from curves import Poses, through

CROUCH, TAKE_OFF, APEX, LANDING, RECOIL, SETTLED = 0.2, 0.3, 0.58, 0.86, 0.96, 1.3
JUMP_HEIGHT = 105
STRIKE = 0.22


def _flight(rest: float, height: float) -> Poses:
    """A parabola from take-off to landing."""
    speed = 2 * height / (APEX - TAKE_OFF)
    return {TAKE_OFF: (rest, speed), APEX: (rest + height, 0), LANDING: (rest, -speed)}


def jump() -> Clip:
    clip = Clip()
    crouch: Poses = {0: 0, CROUCH: -13}
    recover: Poses = {LANDING + 0.08: -14, 1.14: 0.5, SETTLED: 0}
    clip.key(
        "hip",
        translatey=through(crouch | _flight(8, JUMP_HEIGHT) | recover),
        translatex=through({0: 0, CROUCH: -5, TAKE_OFF: 1, LANDING: 0, RECOIL: -4, SETTLED: 0}),
        rotate=through({0: 0, CROUCH: -10, 0.36: 3, APEX: 4, LANDING: -3, RECOIL: -9, 1.18: 1, SETTLED: 0}),
    )
    for side, tuck, kick in zip(SIDES, (14, 20), (-12, 9), strict=True):
        clip.key(
            f"foot-{side}",
            translatey=through(_flight(0, JUMP_HEIGHT + tuck)),
            translatex=through({TAKE_OFF: 0, 0.4: -6, 0.62: kick, LANDING: 0}),
            rotate=through({0.23: 0, TAKE_OFF: -35, 0.38: -58, 0.62: 2 * kick - 8, 0.82: -30, LANDING + 0.04: 0}),
        )
    height: Poses = {0: 1, CROUCH: 0.87, 0.33: 1.13, APEX: 0.98, 0.83: 1.08, RECOIL: 0.85, 1.13: 1.04, SETTLED: 1}
    clip.squash(through(height))
    clip.key("head", rotate=through({0: 0, 0.23: 2, 0.42: 6, 0.62: 5, LANDING: -2, 1.02: 1, 1.16: 3, SETTLED: 0}))
    clip.key("face", translatey=through({0: 0, CROUCH: -4, 0.4: 4, APEX: 3, LANDING: -3, 1: -4, 1.18: 1, SETTLED: 0}))
    for bone, outwards in (("ear-front", 1), ("ear-back", -1)):
        droop = {0: 0, CROUCH: 6, 0.38: 20, 0.66: -2, LANDING: -7, 1: 20, 1.16: -4, SETTLED: 0}
        clip.key(bone, rotate=through({time: outwards * angle for time, angle in droop.items()}))
    clip.key("arm-front", rotate=through({0: -26, CROUCH: -45, 0.32: -10, 0.52: -72, 0.82: -84, 1: -34, SETTLED: -26}))
    clip.key("forearm-front", rotate=through({0: 18, CROUCH: 30, 0.56: -22, LANDING: -16, 1.04: 30, SETTLED: 18}))
    clip.key("arm-back", rotate=through({0: 29, CROUCH: -10, 0.48: 76, 0.82: 86, 1: 40, SETTLED: 29}))
    clip.key("forearm-back", rotate=through({0: 16, CROUCH: 30, 0.56: 22, LANDING: 16, 1.04: 28, SETTLED: 16}))
    clip.key("tail-1", rotate=through({0: 5, CROUCH: 7, 0.44: 15, 0.66: 8, LANDING: 5, 1.04: 11, SETTLED: 5}))
    clip.key("scarf-1", rotate=through({0: 22, CROUCH: 12, 0.42: 48, 0.8: 0, 1.04: 36, SETTLED: 22}))
    clip.eyes((0.42, 0.72, "happy"), (0.92, 1.02, "closed"))
    clip.show("mouth", {0: "mouth-smile", TAKE_OFF: "mouth-open", 0.9: "mouth-smile"})
    clip.event("footstep", LANDING)
    return clip


def attack() -> Clip:
    """A rising claw swipe. It keys nothing below the chest, so it layers over any other animation."""
    clip = Clip()
    wound, held, end = 0.13, 0.34, 0.6
    clip.key(
        "chest",
        rotate=through({0: 0, wound: 15, STRIKE: -17, held: -13, 0.5: 1.5, end: 0}),
        translatex=through({0: 0, wound: -4, STRIKE: 8, held: 6, end: 0}),
    )
    clip.key("head", rotate=through({0: 0, wound: -10, STRIKE: 15, 0.3: 16, 0.5: -2, end: 0}))
    clip.key("face", translatex=through({0: 0, wound: -4, STRIKE: 5, held: 4, end: 0}))
    clip.key(
        "arm-front",
        rotate=through({0: -26, wound: -92, STRIKE: 96, 0.27: 108, held: 102, 0.52: -30, end: -26}),
        translatex=through({0: 0, wound: -3, STRIKE: 42, held: 39, 0.52: 0}),
        translatey=through({wound: 0, STRIKE: -3, held: -3, 0.52: 0}),
        scalex=through({wound: 1, STRIKE: 1.35, held: 1.2, 0.48: 1}),
    )
    clip.key("forearm-front", rotate=through({0: 18, wound: 30, 0.18: -14, 0.26: 16, 0.44: 36, end: 18}))
    clip.key("hand", scaley=through({wound: 1, STRIKE: 1.3, held: 1.2, 0.48: 1}))
    clip.key("arm-back", rotate=through({0: 29, wound: 62, 0.24: -45, held: -38, end: 29}))
    clip.key("forearm-back", rotate=through({0: 16, wound: 55, 0.24: 30, end: 16}))
    for side, frown in zip(SIDES, (-26, 26), strict=True):
        clip.key(
            f"brow-{side}",
            rotate=through({0: 0, 0.1: frown, 0.4: frown, end: 0}),
            translatey=through({0: 0, 0.1: -5, 0.4: -5, end: 0}),
        )
        clip.key(f"ear-{side}", rotate=through({0: 0, wound: -4, 0.26: 20, 0.48: -3, end: 0}))
    clip.show("mouth", {0: "mouth-smile", 0.17: "mouth-open", 0.44: "mouth-smile"})
    clip.eyes((0.06, 0.48, "fierce"))
    _slash(clip)
    clip.event("hit", STRIKE)
    return clip


def _slash(clip: Clip) -> None:
    start, gone = STRIKE - 0.05, STRIKE + 0.2
    size = through({start: (0.7, 9), STRIKE: 1, gone: 1.1})
    clip.key("slash", rotate=through({start: (-30, 900), STRIKE: 0, gone: 14}), scalex=size, scaley=size)
    clip.show("slash", {0: None, start: "slash", gone: None})
    clip.fade("slash", through({start: 0.4, STRIKE - 0.02: 1, STRIKE + 0.07: 1, gone: 0}))

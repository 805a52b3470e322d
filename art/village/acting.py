"""The portraits' animations. They key nothing below the chest but the tail, so they layer over `idle`."""

from bones import SIDES
from clip import Clip
from curves import sway, through


def _mood(
    duration: float, *, lean: float, head: float, ears: float, brows: tuple[float, float], arms: tuple[float, ...]
) -> Clip:
    """Holds a pose, and breathes. `brows` is a lift and a slant; `arms` the front arm and forearm, then the back."""
    clip = Clip()
    clip.key("chest", rotate=sway(duration, lean + 1, lean - 1))
    clip.key("head", rotate=sway(duration, head - 1.5, head + 1.5, 0.15))
    clip.key("face", translatex=sway(duration, 0, 1), translatey=sway(duration, head / 3, head / 3 + 1, 0.2))
    for side, outwards in zip(SIDES, (1, -1), strict=True):
        clip.key(f"ear-{side}", rotate=sway(duration, outwards * (ears - 2), outwards * (ears + 2), 0.3))
        clip.key(f"brow-{side}", translatey=through({0: brows[0]}), rotate=through({0: outwards * brows[1]}))
    for bone, angle in zip(("arm-front", "forearm-front", "arm-back", "forearm-back"), arms, strict=True):
        clip.key(bone, rotate=sway(duration, angle - 3, angle + 3, 0.2))
    return clip


def _face(clip: Clip, eyes: str, mouth: str) -> Clip:
    for side in SIDES:
        clip.show(f"eye-{side}", {0: f"eye-{side}-{eyes}"})
        clip.key(f"eye-{side}", scaley=through({0: 1}))
    clip.show("mouth", {0: f"mouth-{mouth}"})
    return clip


def calm() -> Clip:
    clip = _mood(3.6, lean=0, head=1, ears=2, brows=(0, 0), arms=(-20, 22, 24, 20))
    clip.eyes((2.2, 2.29, "closed"))
    clip.show("mouth", {0: "mouth-smile"})
    return clip


def glad() -> Clip:
    clip = _mood(0.8, lean=2, head=6, ears=-2, brows=(4, 6), arms=(-62, -50, 74, 52))
    clip.key("chest", translatey=sway(0.8, 0, 3, repeats=2))
    clip.key("tail-1", rotate=sway(0.8, -6, 14, repeats=2))
    return _face(clip, "happy", "open")


def sad() -> Clip:
    clip = _mood(3.2, lean=-3, head=-8, ears=40, brows=(-1, 22), arms=(14, 50, -4, -30))
    clip.key("tail-1", rotate=sway(3.2, 22, 25))
    return _face(clip, "sad", "frown")


def shocked() -> Clip:
    clip = _mood(0.9, lean=7, head=2, ears=-8, brows=(7, 12), arms=(-84, -44, 88, 48))
    clip.key("head", translatex=sway(0.9, -0.7, 0.7, repeats=6))
    clip.key("tail-1", rotate=sway(0.9, -12, -10, repeats=6))
    return _face(clip, "wide", "gasp")


def nod() -> Clip:
    clip = Clip()
    clip.key("head", rotate=through({0: 0, 0.16: -12, 0.32: 1, 0.48: -9, 0.7: 0}))
    clip.key("face", translatey=through({0: 0, 0.16: -6, 0.32: 0, 0.48: -5, 0.7: 0}))
    clip.eyes((0.1, 0.55, "closed"))
    return clip


def bow() -> Clip:
    clip = Clip()
    for bone, rest, bent in (("chest", 0, -20), ("head", 0, -12), ("arm-front", -22, 24), ("arm-back", 26, 8)):
        clip.key(bone, rotate=through({0: rest, 0.4: bent, 0.85: bent, 1.3: rest}))
    clip.key("face", translatey=through({0: 0, 0.4: -6, 0.85: -6, 1.3: 0}))
    clip.eyes((0.2, 1.05, "closed"))
    return clip


def talk() -> Clip:
    clip = Clip()
    shapes = {0: "ajar", 0.11: "shut", 0.19: "ajar", 0.33: "shut", 0.42: "ajar", 0.51: "shut", 0.62: "ajar"}
    clip.show("mouth", {time: f"mouth-{shape}" for time, shape in shapes.items()})
    return clip

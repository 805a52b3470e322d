"""The looping animations: idle, walk and run."""

import math
from dataclasses import replace

from bones import HEEL_TO_TOE, SCARF, SIDES, TAIL
from clip import Clip
from curves import Poses, cycle, sway, through

# The ground speeds, in units a second, at which a planted foot stays still.
WALK_SPEED = 100
RUN_SPEED = 320


def _ripple(
    clip: Clip, bones: list[str], duration: float, bends: list[float], swing: float, delay: float, repeats: int
) -> None:
    """Sends a wave down a chain, each bone a little after its parent."""
    for index, (bone, bend) in enumerate(zip(bones, bends, strict=True)):
        clip.key(bone, rotate=sway(duration, bend + swing, bend - swing, (delay + 0.14 * index) % 1, repeats))


def idle() -> Clip:
    clip, duration = Clip(), 4.0
    clip.key("hip", translatey=sway(duration, 0, -2.6, repeats=2), translatex=sway(duration, -1, 1))
    clip.squash(sway(duration, 1.015, 0.98, 0.06, repeats=2))
    clip.key("chest", rotate=sway(duration, 1, -1.2, 0.12, repeats=2))
    clip.key(
        "head",
        rotate=cycle(duration, {0: 0, 0.25: -1.5, 0.4: -1, 0.52: 7, 0.74: 5.5, 0.9: -1}),
        translatey=sway(duration, 0.6, -1, 0.18, repeats=2),
    )
    clip.key(
        "face",
        translatex=cycle(duration, {0: 0, 0.38: 1.5, 0.48: -6, 0.74: -5.5, 0.86: 0}),
        translatey=sway(duration, 0.6, -0.6, 0.24, repeats=2),
    )
    for side in SIDES:
        clip.key(f"brow-{side}", translatey=through({1.6: 0, 1.95: 3, 2.8: 2.5, 3.3: 0}))
    clip.key("ear-front", rotate=through({0: 0, 1.7: 2, 2.1: 7, 2.4: 4, 2.47: 20, 2.56: 1, 2.64: 15, 2.8: 3, 4: 0}))
    clip.key("ear-back", rotate=cycle(duration, {0: 0, 0.42: -4, 0.56: 2, 0.8: -3}))
    clip.key("arm-front", rotate=sway(duration, -29, -23, 0.2, repeats=2))
    clip.key("forearm-front", rotate=sway(duration, 14, 22, 0.3, repeats=2))
    clip.key("arm-back", rotate=sway(duration, 32, 26, 0.2, repeats=2))
    clip.key("forearm-back", rotate=sway(duration, 14, 20, 0.3, repeats=2))
    _ripple(clip, TAIL, duration, [6, 1, 0, 0], swing=4.5, delay=0.1, repeats=2)
    _ripple(clip, SCARF, duration, [24, 10, 0], swing=5, delay=0.3, repeats=2)
    clip.eyes((0.8, 0.88, "closed"), (3.05, 3.13, "closed"), (3.33, 3.4, "closed"))
    return clip


def _step(clip: Clip, duration: float, x: Poses, y: Poses, roll: Poses) -> None:
    """Keys both feet from one foot's cycle, which starts as it lands."""
    # Drawing the legs together lets them pass each other as they would from the side.
    for side, delay, inwards in zip(SIDES, (0, 0.5), (7, -13), strict=True):
        stride = [replace(key, value=key.value + inwards) for key in cycle(duration, x, delay)]
        clip.key(f"thigh-{side}", translatex=through({0: inwards / 2}))
        clip.key(
            f"foot-{side}",
            translatex=stride,
            translatey=cycle(duration, y, delay),
            rotate=cycle(duration, roll, delay),
        )
        clip.event("footstep", delay * duration)


def _planted(landing_x: float, stance: float, duration: float, speed: float) -> Poses:
    return {0: (landing_x, -speed), stance: (landing_x - speed * stance * duration, -speed)}


def walk() -> Clip:
    clip, duration = Clip(), 0.8
    toe_up = 18
    on_heel = HEEL_TO_TOE * math.sin(math.radians(toe_up))
    _step(
        clip,
        duration,
        x=_planted(22, 0.56, duration, WALK_SPEED),
        y={0: (on_heel, 0), 0.1: 0, 0.56: 0, 0.76: 4.5, 0.9: 8},
        roll={0: toe_up, 0.1: 0, 0.36: 0, 0.64: -40, 0.86: 0},
    )
    clip.key("hip", translatey=sway(duration, -4, 1.5, 0.14, repeats=2), rotate=sway(duration, -1, -4, 0.1))
    clip.squash(sway(duration, 0.97, 1.025, 0.2, repeats=2))
    clip.key("chest", rotate=sway(duration, -3, 0, 0.25, repeats=2))
    clip.key("head", rotate=sway(duration, 6, 1, 0.2), translatey=sway(duration, -1.4, 1, 0.34, repeats=2))
    clip.key("face", translatex=sway(duration, 0.5, 3, 0.05), translatey=sway(duration, -1, 1, 0.4, repeats=2))
    clip.key("ear-front", rotate=sway(duration, 7, 0, 0.42, repeats=2))
    clip.key("ear-back", rotate=sway(duration, -4, 3, 0.46, repeats=2))
    clip.key("arm-front", rotate=sway(duration, -38, 26, 0.03))
    clip.key("forearm-front", rotate=sway(duration, 8, 38, 0.14))
    clip.key("arm-back", rotate=sway(duration, 42, -22, 0.03))
    clip.key("forearm-back", rotate=sway(duration, 40, 8, 0.14))
    _ripple(clip, TAIL, duration, [10, 3, 0, 0], swing=4, delay=0.15, repeats=1)
    _ripple(clip, SCARF, duration, [20, 4, 0], swing=6, delay=0.3, repeats=2)
    return clip


def run() -> Clip:
    clip, duration = Clip(), 0.5
    _step(
        clip,
        duration,
        x=_planted(16, 0.28, duration, RUN_SPEED) | {0.47: -62, 0.68: -14, 0.87: 33},
        y={0: 0, 0.28: 0, 0.48: 27, 0.66: 9, 0.86: 27},
        roll={0: 0, 0.1: 0, 0.28: -42, 0.48: -92, 0.68: -34, 0.88: 30},
    )
    clip.key("hip", translatey=sway(duration, -4, 10, 0.26, repeats=2), rotate=sway(duration, -11, -14, 0.4, repeats=2))
    clip.squash(sway(duration, 0.94, 1.05, 0.24, repeats=2))
    clip.key("chest", rotate=sway(duration, -6, -2, 0.36, repeats=2))
    clip.key("head", rotate=sway(duration, 9, 13, 0.5, repeats=2), translatey=sway(duration, -2, 1.5, 0.42, repeats=2))
    clip.key("face", translatex=sway(duration, 3, 5), translatey=sway(duration, -1.5, 1, 0.5, repeats=2))
    clip.key("ear-front", rotate=sway(duration, 24, 14, 0.55, repeats=2))
    clip.key("ear-back", rotate=sway(duration, 12, 22, 0.1, repeats=2))
    clip.key("arm-front", rotate=sway(duration, -78, 46, 0.92))
    clip.key("forearm-front", rotate=sway(duration, 30, 50, 0.02))
    clip.key("arm-back", rotate=sway(duration, 66, -50, 0.92))
    clip.key("forearm-back", rotate=sway(duration, 44, 30, 0.02))
    _ripple(clip, TAIL, duration, [22, 8, 8, 6], swing=5, delay=0.5, repeats=2)
    _ripple(clip, SCARF, duration, [20, 0, 0], swing=10, delay=0.4, repeats=2)
    clip.show("mouth", {0: "mouth-open"})
    return clip

"""Smooth curves through a few poses, written as Spine's Bezier keys."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TypeAlias

from document import JsonObject

# Time -> value, or -> (value, slope in units a second) where the speed matters.
Poses: TypeAlias = dict[float, float | tuple[float, float]]

_SAME_TIME = 1e-4


@dataclass(frozen=True)
class Key:
    time: float
    value: float
    slope: float


Curve: TypeAlias = list[Key]


def _flowing_slope(before: Key, key: Key, after: Key) -> float:
    """Flat at a turning point and never overshooting, so a value that holds (a planted foot) stays put."""
    arriving = (key.value - before.value) / (key.time - before.time)
    leaving = (after.value - key.value) / (after.time - key.time)
    return 2 * arriving * leaving / (arriving + leaving) if arriving * leaving > 0 else 0


def through(poses: Poses) -> Curve:
    """A curve that eases out of its first pose and into its last."""
    keys = [Key(time, *pose) if isinstance(pose, tuple) else Key(time, pose, 0) for time, pose in poses.items()]
    for index in range(1, len(keys) - 1):
        if not isinstance(poses[keys[index].time], tuple):
            keys[index] = replace(keys[index], slope=_flowing_slope(*keys[index - 1 : index + 2]))
    return keys


def _key_at(curve: Curve, time: float) -> Key:
    start, end = next(span for span in pairwise(curve) if span[1].time > time)
    span = end.time - start.time
    mean_slope = (end.value - start.value) / span
    square = 3 * mean_slope - 2 * start.slope - end.slope
    cube = start.slope + end.slope - 2 * mean_slope
    t = (time - start.time) / span
    value = start.value + span * t * (start.slope + t * (square + t * cube))
    return Key(time, value, start.slope + t * (2 * square + 3 * t * cube))


def cycle(duration: float, poses: Poses, delay: float = 0, repeats: int = 1) -> Curve:
    """A seamless loop. The poses' times and `delay` are fractions of one repeat, in [0, 1)."""
    period = duration / repeats
    laps = range(-3, repeats + 2)
    curve = through({(lap + phase + delay) * period: pose for lap in laps for phase, pose in poses.items()})
    inner = [key for key in curve if _SAME_TIME < key.time < duration - _SAME_TIME]
    return [_key_at(curve, 0), *inner, _key_at(curve, duration)]


def sway(duration: float, first: float, second: float, delay: float = 0, repeats: int = 1) -> Curve:
    """A loop that swings between two values, and is at `first` at `delay`."""
    return cycle(duration, {0: first, 0.5: second}, delay, repeats)


def timeline_json(curve: Curve) -> list[JsonObject]:
    keys: list[JsonObject] = [{"time": key.time, "value": key.value} for key in curve]
    for entry, (start, end) in zip(keys, pairwise(curve), strict=False):
        third = (end.time - start.time) / 3
        rise = end.value - start.value
        if any(abs(3 * third * key.slope - rise) > 1e-6 for key in (start, end)):
            leaving = [start.time + third, start.value + third * start.slope]
            entry["curve"] = [*leaving, end.time - third, end.value - third * end.slope]
    if curve[0].time > 0:  # before its first key a timeline would leave the pose to other tracks
        keys.insert(0, {"time": 0, "value": curve[0].value})
    return keys

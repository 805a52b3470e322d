"""Composes and synthesises the demo's music and effects."""

import math
import random
from functools import cache

RATE = 24000
SCALE = (0, 2, 5, 7, 9)  # The yo scale, in semitones above D.
ROOT = 293.66

# A character is half a beat: a step of the scale, or a rest.
MELODY = "5.3.4.5.7.6.5...4.3.2.3.4...3...5.3.4.5.7.8.9.8.7.6.5.4.5......."
ANSWER = "8.878.7.6.565.4.3.345.4.3.2.1...2.234.3.5.567.6.8.7.6.4.5...5..."
BASS = "0023002322443310"

Samples = list[float]


def pitch(step: int) -> float:
    return ROOT * math.pow(2, step // 5 + SCALE[step % 5] / 12)


@cache
def pluck(step: int, seconds: float = 1.2) -> Samples:
    """A string whose upper partials die first."""
    turn = math.tau * pitch(step)
    samples = []
    for index in range(round(seconds * RATE)):
        time = index / RATE
        tone = sum(math.sin(n * turn * time) * math.exp(-time * (2 + 2.2 * n)) / n for n in range(1, 6))
        samples.append(tone * min(1, time / 0.003, (seconds - time) / 0.05))
    return samples


@cache
def sweep(start: float, end: float, seconds: float, noise: float = 0, brightness: float = 0.2) -> Samples:
    """A gliding tone that fades, with a share of filtered noise."""
    chance = random.Random(1)
    count = round(seconds * RATE)
    phase = hiss = 0.0
    samples = []
    for index in range(count):
        progress = index / count
        phase += math.tau * start * math.pow(end / start, progress) / RATE
        hiss += brightness * (chance.uniform(-2, 2) - hiss)
        samples.append(((1 - noise) * math.sin(phase) + noise * hiss) * min(1, index / 90) * (1 - progress) ** 2)
    return samples


def add(track: Samples, sound: Samples, seconds: float, volume: float) -> None:
    """What runs past the end comes in at the start, so that a loop has no seam."""
    start = round(seconds * RATE)
    for index, sample in enumerate(sound):
        track[(start + index) % len(track)] += volume * sample


def tune(notes: str, half_beat: float, drums: bool) -> Samples:
    track = [0.0] * round(len(notes) * half_beat * RATE)
    for place, note in enumerate(notes):
        time = place * half_beat
        if note != ".":
            add(track, pluck(int(note)), time, 1)
            add(track, pluck(int(note)), time + 3 * half_beat, 0.2)
        if place % 2 == 0:
            bass = int(BASS[place // 4 % len(BASS)])
            add(track, pluck(bass - (5 if place % 4 == 0 else 2)), time, 0.55)
        if drums and place % 8 in (0, 3, 4):
            add(track, sweep(130, 50, 0.25, 0.2), time, 1.1)
        if drums and place % 4 == 2:
            add(track, sweep(900, 700, 0.06, 0.6, 0.8), time, 0.4)
    return track


def phrase(steps: list[int], gap: float) -> Samples:
    track = [0.0] * round((len(steps) * gap + 1.2) * RATE)
    for place, step in enumerate(steps):
        add(track, pluck(step), place * gap, 1)
    return track


def all_sounds() -> dict[str, Samples]:
    return {
        "evening": tune(MELODY, 0.3, drums=False),
        "chase": tune(MELODY + ANSWER, 0.19, drums=True),
        "jump": sweep(280, 760, 0.18),
        "throw": sweep(1100, 300, 0.25, 0.75, 0.5),
        "burst": sweep(170, 45, 0.45, 0.65, 0.15),
        "hurt": sweep(520, 130, 0.35, 0.15),
        "click": sweep(880, 990, 0.08),
        "rescue": phrase([5, 7, 8, 10], 0.07),
        "won": phrase([3, 4, 5, 7, 8, 7, 8, 10, 10], 0.13),
        "lost": phrase([4, 3, 1, 0, -2, -5], 0.24),
    }

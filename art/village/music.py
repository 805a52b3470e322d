"""Composes and synthesises the village's tune and effects."""

import math
import random

from sounds import RATE, Samples, add, pitch, pluck, sweep

# A character is half a beat: a step of the scale, or a rest.
FLUTE = "5...6.7.8...7.6.5.6.4...3.......4...5.6.7...9.8.7.6.4.6.5......."
CHORDS = "03203420"
HALF_BEAT = 0.34


def _flute(step: int, seconds: float) -> Samples:
    turn = math.tau * pitch(step)
    samples = []
    for index in range(round(seconds * RATE)):
        time = index / RATE
        phase = turn * time + min(time, 0.6) * math.sin(math.tau * 5 * time)
        swell = min(1, time / 0.08, (seconds - time) / 0.25) * math.exp(-0.6 * time)
        samples.append(swell * (math.sin(phase) + 0.2 * math.sin(2 * phase) + 0.06 * math.sin(3 * phase)))
    return samples


def _chime(hertz: float, seconds: float) -> Samples:
    """Struck metal, whose partials are no harmonics."""
    partials = ((1, 1), (1.004, 0.5), (2.76, 0.35), (5.4, 0.12))
    times = (index / RATE for index in range(round(seconds * RATE)))
    return [
        min(1, time / 0.002, (seconds - time) / 0.05)
        * sum(a * math.sin(math.tau * n * hertz * time) * math.exp(-time * (3 + n) / seconds) for n, a in partials)
        for time in times
    ]


def _mixed(seconds: float, *sounds: tuple[Samples, float, float]) -> Samples:
    track = [0.0] * round(seconds * RATE)
    for sound, start, volume in sounds:
        add(track, sound, start, volume)
    return track


def _tune() -> Samples:
    notes = []
    for place, note in enumerate(FLUTE):
        time = place * HALF_BEAT
        if note != ".":
            rest = FLUTE[place + 1 :]
            tone = _flute(int(note), (1 + len(rest) - len(rest.lstrip("."))) * HALF_BEAT + 0.1)
            notes += [(tone, time, 0.55), (tone, time + 1.5 * HALF_BEAT, 0.1)]
        if place % 8 < 6:
            step = int(CHORDS[place // 8]) + (-5, -2, 0, 2, 0, -2)[place % 8]
            notes.append((pluck(step), time, 0.3 if place % 8 else 0.5))
    return _mixed(len(FLUTE) * HALF_BEAT, *notes)


def _gust(seconds: float = 2.6) -> Samples:
    """Noise through a resonance that rises and falls."""
    chance = random.Random(1)
    count = round(seconds * RATE)
    low = band = 0.0
    samples = []
    for index in range(count):
        swell = math.sin(math.pi * math.pow(index / count, 0.7))
        tuning = math.tau * (260 + 620 * swell + 60 * math.sin(17 * index / RATE)) / RATE
        low += tuning * band
        band += tuning * (chance.uniform(-1, 1) - low - 0.25 * band)
        samples.append(band * swell * swell)
    return samples


def all_sounds() -> dict[str, Samples]:
    rattle = [(sweep(240, 200, 0.06, 0.8, 0.3), 0.035 * i, 0.35) for i in range(8)]
    return {
        "village": _tune(),
        "gust": _gust(),
        "coin": _mixed(0.5, (_chime(pitch(12), 0.2), 0, 0.8), (_chime(pitch(13), 0.4), 0.07, 1)),
        "door": _mixed(0.5, *rattle, (sweep(210, 120, 0.14, 0.25), 0.32, 1)),
        "bell": _chime(pitch(8), 2),
    }

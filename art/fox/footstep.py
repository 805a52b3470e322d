"""Synthesises the footstep: a falling thump under a puff of muffled noise."""

import io
import math
import random
import struct
import wave

SAMPLE_RATE = 44100
DURATION = 0.14
PEAK = 0.45


def _samples() -> list[float]:
    noise = random.Random(1)
    phase = puff = 0.0
    samples = []
    for index in range(round(DURATION * SAMPLE_RATE)):
        time = index / SAMPLE_RATE
        phase += math.tau * (120 + 190 * math.exp(-time / 0.018)) / SAMPLE_RATE
        puff += 0.12 * (2 * noise.random() - 1 - puff)
        no_click = min(time / 0.004, 1, (DURATION - time) / 0.03)
        samples.append(no_click * (math.sin(phase) * math.exp(-time / 0.026) + 1.4 * puff * math.exp(-time / 0.02)))
    return samples


def footstep_wav() -> bytes:
    samples = _samples()
    gain = PEAK * 32767 / max(map(abs, samples))
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as output:
        output.setnchannels(1)
        output.setsampwidth(2)
        output.setframerate(SAMPLE_RATE)
        output.writeframes(struct.pack(f"{len(samples)}h", *(round(gain * sample) for sample in samples)))
    return buffer.getvalue()

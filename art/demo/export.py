"""Turns pictures into PNG and samples into Ogg Vorbis."""

import subprocess
from array import array
from pathlib import Path

import pictures
import sounds

PEAK = 0.7


def png(picture: pictures.Picture) -> bytes:
    width, height, body = picture
    style = 'stroke-linecap="round" stroke-linejoin="round"'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" {style}>{body}</svg>'
    return subprocess.run(["rsvg-convert"], input=svg.encode(), stdout=subprocess.PIPE, check=True).stdout


def write_sound(path: Path, samples: sounds.Samples) -> None:
    gain = PEAK / max(map(abs, samples))
    source = ["-f", "f32le", "-ar", str(sounds.RATE), "-i", "-"]
    encoding = ["-ar", "48000", "-c:a", "libvorbis", "-q:a", "2", "-bitexact"]
    subprocess.run(
        ["ffmpeg", "-v", "error", "-y", *source, *encoding, path],
        input=array("f", (gain * sample for sample in samples)).tobytes(),
        check=True,
    )

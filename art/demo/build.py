"""Writes the pictures and sounds of assets/demo. It needs rsvg-convert and ffmpeg."""

import subprocess
from array import array
from pathlib import Path

import pictures
import sounds

FOLDER = Path(__file__).resolve().parents[2] / "assets" / "demo"
PEAK = 0.7


def write_picture(name: str, picture: pictures.Picture) -> None:
    width, height, body = picture
    style = 'stroke-linecap="round" stroke-linejoin="round"'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" {style}>{body}</svg>'
    subprocess.run(["rsvg-convert", "-o", FOLDER / f"{name}.png"], input=svg.encode(), check=True)


def write_sound(name: str, samples: sounds.Samples) -> None:
    gain = PEAK / max(map(abs, samples))
    source = ["-f", "f32le", "-ar", str(sounds.RATE), "-i", "-"]
    encoding = ["-ar", "48000", "-c:a", "libvorbis", "-q:a", "2", "-bitexact"]
    subprocess.run(
        ["ffmpeg", "-v", "error", "-y", *source, *encoding, FOLDER / f"{name}.ogg"],
        input=array("f", (gain * sample for sample in samples)).tobytes(),
        check=True,
    )


def main() -> None:
    for name, picture in pictures.all_pictures().items():
        write_picture(name, picture)
    for name, samples in sounds.all_sounds().items():
        write_sound(name, samples)


if __name__ == "__main__":
    main()

"""Writes the pictures and sounds of assets/demo. It needs rsvg-convert and ffmpeg."""

from pathlib import Path

import export
import pictures
import sounds

FOLDER = Path(__file__).resolve().parents[2] / "assets" / "demo"


def main() -> None:
    for name, picture in pictures.all_pictures().items():
        (FOLDER / f"{name}.png").write_bytes(export.png(picture))
    for name, samples in sounds.all_sounds().items():
        export.write_sound(FOLDER / f"{name}.ogg", samples)


if __name__ == "__main__":
    main()

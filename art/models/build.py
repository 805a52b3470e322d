"""Writes assets/models."""

from pathlib import Path

import crate
import kit

FOLDER = Path(__file__).resolve().parents[2] / "assets" / "models"

if __name__ == "__main__":
    (FOLDER / "kit.glb").write_bytes(kit.build())
    (FOLDER / "crate.glb").write_bytes(crate.build())

"""Writes the maps, rig, pictures and sounds of assets/demo/village. It needs rsvg-convert, pngquant and ffmpeg."""

import subprocess
import sys
from pathlib import Path

sys.path.extend(str(Path(__file__).resolve().parents[1] / folder) for folder in ("demo", "fox"))

import export
import folk
import goods
import music
import shop_map
import terrain
import tmx
import village_map
import widgets
from pictures import Picture, placed

FOLDER = Path(__file__).resolve().parents[2] / "assets" / "demo" / "village"


def write(name: str, content: bytes) -> None:
    (FOLDER / name).parent.mkdir(parents=True, exist_ok=True)
    (FOLDER / name).write_bytes(content)


def quantised(png: bytes, colors: int) -> bytes:
    command = ["pngquant", "--nofs", "--strip", "--speed=1", str(colors), "-"]
    return subprocess.run(command, input=png, stdout=subprocess.PIPE, check=True).stdout


def write_picture(name: str, picture: Picture, colors: int = 96) -> None:
    write(f"{name}.png", quantised(export.png(picture), colors))


def maps() -> None:
    write_picture("ground", terrain.ground(), 64)
    write_picture("room", shop_map.room())
    write("ground.tsx", tmx.text(village_map.ground_tileset()))
    write("room.tsx", tmx.text(tmx.sheet_tileset("room", shop_map.room())))
    for name, collection, layout in (
        ("village", "outdoors", village_map.village()),
        ("shop", "indoors", shop_map.shop()),
    ):
        write(f"{name}.tmx", tmx.text(layout.to_xml()))
        write(f"{collection}.tsx", tmx.text(tmx.prop_tileset(collection, layout.props)))
        for draw, prop in layout.props.items():
            write_picture(f"{collection}/{tmx.file_stem(draw)}", prop.picture())


def rig() -> None:
    skeleton, atlas, pages = folk.rig()
    write("folk.json", skeleton.encode())
    write("folk.atlas", atlas.encode())
    for name, page in pages.items():
        write(name, quantised(page, 256))


def pictures() -> None:
    icons = {f"icon-{name}": (64, 64, placed(body, 32, 32)) for name, body in goods.icons().items()}
    for name, picture in (icons | goods.hats()).items():
        write_picture(name, picture)
    # These are stretched, which would show a palette's bands.
    for name, picture in widgets.widgets().items():
        write(f"{name}.png", export.png(picture))
    for name, picture in widgets.touch_buttons().items():
        write_picture(f"../{name}", picture)


def sounds() -> None:
    for name, samples in music.all_sounds().items():
        export.write_sound(FOLDER / f"{name}.ogg", samples)


def main() -> None:
    steps = {step.__name__: step for step in (maps, rig, pictures, sounds)}
    if unknown := set(sys.argv[1:]) - set(steps):
        sys.exit(f"unknown step {min(unknown)}; the steps are {', '.join(steps)}")
    FOLDER.mkdir(exist_ok=True)
    for name in sys.argv[1:] or steps:
        steps[name]()


if __name__ == "__main__":
    main()

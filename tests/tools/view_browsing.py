"""The parts of view_test.py about finding one's way: dialogs, thumbnails, folders of skins, panels and languages."""

import json
import re
import shlex
import shutil
from pathlib import Path

from viewer_window import BLUE, ERROR_TEXT, PANE, RED, YELLOW, Viewer, viewing
from x_screen import Box, wait_for

TOOLS = Path(__file__).parents[2] / "tools"
POPUP = (43, 49, 60)

# Places in a window of 1200 x 720.
OPEN, OPEN_FOLDER = (38, 20), (100, 56)
BROWSER_EDGE, BROWSER_ROWS, BROWSER_OPEN_FOLDER = Box(322, 300, 4, 4), [(500, 220), (500, 240)], (460, 560)
CELLS = [Box(250 + 159 * column, 8, 151, 151) for column in range(4)]
LANGUAGE = (860, 565)


def add_rig(rig: Path, path: Path, colour: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(rig.read_text().replace("ff0000ff", colour))
    for part in "cards.atlas", "cards.png":
        shutil.copy(rig.parent / part, path.parent)
    return path


def answer_dialogs(folder: Path, files: list[Path], chosen_folder: Path) -> None:
    """Puts a stand-in for the system's dialog on the viewer's PATH."""
    zenity = folder / "bin" / "zenity"
    zenity.parent.mkdir()
    zenity.write_text(
        '#!/bin/sh\ncase "$*" in\n'
        "*--version*) echo 3.44.0;;\n"
        f"*--directory*) echo {shlex.quote(str(chosen_folder))};;\n"
        f"*) printf '%s\\n' {shlex.join(map(str, files))};;\nesac\n"
    )
    zenity.chmod(0o755)


def work_opening(folder: Path, rig: Path) -> None:
    yellow = add_rig(rig, rig.parent / "素材" / "黄 #1.json", "ffff00ff")
    blue = add_rig(rig, folder / "青" / "blue.json", "0000ffff")
    with viewing(folder, 1200, 720, str(rig)) as viewer:
        screen = viewer.screen
        screen.xdotool("key ctrl+o")
        screen.expect_colour("with no dialog in the system, the viewer lists the folder", POPUP, BROWSER_EDGE)
        screen.xdotool("key Escape")
        screen.expect_colour("Esc closes only that", POPUP, BROWSER_EDGE, shown=False)
        screen.xdotool("key ctrl+o")
        screen.expect_colour("it opens again", POPUP, BROWSER_EDGE)
        path_field = Box(400, 175, 460, 20)
        before = screen.rows(path_field)
        screen.click(BROWSER_ROWS[0])
        wait_for("a click enters a folder", lambda: screen.rows(path_field) != before, True)
        screen.click(BROWSER_OPEN_FOLDER)
        viewer.expect_title("which can be opened", "黄 #1.json: idle, straight alpha")

    answer_dialogs(folder, [yellow, yellow.with_name("cards.atlas")], blue.parent)
    with viewing(folder, 1200, 720, str(rig)) as viewer:
        screen = viewer.screen
        # Ctrl goes down in an earlier frame than O, and up in the same one.
        screen.xdotool("keydown ctrl sleep 0.5 key --delay 0 o keyup --delay 0 ctrl")
        screen.expect_colour("the files of the system's dialog open", YELLOW, PANE)
        screen.click(OPEN)
        screen.expect_colour("the button has a menu", POPUP, Box(OPEN[0] + 3, OPEN[1] + 30, 2, 2))
        screen.click(OPEN_FOLDER)
        screen.expect_colour("which asks for a folder", BLUE, PANE)


def work_thumbnails(folder: Path, rig: Path) -> None:
    many = folder / "many"
    add_rig(rig, many / "a.json", "ff0000ff")
    (many / "b.skel").write_bytes(b"")
    third = add_rig(rig, many / "c.json", "ffff00ff")
    for number in range(600):
        add_rig(rig, many / f"d{number:03}.json", "0000ffff")
    add_rig(rig, many / "e.json", "ff00ffff")

    with viewing(folder, 1200, 720, str(many)) as viewer:
        screen = viewer.screen
        for cell, colour in zip(CELLS, (RED, ERROR_TEXT, YELLOW, BLUE), strict=True):
            screen.expect_colour("each rig has its picture, or its error", colour, cell)
        screen.click((CELLS[2].x + 70, 70))
        viewer.expect_title("a click on one shows it", "c.json: idle, straight alpha")
        screen.expect_colour("alone", BLUE, PANE, shown=False)
        add_rig(rig, third, "00ffffff")
        screen.xdotool("key t")
        screen.expect_colour("T goes back, to pictures of the files as they are now", (0, 255, 255), CELLS[2])
        screen.xdotool("mousemove 894 8 mousedown 1 mousemove 894 600")
        screen.expect_colour("the last is made once it is scrolled into sight", (255, 0, 255), PANE)
        screen.xdotool("mouseup 1")


def pane_of(viewer: Viewer) -> Box | None:
    """Where the background shows, but for its swatch."""
    return viewer.screen.box_of((0x12, 0x34, 0x56), Box(0, 0, 1100, 720))


def drag(viewer: Viewer, start: tuple[int, int], end: tuple[int, int], pane: Box) -> None:
    viewer.screen.xdotool(f"mousemove {start[0]} {start[1]} mousedown 1 mousemove {end[0]} {end[1]}")
    wait_for("a panel's edge is dragged", lambda: pane_of(viewer), pane)
    viewer.screen.xdotool("mouseup 1")


def check_translations() -> None:
    table = TOOLS / "common" / "translation.cpp"
    text = r'"((?:[^"\\]|\\.)*)"'
    japanese = dict(re.findall(rf"\{{{text},\s*{text}\}}", table.read_text()))
    used = {line for source in TOOLS.rglob("*.cpp") for line in re.findall(rf"\btr\(\s*{text}", source.read_text())}
    wait_for("every text has its Japanese", lambda: used - japanese.keys(), set())
    odd = [line for line in japanese if re.findall("{.*?}", line) != re.findall("{.*?}", japanese[line])]
    wait_for("with the same placeholders", lambda: odd, [])


def work_layout(folder: Path, rig: Path) -> None:
    check_translations()
    document = json.loads(rig.read_text())
    document["skins"][1:] = [document["skins"][1] | {"name": name} for name in ("服/夏/veiled", "服/plain")]
    rig.write_text(json.dumps(document))
    with viewing(folder, 1200, 720, str(rig), background="123456", locale="ja_JP.UTF-8") as viewer:
        screen = viewer.screen
        viewer.expect_title("the language is the system's", "cards.json: idle, ストレートアルファ")
        screen.click((150, 696))
        viewer.expect_title("a skin is in its folder", "cards.json: idle, 服/夏/veiled, ストレートアルファ")
        rows = screen.rows(Box(20, 648, 200, 56))
        screen.click((150, 636))
        wait_for("which folds", lambda: screen.rows(Box(20, 648, 200, 56)) != rows, True)
        screen.click(LANGUAGE)
        viewer.expect_title("the button switches the language", "cards.json: idle, 服/夏/veiled, straight alpha")
        drag(viewer, (237, 300), (297, 300), Box(300, 0, 600, 550))
        drag(viewer, (902, 300), (852, 300), Box(300, 0, 550, 550))
        drag(viewer, (600, 552), (600, 502), Box(300, 0, 550, 500))
        screen.click((150, 154))
        viewer.expect_title(
            "a drag plays nothing, and the lists work on", "cards.json: blue, 服/夏/veiled, straight alpha"
        )

    document["animations"]["a-name-that-is-far-too-long-for-it"] = {}
    rig.write_text(json.dumps(document))
    with viewing(folder, 1200, 720, str(rig), background="123456", locale="ja_JP.UTF-8") as viewer:
        viewer.expect_title("the language is remembered", "cards.json: idle, straight alpha")
        wait_for("and so are the sizes", lambda: pane_of(viewer), Box(300, 0, 550, 500))

        def fits_after_double_click() -> bool:
            left = (pane_of(viewer) or PANE).x
            if left == 300:
                viewer.screen.xdotool("mousemove 297 300 click --repeat 2 --delay 20 1")
            return left > 300

        wait_for("a double click on the edge fits the longest name", fits_after_double_click, True)

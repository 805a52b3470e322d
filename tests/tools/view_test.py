"""Opens `butai view` on a virtual X server, works it with xdotool, and checks what that server shows.

usage: view_test.py BUTAI mouse|panels|files|opening|thumbnails|layout
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from view_browsing import work_layout, work_opening, work_thumbnails
from viewer_window import BLUE, CHOSEN, DATA, ERROR_TEXT, GREEN, PANE, RED, TICK, YELLOW, Viewer, viewing
from x_screen import Box, wait_for

SKIPPED = 77

# In a window of 432 x 300, which is too small for panels, the card of 40 x 20 has ten pixels a unit.
FITTED = Box(16, 50, 400, 200)

# Places in a window of 1200 x 720. Rows have one height in any font.
LEFT_PANE, RIGHT_PANE = Box(240, 0, 329, 550), Box(571, 0, 329, 550)
LOG = Box(250, 640, 600, 70)
SECOND_FILE, OVERLAID = (120, 72), (175, 124)
IDLE, BLUE_ROW, RAISE = (100, 134), (100, 154), (100, 174)
VEILED_TICK = (27, 696)
PAUSE, SCRUB_MIDDLE, SLOWEST, NORMAL_SPEED = (311, 587), (535, 587), (252, 615), (430, 615)
SLOTS_TAB, EXPORT_TAB, EXPORT_BUTTON = (1048, 20), (1143, 20), (1048, 224)
NO_ALPHA, LONGEST_MIX, ADDITIVE = (1014, 75), (1178, 103), (1115, 131)
ADD_TRACK, REMOVE_TRACK = (982, 185), (1115, 185)
FRONT_TICK, FRONT_ROW, SECOND_KEY = (927, 119), (1000, 119), (1040, 175)
BONES, MESHES, CLIPPING, BOUNDS, WHITE = (940, 379), (1012, 379), (1083, 379), (1154, 379), (1066, 433)


def work_mouse(folder: Path, rig: Path) -> None:
    with viewing(folder, 432, 300, str(rig)) as viewer:
        screen = viewer.screen
        screen.expect("the rig is fitted to the window", RED, FITTED)
        screen.click((100, 100))
        screen.expect("a click plays the next animation", BLUE, FITTED)
        viewer.expect_title("the title names it", "cards.json: blue, straight alpha")

        screen.xdotool("mousedown 1 mousemove 95 120 mousemove 90 130 mouseup 1")
        screen.expect("a drag moves it, and is no click", BLUE, Box(6, 80, 400, 200))
        screen.xdotool("mousemove 6 80 click 5")
        screen.expect("the wheel zooms about the pointer", BLUE, Box(6, 80, 348, 174))
        screen.xdotool("click 2")
        screen.expect("a middle click resets the view", BLUE, FITTED)

        screen.xdotool("key s")
        screen.expect("S puts on the next skin", (0, 0, 64), FITTED)
        screen.xdotool("key a")
        screen.expect("A takes the page as premultiplied", (0, 0, 128), FITTED)
        screen.xdotool("key s")

        rig.write_text(rig.read_text().replace("0000ffff", "ffff00ff"))
        screen.expect("a save is shown, and the animation stays", YELLOW, FITTED)
        screen.xdotool(f"windowsize {viewer.window} 216 300")
        screen.expect("a narrower window is fitted again", YELLOW, Box(8, 100, 200, 100))
    work_map_overlays(folder)


def work_map_overlays(folder: Path) -> None:
    level = folder / "level.tmx"
    level.write_text(
        '<map width="4" height="4" tilewidth="10" tileheight="10"><objectgroup>'
        '<object id="1" type="Collision" x="4" y="4" width="12" height="8"/>'
        '<object id="2" name="door" x="24" y="24" width="8" height="8"/></objectgroup></map>'
    )
    with viewing(folder, 432, 300, str(level)) as viewer:
        whole = Box(0, 0, 432, 300)
        for key, colour in ("c", (255, 0, 160)), ("o", (0, 200, 255)):
            viewer.screen.expect_colour("a map's overlay is off at first", colour, whole, shown=False)
            viewer.screen.xdotool(f"key {key}")
            viewer.screen.expect_colour("its key draws it", colour, whole)


def work_tracks(viewer: Viewer) -> None:
    screen = viewer.screen
    screen.click(PAUSE)
    screen.click(SCRUB_MIDDLE)
    wait_for("the slider scrubs", viewer.green_card, (10, 15))
    for key, lift in ("Right", 16), ("Home", 0), ("Left", 29), ("Left", 28):
        screen.xdotool(f"key {key}")
        wait_for(f"{key} goes to frame {lift}", viewer.green_card, (10, lift))

    screen.click(ADD_TRACK)
    screen.click(RAISE)
    viewer.expect_title("a second track plays", "cards.json: raise + raise, straight alpha")
    screen.click(SCRUB_MIDDLE)
    wait_for("it takes the place of the first", viewer.green_card, (10, 15))
    screen.click(ADDITIVE)
    wait_for("an additive one adds to it", viewer.green_card, (10, 30))
    screen.click(NO_ALPHA)
    wait_for("by its alpha", viewer.green_card, (10, 15))
    screen.click(REMOVE_TRACK)
    viewer.expect_title("the track is removed", "cards.json: raise, straight alpha")


def work_slots_and_overlays(viewer: Viewer) -> None:
    screen = viewer.screen
    screen.click(SLOTS_TAB)
    screen.expect_colour("the slots are listed", TICK, Box(920, 112, 16, 16))
    screen.click(FRONT_TICK)
    screen.expect_colour("a slot is hidden", GREEN, PANE, shown=False)
    screen.click(FRONT_TICK)
    screen.click(FRONT_ROW)
    screen.expect_colour("a click on one opens its menu", CHOSEN, Box(1100, 134, 80, 8))
    screen.click(SECOND_KEY)
    wait_for("a slot is swapped", viewer.green_card, (20, 15))

    for button, colour in (BONES, (0, 200, 255)), (CLIPPING, (255, 0, 160)), (BOUNDS, (255, 230, 0)):
        screen.expect_colour("an overlay is off at first", colour, PANE, shown=False)
        screen.click(button)
        screen.expect_colour("its button draws it", colour, PANE)
    plain = screen.rows(PANE)
    screen.click(MESHES)
    wait_for("meshes are drawn", lambda: screen.rows(PANE) != plain, True)
    screen.click(WHITE)
    screen.expect_colour("the background changes", (255, 255, 255), Box(242, 2, 4, 4))


def work_panels(folder: Path, rig: Path) -> None:
    document = json.loads(rig.read_text())
    attachments = document["skins"][0]["attachments"]
    attachments["front"]["wide"] = {"path": "solid", "width": 20, "height": 10}
    attachments["hand"] = {"mask": {"type": "clipping", "vertexCount": 3, "vertices": [-15, -9, 400, -9, -15, 400]}}
    document["slots"][1]["attachment"] = "mask"
    document["animations"] |= {"歩く": {}, "走る": {}}
    rig.write_text(json.dumps(document))

    with viewing(folder, 1200, 720, str(rig), "--animation", "raise") as viewer:
        screen = viewer.screen
        screen.expect_colour("the rig is in its pane", RED, PANE)
        first, second = Box(20, 206, 60, 16), Box(20, 226, 60, 16)
        wait_for("two Japanese names look different", lambda: screen.rows(first) != screen.rows(second), True)
        work_tracks(viewer)

        screen.click(LONGEST_MIX)
        work_slots_and_overlays(viewer)
        screen.click(VEILED_TICK)
        viewer.expect_title("a skin is ticked", "cards.json: raise, veiled, straight alpha")
        screen.expect_colour("and worn", RED, PANE, shown=False)
        screen.click(VEILED_TICK)
        screen.expect_colour("and taken off", RED, PANE)

        screen.click(EXPORT_TAB)
        quiet = screen.rows(LOG)
        screen.click(PAUSE)
        screen.click(IDLE)
        wait_for("an event is logged", lambda: screen.rows(LOG) != quiet, True)

        screen.click(SLOWEST)
        screen.click(BLUE_ROW)
        screen.expect_colour("a long mix at a low speed leaves red", RED, PANE, shown=False)
        screen.expect_colour("and is not yet blue", BLUE, PANE, shown=False)
        screen.click(NORMAL_SPEED)
        screen.expect_colour("until the speed is reset", BLUE, PANE)

        screen.click(EXPORT_BUTTON)
        exported = rig.parent / "cards-export" / "blue.gif"
        wait_for("the panel exports a GIF", lambda: exported.exists() and exported.read_bytes()[:6], b"GIF89a")


def work_files(folder: Path, rig: Path) -> None:
    whole = rig.read_text()
    others = Path(shutil.copytree(DATA, folder / "素材" / "黄")).parent
    (others / "黄" / "cards.json").rename(others / "黄" / "きつね.json")
    (others / "黄" / "きつね.json").write_text(whole.replace("ff0000ff", "ffff00ff"))
    (others / "黄" / "壊.skel").write_bytes(b"")
    rig.write_text(whole[: len(whole) // 2])

    with viewing(folder, 1200, 720, str(rig)) as viewer:
        screen = viewer.screen
        screen.expect_colour("a file that fails shows its error", ERROR_TEXT, PANE)
        rig.write_text(whole)
        screen.expect_colour("it is shown once it is mended", RED, PANE)
        rig.write_text("{")
        screen.expect_colour("a broken save shows its error", ERROR_TEXT, PANE)
        screen.expect_colour("over the version before", RED, PANE)
        rig.write_text(whole)
        screen.expect_colour("which a good save takes away", ERROR_TEXT, PANE, shown=False)

        viewer.drop(others)
        viewer.expect_title("a dropped folder's first rig is chosen", "きつね.json: idle, straight alpha")
        screen.expect_colour("it is shown beside the first", YELLOW, RIGHT_PANE)
        screen.expect_colour("which has moved over", RED, RIGHT_PANE, shown=False)
        screen.click((400, 500))
        viewer.expect_title("a click chooses a pane and plays nothing", "cards.json: idle, straight alpha")
        screen.click(OVERLAID)
        screen.expect_colour("overlaid, they share a pane", YELLOW, LEFT_PANE)
        screen.expect_colour("and an origin", RED, PANE, shown=False)

        viewer.drop(rig.with_suffix(".png"))
        wait_for("a dropped image opens", lambda: "cards.png" in screen.xdotool(f"getwindowname {viewer.window}"), True)
        screen.click(SECOND_FILE)
        viewer.expect_title("the list chooses a file", "きつね.json: idle, straight alpha")

    with viewing(folder, 432, 300, str(others / "黄" / "壊.skel"), status=1) as viewer:
        viewer.expect_title("a file that never loads ends with status 1", "壊.skel: error")


def main() -> int:
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        print("skipped: this test needs Xvfb and xdotool")
        return SKIPPED
    tests = work_mouse, work_panels, work_files, work_opening, work_thumbnails, work_layout
    work = {test.__name__: test for test in tests}[f"work_{sys.argv[2]}"]
    with tempfile.TemporaryDirectory() as name:
        work(Path(name), Path(shutil.copytree(DATA, Path(name) / "rig")) / "cards.json")
    return 0


if __name__ == "__main__":
    sys.exit(main())

"""Opens `butai view` on a virtual X server, works it with xdotool, and checks what that server shows.

usage: viewer_test.py BUTAI
"""

import os
import shutil
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

Colour = tuple[int, int, int]

DATA = Path(__file__).parent / "data"
WIDTH, HEIGHT = 432, 300
PATIENCE = 60
SKIPPED = 77
RED, BLUE, YELLOW = (255, 0, 0), (0, 0, 255), (255, 255, 0)


@dataclass(frozen=True)
class Box:
    x: int
    y: int
    width: int
    height: int


# The card of 40 x 20, with its margin, fills the window's width at ten pixels a unit.
FITTED = Box(16, 50, 400, 200)


@dataclass(frozen=True)
class Screen:
    """An X server that keeps its picture in a file."""

    environment: dict[str, str]
    picture: Path

    def xdotool(self, words: str) -> str:
        command = ["xdotool", *words.split()]
        return subprocess.check_output(command, env=self.environment, text=True, timeout=PATIENCE).strip()

    def box_of(self, colour: Colour) -> Box | None:
        dump = self.picture.read_bytes()
        header = struct.unpack(">25I", dump[:100])
        start, row_bytes = header[0] + 12 * header[19], header[12]
        wanted = bytes(reversed(colour))
        rows = [dump[start + y * row_bytes :][:row_bytes] for y in range(HEIGHT)]
        columns = [[x for x in range(WIDTH) if row[4 * x : 4 * x + 3] == wanted] for row in rows]
        ys = [y for y, found in enumerate(columns) if found]
        if not ys:
            return None
        left, right = min(columns[y][0] for y in ys), max(columns[y][-1] for y in ys)
        return Box(left, ys[0], right - left + 1, ys[-1] - ys[0] + 1)

    def expect(self, what: str, colour: Colour, box: Box) -> None:
        wait_for(what, lambda: self.box_of(colour), box)


def wait_for(what: str, look: Callable[[], object], wanted: object) -> None:
    deadline = time.monotonic() + PATIENCE
    while (seen := look()) != wanted:
        if time.monotonic() > deadline:
            sys.exit(f"FAILED: {what}: saw {seen}, wanted {wanted}")
        time.sleep(0.05)
    print(f"ok: {what}")


@contextmanager
def running(command: list[str], environment: dict[str, str] | None = None) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def virtual_screen(folder: Path) -> Iterator[Screen]:
    options = f"-displayfd 1 -nolisten tcp -noreset -screen 0 {WIDTH}x{HEIGHT}x24 -fbdir".split()
    with running(["Xvfb", *options, str(folder)]) as server:
        assert server.stdout
        display = server.stdout.readline().strip()
        if not display:
            sys.exit("FAILED: Xvfb did not start")
        yield Screen(os.environ | {"DISPLAY": f":{display}", "SDL_VIDEO_DRIVER": "x11"}, folder / "Xvfb_screen0")


def work_viewer(screen: Screen, rig: Path) -> None:
    window = screen.xdotool("search --sync --onlyvisible --name cards.json")
    screen.xdotool(f"windowmove {window} 0 0 windowfocus --sync {window}")
    screen.expect("the rig is fitted to the window", RED, FITTED)

    screen.xdotool("mousemove 100 100 click 1")
    screen.expect("a click plays the next animation", BLUE, FITTED)
    title = "cards.json: blue, straight alpha - Butai"
    wait_for("the title names it", lambda: screen.xdotool(f"getwindowname {window}"), title)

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
    screen.xdotool(f"windowsize {window} {WIDTH // 2} {HEIGHT}")
    screen.expect("a narrower window is fitted again", YELLOW, Box(8, 100, 200, 100))
    screen.xdotool("key Escape")


def main() -> int:
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        print("skipped: this test needs Xvfb and xdotool")
        return SKIPPED
    with tempfile.TemporaryDirectory() as name, virtual_screen(Path(name)) as screen:
        rig = Path(shutil.copytree(DATA, Path(name) / "rig")) / "cards.json"
        command = [sys.argv[1], "view", str(rig), "--size", f"{WIDTH}x{HEIGHT}", "--background", "000000"]
        with running(command, screen.environment) as viewer:
            work_viewer(screen, rig)
            wait_for("Esc quits with status 0", viewer.poll, 0)
    return 0


if __name__ == "__main__":
    sys.exit(main())

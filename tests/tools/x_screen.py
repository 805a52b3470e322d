"""A virtual X server, with xdotool to work it and a view of what it shows."""

import os
import struct
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

Colour = tuple[int, int, int]

PATIENCE = 60


@dataclass(frozen=True)
class Box:
    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True)
class Screen:
    """An X server that keeps its picture in a file."""

    environment: dict[str, str]
    picture: Path
    whole: Box

    def xdotool(self, words: str) -> str:
        command = ["xdotool", *words.split()]
        return subprocess.check_output(command, env=self.environment, text=True, timeout=PATIENCE).strip()

    def find_window(self, title: str) -> str:
        """Waits for one visible window whose title matches a pattern."""
        command = ["xdotool", "search", "--onlyvisible", "--name", title]
        found: list[str] = []

        def count() -> int:
            # A search dies of BadWindow if any window closes meanwhile, as SDL's do while it starts OpenGL.
            search = subprocess.run(command, env=self.environment, capture_output=True, text=True, check=False)
            found[:] = search.stdout.split() if search.returncode == 0 else []
            return len(found)

        wait_for("the window opens", count, 1)
        return found[0]

    def click(self, point: tuple[int, int]) -> None:
        self.xdotool(f"mousemove {point[0]} {point[1]} click 1")

    def rows(self, area: Box) -> list[bytearray]:
        """Each pixel is blue, green, red and a 1."""
        dump = self.picture.read_bytes()
        header = struct.unpack(">25I", dump[:100])
        start, row_bytes = header[0] + 12 * header[19] + 4 * area.x, header[12]
        offsets = (start + y * row_bytes for y in range(area.y, area.y + area.height))
        rows = [bytearray(dump[at : at + 4 * area.width]) for at in offsets]
        for row in rows:
            row[3::4] = b"\1" * area.width
        return rows

    def box_of(self, colour: Colour, within: Box | None = None) -> Box | None:
        area = within or self.whole
        wanted = bytes([*reversed(colour), 1])
        spans = [(y, row.find(wanted), row.rfind(wanted)) for y, row in enumerate(self.rows(area))]
        spans = [span for span in spans if span[1] % 4 == 0]
        if not spans:
            return None
        left, right = min(span[1] for span in spans) // 4, max(span[2] for span in spans) // 4
        return Box(area.x + left, area.y + spans[0][0], right - left + 1, spans[-1][0] - spans[0][0] + 1)

    def expect(self, what: str, colour: Colour, box: Box) -> None:
        wait_for(what, lambda: self.box_of(colour), box)

    def expect_colour(self, what: str, colour: Colour, area: Box, shown: bool = True) -> None:
        wait_for(what, lambda: self.box_of(colour, area) is not None, shown)


def wait_for(what: str, look: Callable[[], object], wanted: object) -> None:
    deadline = time.monotonic() + PATIENCE
    while (seen := look()) != wanted:
        if time.monotonic() > deadline:
            sys.exit(f"FAILED: {what}: saw {seen}, wanted {wanted}")
        time.sleep(0.05)
    print(f"ok: {what}", flush=True)


@contextmanager
def running(command: list[str], environment: dict[str, str] | None = None) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(PATIENCE)
            except subprocess.TimeoutExpired:
                process.kill()


@contextmanager
def virtual_screen(folder: Path, width: int, height: int) -> Iterator[Screen]:
    options = f"-displayfd 1 -nolisten tcp -noreset -screen 0 {width}x{height}x24 -fbdir".split()
    with running(["Xvfb", *options, str(folder)]) as server:
        assert server.stdout
        display = server.stdout.readline().strip()
        if not display:
            sys.exit("FAILED: Xvfb did not start")
        environment = os.environ | {"DISPLAY": f":{display}", "SDL_VIDEO_DRIVER": "x11", "SDL_AUDIO_DRIVER": "dummy"}
        yield Screen(environment, folder / "Xvfb_screen0", Box(0, 0, width, height))

"""`butai view` in a window of a virtual X server."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from drag_source import drop
from x_screen import PATIENCE, Box, Screen, running, virtual_screen, wait_for

DATA = Path(__file__).parent.parent / "support" / "data"
RED, GREEN, BLUE, YELLOW = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0)
ERROR_TEXT, TICK, CHOSEN = (255, 110, 110), (245, 138, 50), (150, 82, 28)
PANE = Box(240, 0, 660, 550)  # In a window of 1200 x 720.


@dataclass(frozen=True)
class Viewer:
    screen: Screen
    window: str

    def expect_title(self, what: str, title: str) -> None:
        wait_for(what, lambda: self.screen.xdotool(f"getwindowname {self.window}"), f"{title} - Butai")

    def drop(self, path: Path) -> None:
        drop(self.screen.environment["DISPLAY"], int(self.window), path, PATIENCE)

    def green_card(self) -> tuple[int, int] | None:
        """Its width and its lift over the red card, in the rig's units."""
        red, green = self.screen.box_of(RED, PANE), self.screen.box_of(GREEN, PANE)
        if not (red and green):
            return None
        unit = red.width / 40
        return round(green.width / unit), round((red.y + red.height / 2 - green.y - green.height / 2) / unit)


@contextmanager
def viewing(
    folder: Path,
    width: int,
    height: int,
    *arguments: str,
    status: int = 0,
    background: str = "000000",
    locale: str = "en_US",
) -> Iterator[Viewer]:
    # The only dialog is the `zenity` that a test may put in the folder.
    own = {"LANG": locale, "LANGUAGE": "", "BUTAI_SAVES": str(folder / "settings")}
    own |= {"SDL_FILE_DIALOG_DRIVER": "zenity", "PATH": str(folder / "bin")}
    command = [sys.argv[1], "view", *arguments, "--size", f"{width}x{height}", "--background", background]
    with virtual_screen(folder, width, height) as screen, running(command, screen.environment | own) as process:
        # The title names a file from the first frame on, when the window is there to stay.
        window = screen.find_window(" - Butai$")
        screen.xdotool(f"windowmove {window} 0 0 windowfocus --sync {window}")
        yield Viewer(screen, window)
        screen.xdotool("key Escape")
        wait_for(f"Esc quits with status {status}", process.poll, status)

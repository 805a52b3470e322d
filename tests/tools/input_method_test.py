"""Enters a name into the example through uim and Anthy on a virtual X server, and checks what that server shows.

usage: input_method_test.py EXAMPLE
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from x_screen import PATIENCE, Box, Screen, running, virtual_screen, wait_for

SKIPPED = 77
WHITE, FOCUS, CLAUSE = (255, 255, 255), (255, 216, 102), (51, 86, 135)
FIELD, BUTTON = Box(208, 128, 384, 56), Box(316, 220, 168, 56)
UTF8_LOCALE = Path("/usr/lib/locale/C.utf8")
CANDIDATE_WINDOW = Path("/usr/lib/uim/uim-candwin-gtk3")


def underline(screen: Screen) -> tuple[int, int] | None:
    """Where the longest white line across the field begins and ends. No letter has a stroke that long."""
    white = bytes([255, 255, 255, 1])
    runs = [(row.find(white * 40), row.rfind(white * 40)) for row in screen.rows(FIELD)]
    lines = [(FIELD.x + first // 4, FIELD.x + last // 4 + 40) for first, last in runs if first >= 0]
    return max(lines, key=lambda line: line[1] - line[0], default=None)


def popup(screen: Screen, game: str) -> tuple[int, int] | None:
    """The top left corner of a window other than the game's."""
    command = [
        "xdotool",
        "search",
        "--onlyvisible",
        "--maxdepth",
        "1",
        "--name",
        "",
        "getwindowgeometry",
        "--shell",
        "%@",
    ]
    listing = subprocess.run(command, env=screen.environment, capture_output=True, text=True, check=False).stdout
    for entry in listing.split("WINDOW=")[1:]:
        window, *lines = entry.split()
        x, y, width = (int(line.partition("=")[2]) for line in lines[:3])
        if window != game and 1 < width < screen.whole.width:
            return x, y
    return None


def is_within(point: tuple[int, int] | None, box: Box) -> bool:
    return point is not None and 0 <= point[0] - box.x <= box.width and 0 <= point[1] - box.y <= box.height


def enter_a_name(screen: Screen, window: str) -> None:
    def title() -> str:
        return screen.xdotool(f"getwindowname {window}")

    def clause_start() -> int | None:
        box = screen.box_of(CLAUSE, FIELD)
        return box.x if box else None

    screen.xdotool("type Mr")
    screen.xdotool("key shift+space type watashihaneko")
    wait_for(
        "six kana are composed in the field", lambda: (line := underline(screen)) and (line[1] - line[0] + 16) // 32, 6
    )
    start = (underline(screen) or (0, 0))[0]
    wait_for("after the letters before them", lambda: start > FIELD.x + 40, True)
    wait_for("and in no window of the input method's", lambda: popup(screen, window), None)

    screen.xdotool("key space")
    wait_for("converting marks the first clause", lambda: abs((clause_start() or 0) - start) <= 1, True)
    screen.xdotool("key Right")
    wait_for("an arrow goes to the next clause", lambda: (clause_start() or 0) > start + 16, True)
    if CANDIDATE_WINDOW.exists():
        clause = clause_start() or 0
        below = Box(clause - 2, FIELD.y + FIELD.height, 4, 40)  # uim leaves a gap of its own.

        def shows_next_candidate() -> bool:
            screen.xdotool("sleep 0.1 key space")
            return is_within(popup(screen, window), below)

        wait_for("the candidates are under it", shows_next_candidate, True)
    screen.xdotool("key Down Up Escape")
    screen.expect_colour("Escape goes back to kana", CLAUSE, FIELD, shown=False)

    screen.xdotool("key Return")
    wait_for("Enter ends the composition", lambda: underline(screen), None)
    wait_for("and submits nothing", title, "Name entry")
    screen.expect_colour("nor has an arrow moved the focus", FOCUS, BUTTON, shown=False)
    screen.xdotool("key BackSpace Return")
    wait_for("the next Enter submits", title, "Mrわたしはね")

    screen.xdotool("key ctrl+a ctrl+x type kitsune")
    wait_for("composing goes on after a cut", lambda: underline(screen) is not None, True)
    screen.click((FIELD.x + FIELD.width - 10, FIELD.y + 10))
    wait_for("a click ends it", lambda: underline(screen), None)
    screen.xdotool("key ctrl+v Return")
    wait_for("its text stays once, and a paste is cut to fit", title, "きつねMrわたしはね")


def lose_the_server(screen: Screen, window: str, server: subprocess.Popen[str]) -> None:
    screen.xdotool("key ctrl+a type kitsune")
    wait_for("a composition is under way", lambda: (line := underline(screen)) and line[1] - line[0] > 90, True)
    screen.xdotool("sleep 0.3")
    server.terminate()
    wait_for("it goes when the input method quits", lambda: underline(screen), None)
    screen.xdotool("key f o x Return")
    wait_for("and typing goes on", lambda: screen.xdotool(f"getwindowname {window}"), "fox")


def main() -> int:
    has_anthy = shutil.which("uim-xim") and "anthy-utf8" in subprocess.getoutput("uim-xim --list")
    if not (has_anthy and shutil.which("Xvfb") and shutil.which("xdotool") and UTF8_LOCALE.exists()):
        print("skipped: this test needs Xvfb, xdotool, uim-xim and uim-anthy")
        return SKIPPED
    with tempfile.TemporaryDirectory() as name, virtual_screen(Path(name), 800, 560) as screen:
        # uim serves only a Japanese locale, and any in UTF-8 can stand in for one.
        (Path(name) / "ja_JP.UTF-8").symlink_to(UTF8_LOCALE)
        japanese = screen.environment | {"LOCPATH": name, "LC_ALL": "ja_JP.UTF-8", "XMODIFIERS": "@im=uim"}
        japanese["UIM_CANDWIN_PROG"] = CANDIDATE_WINDOW.name  # Its default is a program that Debian may not have.
        with running(["stdbuf", "-oL", "uim-xim", "--engine=anthy-utf8"], japanese) as server:
            assert server.stdout
            if not any("registered" in line for line in server.stdout):
                sys.exit("FAILED: uim-xim did not start")
            with running([sys.argv[1]], japanese) as game:
                window = screen.find_window("^Name entry$")
                screen.xdotool(f"windowmove {window} 0 0 windowfocus --sync {window} mousemove 0 0")
                screen.expect_colour("the caret is in the field", WHITE, FIELD)
                enter_a_name(screen, window)
                lose_the_server(screen, window, server)
                game.terminate()
                wait_for("the game ends well", lambda: game.wait(PATIENCE), 0)
    return 0


if __name__ == "__main__":
    sys.exit(main())

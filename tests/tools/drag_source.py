"""Drops a file on an X11 window by the XDND protocol, as a file manager would."""

import ctypes
import struct
import time
from pathlib import Path

CLIENT_MESSAGE, SELECTION_REQUEST, SELECTION_NOTIFY = 33, 30, 31
XDND_VERSION = 5
EVENT_BYTES = 192


def drop(display_name: str, window: int, path: Path, patience: float) -> None:
    x11 = ctypes.CDLL("libX11.so.6")
    x11.XOpenDisplay.restype = ctypes.c_void_p
    display = x11.XOpenDisplay(display_name.encode())

    def call(function: str, *arguments: int | bytes | ctypes.Array[ctypes.c_char]) -> int:
        words = [ctypes.c_long(each) if isinstance(each, int) else each for each in arguments]
        return int(getattr(x11, function)(ctypes.c_void_p(display), *words))

    def atom(name: str) -> int:
        return call("XInternAtom", name.encode(), 0)

    def send(to: int, kind: int, layout: str, *fields: int) -> None:
        event = struct.pack("@iLiP" + layout, kind, 0, 1, display, *fields)
        call("XSendEvent", to, 0, 0, event.ljust(EVENT_BYTES, b"\0"))

    source = call("XCreateSimpleWindow", call("XDefaultRootWindow"), 0, 0, 1, 1, 0, 0, 0)
    call("XSetSelectionOwner", atom("XdndSelection"), source, 0)
    for message, values in (
        ("XdndEnter", (XDND_VERSION << 24, atom("text/uri-list"), 0, 0)),
        ("XdndPosition", (0, 500 << 16 | 300, 0, atom("XdndActionCopy"))),
        ("XdndDrop", (0, 0, 0, 0)),
    ):
        send(window, CLIENT_MESSAGE, "LLi5l", window, atom(message), 32, source, *values)

    event = ctypes.create_string_buffer(EVENT_BYTES)
    deadline = time.monotonic() + patience
    while time.monotonic() < deadline:
        if not call("XPending"):
            time.sleep(0.02)
            continue
        call("XNextEvent", event)
        kind, _, _, _, _, requestor, selection, target, place, moment = struct.unpack_from("@iLiP6L", event.raw)
        if kind == SELECTION_REQUEST:
            uris = path.as_uri().encode() + b"\r\n"
            call("XChangeProperty", requestor, place, target, 8, 0, uris, len(uris))
            send(requestor, SELECTION_NOTIFY, "5L", requestor, selection, target, place, moment)
        elif kind == CLIENT_MESSAGE and requestor == atom("XdndFinished"):  # Its type is where a requestor would be.
            call("XCloseDisplay")
            return
    raise TimeoutError("the window did not take the drop")

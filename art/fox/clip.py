"""Collects one animation's timelines."""

from bones import SIDES
from curves import Curve, Key, through, timeline_json
from document import JsonObject


class Clip:
    def __init__(self) -> None:
        self._slots: dict[str, JsonObject] = {}
        self._bones: dict[str, JsonObject] = {}
        self._events: list[tuple[float, str]] = []

    def key(self, bone: str, **timelines: Curve) -> None:
        """Keywords are Spine's timeline names: rotate, translatex, translatey, scalex, scaley."""
        self._bones.setdefault(bone, {}).update({name: timeline_json(curve) for name, curve in timelines.items()})

    def squash(self, bone: str, height: Curve) -> None:
        """Scales an upright bone's height, and its width the other way so that it keeps its bulk."""
        width = [Key(key.time, 1 - 0.8 * (key.value - 1), -0.8 * key.slope) for key in height]
        self.key(bone, scalex=width, scaley=height)

    def show(self, slot: str, attachments: dict[float, str | None]) -> None:
        keys = [{"time": time, "name": name} if name else {"time": time} for time, name in attachments.items()]
        self._slots.setdefault(slot, {})["attachment"] = [dict(key) for key in keys]

    def fade(self, slot: str, alpha: Curve) -> None:
        self._slots.setdefault(slot, {})["alpha"] = timeline_json(alpha)

    def close_eyes(self, *spans: tuple[float, float, str]) -> None:
        """Each span is (from, until, attachment). The open eye flattens on the way in and out."""
        attachments: dict[float, str | None] = {0: "eye-open"}
        height: Curve = []
        for start, end, attachment in spans:
            attachments |= {start: attachment, end: "eye-open"}
            height += through({start - 0.05: 1, start: 0.45, start + 0.01: 1, end - 0.01: 1, end: 0.5, end + 0.07: 1})
        for side in SIDES:
            self.show(f"eye-{side}", attachments)
            self.key(f"eye-{side}", scaley=height)

    def event(self, name: str, *times: float) -> None:
        self._events += [(time, name) for time in times]

    def to_json(self) -> JsonObject:
        events: list[JsonObject] = [{"time": time, "name": name} for time, name in sorted(self._events)]
        sections: JsonObject = {"slots": self._slots, "bones": self._bones, "events": events}
        return {name: section for name, section in sections.items() if section}

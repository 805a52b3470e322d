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

    def squash(self, height: Curve) -> None:
        """Scales the torso's height, and its width the other way. The head, being firmer, undoes half of it."""

        def scaled(amount: float) -> Curve:
            return [Key(key.time, 1 + amount * (key.value - 1), amount * key.slope) for key in height]

        self.key("torso", scalex=scaled(-0.8), scaley=height)
        self.key("head", scalex=scaled(0.4), scaley=scaled(-0.5))

    def show(self, slot: str, attachments: dict[float, str | None]) -> None:
        keys: list[JsonObject] = [
            {"time": time, "name": name} if name else {"time": time} for time, name in attachments.items()
        ]
        self._slots.setdefault(slot, {})["attachment"] = keys

    def fade(self, slot: str, alpha: Curve) -> None:
        self._slots.setdefault(slot, {})["alpha"] = timeline_json(alpha)

    def eyes(self, *spans: tuple[float, float, str]) -> None:
        """Each span is (from, until, look); between them the eyes are open. They narrow at each change."""
        looks: dict[float, str] = {0: "open"}
        height: Curve = []
        for start, end, look in spans:
            looks |= {start: look, end: "open"}
            height += through({start - 0.05: 1, start: 0.5, start + 0.01: 1, end - 0.01: 1, end: 0.55, end + 0.07: 1})
        for side in SIDES:
            self.show(f"eye-{side}", {time: f"eye-{side}-{look}" for time, look in looks.items()})
            self.key(f"eye-{side}", scaley=height)

    def event(self, name: str, *times: float) -> None:
        self._events += [(time, name) for time in times]

    def to_json(self) -> JsonObject:
        events: list[JsonObject] = [{"time": time, "name": name} for time, name in sorted(self._events)]
        sections: JsonObject = {"slots": self._slots, "bones": self._bones, "events": events}
        return {name: section for name, section in sections.items() if section}

"""JSON values, written one short object a line so that a rebuild gives a readable diff."""

import json
from collections.abc import Mapping, Sequence
from typing import TypeAlias

Json: TypeAlias = Mapping[str, "Json"] | Sequence["Json"] | str | float | bool | None
JsonObject: TypeAlias = dict[str, Json]


def _rounded(value: Json) -> Json:
    if isinstance(value, float):
        number = round(value, 4)
        return int(number) if number.is_integer() else number
    if isinstance(value, Mapping):
        return {key: _rounded(member) for key, member in value.items()}
    if isinstance(value, list | tuple):
        return [_rounded(item) for item in value]
    return value


def _holds_objects(value: Json) -> bool:
    members = value.values() if isinstance(value, Mapping) else value if isinstance(value, list) else ()
    return any(isinstance(member, Mapping) or _holds_objects(member) for member in members)


def _format(value: Json, indent: str) -> str:
    inner = indent + "\t"
    if isinstance(value, Mapping) and _holds_objects(value):
        lines = [f"{inner}{json.dumps(key)}: {_format(member, inner)}" for key, member in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and _holds_objects(value):
        return "[\n" + ",\n".join(inner + _format(item, inner) for item in value) + f"\n{indent}]"
    return json.dumps(value, allow_nan=False)


def dumps(value: Json) -> str:
    return _format(_rounded(value), "") + "\n"

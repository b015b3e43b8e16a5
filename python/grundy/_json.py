"""The library's JSON as results."""

import dataclasses
import json
from typing import Any, TypeVar

from grundy._numbers import integer
from grundy._results import (
    Check,
    Count,
    Hints,
    Move,
    Pattern,
    Period,
    Prediction,
    Quotient,
    Row,
    Solution,
    Window,
)
from grundy._words import Words

T = TypeVar("T")

# Fields that hold text, even if it is all digits.
_TEXT = {"game", "formula", "oeis", "text", "after", "explanation", "notes", "error"}
_TEXT |= {"map", "p_elements"}


def _integers(value: Any) -> Any:
    return [_integers(item) for item in value] if isinstance(value, list) else integer(value)


def build(kind: type[T], data: dict[str, Any], **given: Any) -> T:
    """A result from its JSON fields. Those that it lacks go to its `details`, if it has any."""
    names = {field.name for field in dataclasses.fields(kind)}  # type: ignore[arg-type]
    data = {
        name: value if name in _TEXT else _integers(value)
        for name, value in data.items()
        if name not in given
    }
    if "details" in names:
        given["details"] = {name: value for name, value in data.items() if name not in names}
    return kind(**{name: value for name, value in data.items() if name in names}, **given)


def solution(text: str, words: Words) -> Solution:
    data = json.loads(text)
    moves = [
        Move(move["text"], words.carried(move["after"]), move.get("label"))
        for move in data["winning_moves"]
    ]
    return build(Solution, data, winning_moves=moves)


def rows(text: str) -> list[Row]:
    named, listed = json.loads(text)
    place = str if named else integer
    return [build(Row, row, position=tuple(map(place, row["position"]))) for row in listed]


def period(text: str) -> Period:
    data = json.loads(text)
    return build(Period, data, window=build(Window, data["window"]) if "window" in data else None)


def quotient(text: str) -> Quotient:
    data, shown = json.loads(text)
    return build(
        Quotient,
        data,
        generators={it["name"]: it["heap"] for it in data["generators"]},
        relations=[tuple(sides) for sides in data["relations"]],
        growth={it["heap"]: (it["order"], it["p_portion"]) for it in data["growth"]},
        text=shown,
    )


def pattern(text: str) -> Pattern:
    data, python, cpp, at = json.loads(text)
    if hints := data.get("hints"):
        groups = [(group["label"], group["losing"]) for group in hints.get("by_length", [])]
        hints = build(Hints, hints, by_length=groups)
    return build(
        Pattern, data, hints=hints, at=at and build(Prediction, at), python=python, cpp=cpp
    )


def check(text: str) -> Check:
    data = json.loads(text)
    options = [(option["text"], integer(option["value"])) for option in data.get("options", [])]
    return build(Check, data, options=options)


def count(text: str) -> Count:
    data = json.loads(text)
    if (values := data["by_value"]) is not None:
        values = {int(integer(value)): integer(times) for value, times in values.items()}
    return build(Count, data, by_value=values)

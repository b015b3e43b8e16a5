"""Answers, with the fields of the command line's JSON. All can be pickled."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any, Literal, TypeVar

from grundy._errors import InputError
from grundy._numbers import digits

Outcome = Literal["N", "P", "D"]
T = TypeVar("T", bound="Result")

# A notebook shows at most so many rows, and a `repr` so many items of a list.
_ROWS_SHOWN = 200
_ITEMS_SHOWN = 5
# Fields that are long, and fields that a `repr` leaves out while they are empty.
_UNSHOWN = {"shown": False}
_OPTIONAL = {"optional": True}


class Result:
    """Shows itself as its fields: briefly in a `repr`, and as a table in a notebook."""

    def _fields(self) -> dict[str, object]:
        shown: dict[str, object] = {}
        for item in dataclasses.fields(self):  # type: ignore[arg-type]
            value = getattr(self, item.name)
            if item.name == "details":
                shown |= value
            elif item.metadata.get("shown", True):
                if value not in (None, []) or not item.metadata.get("optional"):
                    shown[item.name] = value
        return shown

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={_brief(value)}" for name, value in self._fields().items())
        return f"{type(self).__name__}({fields})"

    def _repr_html_(self) -> str:
        row = '<tr><th style="text-align:left">{}</th><td style="text-align:left">{}</td></tr>'
        rows = (row.format(escape(name), _html(value)) for name, value in self._fields().items())
        return f"<table>{''.join(rows)}</table>"


class Detailed(Result):
    """What another ending adds, such as `genus`, is an attribute too."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self.__dict__["details"][name]
        except KeyError:
            raise AttributeError(f"{type(self).__name__} has no attribute {name!r}") from None


class Results(list[T]):
    """A list of results, which a notebook shows as one table."""

    def _repr_html_(self) -> str:
        rows = [result._fields() for result in self[:_ROWS_SHOWN]]
        names = list(dict.fromkeys(name for row in rows for name in row))
        lines = [_row("th", map(escape, names))]
        lines += [_row("td", (_html(row.get(name)) for name in names)) for row in rows]
        more = f"<p>and {len(self) - len(rows)} more</p>" if len(self) > len(rows) else ""
        return f"<table>{''.join(lines)}</table>{more}"


@dataclass(frozen=True, repr=False)
class Move(Result):
    """A winning move. `solve(move.after)` solves the position that it reaches."""

    text: str
    after: list[str]
    #: What the rules call it with `label`.
    label: str | None = field(default=None, metadata=_OPTIONAL)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, repr=False)
class Solution(Detailed):
    """Who wins: `N` the player to move, `P` the other one, `D` neither."""

    outcome: Outcome
    #: `None` where only the outcome is known.
    value: int | None
    #: `None` where counting is out of reach, or `moves=0` skipped it.
    winning_move_count: int | None
    winning_moves: list[Move]
    details: Mapping[str, int | str | None] = field(default_factory=dict)
    #: The working, line by line, if `explain=True`.
    explanation: list[str] = field(default_factory=list, metadata=_OPTIONAL)
    #: What proves the formula that answered for a rule file, where search would not reach.
    proof: str | None = field(default=None, metadata=_OPTIONAL)


@dataclass(frozen=True, repr=False)
class Row(Detailed):
    """One position of a table."""

    position: tuple[int | str, ...]
    value: int | None
    outcome: Outcome
    details: Mapping[str, int | str | None] = field(default_factory=dict)


@dataclass(frozen=True, repr=False)
class Window(Result):
    """What made it possible to compute heaps in constant memory."""

    #: The first heap that was computed in the window.
    start: int
    rare_heaps: int
    last_rare_heap: int
    #: The largest smaller part of a split that a proof has needed.
    witness_depth: int


@dataclass(frozen=True, repr=False)
class Period(Result):
    """g(n + period) = g(n) + saltus for every n >= preperiod, if `status` is `proved`."""

    game: str
    status: Literal["proved", "observed", "none"]
    period: int | None
    preperiod: int | None
    saltus: int | None
    #: The largest heap computed.
    computed: int
    theorem: str | None = field(default=None, metadata=_UNSHOWN)
    #: In a survey, why this game failed.
    error: str | None = field(default=None, metadata=_OPTIONAL)
    window: Window | None = field(default=None, metadata=_OPTIONAL)
    #: In misère play, where g is the map to the quotient: the order of that.
    order: int | None = field(default=None, metadata=_OPTIONAL)


@dataclass(frozen=True, repr=False)
class Quotient(Result):
    """A misère quotient, exact for sums of heaps up to `computed`, or of all if it is `proved`.

    `print` gives the command's text.
    """

    game: str
    status: Literal["proved", "partial"]
    order: int
    #: How many elements are losing.
    p_portion: int
    period: int | None
    preperiod: int | None
    computed: int
    #: The first heap that is each generator, or None if only moves reach it.
    generators: dict[str, int | None] = field(metadata=_UNSHOWN)
    relations: list[tuple[str, str]] = field(metadata=_UNSHOWN)
    p_elements: list[str] = field(metadata=_UNSHOWN)
    #: The element of each heap, or None where the rules have no such position.
    map: list[str | None] = field(metadata=_UNSHOWN)
    #: For each heap at which it grows, the order and the size of the P-portion.
    growth: dict[int, tuple[int, int]] = field(metadata=_UNSHOWN)
    text: str = field(metadata=_UNSHOWN)
    theorem: str | None = field(default=None, metadata=_UNSHOWN)
    #: If a limit has stopped it: which, and how far the next heap got.
    stopped: str | None = field(default=None, metadata=_OPTIONAL)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, repr=False)
class Hints(Result):
    """The start of a table that has no formula, and strings to search for in the OEIS."""

    values: list[int]
    losing: list[list[int]]
    gaps: list[int]
    oeis: list[str]
    #: In a game on a list or a word: a label for each length, and its smallest losing positions.
    by_length: list[tuple[str, list[str]]] = field(default_factory=list, metadata=_OPTIONAL)


@dataclass(frozen=True, repr=False)
class Prediction(Result):
    """What a formula says about one position. It is only as sure as the formula."""

    position: list[int]
    outcome: Outcome
    value: int | None
    #: The position as it was given, if it holds a word or a tuple.
    text: str | None = field(default=None, metadata=_OPTIONAL)


@dataclass(frozen=True, repr=False)
class Pattern(Result):
    """A formula and its standing. One that only `fits` may fail beyond what was checked."""

    game: str
    status: Literal["proved", "fits", "none"]
    covers: Literal["value", "outcome"] | None
    formula: str | None
    checked: int
    standing: str
    notes: list[str] = field(default_factory=list, metadata=_OPTIONAL)
    period: int | None = field(default=None, metadata=_OPTIONAL)
    preperiod: int | None = field(default=None, metadata=_OPTIONAL)
    saltus: int | None = field(default=None, metadata=_OPTIONAL)
    hints: Hints | None = field(default=None, metadata=_OPTIONAL)
    at: Prediction | None = field(default=None, metadata=_OPTIONAL)
    #: A module, and the same in C++17, with `losing(...)` and perhaps `grundy(...)`.
    python: str | None = field(default=None, metadata=_UNSHOWN)
    cpp: str | None = field(default=None, metadata=_UNSHOWN)
    #: What proves it, if anything does.
    proof: str | None = field(default=None, metadata=_UNSHOWN)
    #: The argument of the proof, or why there is none, if `explain=True`.
    explanation: list[str] = field(default_factory=list, metadata=_OPTIONAL)

    def emit(self, language: Literal["python", "cpp"]) -> str:
        """The formula as code, as `--emit` prints it."""
        if language not in ("python", "cpp"):
            raise InputError(f"the language is 'python' or 'cpp', not {language!r}")
        code = self.python if language == "python" else self.cpp
        if code is None:
            raise InputError(f"no formula was found for {self.game}; see `hints`")
        return code


@dataclass(frozen=True, repr=False)
class Check(Result):
    """Whether a guess fits or is proved, or else a position at which it is wrong."""

    game: str
    status: Literal["fits", "counterexample"]
    checked: int
    standing: str | None = field(default=None, metadata=_OPTIONAL)
    position: list[int] | None = field(default=None, metadata=_OPTIONAL)
    actual: int | bool | None = field(default=None, metadata=_OPTIONAL)
    guessed: int | bool | None = field(default=None, metadata=_OPTIONAL)
    #: The first options of `position`, with their values.
    options: list[tuple[str, int | bool]] = field(default_factory=list, metadata=_OPTIONAL)
    #: `position` for people, if it holds a word or a tuple.
    text: str | None = field(default=None, metadata=_OPTIONAL)
    #: What proves it, if anything does.
    proof: str | None = field(default=None, metadata=_UNSHOWN)
    #: The argument of the proof, or why there is none, if `explain=True`.
    explanation: list[str] = field(default_factory=list, metadata=_OPTIONAL)


@dataclass(frozen=True, repr=False)
class Count(Result):
    """How many positions lose, win and have each value. It never rests on a mere fit."""

    game: str
    positions: int
    losing: int
    winning: int
    #: `None` where the values are unknown, or too many to list.
    by_value: dict[int, int] | None
    #: What the counts rest on.
    method: str = field(metadata=_UNSHOWN)
    drawn: int | None = field(default=None, metadata=_OPTIONAL)
    #: The modulus of all these counts.
    mod: int | None = field(default=None, metadata=_OPTIONAL)


@dataclass(frozen=True, repr=False)
class GameInfo(Result):
    """One game of the catalogue."""

    name: str
    group: str
    rules: str
    position: str
    method: str
    example: str


def _brief(value: object) -> str:
    if isinstance(value, list) and len(value) > _ITEMS_SHOWN + 1:
        first = ", ".join(map(_brief, value[:_ITEMS_SHOWN]))
        return f"[{first}, ... {len(value) - _ITEMS_SHOWN} more]"
    return digits(value) if type(value) is int else repr(value)


def _html(value: object) -> str:
    if isinstance(value, Result) and not isinstance(value, Move):
        return value._repr_html_()
    if isinstance(value, list) and value and isinstance(value[0], str | Move):
        lines = escape("\n".join(map(str, value)))
        return f'<pre style="margin:0">{lines}</pre>'
    if isinstance(value, Sequence) and not isinstance(value, str):
        items = (
            f"({_html(item)})" if isinstance(item, list | tuple) else _html(item) for item in value
        )
        return ", ".join(items)
    return "" if value is None else escape(value if isinstance(value, str) else _brief(value))


def _row(tag: str, cells: Iterable[str]) -> str:
    return f"<tr>{''.join(f'<{tag}>{cell}</{tag}>' for cell in cells)}</tr>"

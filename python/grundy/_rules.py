"""A function as a game."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any, overload

from grundy import _source
from grundy._context import opened
from grundy._errors import warn
from grundy._slow import SlowGame

Function = Callable[..., Any]


class Rules:
    """A game whose moves a function yields, made by `rules`. Calling it calls the function."""

    def __init__(self, moves: Function, start: Function | None = None, slow: bool = False) -> None:
        if not callable(moves):
            raise TypeError("rules takes a function; give a rule file's path to solve itself")
        functools.update_wrapper(self, moves)
        self._moves, self._start, self._slow = moves, start, slow

    def __call__(self, *position: Any) -> Any:
        return self._moves(*position)

    def __repr__(self) -> str:
        return f"<rules {self._stem()}{', run as Python' if self._slow else ''}>"

    def __reduce__(self) -> str | tuple[Any, ...]:
        # A decorated function is found under its name, as any other is.
        name = getattr(self._moves, "__qualname__", "")
        if getattr(self._moves, "__globals__", {}).get(name) is self:
            return name
        return Rules, (self._moves, self._start, self._slow)

    def _stem(self) -> str:
        return re.sub(r"\W", "", getattr(self._moves, "__name__", "")) or "rules"

    def _snapshot(self) -> _source.Module | SlowGame:
        """The rules, with the constants and helpers as they are now."""
        if not self._slow:
            start = {"start": self._start} if self._start else {}
            try:
                return _source.assemble({"moves": self._moves} | start)
            except _source.NoSource as cause:
                warn(
                    f"{cause}, so the rules run as slow Python; to compile them, define them "
                    "in a file or a plain notebook cell, and to silence this, pass slow=True"
                )
                self._slow = True
        return SlowGame(self._moves, self._start)

    def _compile(self) -> None:
        # A helper that is defined further down is looked for again at the first question.
        with suppress(_source.UndefinedName):
            file = f"{self._stem()}.py"
            with opened({file: self._snapshot()}, {}) as context:
                context.open(file)


@overload
def rules(moves: Function, *, start: Function | None = None, slow: bool = False) -> Rules: ...
@overload
def rules(*, start: Function | None = None, slow: bool = False) -> Callable[[Function], Rules]: ...
def rules(
    moves: Function | None = None, *, start: Function | None = None, slow: bool = False
) -> Rules | Callable[[Function], Rules]:
    """Makes a game of a function that yields the positions that one move reaches.

    It is compiled to machine code with the constants and helpers that it refers to, as they
    are when a question is asked. `start` turns the position that a user types into the full
    state. What the subset of rule files lacks is a `RulesError` at its line; `slow=True` runs
    the function as Python instead, as happens with a warning where Python keeps no source text.
    """
    if moves is None:
        return lambda moves: rules(moves, start=start, slow=slow)
    game = Rules(moves, start, slow)
    game._compile()
    return game

"""The options that every question takes, and the library's context under them."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Literal, TypedDict

from grundy import _native
from grundy._numbers import digits, exact
from grundy._progress import Progress, Reporter
from grundy._slow import SlowGame
from grundy._source import Module

_NUMBERS = ("threads", "memory", "max", "steps", "moves")
_SWITCHES = ("outcome_only", "explain", "misere", "draws", "every", "header")


class Options(TypedDict, total=False):
    """Keyword options. Each means what the flag of the same name does."""

    threads: int | None
    memory: int | str | None
    max: int | float | str | None
    steps: int | float | str | None
    moves: int | None
    outcome_only: bool
    explain: bool
    misere: bool
    draws: bool
    every: bool
    header: bool
    graph_format: Literal["edges", "adjacency", "contest", "csv", "dot", "json"] | None
    checkpoint: str | os.PathLike[str] | None
    #: Whether to show a bar, or a function that hears the progress. By default a bar is shown
    #: on a terminal and in a notebook.
    progress: bool | Callable[[Progress], object] | None


class Context:
    """The library's context, until it is closed."""

    def __init__(self, attachments: Mapping[str, object], options: Mapping[str, Any]) -> None:
        unknown = sorted(options.keys() - Options.__optional_keys__)
        if unknown:
            known = ", ".join(sorted(Options.__optional_keys__))
            raise TypeError(f"there is no option {unknown[0]!r}; the options are {known}")
        settings: dict[str, object] = {name: _number(options.get(name)) for name in _NUMBERS}
        settings |= {name: bool(options.get(name)) for name in _SWITCHES}
        settings |= {name: options.get(name) for name in ("graph_format", "checkpoint")}
        modules = {file: it for file, it in attachments.items() if isinstance(it, Module)}
        files = [(file, it) for file, it in attachments.items() if isinstance(it, bytes)]
        files += [(file, module.text.encode()) for file, module in modules.items()]
        slow = [it.named(file) for file, it in attachments.items() if isinstance(it, SlowGame)]
        origins = {file: module.places for file, module in modules.items()}
        self.reporter = Reporter(options.get("progress"))
        self._native = _native.Context(settings, files, origins, slow, self.reporter)

    @contextmanager
    def asking(self) -> Iterator[_native.Context]:
        """For one question, which gets a progress bar of its own."""
        self.reporter.close()
        try:
            yield self._native
        finally:
            self.reporter.close()

    def close(self) -> None:
        self._native.close()


@contextmanager
def opened(
    attachments: Mapping[str, object], options: Mapping[str, Any]
) -> Iterator[_native.Context]:
    """A context for one call."""
    context = Context(attachments, options)
    try:
        with context.asking() as native:
            yield native
    finally:
        context.close()


def _number(value: object) -> str | None:
    if isinstance(value, float):
        return exact(value)
    if isinstance(value, int):
        return digits(value)
    return None if value is None else str(value)

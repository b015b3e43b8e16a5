"""The exceptions and the warning."""

import inspect
import re
import warnings

_FLAGS = re.compile(
    r"(?<![\w`-])--(?:(misere|draws|every|header|outcome-only|graph)"
    r"|(memory|max|steps|threads|moves|checkpoint))\b( \d+\b)?"
)
_FORMAT = re.compile(r"(?<![\w`-])--graph-format(?: (edges|adjacency|contest|csv))?")


class Error(Exception):
    """A question has no answer. The message names the place, the cause and the remedy."""


class InputError(Error, ValueError):
    """The question, or a file that it names, is wrong."""


class RulesError(InputError):
    """A function given to `rules` is wrong, or lies outside the subset that compiles."""

    filename: str | None = None
    lineno: int | None = None


class LimitError(Error, RuntimeError):
    """The answer lies past a limit. The message names the option that raises it."""


class FileError(Error, OSError):
    """A file could not be read or written."""


class MissingFileError(FileError, FileNotFoundError):
    """A file does not exist."""


class InputWarning(UserWarning):
    """A line of a file could mean two things, or rules run slowly. The message has the remedy."""


def warn(note: str) -> None:
    """Passes on a note about the input, from the caller's line. The rest only tell of progress."""
    if not note.startswith("note: "):
        return
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(_with_keywords(note.removeprefix("note: ")), InputWarning, stacklevel=level)


def from_library(kind: str, message: str) -> BaseException:
    """The exception for an error of the library, with keywords in place of its flags."""
    message = _with_keywords(message)
    if kind == "io":
        return MissingFileError(message) if "no such file" in message else FileError(message)
    if kind == "interrupted":
        return KeyboardInterrupt(message)
    return LimitError(message) if kind == "limit" else InputError(message)


def _with_keywords(message: str) -> str:
    message = _FORMAT.sub(
        lambda flag: f"graph_format={flag[1]!r}" if flag[1] else "graph_format=...", message
    )
    return _FLAGS.sub(_keyword, message)


def _keyword(flag: re.Match[str]) -> str:
    switch, name, value = flag.groups()
    if switch:
        return f"{switch.replace('-', '_')}=True{value or ''}"
    return f"{name}={value.strip() if value else '...'}"

"""The exceptions and the warning."""

import inspect
import warnings

SLOW_HINT = "to run the function as slow Python, use @grundy.rules(slow=True)"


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
    """Passes on a note about the input, from the caller's line."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(note, InputWarning, stacklevel=level)

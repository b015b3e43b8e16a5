"""An exact, fast solver for impartial games.

>>> import grundy
>>> grundy.solve("nim", 13, 12, 8).winning_moves[0].text
'heap 1: 13 -> 4'
>>> grundy.period("0.07").period
34
"""

from grundy._context import Options
from grundy._errors import Error, FileError, InputError, InputWarning, LimitError, RulesError
from grundy._match import Match, play
from grundy._native import VERSION
from grundy._picture import Picture, plot
from grundy._progress import Progress
from grundy._questions import (
    check,
    count,
    export,
    games,
    judge,
    nimber,
    pattern,
    period,
    quotient,
    solve,
    solve_each,
)
from grundy._results import (
    Check,
    Count,
    GameInfo,
    Hints,
    Move,
    Pattern,
    Period,
    Prediction,
    Quotient,
    Results,
    Row,
    Solution,
    Window,
)
from grundy._rules import Rules, rules
from grundy._slow import label, split
from grundy._survey import survey
from grundy._tables import fold, rows, table

__version__ = VERSION

__all__ = [
    "Check",
    "Count",
    "Error",
    "FileError",
    "GameInfo",
    "Hints",
    "InputError",
    "InputWarning",
    "LimitError",
    "Match",
    "Move",
    "Options",
    "Pattern",
    "Period",
    "Picture",
    "Prediction",
    "Progress",
    "Quotient",
    "Results",
    "Row",
    "Rules",
    "RulesError",
    "Solution",
    "Window",
    "check",
    "count",
    "export",
    "fold",
    "games",
    "judge",
    "label",
    "nimber",
    "pattern",
    "period",
    "play",
    "plot",
    "quotient",
    "rows",
    "rules",
    "solve",
    "solve_each",
    "split",
    "survey",
    "table",
]

# Tracebacks and pickles name the package, and not its private modules.
for _name in __all__:
    globals()[_name].__module__ = __name__

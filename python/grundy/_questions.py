"""The questions that are one call with one answer, from `solve` to `games`."""

from __future__ import annotations

import json
import operator
import os
from collections.abc import Callable, Iterable
from decimal import Decimal
from typing import TYPE_CHECKING, Literal, overload

from grundy import _json, _native, _source
from grundy._context import Options, opened
from grundy._errors import RulesError
from grundy._numbers import digits
from grundy._results import Check, Count, GameInfo, Pattern, Period, Quotient, Results, Solution
from grundy._slow import SlowGame
from grundy._words import Game, Range, Words

if TYPE_CHECKING:
    from typing_extensions import Unpack


def solve(game: Game, *position: object, **options: Unpack[Options]) -> Solution:
    """Who wins, the value, and the winning moves. A `"+"` adds another game and position.

    >>> solve("kayles", 10**30, "+", "nim", [3, 4]).outcome
    'N'
    """
    words = Words()
    question = words.of([game, *position])
    with opened(words.attachments, options) as context:
        return _json.solution(context.solve([question])[0], words)


def solve_each(
    game: Game, positions: Iterable[object], **options: Unpack[Options]
) -> Results[Solution]:
    """Solves many positions of one game, which share their tables as under `--batch`.

    >>> [solution.value for solution in solve_each("nim", [5, (1, 2, 3)])]
    [5, 0]
    """
    words = Words()
    questions = [words.of([game, position]) for position in positions]
    with opened(words.attachments, options) as context:
        return Results(_json.solution(text, words) for text in context.solve(questions))


def period(game: Game, **options: Unpack[Options]) -> Period:
    """The period of a game on one heap. `max` is the largest heap to compute.

    >>> period("0.07")
    Period(game='0.07', status='proved', period=34, preperiod=53, saltus=0, computed=175)
    """
    words = Words()
    name, _ = words.game_and_ranges(game, [])
    with opened(words.attachments, options) as context:
        return _json.period(context.period(name))


def quotient(game: Game, **options: Unpack[Options]) -> Quotient:
    """The misère quotient of a game on one heap. `max` is the largest heap to compute.

    >>> found = quotient("0.123")
    >>> found.status, found.order, found.period, found.map[:4]
    ('proved', 20, 5, ['1', 'a', '1', 'b'])
    """
    words = Words()
    name, _ = words.game_and_ranges(game, [])
    with opened(words.attachments, options) as context:
        return _json.quotient(context.quotient(name))


def pattern(game: Game, *ranges: Range, at: object = None, **options: Unpack[Options]) -> Pattern:
    """A formula for the values, or else for the losing positions. `at` evaluates it.

    >>> found = pattern("subtract:2..5", at=10**30)
    >>> found.formula, found.status, found.at.outcome
    ('n % 7 // 2', 'proved', 'P')
    """
    words = Words()
    name, spans = words.game_and_ranges(game, ranges)
    place = None if at is None else words.of([at])
    with opened(words.attachments, options) as context:
        return _json.pattern(context.pattern(name, spans, place))


def check(
    game: Game,
    *ranges: Range,
    value: str | Callable[..., int] | None = None,
    losing: str | Callable[..., object] | None = None,
    file: str | os.PathLike[str] | None = None,
    **options: Unpack[Options],
) -> Check:
    """A proof of your formula, or a counterexample, or how far it fits.

    Give `value` or `losing`, as an expression or a function, or else a `file` that defines
    `grundy(...)` or `losing(...)`.

    >>> check("subtract:1,3,4", range(100), value="n % 2").position
    [4]
    """
    given = {"value": value, "losing": losing, "file": file}
    guesses = [(kind, guess) for kind, guess in given.items() if guess is not None]
    if len(guesses) != 1:
        raise TypeError("give exactly one of value=, losing= and file=")
    (kind, guess), words = guesses[0], Words()
    name, spans = words.game_and_ranges(game, ranges)
    if callable(guess):
        try:
            module = _source.assemble({"grundy" if kind == "value" else "losing": guess})
        except _source.NoSource as cause:
            raise RulesError(f'{cause}; give the guess as text, as in {kind}="n % 2"') from None
        kind, guess = "file", words.attach("guess", ".py", module)
    with opened(words.attachments, options) as context:
        return _json.check(context.check(name, (kind, os.fspath(guess)), spans))


def count(
    game: Game,
    *ranges: Range,
    heaps: int = 1,
    unordered: bool = False,
    mod: int | None = None,
    **options: Unpack[Options],
) -> Count:
    """How many positions lose, win and have each value; or how many sums of `heaps` of them do.

    >>> count("subtract:1..3", range(10**18)).losing
    250000000000000000
    >>> count("nim", range(1, 8), heaps=3, unordered=True).losing
    7
    """
    words = Words()
    name, spans = words.game_and_ranges(game, ranges)
    modulus = None if mod is None else digits(operator.index(mod))
    sums = (digits(operator.index(heaps)), bool(unordered), modulus)
    with opened(words.attachments, options) as context:
        return _json.count(context.count(name, spans, sums))


def export(game: Game, to: Literal["python", "cpp"], **options: Unpack[Options]) -> str:
    """The source of a self-contained solver for a rule file, or for a function under `rules`.

    It has `grundy(...)`, `losing(...)` and `reset()`, and searches, so it needs no formula.
    """
    words = Words()
    name, _ = words.game_and_ranges(game, [])
    if any(isinstance(attachment, SlowGame) for attachment in words.attachments.values()):
        raise RulesError("rules that run as slow Python cannot be exported; leave out slow=True")
    with opened(words.attachments, options) as context:
        return context.export(name, to)


def nimber(expression: str) -> int:
    """Nim arithmetic with `+ * / **`, `sqrt` and brackets. An exponent is an ordinary integer.

    >>> nimber("8 * 8"), nimber("sqrt(13) + 1 / 2")
    (13, 11)
    """
    return int(Decimal(_native.nimber(expression)))


def judge(problem: str, text: str | bytes, **options: Unpack[Options]) -> str:
    r"""The exact output for the input of a POJ problem.

    >>> judge("poj2234", "2 45 45\n3 3 6 9\n")
    'No\nYes\n'
    """
    with opened({}, options) as context:
        return context.judge(problem, text.encode() if isinstance(text, str) else text)


@overload
def games() -> Results[GameInfo]: ...
@overload
def games(name: str) -> GameInfo: ...
def games(name: str | None = None) -> Results[GameInfo] | GameInfo:
    """The catalogue, or one game of it.

    >>> games("Kayles").name
    'kayles'
    """
    found = Results(_json.build(GameInfo, game) for game in json.loads(_native.games(name)))
    return found if name is None else found[0]

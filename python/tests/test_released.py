"""A program written against the first release. It has to pass unchanged."""

import dataclasses
import inspect
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

import grundy

# New parameters and fields may follow these, or be keywords.
PARAMETERS = {
    "solve": "game *position **options",
    "solve_each": "game positions **options",
    "table": "game *ranges dtype= **options",
    "rows": "game *ranges **options",
    "period": "game **options",
    "pattern": "game *ranges at= **options",
    "check": "game *ranges value= losing= file= **options",
    "judge": "problem text **options",
    "games": "name=",
    "play": "game *position **options",
    "plot": "game *ranges_or_position format= graph= **options",
    "survey": "families out= client= **options",
    "rules": "moves= start= slow=",
    "Rules": "moves start= slow=",
    "split": "*parts",
}
FIELDS = {
    "Move": "text after",
    "Solution": "outcome value winning_move_count winning_moves details explanation",
    "Row": "position value outcome details",
    "Period": "game status period preperiod saltus computed theorem error",
    "Hints": "values losing gaps oeis",
    "Prediction": "position outcome value",
    "Pattern": "game status covers formula checked standing notes period preperiod saltus hints "
    "at python cpp",
    "Check": "game status checked standing position actual guessed options",
    "GameInfo": "name group rules position method example",
    "Picture": "format data",
}


@pytest.mark.parametrize("name", PARAMETERS)
def test_functions_keep_their_parameters(name: str) -> None:
    def spelt(it: inspect.Parameter) -> str:
        stars = {it.VAR_POSITIONAL: "*", it.VAR_KEYWORD: "**"}.get(it.kind, "")
        return stars + it.name + ("" if it.default is it.empty else "=")

    then = PARAMETERS[name].split()
    now = map(spelt, inspect.signature(getattr(grundy, name)).parameters.values())
    assert [it for it in now if it in then or not it.endswith("=")] == then


@pytest.mark.parametrize("name", FIELDS)
def test_results_keep_their_fields(name: str) -> None:
    then = FIELDS[name].split()
    assert [field.name for field in dataclasses.fields(getattr(grundy, name))][: len(then)] == then


def test_every_name_is_still_exported() -> None:
    others = "Error FileError InputError LimitError RulesError Match Options Progress Results"
    assert {*PARAMETERS, *FIELDS, *others.split()} <= set(grundy.__all__)
    assert grundy.Progress._fields == ("unit", "done", "total", "note")
    assert isinstance(grundy.__version__, str)


def test_errors_keep_their_classes(tmp_path: Path) -> None:
    def faulty(n: int) -> Iterator[int]:
        yield n // 0

    for question, classes in [
        (("kales", 3), (grundy.InputError, ValueError)),
        ((faulty, 3), (grundy.RulesError, grundy.InputError)),
        ((tmp_path / "none.py", 3), (grundy.FileError, FileNotFoundError)),
        (("0.6", 10**30), (grundy.LimitError, RuntimeError)),
    ]:
        with pytest.raises(grundy.Error) as raised:
            grundy.solve(*question, max=100)
        assert all(isinstance(raised.value, kind) for kind in classes)
    assert {"filename", "lineno"} <= set(dir(grundy.RulesError))


def test_every_option_is_still_taken(tmp_path: Path) -> None:
    options: dict[str, Any] = dict(threads=1, memory="1G", max=1e4, steps=10**6, moves=1)
    options |= dict(explain=True, header=True, outcome_only=False, progress=False)
    solution = grundy.solve("kayles", 5, checkpoint=tmp_path / "saved", **options)
    assert (solution.outcome, solution.value, len(solution.winning_moves)) == ("N", 4, 1)
    assert grundy.solve("kayles", 5, misere=True).genus == "4^146"
    assert grundy.solve("nim", 3, 4, every=True).suspense == 1
    assert grundy.solve("nim", 3, 3, draws=True).outcome == "P"


def test_questions_are_answered(tmp_path: Path) -> None:
    @grundy.rules
    def halves(n: int) -> Iterator[object]:
        for left in range(1, n):
            yield grundy.split(left, n - left)

    assert grundy.table(halves, range(1, 5)).tolist() == [0, 1, 0, 1]
    assert isinstance(grundy.solve_each("nim", [5]), grundy.Results)
    assert "def grundy" in grundy.pattern("subtract:2..5").emit("python")
    grundy.plot("nim", range(5)).save(tmp_path / "nim.svg")
    assert "<svg" in (tmp_path / "nim.svg").read_text()
    game = grundy.play("nim", 3)
    assert game.hint() in game.moves(limit=3) and game.move(typed="take 1") and game.undo()
    assert game.reply() and (game.position, game.to_move, game.winner) == (["nim", "0"], 2, 1)

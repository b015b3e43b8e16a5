import datetime
import json
import pickle
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import networkx as nx
import numpy as np
import pytest

import grundy


def test_solve_has_the_fields_of_the_json():
    solution = grundy.solve("nim", 13, 12, 8)
    assert (solution.outcome, solution.value, solution.winning_move_count) == ("N", 9, 3)
    assert solution.winning_moves[0] == grundy.Move("heap 1: 13 -> 4", ["nim", "4", "12", "8"])
    assert grundy.solve(solution.winning_moves[0].after).outcome == "P"


@pytest.mark.parametrize(
    "position",
    [[[13, 12, 8]], [np.array([13, 12, 8])], ["13, 12", np.uint8(8)], [13.0, 12, "+", "nim", 8]],
)
def test_positions_are_given_as_python_holds_them(position):
    assert grundy.solve("nim", *position).value == 9


def test_other_kinds_of_coordinate():
    assert grundy.solve("calendar", datetime.date(2001, 11, 3)).outcome == "N"
    assert grundy.solve("table-coins", 2.5, Decimal("2.51")).outcome == "P"
    assert grundy.solve("nim 1 2 3").outcome == "P"


def test_integers_have_any_size():
    huge = 10**5000 + 1
    solution = grundy.solve("nim", huge)
    assert solution.value == huge
    assert "0001" in repr(solution)
    assert type(grundy.solve("kayles", 10**30).winning_move_count) is int
    assert grundy.period("subtract:1..1e18").period == 10**18 + 1
    assert grundy.solve("nim", 1e18).value == 10**18


def test_endings_add_attributes():
    solution = grundy.solve("nim", 1, 1, 1, misere=True)
    assert (solution.outcome, solution.genus) == ("P", "1^031")
    assert "genus='1^031'" in repr(solution)
    assert not hasattr(grundy.solve("nim", 1), "genus")


def test_errors_have_fitting_types():
    with pytest.raises(ValueError, match="did you mean `kayles`"):
        grundy.solve("kales", 3)
    with pytest.raises(ValueError, match="not exact"):
        grundy.solve("nim", 1e30)
    with pytest.raises(ValueError, match="whole number"):
        grundy.solve("nim", 2.5)
    with pytest.raises(ValueError, match=r"positions\[1\]"):
        grundy.solve_each("nim", [1, -1])
    with pytest.raises(ValueError, match="memory: "):
        grundy.solve("nim", 1, memory="lots")
    with pytest.raises(grundy.LimitError, match="max="):
        grundy.solve("0.6", 10**18, max=1000)
    with pytest.raises(FileNotFoundError):
        grundy.solve("graph:nowhere.txt", "a")
    with pytest.raises(TypeError, match="no option 'misery'"):
        grundy.solve("nim", 1, misery=True)
    with pytest.raises(TypeError, match="NoneType"):
        grundy.solve("nim", None)


def test_tables_are_arrays_that_own_no_copy():
    values = grundy.table("0.07", range(100))
    assert type(values) is np.ndarray
    assert list(values[:8]) == [0, 0, 1, 1, 2, 0, 3, 1]
    assert not values.flags.owndata
    for picked in (range(90, 3, -7), range(5, 50, 4), range(7, 7), range(9, 10)):
        assert list(grundy.table("0.07", picked)) == [values[n] for n in picked]
    assert grundy.table("0.07", "0..99", dtype=np.uint8).nbytes == 100


def test_tables_have_one_axis_for_each_range():
    grid = grundy.table("nim", range(3), range(4, 8))
    assert grid.tolist() == [[a ^ b for b in range(4, 8)] for a in range(3)]
    assert grundy.table("nim", 2, range(4, 8)).tolist() == grid[2].tolist()


def test_no_value_is_wrapped_or_made_up():
    assert grundy.table("nim", range(2**63 - 1, 2**63 + 1)).tolist() == [2**63 - 1, 2**63]
    with pytest.raises(grundy.LimitError, match="256 does not fit"):
        grundy.table("nim", range(300), dtype="uint8")
    with pytest.raises(grundy.LimitError, match="memory="):
        grundy.table("nim", range(10**18))
    february = grundy.table("calendar", 1999, range(2, 4), range(28, 31))
    assert february.mask.tolist() == [[False, True, True], [False, False, False]]


def test_networkx_graphs():
    graph = nx.DiGraph([((0, 0), "b c"), ("b c", 7), ((0, 0), 7)])
    graph.nodes[7]["colour"] = object()
    assert grundy.table(graph).tolist() == [2, 1, 0]
    assert [row.position for row in grundy.rows(graph)] == [("(0, 0)",), ("b c",), ("7",)]
    solution = grundy.solve(graph, (0, 0), "b c", "+", "nim", 1)
    assert solution.value == 2
    after = pickle.loads(pickle.dumps(solution)).winning_moves[0].after
    assert grundy.solve(*after).outcome == "P"
    assert grundy.solve("node-kayles", nx.path_graph(5)).value == 3
    assert grundy.solve("hackenbush", nx.MultiGraph([(0, 1), (0, 1)]), 0).value == 0
    assert grundy.solve("geography", nx.path_graph(3), 1).outcome == "N"
    assert grundy.solve(nx.DiGraph([(1, 2), (2, 1)]), 1, draws=True).outcome == "D"


def results():
    return [
        grundy.solve("kayles", 5, explain=True, misere=True),
        grundy.period("0.07"),
        grundy.pattern("subtract:2..5", at=10**30),
        grundy.check("nim", range(9), value="n % 4"),
        grundy.rows("wythoff", range(2), range(2)),
        grundy.survey("0.0?", max=100),
        grundy.games(),
    ]


def test_results_pickle_and_show_themselves():
    for result in results():
        assert pickle.loads(pickle.dumps(result)) == result
        assert result._repr_html_().startswith("<table>")
        assert " object at " not in repr(result)
    with pytest.raises(grundy.LimitError) as caught:
        grundy.solve("0.6", 10**18, max=10)
    assert type(pickle.loads(pickle.dumps(caught.value))) is grundy.LimitError


def test_names_stay_text_in_a_notebook():
    graph = nx.DiGraph([("<b>", "x")])
    for result in (grundy.solve(graph, "<b>"), grundy.rows(graph), grundy.play(graph, "<b>")):
        assert "<b>" not in result._repr_html_()
        assert "&lt;b&gt;" in result._repr_html_()


def test_plots(tmp_path):
    picture = grundy.plot("subtract:1,3,4", range(30))
    assert "period 7" in picture._repr_svg_()
    grundy.plot("cram", "2x3", format="png").save(tmp_path / "board.png")
    assert (tmp_path / "board.png").read_bytes().startswith(b"\x89PNG")
    with pytest.raises(ValueError, match="format='png'"):
        picture.save(tmp_path / "chart.png")


def test_a_match():
    game = grundy.play("nim", 1, 2)
    with pytest.raises(grundy.InputError):
        game.move("heap 1: 5")
    assert game.why().endswith("A winning move: heap 2: 2 -> 1")
    assert game.move(game.hint()) == "heap 2: 2 -> 1"
    assert (game.position, game.to_move, game.winner) == (["nim", "1", "1"], 2, None)
    assert game.undo() and not game.undo()


def test_nim_arithmetic():
    assert grundy.nimber("24 * 17") == 128
    assert grundy.nimber("1e5000 + 1") == 10**5000 + 1
    with pytest.raises(grundy.InputError, match="divides by 0"):
        grundy.nimber("1 / 0")


def test_a_folded_table():
    assert "period 12, preperiod 71, proved" in grundy.fold("kayles", range(96))
    assert grundy.fold("bash:2", range(4), width=2).splitlines()[2] == "   2 | 2 0"


def test_a_checkpoint_is_shared_with_the_command(tmp_path):
    file = tmp_path / "officers.ckpt"
    value = grundy.solve("0.6", 30_000, checkpoint=file).value
    command = [Path(sys.executable).parent / "grundy", "solve", "0.6", "30000", "--json"]
    ran = subprocess.run([*command, "--checkpoint", file], capture_output=True, cwd=tmp_path)
    assert json.loads(ran.stdout)["value"] == value
    assert b"resum" in ran.stderr.lower()


def test_the_command_keeps_its_exit_status():
    ran = subprocess.run([sys.executable, "-m", "grundy", "solve", "nim", "x"], capture_output=True)
    assert (ran.returncode, ran.stdout) == (2, b"")


def test_count_gives_exact_integers():
    count = grundy.count("subtract:1..2", range(3 * 10**18))
    assert (count.losing, count.winning) == (10**18, 2 * 10**18)
    assert count.by_value == dict.fromkeys(range(3), 10**18)
    sums = grundy.count("nim", range(8), heaps=np.int64(3), mod=10)
    assert (sums.positions, sums.losing) == (2, 4)


def test_a_quotient_has_words_for_elements_even_where_they_are_digits():
    found = grundy.quotient("kayles")
    assert (found.order, found.p_portion, found.period, found.preperiod) == (40, 9, 12, 71)
    assert (found.map[0], found.relations[0], found.generators["c"]) == ("1", ("a^2", "1"), 5)
    assert found.growth[27] == (40, 9) and str(found).startswith("kayles: misere quotient")
    assert grundy.quotient("0.07", max=30).status == "partial"
    assert [it.order for it in grundy.survey(["0.75", "0.34"], misere=True)] == [8, 12]


def test_sprouts_takes_a_number_or_a_position():
    solution = grundy.solve("sprouts", 5)
    assert grundy.solve(solution.winning_moves[0].after).outcome == "P"
    assert grundy.solve("sprouts", "0*2.AB|1AB").value == 1
    assert grundy.solve("sprouts", 7, misere=True).outcome == "P"

"""Graph files as networkx and Python write them, and the notes on files with two meanings."""

import json
import subprocess
import sys
import warnings

import networkx as nx
import pytest

import grundy


def values(path, **options):
    return {row.position[0]: row.value for row in grundy.rows(f"graph:{path}", **options)}


def dump(graph, path):
    path.write_text(json.dumps(nx.node_link_data(graph, edges="edges")))


@pytest.mark.parametrize("write", [nx.write_edgelist, nx.write_adjlist, dump])
def test_what_networkx_writes_is_read_without_a_note(write, tmp_path):
    graph = nx.DiGraph([((0, 0), (0, 1)), ((0, 0), (1, 1))])
    graph.add_edge((0, 1), (1, 1), weight=float("nan"), label="x, y")
    write(graph, tmp_path / "g")
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert values(tmp_path / "g") == {"(0, 0)": 2, "(0, 1)": 1, "(1, 1)": 0}


def test_a_note_is_a_warning_that_names_the_keyword(tmp_path):
    path = tmp_path / "g.txt"
    nx.write_edgelist(nx.DiGraph([(4, 3), (4, 1), (1, 3), (2, 3)]), path, data=False)
    with pytest.warns(grundy.InputWarning, match="line 1: .* graph_format='edges'") as heard:
        assert values(path)["4"] == 0
    assert [warning.filename for warning in heard] == [__file__]
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert values(path, graph_format="edges")["4"] == 2
    with pytest.raises(grundy.InputError, match="no format"):
        values(path, graph_format="yaml")


def test_names_stay_exact():
    graph = nx.DiGraph([("-x", "+"), ("+", "cut:a")])
    assert [row.position for row in grundy.rows(graph)] == [("-x",), ("+",), ("cut:a",)]


def test_a_terminal_gets_escape_codes_spelt_out_and_a_pipe_gets_them_exact(tmp_path):
    pty = pytest.importorskip("pty")
    (tmp_path / "g.csv").write_text("source,target\n\x1b[2J,b\n")
    command = [sys.executable, "-m", "grundy", "table", f"graph:{tmp_path / 'g.csv'}", "--csv"]
    assert b"\n\x1b[2J,1,N" in subprocess.run(command, capture_output=True, check=True).stdout
    screen, terminal = pty.openpty()
    with open(screen, "rb", buffering=0) as shown, open(terminal, "wb") as output:
        subprocess.run(command, stdout=output, check=True)
        lines = [shown.readline() for _ in range(2)]
    assert lines[1].startswith(rb"\u001b[2J,1,N")

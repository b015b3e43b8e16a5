import json
import os
import signal

import pytest
from distributed import Client, LocalCluster

import grundy


@pytest.fixture(scope="module")
def client():
    settings = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    with LocalCluster(n_workers=2, threads_per_worker=1, **settings) as cluster:
        with Client(cluster) as client:
            yield client


def lines(path):
    return sorted(path.read_text().splitlines())


def test_a_survey_lists_periods_in_order():
    found = grundy.survey(["0.0?", "kayles"], max=1000)
    assert [period.game for period in found] == [f"0.0{d}" for d in range(8)] + ["kayles"]
    assert found[7] == grundy.period("0.07")


def test_a_period_past_the_memory_limit_is_proved_in_a_window():
    found = grundy.period("0.354", max=10**8, memory="4M")
    assert (found.status, found.period, found.preperiod) == ("proved", 1180, 10_061_916)
    assert (found.window.rare_heaps, found.window.last_rare_heap) == (131, 3227)
    assert grundy.survey(["0.354"], max=10**8, memory="4M")[0].window.witness_depth == 705
    assert grundy.period("0.07").window is None


def test_a_cluster_gives_the_same_results_and_file(client, tmp_path):
    rules = tmp_path / "odd.py"
    rules.write_text("def moves(n):\n    yield from range(n + 0 // (n - 7))\n")
    games = ["0.???", rules, lambda n: range(max(0, n - 2), n)]
    local = grundy.survey(games, max=2000, out=tmp_path / "local.jsonl")
    spread = grundy.survey(games, max=2000, out=tmp_path / "spread.jsonl", client=client)
    assert spread == local
    assert local[-2].error and local[-1].period == 3
    assert lines(tmp_path / "spread.jsonl") == lines(tmp_path / "local.jsonl")


def test_a_cluster_resumes_a_local_file(client, tmp_path):
    out = tmp_path / "results.jsonl"
    grundy.survey("0.??", max=500, out=out)
    out.write_bytes(out.read_bytes()[:-20])
    totals = set()
    found = grundy.survey(
        "0.??", max=5000, out=out, client=client, progress=lambda at: totals.add(at.total)
    )
    assert found == grundy.survey("0.??", max=5000)
    assert max(totals) < 32
    assert len(lines(out)) == 64


def test_a_killed_worker_loses_no_game(client, tmp_path):
    victims = list(client.run(os.getpid).values())[:1]

    def kill_one(progress):
        if victims and 0 < progress.done < progress.total:
            os.kill(victims.pop(), signal.SIGKILL)

    out = tmp_path / "results.jsonl"
    found = grundy.survey("0.???", max=5000, out=out, client=client, progress=kill_one)
    assert not victims
    assert found == grundy.survey("0.???", max=5000)
    assert sorted(json.loads(line)["game"] for line in lines(out)) == [it.game for it in found]

import signal
import subprocess
import sys
import threading

import pytest

import grundy

# Minutes of work, which has to be stopped.
LONG = {"max": 5 * 10**6, "threads": 1}


def test_other_threads_run_and_ctrl_c_stops_the_call():
    # A shell starts background jobs with SIGINT ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    working = threading.Event()

    def interrupt():
        working.wait()
        signal.raise_signal(signal.SIGINT)

    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        grundy.period("0.007", progress=lambda _: working.set(), **LONG)
    assert grundy.solve("nim", 1).value == 1


def test_an_interrupted_call_keeps_its_checkpoint(tmp_path):
    def stop(progress):
        assert progress.unit == "heaps"
        if progress.done > 20_000:
            raise KeyboardInterrupt

    file = tmp_path / "run.ckpt"
    with pytest.raises(KeyboardInterrupt):
        grundy.period("0.007", progress=stop, checkpoint=file, **LONG)
    assert file.stat().st_size > 20_000
    resumed = grundy.solve("0.007", 25_000, checkpoint=file, moves=0)
    assert resumed == grundy.solve("0.007", 25_000, moves=0)


def test_the_bar_shows_the_count(monkeypatch, capsys):
    monkeypatch.setattr("grundy._progress._PATIENCE", -1)
    reporter = grundy._progress.Reporter(True)
    reporter("heaps", 5, 10, "")
    reporter.close()
    assert "50%" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces this limit")
@pytest.mark.parametrize(
    ("memory", "cause"), [(None, "past the limit"), ("1000G", "the system refused")]
)
def test_a_limit_on_addresses_is_a_limit_error(memory, cause):
    script = f"""import grundy, resource
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + (200 << 20), resource.RLIM_INFINITY))
try:
    grundy.solve("kayles", "1e5000", moves=1e6, memory={memory!r})
except grundy.LimitError as error:
    print(error)
"""
    ran = subprocess.run([sys.executable, "-c", script], text=True, capture_output=True)
    assert (ran.returncode, cause in ran.stdout) == (0, True), ran


def test_the_words_of_the_moves_count_as_memory():
    heaps = [1] * 2001
    assert len(grundy.solve("nim", heaps, moves=20, memory="20M").winning_moves) == 20
    with pytest.raises(grundy.LimitError, match="list fewer with moves="):
        grundy.solve("nim", heaps, moves=2001, memory="20M")

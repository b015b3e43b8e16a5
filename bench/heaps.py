"""Tables of octal games, beside ogsolve."""

import argparse
import json
import os
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from common import WORK, Run, cargo_peer, grundy, heading, row, run

Case = tuple[str, int]

MAIN: list[Case] = [
    ("0.354", 20_130_000),
    ("0.376", 4_540_000),
    ("0.161", 2_097_152),
    ("0.6", 1_048_576),
    ("0.007", 131_072),
    ("0.014", 524_288),
    ("0.106", 50_000_000),
]
# Sparse and dense, with few values and many, and with one to three digits that split.
OTHERS: list[Case] = [
    ("0.06", 65_536),
    ("0.14", 524_288),
    ("0.36", 1_048_576),
    ("0.64", 524_288),
    ("0.76", 65_536),
    ("0.016", 65_536),
    ("0.143", 524_288),
    ("0.163", 65_536),
    ("0.167", 4_194_304),
    ("0.204", 262_144),
    ("0.564", 131_072),
    ("0.764", 32_768),
    ("4.007", 131_072),
    ("4.045", 4_194_304),
    ("0.1666", 131_072),
    ("0.606", 131_072),
]
# With thousands of rare heaps, and values of 10 to 14 bits.
MANY_RARE: list[Case] = [
    ("0.6406", 500_000),
    ("0.3664", 500_000),
    ("0.0161", 500_000),
    ("0.1261", 500_000),
    ("0.3774", 300_000),
]
LONG: list[Case] = [
    ("0.6", 8_000_000),
    ("0.007", 300_000),
    ("0.014", 6_000_000),
    ("0.161", 30_000_000),
    ("0.376", 40_000_000),
    ("grundy", 15_000_000),
    ("0.106", 300_000_000),
    ("0.6406", 1_000_000),
]
# Achim Flammenkamp's periods and preperiods.
PERIODS = {
    "0.454": (60_620_715, 160_949_019),
    "0.054": (10_015_179, 193_235_616),
    "0.104": (11_770_282, 197_769_598),
}
# The same. His preperiod of 4.404, as we have it at second hand, is 17,855 more than the least.
LONGEST = {
    "4.404": (145, 6_872_964_789),
    "0.106": (328_226_140_474, 465_384_263_797),
}
REMEMBERED = WORK / "ogsolve.json"


@dataclass(frozen=True)
class Peer:
    """The quicker of ogsolve's two best methods on one case."""

    cpu_seconds: float
    method: str
    value: int


def measure_peer(code: str, heap: int) -> Peer:
    """Run the method that is ahead on a tenth of the heaps, and the other until it is behind."""

    def attempt(heaps: int, method: str, seconds: float) -> Peer | None:
        command = [cargo_peer("ogsolve", "0.0.7"), code, "-n", heaps, "-m", method]
        try:
            done = run("timeout", seconds, *command)
        except subprocess.CalledProcessError:
            return None
        found = re.search(r"nimber of \d+: (\d+)", done.output)
        if found is None:
            raise SystemExit(f"ogsolve gave no value for {code}:\n{done.output}")
        return Peer(done.cpu_seconds, method, int(found[1]))

    def race(heaps: int, methods: list[str], seconds: float) -> list[Peer]:
        """The methods that were ahead, the quickest first."""
        runs: list[Peer] = []
        for method in methods:
            if done := attempt(heaps, method, runs[0].cpu_seconds if runs else seconds):
                runs.insert(0, done)
        return sorted(runs, key=lambda peer: peer.cpu_seconds)

    methods = ["rcs", "rc2s"]
    ahead = [peer.method for peer in race(heap // 10, methods, 5)[:1]]
    return race(heap, sorted(methods, key=lambda method: method not in ahead), 600)[0]


def peer(code: str, heap: int, reuse: bool) -> Peer:
    """The peer's result: measured now, or with `reuse` in an earlier run."""
    known = json.loads(REMEMBERED.read_text()) if REMEMBERED.exists() else {}
    key = f"{code}:{heap}"
    if not reuse or key not in known:
        best = measure_peer(code, heap)
        known[key] = [best.cpu_seconds, best.method, best.value]
        REMEMBERED.write_text(json.dumps(known))
    return Peer(*known[key])


@dataclass(frozen=True)
class Bench:
    """The command under test, and how to run it."""

    command: str
    reuse: bool
    repeat: int

    def solve(self, case: Case, threads: int = 1, simd: str | None = None) -> tuple[Run, int]:
        cap = ["env", f"GRUNDY_SIMD={simd}"] if simd else []
        flags = ["--moves", 0, "--threads", threads, "--json"]
        done = run(*cap, self.command, "solve", *case, *flags, repeat=self.repeat)
        return done, json.loads(done.output)["value"]

    def beside_peer(self, cases: Sequence[Case]) -> None:
        heading(["Game", "Heap", "Value", "`ogsolve`", "`grundy`", "Ratio"])
        ratios = []
        for case in cases:
            theirs = peer(*case, self.reuse)
            ours, value = self.solve(case)
            agree(case, value, theirs.value)
            ratios.append(theirs.cpu_seconds / ours.cpu_seconds)
            times = f"{theirs.cpu_seconds:.2f} s ({theirs.method})", f"{ours.cpu_seconds:.3f} s"
            row(case[0], f"{case[1]:,}", value, *times, f"{ratios[-1]:.1f}×")
        row("Geometric mean", "", "", "", "", f"{statistics.geometric_mean(ratios):.1f}×")

    def widths(self) -> None:
        widths = ("avx512", "avx2", "portable")
        heading(["Game", "Heap", *(f"`{width}`" for width in widths)])
        ratios = []
        for case in MAIN:
            theirs, runs = peer(*case, self.reuse), [self.solve(case, simd=it) for it in widths]
            agree(case, theirs.value, *(value for _, value in runs))
            ratios.append([theirs.cpu_seconds / done.cpu_seconds for done, _ in runs])
            row(case[0], f"{case[1]:,}", *(f"{ratio:.1f}×" for ratio in ratios[-1]))
        means = map(statistics.geometric_mean, zip(*ratios, strict=True))
        row("Geometric mean", "", *(f"{mean:.1f}×" for mean in means))

    def threads(self) -> None:
        if (os.cpu_count() or 1) < 2:
            raise SystemExit("comparing threads takes two cores")
        heading(["Game", "Heap", "One thread", "Two threads", "Gain"])
        for case in LONG:
            (one, first), (two, second) = self.solve(case), self.solve(case, threads=2)
            agree(case, first, second)
            times = f"{one.seconds:.2f} s", f"{two.seconds:.2f} s"
            row(case[0], f"{case[1]:,}", *times, f"{one.seconds / two.seconds:.2f}×")

    def periods(self, periods: dict[str, tuple[int, int]]) -> None:
        names = ["Game", "Period", "Preperiod", "Rare heaps", "Witness depth"]
        heading([*names, "Time", "Memory", "Checkpoint"])
        for code, expected in periods.items():
            with tempfile.TemporaryDirectory() as folder:
                saved = Path(folder) / "saved"
                flags = ["--memory", "1G", "--checkpoint", saved, "--json"]
                done = run(self.command, "period", code, *flags)
                sizes = [f"{size / 1e6:.1f} MB" for size in (done.peak_bytes, saved.stat().st_size)]
            report = json.loads(done.output)
            found, window = (report["period"], report["preperiod"]), report["window"]
            if report["status"] != "proved" or found != expected:
                raise SystemExit(f"{code}: expected {expected}, found {report}")
            counts = (*found, window["rare_heaps"], window["witness_depth"])
            row(code, *(f"{count:,}" for count in counts), f"{done.seconds:,.1f} s", *sizes)

    def start(self) -> None:
        heading(["Command", "Time"])
        for words in ("solve nim 13 12 8", "solve 0.6 1000", "solve kayles 1e30", "period 0.07"):
            times = []
            for _ in range(21):
                start = time.perf_counter()
                subprocess.run([self.command, *words.split()], check=True, capture_output=True)
                times.append(time.perf_counter() - start)
            row(f"`grundy {words}`", f"{1000 * statistics.median(times):.1f} ms")


def agree(case: Case, *values: int) -> None:
    """Stop unless all runs of a case found one value."""
    if len(set(values)) != 1:
        raise SystemExit(f"{case[0]} at heap {case[1]}: the values differ: {values}")


TABLES: dict[str, Callable[[Bench], None]] = {
    "main": lambda bench: bench.beside_peer(MAIN),
    "others": lambda bench: bench.beside_peer(OTHERS),
    "rare": lambda bench: bench.beside_peer(MANY_RARE),
    "widths": Bench.widths,
    "threads": Bench.threads,
    "periods": lambda bench: bench.periods(PERIODS),
    "start": Bench.start,
}


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="bench/run.py heaps", description=__doc__)
    choices = [*TABLES, "all", "longest"]
    parser.add_argument("--table", action="append", choices=choices, help="default: main")
    parser.add_argument("--reuse", action="store_true", help="use ogsolve's last times")
    parser.add_argument("--repeat", type=int, default=3, help="runs of grundy for each time")
    options = parser.parse_args(arguments)

    bench = Bench(str(grundy()), options.reuse, options.repeat)
    names = options.table or ["main"]
    for name in TABLES:
        if name in names or "all" in names:
            TABLES[name](bench)
            print()
    if "longest" in names:
        bench.periods(LONGEST)
    return 0

"""Cram and Chomp beside igsolve, two threads beside one, and the largest boards in reach."""

import argparse
import json
import re
import statistics
import subprocess
from collections.abc import Iterable

from common import cargo_peer, grundy, heading, row, run

# On the first list the peer's table stays small.
SMALL = ["cram 5x7", "cram 5x8", "cram 4x9", "cram 3x13"]
LARGE = ["cram 4x11", "cram 5x9", "chomp 12x12", "chomp 13x13", "chomp 10x15", "chomp 6x20"]
THREADED = ["cram 4x11", "cram 5x9", "node-kayles queens:13", "chomp 15x15"]

# Each family's boards, from easy to hard. Those that a mirror strategy solves are left out.
FAMILIES = {
    "cram-3": [f"cram 3x{n}" for n in range(16, 23)],
    "cram-4": [f"cram 4x{n}" for n in (13, 15)],
    "cram-5": [f"cram 5x{n}" for n in range(10, 14)],
    "cram-6": [f"cram 6x{n}" for n in (7, 9, 11)],
    "cram-7": [f"cram 7x{n}" for n in range(7, 11)],
    "chomp": [f"chomp {n}x{n}" for n in range(16, 20)],
    "grid-3": [f"node-kayles grid:3x{n}" for n in range(34, 43)],
    "grid": [f"node-kayles grid:{size}" for size in ("7x10", "8x9", "9x9", "9x10")],
    "queens": [f"node-kayles queens:{n}" for n in range(14, 17)],
    "petersen": [f"node-kayles petersen:{n},2" for n in range(31, 100, 4)],
}


def solve(position: str, threads: int) -> list[str]:
    flags = ["--moves", "0", "--threads", str(threads), "--json"]
    return [str(grundy()), "solve", *position.split(), *flags]


def beside_peer(positions: Iterable[str], repeat: int) -> bool:
    """Print the table of one thread against the peer, and say whether all values agree."""
    peer, ratios = cargo_peer("igsolve", "0.1.2"), []
    heading(["Position", "Value", "`igsolve`", "`grundy`", "Ratio", "Their memory", "Ours"])
    for position in positions:
        game, size = position.split()
        rows, columns = size.split("x")
        theirs = run(peer, game.replace("chomp", "chomp-sl"), "-r", rows, "-c", columns)
        ours = run(*solve(position, 1), repeat=repeat)
        value = json.loads(ours.output)["value"]
        if re.findall(r"Nimber of initial position: (\d+)", theirs.output) != [str(value)]:
            print(f"the values of {position} differ")
            return False
        ratios.append(theirs.cpu_seconds / ours.cpu_seconds)
        times = (f"{done.cpu_seconds:.3f} s" for done in (theirs, ours))
        memory = (f"{done.peak_bytes / 1e6:.0f} MB" for done in (theirs, ours))
        row(position, value, *times, f"{ratios[-1]:.1f}×", *memory)
    if ratios:
        row("Geometric mean", "", "", "", f"{statistics.geometric_mean(ratios):.1f}×", "", "")
    return True


def on_two_threads(positions: Iterable[str], repeat: int) -> bool:
    """Print the table of two threads against one, and say whether all answers agree."""
    heading(["Position", "One thread", "Two threads", "Speed-up"])
    for position in positions:
        one, two = (run(*solve(position, threads), repeat=repeat) for threads in (1, 2))
        if one.output != two.output:
            print(f"the answers for {position} differ")
            return False
        speed_up = one.seconds / two.seconds
        row(position, f"{one.seconds:.2f} s", f"{two.seconds:.2f} s", f"{speed_up:.2f}×")
    return True


def records(families: Iterable[str], seconds: int, threads: int, memory: str) -> None:
    """Climb each family until a board takes more than `seconds`, or too much memory."""
    heading(["Position", "Value", "Time", "Memory"])
    for family in families:
        for position in FAMILIES.get(family, [family]):
            limits = ["--memory", memory, "--steps", "1e18"]
            try:
                done = run("timeout", seconds, *solve(position, threads), *limits)
            except subprocess.CalledProcessError:
                row(position, "not reached", f"{seconds} s", "")
                break
            value = json.loads(done.output)["value"]
            row(position, value, f"{done.seconds:.1f} s", f"{done.peak_bytes / 1e9:.2f} GB")


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="bench/run.py boards", description=__doc__)
    parser.add_argument("--only", default="", help="run the positions that hold this text")
    parser.add_argument("--repeat", type=int, default=3, help="take the best of so many runs")
    parser.add_argument("--skip", choices=["peer", "threads"], help="leave out one table")
    parser.add_argument(
        "--records",
        nargs="*",
        help=f"instead, climb these positions or families, or all of {', '.join(FAMILIES)}",
    )
    parser.add_argument("--seconds", type=int, default=600, help="for each board of --records")
    parser.add_argument("--threads", type=int, default=2, help="for --records")
    parser.add_argument("--memory", default="16G", help="for --records")
    options = parser.parse_args(arguments)

    if options.records is not None:
        records(options.records or FAMILIES, options.seconds, options.threads, options.memory)
        return 0
    tables = [
        ("peer", beside_peer, SMALL),
        ("peer", beside_peer, LARGE),
        ("threads", on_two_threads, THREADED),
    ]
    for name, table, positions in tables:
        if name != options.skip:
            if not table([each for each in positions if options.only in each], options.repeat):
                return 1
            print()
    return 0

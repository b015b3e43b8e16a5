"""Sprouts from an empty table, beside SPOTS by Čížek, Balko and Schmid."""

import argparse
import json
import shlex
import subprocess
from statistics import geometric_mean

from common import grundy, heading, row, run

OUTCOME = ["--outcome-only", "--moves", "0"]


def solve(spots: int, *flags: object) -> list[object]:
    return [grundy(), "solve", "sprouts", spots, "--json", *flags]


def beside_peer(peer: list[str]) -> bool:
    heading(["Spots", "Outcome", "SPOTS", "`grundy`", "Ratio"])
    ratios = []
    for spots in (8, 11, 17):
        theirs = run(*peer, f"0*{spots}", repeat=3)
        ours = run(*solve(spots, *OUTCOME, "--threads", 1), repeat=3)
        outcome = json.loads(ours.output)["outcome"]
        if theirs.output.strip() != outcome:
            print(f"{spots} spots: the peer says {theirs.output}, and grundy {outcome}")
            return False
        ratios.append(theirs.cpu_seconds / ours.cpu_seconds)
        times = (f"{done.cpu_seconds:.3f} s" for done in (theirs, ours))
        row(spots, outcome, *times, f"{ratios[-1]:.0f}×")
    row("Geometric mean", "", "", "", f"{geometric_mean(ratios):.0f}×")
    return True


def whole_answers() -> None:
    """The value and the winning moves too, as the command gives them by default."""
    heading(["Spots", "Play", "Value", "Winning moves", "Time"])
    for play, flags, starts in [("Normal", [], range(8, 14)), ("Misère", ["--misere"], (8, 9, 10))]:
        for spots in starts:
            done = run(*solve(spots, *flags))
            answer = json.loads(done.output)
            count = answer["winning_move_count"]
            moves = "1 or more" if count is None else count
            row(spots, play, answer["value"], moves, f"{done.seconds:.2f} s")


def reach(starts: list[int], seconds: int, flags: list[object]) -> None:
    heading(["Spots", "Outcome", "Processor time", "Memory"])
    for spots in starts:
        try:
            command = solve(spots, *OUTCOME, "--steps", "1e18", *flags)
            done = run("prlimit", f"--cpu={seconds}", *command)
        except subprocess.CalledProcessError:
            row(spots, "not reached", f"{seconds} s", "")
            continue
        outcome = json.loads(done.output)["outcome"]
        row(spots, outcome, f"{done.cpu_seconds:.1f} s", f"{done.peak_bytes / 1e9:.2f} GB")


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="bench/run.py sprouts", description=__doc__)
    parser.add_argument("--peer", help="a command that prints N or P for a position")
    parser.add_argument("--reach", type=int, nargs="+", help="instead, solve these starts")
    parser.add_argument("--misere", action="store_true", help="for --reach")
    parser.add_argument("--seconds", type=int, default=600, help="of processor time, for --reach")
    parser.add_argument("--threads", type=int, default=1, help="for --reach")
    options = parser.parse_args(arguments)
    if options.reach:
        flags: list[object] = ["--threads", options.threads, "--memory", "8G"]
        reach(options.reach, options.seconds, flags + ["--misere"] * options.misere)
        return 0
    if options.peer:
        if not beside_peer(shlex.split(options.peer)):
            return 1
        print()
    whole_answers()
    return 0

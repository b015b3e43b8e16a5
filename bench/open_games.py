"""Surveys the four-digit octal codes in rounds, and takes the cheapest open games further.

The results stay in the benchmarks' folder, so a run that was stopped carries on.
"""

import argparse
import json
import subprocess
from collections.abc import Iterable
from functools import cache
from typing import Any

from common import WORK, grundy, heading, row, run

FIRST = 16_384
GOAL = 10**8
FOLDER = WORK / "open-games"

Results = dict[str, dict[str, Any]]


@cache
def command() -> str:
    return str(grundy())


def survey(name: str, codes: Iterable[str], *flags: object) -> Results:
    """The lines of a survey of these codes, and of any that it had before."""
    path, wanted = FOLDER / f"{name}.jsonl", list(codes)

    def read() -> Results:
        lines = path.read_text().splitlines() if path.exists() else []
        return {line["game"]: line for line in map(json.loads, lines)}

    known = read()
    if missing := "\n".join(code for code in wanted if code not in known):
        words = [command(), "survey", "--games", "-", "--out", path, *flags]
        subprocess.run([str(word) for word in words], input=missing, text=True, check=True)
    return read()


def distinct(codes: Iterable[str]) -> list[str]:
    """The first of each set of codes whose first values agree but for a shift."""
    path = FOLDER / "distinct.txt"
    if not path.exists():
        games: dict[tuple[str, ...], str] = {}
        for code in sorted(codes):
            lines = run(command(), "table", code, f"0..{FIRST}", "--csv").output.splitlines()
            values = [line.split(",")[1] for line in lines[1:]]
            start = next(at for at, value in enumerate(values) if value != "0")
            games.setdefault(tuple(values[start:][: FIRST - 8]), code)
        path.write_text("\n".join(games.values()))
    return path.read_text().split()


def unproved(results: Results) -> list[str]:
    return [code for code, line in results.items() if line["status"] != "proved"]


def print_short(results: Results) -> None:
    """The open games that stopped short of the goal, by how far they went."""
    bands: dict[int, list[str]] = {}
    for code in sorted(unproved(results)):
        if (heaps := int(results[code]["computed"])) < GOAL:
            unit = 10 ** (len(str(heaps)) - 1)
            floor = max(first * unit for first in (1, 2, 5) if first * unit <= heaps)
            bands.setdefault(floor, []).append(code)
    heading(["Heaps, at least", "Games"])
    for floor in sorted(bands, reverse=True):
        row(f"{floor:,}", " ".join(bands[floor]))


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="bench/run.py open_games", description=__doc__)
    parser.add_argument("--seconds", type=int, default=20, help="the work of the slower games")
    parser.add_argument("--most", type=int, default=60, help="seconds for a game to reach 10^8")
    parser.add_argument("--further", type=int, default=24, help="how many games go on from there")
    parser.add_argument("--to", type=int, default=4 * 10**9, help="the heap that those go to")
    parser.add_argument("--threads", type=int, default=2)
    options = parser.parse_args(arguments)
    threads = ("--threads", options.threads)
    FOLDER.mkdir(parents=True, exist_ok=True)

    heading(["Round", "Games", "Proved", "The others reached"])
    best: Results = {}

    def play(name: str, title: str, codes: list[str], *flags: object) -> Results:
        results = survey(name, codes, *flags, *threads)
        best.update(results)
        reached = sorted(int(results[code]["computed"]) for code in unproved(results))
        span = " to ".join(f"{heap:,}" for heap in sorted({*reached[:1], *reached[-1:]}))
        row(title, f"{len(results):,}", f"{len(results) - len(reached):,}", span)
        return results

    def paces(results: Results, seconds: float) -> dict[str, float]:
        """The seconds that each open game would take to the goal, at its pace so far."""
        return {code: seconds * GOAL / results[code]["computed"] for code in unproved(results)}

    codes = [f"{whole}.{digits:04o}" for whole in (0, 4) for digits in range(8**4) if digits % 8]
    games = distinct(unproved(play("first", f"To {FIRST:,}", codes, "--max", FIRST)))
    brief = paces(play("brief", "A tenth of a second", games, "--steps", 10**6), 0.1)
    # A game speeds up once its rare heaps stop.
    games = [code for code, seconds in brief.items() if 20 <= seconds < 100]
    needs = {code: seconds for code, seconds in brief.items() if code not in games}
    needs |= paces(play("short", "A second", games, "--steps", 10**7), 1)
    games = sorted(needs, key=needs.__getitem__)
    quick = [code for code in games if needs[code] < 9]
    left = unproved(play("goal", "To 10^8", quick, "--max", GOAL))
    # And it slows down if they keep coming, so the others have a limit on their work.
    slow = [code for code in games if 9 <= needs[code] < options.seconds]
    play("long", f"{options.seconds} seconds", slow, "--steps", options.seconds * 10**7)
    rest = [code for code in games if needs[code] >= options.seconds]
    needs = paces(play("rest", "Five seconds", rest, "--steps", 5 * 10**7), 5)
    needs |= paces({code: best[code] for code in slow}, options.seconds)
    slowest = [code for code in sorted(needs, key=needs.__getitem__) if needs[code] < options.most]
    slowest = [code for code in slowest if best[code]["computed"] < GOAL]
    play("slowest", "To 10^8, slowly", slowest, "--max", GOAL)
    games = [code for code in games if code in left][: options.further]
    furthest = play("further", f"To {options.to:,}", games, "--max", options.to, "--memory", "2G")

    print()
    heading(["Game", "Period", "Preperiod", "Heaps", "Rare heaps", "Witness depth"])
    for code, line in sorted(best.items(), key=lambda item: -int(item[1]["computed"])):
        if code in furthest or (line["status"] == "proved" and line["computed"] > 10**7):
            window = line.get("window") or {}
            found = (
                line[key] if line["status"] == "proved" else None for key in ("period", "preperiod")
            )
            counts = (
                *found,
                line["computed"],
                window.get("rare_heaps"),
                window.get("witness_depth"),
            )
            row(code, *("" if count is None else f"{int(count):,}" for count in counts))
    print()
    print_short(best)
    return 0

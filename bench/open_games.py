"""Surveys the four-digit octal codes, and takes each open game as far as its pace allows.

The results and checkpoints stay in the benchmarks' folder, so a later run carries on from them.
"""

import argparse
import json
import math
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from common import WORK, grundy, heading, row, run

FIRST = 16_384
GOAL = 10**8
STEPS_A_SECOND = 10**7
FOLDER = WORK / "open-games"

Answer = dict[str, Any]


@cache
def command() -> str:
    return str(grundy())


def open_codes() -> list[str]:
    """The first of each set of open codes whose first values agree but for a shift."""
    path, codes = FOLDER / "distinct.txt", FOLDER / "codes.txt"
    if not path.exists():
        every = [f"{whole}.{rest:04o}" for whole in (0, 4) for rest in range(8**4) if rest % 8]
        codes.write_text("\n".join(every))
        survey = run(command(), "survey", "--games", codes, "--max", FIRST, "--json")
        answers = map(json.loads, survey.output.splitlines())
        games: dict[tuple[str, ...], str] = {}
        for code in sorted(answer["game"] for answer in answers if answer["status"] != "proved"):
            lines = run(command(), "table", code, f"0..{FIRST}", "--csv").output.splitlines()
            values = [line.split(",")[1] for line in lines[1:]]
            start = next(at for at, value in enumerate(values) if value != "0")
            games.setdefault(tuple(values[start:][: FIRST - 8]), code)
        path.write_text("\n".join(games.values()))
    return path.read_text().split()


@dataclass
class Game:
    """A search for a period, in stages that each double the work so far."""

    code: str
    stages: list[Answer] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.record = FOLDER / f"{self.code}.json"
        if self.record.exists():
            self.stages = json.loads(self.record.read_text())

    @property
    def heaps(self) -> int:
        return int(self.stages[-1]["computed"]) if self.stages else 0

    @property
    def is_proved(self) -> bool:
        return bool(self.stages) and self.stages[-1]["status"] == "proved"

    @property
    def is_short(self) -> bool:
        return not self.is_proved and self.heaps < GOAL

    @property
    def work(self) -> int:
        """The seconds of work so far, as `--steps` counts them."""
        return (1 << len(self.stages)) // 2

    def need(self) -> float:
        """The seconds of work to the goal in all, at the pace of the last stage."""
        if len(self.stages) < 2 or not self.is_short:
            return 0
        gained = max(1, self.heaps - int(self.stages[-2]["computed"]))
        return self.work + self.work / 2 * (GOAL - self.heaps) / gained

    def growth(self) -> float:
        """The power of the heap that the work grew as, over the last two stages."""
        return math.log(4) / math.log(self.heaps / self.stages[-3]["computed"])

    def pace(self) -> float:
        """The seconds that a heap took, in the stage that reached the goal."""
        last = next(at for at, stage in enumerate(self.stages) if stage["computed"] >= GOAL)
        heaps = self.stages[last]["computed"] - (self.stages[last - 1]["computed"] if last else 0)
        return float(self.stages[last]["seconds"] / heaps)

    def go_on(self, *flags: object) -> None:
        checkpoint = FOLDER / f"{self.code}.checkpoint"
        words = ["period", self.code, "--json", "--threads", 1, "--checkpoint", checkpoint]
        done = run(command(), *words, *flags)
        self.stages.append(json.loads(done.output) | {"seconds": done.cpu_seconds})
        # An interrupt must not leave the record half written.
        draft = self.record.with_suffix(".draft")
        draft.write_text(json.dumps(self.stages))
        draft.replace(self.record)
        if self.is_proved or (self.heaps >= GOAL and "window" not in self.stages[-1]):
            checkpoint.unlink()

    def pursue(self, least: int, most: int) -> None:
        """Works for `least` seconds, and on while the goal seems to be within `most`."""
        while self.is_short and (self.work < least or self.need() <= most):
            if 0 < self.need() <= 2 * self.work:
                self.go_on("--max", GOAL)
            else:
                self.go_on("--steps", max(1, 2 * self.work) * STEPS_A_SECOND)


def print_furthest(games: Iterable[Game]) -> None:
    """The games that went past the goal, and the periods that took over a tenth of it."""
    heading(["Game", "Period", "Preperiod", "Heaps", "Rare heaps", "Witness depth"])
    for game in sorted(games, key=lambda game: -game.heaps):
        if game.heaps > (GOAL // 10 if game.is_proved else 10 * GOAL):
            answer = game.stages[-1]
            window = answer.get("window", {})
            found = [answer[key] if game.is_proved else None for key in ("period", "preperiod")]
            counts = [*found, game.heaps, window.get("rare_heaps"), window.get("witness_depth")]
            row(game.code, *("" if count is None else f"{int(count):,}" for count in counts))


def print_short(games: list[Game]) -> None:
    """The games that stopped short, by how far they went, and what the goal would take."""
    bands: dict[int, list[Game]] = {}
    for game in sorted(games, key=lambda game: game.code):
        unit = 10 ** (len(str(game.heaps)) - 1)
        floor = max(first * unit for first in (1, 2, 5) if first * unit <= game.heaps)
        bands.setdefault(floor, []).append(game)
    heading(["Heaps, at least", "Growth", "Hours at that pace", "Hours at that growth", "Games"])
    for floor, band in sorted(bands.items(), reverse=True):
        growths = [game.growth() for game in band]
        steady = sum(game.need() for game in band)
        # A growth past 2 is a step in the cost of a split, where the values gained a bit.
        growing = sum(game.work * (GOAL / game.heaps) ** min(2, game.growth()) for game in band)
        hours = [f"{seconds / 3600:,.1f}" for seconds in (steady, growing)]
        codes = " ".join(game.code for game in band)
        row(f"{floor:,}", f"{min(growths):.1f} to {max(growths):.1f}", *hours, codes)


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="bench/run.py open_games", description=__doc__)
    parser.add_argument("codes", nargs="*", help="only these games")
    parser.add_argument("--least", type=int, default=8, help="seconds of work for every game")
    parser.add_argument("--most", type=int, default=60, help="seconds for a game to reach 10^8")
    parser.add_argument("--further", type=int, default=24, help="how many games go on from there")
    parser.add_argument("--to", type=int, default=4 * 10**9, help="the heap that those go to")
    parser.add_argument("--threads", type=int, default=2)
    options = parser.parse_args(arguments)
    FOLDER.mkdir(parents=True, exist_ok=True)
    games, least = [Game(code) for code in options.codes or open_codes()], max(4, options.least)
    command()

    with ThreadPoolExecutor(options.threads) as pool:
        list(pool.map(lambda game: game.pursue(least, 0), games))
        list(pool.map(lambda game: game.pursue(least, options.most), sorted(games, key=Game.need)))
        quickest = sorted((game for game in games if game.heaps >= GOAL), key=Game.pace)
        further = [game for game in quickest[: options.further] if not game.is_proved]
        further = [game for game in further if game.heaps < options.to]
        list(pool.map(lambda game: game.go_on("--max", options.to), further))

    short, proved = [game for game in games if game.is_short], sum(game.is_proved for game in games)
    heading(["Games", "Proved", "No period by 10^8", "Stopped short"])
    row(len(games), proved, len(games) - proved - len(short), len(short))
    print()
    print_furthest(games)
    print()
    print_short(short)
    return 0

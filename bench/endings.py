"""Misère play, draws and --every, at the sizes that the manual names."""

import json
import random

from common import WORK, grundy, heading, row, run

VERTICES = 10**6


def write_graph() -> str:
    """Five moves from nine vertices in ten: most go a little way down, one in ten anywhere."""
    path = WORK / "loopy.txt"
    if not path.exists():
        rng = random.Random(1)
        WORK.mkdir(parents=True, exist_ok=True)
        with path.open("w") as file:
            for vertex in (vertex for vertex in range(VERTICES) if vertex % 10):
                for _ in range(5):
                    near = max(0, vertex - rng.randint(1, 1000))
                    print(
                        vertex, near if rng.random() < 0.9 else rng.randrange(VERTICES), file=file
                    )
    return f"graph:{path}"


def main(arguments: list[str]) -> int:
    if arguments:
        print("bench/run.py endings takes no arguments")
        return 2
    graph = write_graph()
    heading(["Position", "Outcome", "Time", "Memory"])
    for question in [
        "kayles 20 19 18 --misere",
        "dawson-kayles 20 19 17 --misere",
        "kayles 80 --misere",
        "grundy 120 --misere",
        "0.123 1e6 --misere",
        "kayles 20 19 18 17 16 15 14 13 --misere",
        "kayles 1000 --misere",
        "kayles 1e6 --misere",
        "GRAPH 999999 --draws --outcome-only",
        "GRAPH 999999 5001 77777 + nim 1e18 --draws",
        "subtract:1,3,4 1e6 + nim 1e18 --every",
    ]:
        words = [graph if word == "GRAPH" else word for word in question.split()]
        done = run(grundy(), "solve", *words, "--json")
        outcome = json.loads(done.output)["outcome"]
        row(f"`{question}`", outcome, f"{done.seconds:.3f} s", f"{done.peak_bytes / 1e6:.0f} MB")
    return 0

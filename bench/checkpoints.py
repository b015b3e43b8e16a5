"""What --checkpoint adds to a run, and how long a finished run takes to read back."""

import argparse
import os
import time
from statistics import median, quantiles

from common import WORK, Run, grundy, heading, row, run


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="bench/run.py checkpoints", description=__doc__)
    parser.add_argument("--threads", type=int, default=os.cpu_count() or 1)
    parser.add_argument("--repeat", type=int, default=5, help="pairs of runs, two or more")
    parser.add_argument("--only", default="", help="run the questions that hold this text")
    parser.add_argument("--pause", type=float, default=0, help="seconds to wait before each run")
    options = parser.parse_args(arguments)

    questions = [
        "period 0.106 --max 1e9",
        "period 0.6 --max 1e7",
        "period 0.007 --max 3e5",
        "solve node-kayles queens:12",
        "solve cram 5x8",
        "solve chomp 16x16",
        "solve 4.404 1e8 --moves 0",
        "solve 0.106 1e9 --moves 0",
    ]
    WORK.mkdir(parents=True, exist_ok=True)
    path = WORK / "bench.ckpt"
    heading(["Question", "Plain", "Added", "Quartiles", "Added CPU", "File", "Read back"])
    for question in (question for question in questions if options.only in question):
        command = [grundy(), *question.split(), "--json", "--threads", options.threads]
        plain: list[Run] = []
        saving: list[Run] = []
        # In pairs, each first in turn, so that a drift in the machine's speed falls on both.
        for pair in range(options.repeat):
            path.unlink(missing_ok=True)
            turns = [(plain, []), (saving, ["--checkpoint", path])]
            for runs, flags in reversed(turns) if pair % 2 else turns:
                time.sleep(options.pause)
                runs.append(run(*command, *flags))
        size = path.stat().st_size
        again = run(*command, "--checkpoint", path)
        path.unlink()
        if len({done.output for done in [*plain, *saving, again]}) != 1:
            print(f"the answers to `{question}` differ")
            return 1
        pairs = list(zip(plain, saving, strict=True))
        added = [after.seconds / before.seconds - 1 for before, after in pairs]
        added_cpu = [after.cpu_seconds / before.cpu_seconds - 1 for before, after in pairs]
        low, middle, high = quantiles(added, method="inclusive")
        row(
            f"`{question}`",
            f"{median(done.seconds for done in plain):.2f} s",
            f"{middle:+.1%}",
            f"{low:+.0%} to {high:+.0%}",
            f"{median(added_cpu):+.1%}",
            f"{size / 1e6:.1f} MB",
            f"{again.seconds:.2f} s",
        )
    return 0

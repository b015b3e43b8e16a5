"""Misère quotients, beside Aaron Siegel's MisereSolver from CGSuite."""

import argparse
import json
import shlex

from common import grundy, heading, row, run

# Each code, with the heap that completes its proof or is its published frontier.
CASES = [("0.77", 167), ("0.15", 153), ("0.44", 335), ("0.644", 1000), ("0.07", 30), ("0.07", 33)]


def beside_peer(peer: list[str]) -> bool:
    heading(["Game", "To heap", "Order", "MisereSolver", "`grundy`", "Ratio"])
    for code, heap in CASES:
        ours = run(grundy(), "quotient", code, "--max", heap, "--json", repeat=3)
        order, theirs = json.loads(ours.output)["order"], ["", ""]
        if peer:
            done = run(*peer, code, heap, repeat=3)
            if int(done.output) != order:
                print(f"{code}: the peer has order {done.output}, and grundy {order}")
                return False
            theirs = [f"{done.seconds:.2f} s", f"{done.seconds / ours.seconds:.0f}×"]
        row(code, heap, order, theirs[0], f"{ours.seconds:.3f} s", theirs[1])
    return True


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="bench/run.py quotients", description=__doc__)
    parser.add_argument("--peer", default="", help="a command that prints the order for CODE HEAP")
    parser.add_argument("--steps", default="5e8", help="for Dawson's Kayles at heap 34")
    options = parser.parse_args(arguments)
    if not beside_peer(shlex.split(options.peer)):
        return 1
    done = run(grundy(), "quotient", "0.07", "--steps", options.steps, "--memory", "16G", "--json")
    print(f"\n{done.seconds:.0f} s, {done.peak_bytes / 1e9:.1f} GB:")
    print(json.loads(done.output).get("stopped"))
    return 0

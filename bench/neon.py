"""Instructions with NEON beside the portable code, counted under qemu."""

import os
import re
import subprocess
from collections import Counter

from common import ROOT, heading, row

CASES = ["0.106:1000000", "0.354:200000", "0.161:60000", "0.6:30000", "0.007:15000"]
PACE = ROOT / "target" / "aarch64-unknown-linux-musl" / "release" / "examples" / "pace"
TRACE = ["qemu-aarch64", "-d", "in_asm,exec,nochain", "-D", "/dev/stderr"]


def instructions(case: str, simd: str) -> tuple[int, str]:
    """How many one run executes, and the values that it prints.

    qemu lists each block of code when it first meets it, and names it each time that it runs.
    """
    command, environment = [*TRACE, str(PACE), "1", case], os.environ | {"GRUNDY_SIMD": simd}
    pipe = subprocess.PIPE
    with subprocess.Popen(command, env=environment, stdout=pipe, stderr=pipe) as process:
        assert process.stdout and process.stderr
        runs: Counter[bytes] = Counter()
        sizes: dict[bytes, int] = {}
        listed = 0
        for line in process.stderr:
            if line.startswith(b"Trace"):
                runs[line] += 1
                if listed:
                    sizes[line], listed = listed, 0
            else:
                listed += line.startswith(b"0x")
        values = re.sub(r", [\d.]+ s.*", "", process.stdout.read().decode())
    if process.returncode != 0:
        raise SystemExit(f"{case} failed under qemu")
    return sum(sizes[block] * count for block, count in runs.items()), values


def main(arguments: list[str]) -> int:
    build = ["build", "--release", "--locked", "-p", "grundy-kernel", "--example", "pace"]
    subprocess.run([ROOT / "scripts" / "neon", *build, "--target-dir", "target"], check=True)
    heading(["Game", "Heap", "Portable", "NEON", "Ratio"])
    for case in arguments or CASES:
        (plain, expected), (neon, values) = (instructions(case, simd) for simd in ("portable", ""))
        if values != expected:
            raise SystemExit(f"the values differ: {values} and {expected}")
        code, heap = case.split(":")
        counts = (f"{count / 1e6:,.0f} million" for count in (plain, neon))
        row(code, f"{int(heap):,}", *counts, f"{plain / neon:.1f}×")
    return 0

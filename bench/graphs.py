"""Games on large graphs, beside networkx with a plain mex loop."""

import argparse
import json
import random
import sys
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from common import WORK, Run, grundy, heading, row, run

Edges = Iterator[tuple[int, int]]

PEER = """
import sys
import networkx as nx

graph = nx.read_edgelist(sys.argv[1], create_using=nx.DiGraph, data=False)
values = {}
for vertex in reversed(list(nx.topological_sort(graph))):
    seen = {values[option] for option in graph[vertex]}
    value = 0
    while value in seen:
        value += 1
    values[vertex] = value
print(*(values[vertex] for vertex in sys.argv[2:]))
"""


def label(vertex: int, vertices: int) -> int:
    """Scatter the numbers, so that neither the names nor the lines follow the order of play."""
    return vertex * 2_654_435_761 % vertices


def acyclic(edges: int, by_source: bool = False) -> Edges:
    """Random edges, ten for each vertex. Vertex 0 is a source."""
    vertices, draw = edges // 10, random.Random(1).random
    for edge in range(edges):
        start = (edge // 10 if by_source else label(edge, vertices)) % (vertices - 1)
        end = start + 1 + int(draw() * (vertices - start - 1))
        yield label(start, vertices), label(end, vertices)


def path(edges: int) -> Edges:
    return ((vertex, vertex + 1) for vertex in range(edges))


def ring(edges: int) -> Edges:
    return ((vertex, (vertex + 1) % edges) for vertex in range(edges))


def sparse(edges: int, vertices: int) -> Edges:
    draw = random.Random(2).random
    return ((edge % vertices, int(draw() * vertices)) for edge in range(edges))


def lines(pattern: str, edges: Edges, first: str = "", last: str = "") -> Iterator[str]:
    yield first
    yield from (pattern % edge for edge in edges)
    yield last


def lists(edges: Edges) -> Iterator[str]:
    for start, group in groupby(edges, key=lambda edge: edge[0]):
        yield f"{start}: {' '.join(str(end) for _, end in group)}\n"


def node_link(edges: Edges, vertices: int) -> Iterator[str]:
    link = '{"source": %d, "target": %d}'
    yield '{"directed": true, "nodes": [{"id": 0}'
    yield from (f', {{"id": {vertex}}}' for vertex in range(1, vertices))
    yield from lines(", " + link, edges, '], "edges": [' + link % next(edges), "]}")


def written(name: str, contents: Iterable[str]) -> Path:
    """A generated file, which is kept between runs."""
    file = WORK / "graphs" / name
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        draft = file.with_suffix(".draft")
        with draft.open("w") as output:
            output.writelines(contents)
        draft.rename(file)
    return file


def cost(done: Run) -> tuple[str, str]:
    return f"{done.cpu_seconds:.2f} s", f"{done.peak_bytes / 2**20:,.0f} MB"


def beside_networkx(command: Path, edges: int) -> bool:
    """Both read the file and find every value. A sample of the values is compared."""
    heading(["Graph", "Edges", "grundy", "Memory", "networkx", "Memory", "Ratio"])
    agree, length = True, edges * 3 // 10
    for name, count, made in [("random", edges, acyclic(edges)), ("path", length, path(length))]:
        file = written(f"{name}-{count}.txt", lines("%d %d\n", made))
        sample = [label(vertex, edges // 10) for vertex in range(1000)]
        ours = run(command, "solve", f"graph:{file}", 0, repeat=3)
        peer = run(sys.executable, "-c", PEER, file, *sample)
        batch = written(f"{name}-{count}.batch", (f"{vertex}\n" for vertex in sample))
        answers = run(command, "solve", f"graph:{file}", "--batch", batch, "--json").output
        values = [str(json.loads(line)["value"]) for line in answers.splitlines()]
        agree &= values == peer.output.split()
        costs = [(f"{done.seconds:.2f} s", cost(done)[1]) for done in (ours, peer)]
        row(name, f"{count:,}", *costs[0], *costs[1], f"{peer.seconds / ours.seconds:.0f}×")
    return agree


def formats(command: Path, edges: int) -> None:
    heading(["Format", "File", "Time", "Memory"])
    csv = lines("position_%d,position_%d\n", acyclic(edges), "source,target\n")
    for title, ending, token, contents in [
        ("edge list", "txt", "0", lines("%d %d\n", acyclic(edges))),
        ("CSV with long names", "csv", "position_0", csv),
        ("adjacency list", "adj", "0", lists(acyclic(edges, by_source=True))),
        ("DOT", "dot", "v0", lines("v%d -> v%d;\n", acyclic(edges), "digraph {\n", "}\n")),
        ("node-link JSON", "node-link.json", "0", node_link(acyclic(edges), edges // 10)),
    ]:
        file = written(f"random-{edges}.{ending}", contents)
        done = run(command, "solve", f"graph:{file}", token, repeat=3)
        row(title, f"{file.stat().st_size / 2**20:,.0f} MB", *cost(done))


def undirected(command: Path, edges: int) -> None:
    heading(["Game", "Graph", "Edges", "Without moves", "With all winning moves", "Memory"])
    for game, name, count, made in [
        ("hackenbush", "ring", edges + 1, ring(edges + 1)),
        ("hackenbush", "sparse", edges, sparse(edges, edges * 2 // 3)),
        ("geography", "ring", edges, ring(edges)),
        ("geography", "sparse", edges, sparse(edges, edges * 2 // 3)),
    ]:
        file = written(f"{name}-{count}.txt", lines("%d %d\n", made))
        alone = run(command, "solve", f"{game}:{file}", 0, "--moves", 0, repeat=3)
        moves = run(command, "solve", f"{game}:{file}", 0, repeat=3)
        row(game, name, f"{count:,}", cost(alone)[0], *cost(moves))


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="bench/run.py graphs", description=__doc__)
    parser.add_argument("--edges", type=int, default=10_000_000)
    parser.add_argument("--no-peer", action="store_true", help="leave networkx out")
    options = parser.parse_args(arguments)
    command = grundy()
    if not options.no_peer:
        if not beside_networkx(command, options.edges):
            print("networkx has other values", file=sys.stderr)
            return 1
        print()
    formats(command, options.edges)
    print()
    undirected(command, options.edges // 10)
    return 0

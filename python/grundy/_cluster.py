"""Hands a survey's games to Dask in batches, and records the results as they come."""

from __future__ import annotations

import re
import time
from collections import deque
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import distributed

from grundy import _native
from grundy._context import opened
from grundy._progress import Reporter

#: Games that share their work, and so stay together.
Group = list[str]

# A task returns the groups that it has not begun after this many seconds. Most games take
# microseconds and a few take minutes, and nothing tells them apart beforehand.
_SLICE = 0.5
_LARGEST_BATCH = 1024
_TASKS_PER_THREAD = 3
# How often, in seconds, the cluster's size is read again.
_RECOUNT = 5.0


def run_batch(
    groups: list[Group], attachments: Mapping[str, object], options: dict[str, Any]
) -> tuple[list[str], list[Group]]:
    """On a worker: the lines of the games that were done, and the groups that were not."""
    worker: Any = distributed.get_worker()
    if options.get("memory") is None and worker.memory_manager.memory_limit:
        # Dask pauses a worker at 80% of its limit.
        share = worker.memory_manager.memory_limit * 6 // 10 // worker.state.nthreads
        options = options | {"memory": share}
    lines: list[str] = []
    end, left = time.monotonic() + _SLICE, deque(groups)
    with opened(attachments, options) as context:
        while left and (not lines or time.monotonic() < end):
            context.start_survey(left.popleft(), None)
            context.run_survey()
            lines += context.finish_survey()
    return lines, list(left)


class Cluster:
    """Only this process touches the results file, so the workers need no shared disk."""

    def __init__(
        self,
        client: Any,
        survey: _native.Context,
        attachments: Mapping[str, object],
        options: Mapping[str, Any],
    ) -> None:
        self._client, self._survey, self._attachments = client, survey, dict(attachments)
        self._options = {**options, "threads": options.get("threads") or 1, "progress": False}
        self._waiting: deque[Group] = deque()
        # Groups from a batch whose worker died. Each now runs alone, to find the one at fault.
        self._retries: deque[Group] = deque()
        self._running: dict[Any, list[Group]] = {}
        self._done = 0

    def run(self, pending: list[Group], report: Reporter) -> None:
        self._waiting.extend(pending)
        self._attach_rule_files([game for group in pending for game in group])
        total = sum(map(len, pending))
        finished: Any = distributed.as_completed(loop=self._client.loop)  # type: ignore[no-untyped-call]
        slots, counted = 0, -_RECOUNT
        try:
            while self._waiting or self._retries or self._running:
                if time.monotonic() - counted > _RECOUNT:
                    threads = max(sum(self._client.nthreads().values()), 1)
                    slots, counted = _TASKS_PER_THREAD * threads, time.monotonic()
                while (self._waiting or self._retries) and len(self._running) < slots:
                    finished.add(self._submit(slots))
                self._collect(next(finished))
                report("games", self._done, total, "")
        finally:
            if self._running and self._client.status == "running":
                self._client.cancel(list(self._running))

    def _attach_rule_files(self, games: list[str]) -> None:
        found = (re.match(r"(?i)(.*?\.py)(:|$)", game) for game in games)
        for path in {match[1] for match in found if match} - self._attachments.keys():
            if Path(path).is_file():
                self._attachments[path] = Path(path).read_bytes()

    def _submit(self, slots: int) -> Any:
        if self._retries:
            batch = [self._retries.popleft()]
        else:
            size = min(len(self._waiting) // slots + 1, _LARGEST_BATCH, len(self._waiting))
            batch = [self._waiting.popleft() for _ in range(size)]
        future = self._client.submit(run_batch, batch, self._attachments, self._options, pure=False)
        self._running[future] = batch
        return future

    def _collect(self, future: Any) -> None:
        batch = self._running.pop(future)
        try:
            lines, left = future.result()
        except distributed.KilledWorker:
            games = [game for group in batch for game in group]
            if len(games) > 1:
                self._retries.extend(batch if len(batch) > 1 else [[game] for game in games])
                return
            message = "each worker that took this game died; lower memory=, or use larger workers"
            self._survey.record_failure(games[0], message)
            self._done += 1
        else:
            self._survey.record(lines)
            self._waiting.extend(left)
            self._done += len(lines)

"""A search on a Dask cluster.

A job is a few tasks and a time allowance. It returns what it found and what it did not get to,
and that is dealt out again. Jobs change nothing, so Dask can run one again if its worker dies.
"""

from __future__ import annotations

import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
from distributed import WorkerPlugin, get_worker
from numpy.typing import NDArray

from fca.engine.listing.harvest import Harvest
from fca.engine.listing.spaces import Space
from fca.engine.listing.walks import Task

SHORT_JOB, LONG_JOB = 0.04, 1.0
SHARE_OF_TIME = 0.03
SCHEDULER_TURN = 0.002  # the seconds that Dask spends on a job
MOST_HANDS = 6  # more would keep the scheduler busy with jobs that turn out to be tiny


@dataclass(frozen=True)
class Outcome:
    count: int  # of the records that were not kept
    blocks: list[tuple[Task, NDArray[np.int32]]]
    left: list[Task]


def run_job(space: Space, tasks: list[Task], seconds: float, keep: bool) -> Outcome:
    """Work on some tasks, for at least one slice."""
    walk, count, blocks, tasks = space.walk(), 0, [], list(tasks)
    end = time.monotonic() + seconds
    while tasks:
        walk.begin(task := tasks.pop())
        while not walk.finished:
            records = walk.run()
            if keep:
                blocks.append((task, records.copy()))
            else:
                count += len(records)
            if time.monotonic() > end:
                return Outcome(count, blocks, tasks + walk.remaining())
    return Outcome(count, blocks, [])


class _Holder(WorkerPlugin):
    """Keeps a space on every worker, also on one that joins later.

    As a task's result it would be sent again whenever Dask had dropped a worker's idle copy.
    """

    def __init__(self, space: Space) -> None:
        self.space = space


def _run_held_job(name: str, tasks: list[Task], seconds: float, keep: bool) -> Outcome:
    return run_job(get_worker().plugins[name].space, tasks, seconds, keep)


def deal(tasks: list[Task], hands: int) -> list[list[Task]]:
    """Share tasks among at most `hands` jobs. Those near the root, the largest, are cut first."""
    tasks = sorted(tasks, key=lambda task: len(task.path))
    dealt: list[Task] = []
    for path, start, stop in tasks:
        parts = min(stop - start, hands if len(dealt) < hands else 1)
        cuts = [start + (stop - start) * part // parts for part in range(parts + 1)]
        dealt += [Task(path, cuts[part], cuts[part + 1]) for part in range(parts)]
    return [dealt[hand::hands] for hand in range(min(hands, len(dealt)))]


def next_jobs(
    outcomes: list[list[Task]], running: int, threads: int, elapsed: float
) -> tuple[list[list[Task]], float]:
    """The jobs to start with what some jobs left, and their time.

    A second job for each thread hides the latency. While a job runs, its work cannot be shared, so
    it gets only a small part of the time that the search has taken so far, but enough for the
    scheduler to keep up.
    """
    jobs: list[list[Task]] = []
    for left in outcomes:
        jobs += deal(left, min(max(2 * threads - running - len(jobs), 1), MOST_HANDS))
    return jobs, min(max(elapsed * SHARE_OF_TIME, running * SCHEDULER_TURN, SHORT_JOB), LONG_JOB)


def search_on(client: Any, space: Space, harvest: Harvest, watch: Callable[[], None]) -> None:
    """Put all records in `harvest`. Each worker gets the space once."""
    name = f"fca-{uuid.uuid4().hex}"
    client.register_plugin(_Holder(space), name)
    running: set[Any] = set()
    waiting, start = [[space.whole]], time.monotonic()
    try:
        while running or waiting:
            threads, elapsed = sum(client.nthreads().values()), time.monotonic() - start
            hands, seconds = next_jobs(waiting, len(running), threads, elapsed)
            keep = harvest.limits is not None
            running |= {
                client.submit(_run_held_job, name, h, seconds, keep, pure=False) for h in hands
            }
            waiting, done = [], _first_done(running, watch)
            running -= done
            for outcome in client.gather(list(done)):
                harvest.add_count(outcome.count)
                for task, records in outcome.blocks:
                    harvest.add(task, records)
                waiting += [outcome.left] if outcome.left else []
    finally:
        client.cancel(list(running))
        with suppress(OSError):  # a worker that has just died holds nothing
            client.unregister_worker_plugin(name)


def _first_done(running: set[Any], watch: Callable[[], None]) -> set[Any]:
    while not (done := {future for future in running if future.done()}):
        watch()
        time.sleep(0.002)
    return done

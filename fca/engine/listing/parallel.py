"""Running a whole search: on this thread, on several, or on a cluster."""

from __future__ import annotations

import sys
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from typing import Any

from fca.engine.listing.harvest import Harvest
from fca.engine.listing.spaces import Space
from fca.engine.listing.walks import Task, Walk

WATCH_SECONDS = 0.05


def thread_count(n_jobs: int | None) -> int:
    """What `n_jobs` means in joblib. Unless the program has imported joblib, `None` is one."""
    if n_jobs is None and "joblib" not in sys.modules:
        return 1
    if n_jobs is not None and n_jobs > 0:
        return n_jobs
    import joblib

    if n_jobs is None:
        n_jobs = joblib.parallel.get_active_backend()[1] or 1
    return n_jobs if n_jobs > 0 else max(joblib.cpu_count() + 1 + n_jobs, 1)


def search(space: Space, harvest: Harvest, n_jobs: int | None, watch: Callable[[], None]) -> None:
    """Put all records in `harvest`. This thread calls `watch` often, and it may raise."""
    if backend := _dask_backend(n_jobs):
        from fca.engine.listing.cluster import search_on

        with backend.retrieval_context():  # inside a Dask task, this frees the worker's thread
            search_on(backend.client, space, harvest, watch)
        return
    n_threads = thread_count(n_jobs)
    walk = space.walk()
    walk.begin(space.whole)
    while not walk.finished:
        harvest.add(space.whole, walk.run())
        watch()
        if n_threads > 1 and not walk.finished:
            _Team(space, harvest, n_threads, walk.remaining()).run(watch)
            return


def _dask_backend(n_jobs: int | None) -> Any:
    if "joblib" not in sys.modules or n_jobs == 1:
        return None
    backend, _ = sys.modules["joblib"].parallel.get_active_backend()
    return backend if getattr(backend, "client", None) else None


class _Team:
    """Threads that share a queue of tasks. Whoever sees it empty gives a part of their own task."""

    def __init__(self, space: Space, harvest: Harvest, size: int, tasks: list[Task]) -> None:
        self._space, self._harvest, self._size = space, harvest, size
        self._queue = deque(tasks)
        self._unfinished = len(tasks)
        self._changed = threading.Condition()
        self._stopped = False

    def run(self, watch: Callable[[], None]) -> None:
        with ThreadPoolExecutor(self._size) as pool:
            try:
                running = {pool.submit(self._work) for _ in range(self._size)}
                while running:
                    done, running = wait(running, WATCH_SECONDS, FIRST_EXCEPTION)
                    for future in done:
                        future.result()
                    watch()
            finally:
                with self._changed:
                    self._stopped = True
                    self._changed.notify_all()

    def _work(self) -> None:
        walk = self._space.walk()
        while task := self._take():
            walk.begin(task)
            while not (walk.finished or self._stopped):
                self._share(walk)
                self._harvest.add(task, walk.run())
            with self._changed:
                self._unfinished -= 1
                self._changed.notify_all()

    def _take(self) -> Task | None:
        with self._changed:
            self._changed.wait_for(lambda: self._queue or not self._unfinished or self._stopped)
            return self._queue.popleft() if self._queue and not self._stopped else None

    def _share(self, walk: Walk) -> None:
        if not self._queue and (task := walk.split()):
            with self._changed:
                self._queue.append(task)
                self._unfinished += 1
                self._changed.notify()

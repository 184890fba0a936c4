"""Threads and clusters give the results of one thread, in the same order."""

import os
import random
import signal
import threading
import time

import joblib
import numpy as np
import pytest

import fca
from fca.engine.listing import cluster, estimate, parallel, walks
from fca.engine.listing.harvest import Harvest
from fca.engine.listing.spaces import ChainSpace, MatrixSpace
from fca.engine.listing.tree import Plan
from fca.runtime.limits import Limits
from patterns import Intervals, Product


def table(rows, columns, density):
    return fca.Context(np.random.default_rng(0).random((rows, columns)) < density)


def numbers():
    values = np.random.default_rng(0).integers(0, 40, (24, 3))
    return fca.PatternContext(values, Product({name: Intervals() for name in "xyz"}))


CASES = {
    "one word": (table(60, 30, 0.45), 0),
    "repacked": (table(4000, 17, 0.8), 600),
    "sparse": (table(4000, 200, 0.03), 2),
    "wide": (table(25, 200, 0.4), 1),
    "chains": (numbers(), 0),
}


def records(found):
    return found._store.records.tolist()


@pytest.mark.parametrize("case", CASES)
def test_threads_keep_the_order(case, monkeypatch):
    context, min_support = CASES[case]
    alone = fca.find_concepts(context, min_support, n_jobs=1)
    monkeypatch.setattr(walks, "SLICE_RECORDS", 40)
    for n_jobs in (2, 5):
        assert records(fca.find_concepts(context, min_support, n_jobs)) == records(alone)
    assert fca.count_concepts(context, min_support, 3) == len(alone)


@pytest.mark.parametrize("case", CASES)
def test_splitting_after_every_slice_keeps_the_order(case, monkeypatch):
    alone = fca.find_concepts(*CASES[case], n_jobs=1)
    space = alone._store.plan.space
    assert isinstance(space, ChainSpace) == (case == "chains")
    monkeypatch.setattr(walks, "SLICE_RECORDS", 40)
    walk, tasks, harvest = space.walk(), [space.whole], Harvest(Limits())
    for task in tasks:
        walk.begin(task)
        while not walk.finished:
            tasks += filter(None, [walk.split()])
            harvest.add(task, walk.run())
    assert len(tasks) > 20
    assert harvest.records().tolist() == records(alone)


def test_n_jobs_means_what_it_does_in_joblib():
    assert parallel.thread_count(None) == 1
    assert parallel.thread_count(-1) == joblib.cpu_count()
    with joblib.parallel_config(n_jobs=3):
        assert parallel.thread_count(None) == 3
    with pytest.raises(fca.InputError, match="n_jobs"):
        fca.count_concepts(table(2, 2, 0.5), n_jobs=0)


@pytest.mark.parametrize("n_jobs", [1, 2])
def test_a_limit_or_ctrl_c_ends_an_endless_search_and_its_threads(n_jobs):
    endless, threads = fca.Context(~np.eye(60, dtype=bool)), threading.active_count()
    with pytest.raises(fca.LimitError, match="more than 300,000 concepts"):
        fca.find_concepts(endless, n_jobs=n_jobs, max_concepts=300_000)
    timer = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        fca.count_concepts(endless, n_jobs=n_jobs)
    timer.join()
    assert threading.active_count() <= threads


@pytest.mark.parametrize("case", CASES)
def test_the_estimate_is_near_the_count(case):
    context, min_support = CASES[case]
    space = Plan.of(context.atoms(min_support), len(context), min_support).space
    chance = random.Random(0)
    mean = np.mean([sum(estimate.sample(space, chance)) for _ in range(6)])
    assert mean == pytest.approx(fca.count_concepts(context, min_support), rel=0.5)


def test_dealing_keeps_every_child_once():
    tasks = [walks.Task((0,), 2, 9), walks.Task((0, 1), 0, 3), walks.Task((0, 1, 4), 5, 6)]

    def children(tasks):
        return sorted((path, child) for path, start, stop in tasks for child in range(start, stop))

    for hands in (1, 2, 4, 50):
        dealt = cluster.deal(tasks, hands)
        assert len(dealt) == min(hands, 11)
        assert children(task for hand in dealt for task in hand) == children(tasks)


@pytest.fixture(scope="module")
def client():
    distributed = pytest.importorskip("distributed")
    for context, min_support in CASES.values():  # compile here, and not in every worker
        fca.count_concepts(context, min_support)
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(2, **options) as local, distributed.Client(local) as client:
        yield client


def jobs_run(client):
    return client.run_on_scheduler(
        lambda dask_scheduler: sum(
            prefix.state_counts["memory"]
            for name, prefix in dask_scheduler.task_prefixes.items()
            if "run_held_job" in name
        )
    )


@pytest.mark.xdist_group("cluster")
@pytest.mark.parametrize("case", CASES)
def test_a_cluster_finds_the_same(client, case, monkeypatch):
    context, min_support = CASES[case]
    alone, before = fca.find_concepts(context, min_support), jobs_run(client)
    monkeypatch.setattr(cluster, "SHORT_JOB", 0)
    with joblib.parallel_config(backend="dask"):
        assert records(fca.find_concepts(context, min_support)) == records(alone)
    assert jobs_run(client) > before


@pytest.mark.xdist_group("cluster")
def test_searches_started_by_tasks_on_every_thread_do_not_deadlock(client):
    def count(size):
        from distributed import Event

        Event(f"started-{size}").set()
        assert Event("started-12").wait(30) and Event("started-13").wait(30)
        return fca.count_concepts(fca.Context(~np.eye(size, dtype=bool)))

    with joblib.parallel_config(backend="dask"):
        counts = joblib.Parallel(2, batch_size=1, timeout=60)(map(joblib.delayed(count), (12, 13)))
    assert counts == [2**12, 2**13]


@pytest.mark.xdist_group("cluster")
def test_the_scheduler_option(client, command, tmp_path):
    fca.write(fca.Context(~np.eye(20, dtype=bool)), tmp_path / "n.cxt")
    before = jobs_run(client)
    done = command("fca", "count", "n.cxt", "--scheduler", client.scheduler.address)
    assert done.stdout == f"{2**20}\n"
    assert jobs_run(client) > before


@pytest.mark.xdist_group("cluster")
def test_each_worker_gets_the_context_once(client, monkeypatch, tmp_path):
    def note_arrival():
        with open(tmp_path / "arrivals", "a") as file:
            print(os.getpid(), file=file)

    class Tracer:
        def __reduce__(self):
            return note_arrival, ()

    monkeypatch.setattr(MatrixSpace, "__getstate__", lambda space: vars(space) | {"_": Tracer()})
    before = jobs_run(client)
    with joblib.parallel_config(backend="dask"):
        assert fca.count_concepts(fca.Context(~np.eye(26, dtype=bool))) == 2**26
    assert jobs_run(client) - before > 4
    arrivals = list(map(int, (tmp_path / "arrivals").read_text().split()))
    assert [arrivals.count(pid) for pid in client.run(os.getpid).values()] == [1, 1]
    held = client.run(lambda dask_worker: [n for n in dask_worker.plugins if n.startswith("fca")])
    assert not any(held.values())


@pytest.mark.xdist_group("cluster")
def test_a_worker_killed_midway_changes_nothing(client):
    victim, before, killed = min(client.run(os.getpid).values()), jobs_run(client), []

    def kill():
        while jobs_run(client) < before + 2:
            time.sleep(0.01)
        os.kill(victim, signal.SIGKILL)
        killed.append(victim)

    threading.Thread(target=kill, daemon=True).start()
    with joblib.parallel_config(backend="dask"):
        assert fca.count_concepts(fca.Context(~np.eye(28, dtype=bool))) == 2**28
    assert killed

"""The speed-up to expect from a cluster: an estimate, from a simulation with measured subtrees.

The real dealing code runs against a simulated clock. Every job is really searched, here, and lasts
in the simulation as long as it did. To that come a delay before its result is known, and a turn at
the one scheduler. Both are measured on a local cluster. A network would add to them. A longer
search is simulated as the same one on slower workers.
"""

import heapq
import itertools
import time
from collections import deque

import distributed
import mining_jobs as jobs
from harness import parser, print_header, print_row, timed

import fca
from fca.engine.listing.cluster import next_jobs, run_job
from fca.engine.listing.tree import Plan


def dask_costs():
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(1, **options) as local, distributed.Client(local) as client:
        _, one_by_one = timed(lambda: [client.submit(int, pure=False).result() for _ in range(50)])
        _, at_once = timed(
            lambda: client.gather([client.submit(int, pure=False) for _ in range(500)])
        )
    return one_by_one / 50, at_once / 500


def simulate(space, workers, delay, turn, scale):
    """The number of concepts, and the simulated seconds."""
    clock = scheduler = count = 0
    free, ends, queued, tickets = workers, [], deque(), itertools.count()
    waiting = [space.whole]
    while waiting or ends:
        hands, seconds = next_jobs([waiting], len(ends) + len(queued), workers, clock)
        for hand in hands:
            scheduler = max(scheduler, clock) + turn
            queued.append((scheduler, hand, seconds))
        while free and queued:
            ready, hand, seconds = queued.popleft()
            start = time.perf_counter()
            outcome = run_job(space, hand, seconds / scale, keep=False)
            end = max(clock, ready + delay) + (time.perf_counter() - start) * scale
            heapq.heappush(ends, (end, next(tickets), outcome))
            free -= 1
        clock, _, outcome = heapq.heappop(ends)
        free, count, waiting = free + 1, count + outcome.count, outcome.left
    return count, clock


def main():
    arguments = parser(__doc__)
    arguments.add_argument("--min-support", type=int, default=300, help="for chess.dat")
    options = arguments.parse_args()
    delay, turn = dask_costs()
    jobs.load_kernels()
    context = jobs.context(options.data, "chess.dat")
    count, alone = timed(lambda: fca.count_concepts(context, options.min_support, n_jobs=1), 1)
    print(f"{count:,} concepts in {alone:.0f} s; delay {delay:.4f} s, turn {turn:.4f} s\n")
    space = Plan.of(context.atoms(), len(context), options.min_support).space
    print_header("One thread, s", "16 workers", "64 workers", "256 workers")
    for scale in (1, 30):
        runs = [simulate(space, workers, delay, turn, scale) for workers in (16, 64, 256)]
        assert {simulated for simulated, _ in runs} == {count}
        print_row(f"{alone * scale:.0f}", *(f"{alone * scale / time:.0f}" for _, time in runs))


if __name__ == "__main__":
    main()

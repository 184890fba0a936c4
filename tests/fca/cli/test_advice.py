"""Each kind of advice is followed, with no terminal."""

import re
import shlex
import subprocess
import sys
import threading
import time

import numpy as np
import pandas as pd
import pytest

import fca
from fca.cli import advice, watching
from fca.runtime.progress import checkpoint


@pytest.fixture
def numbers(tmp_path):
    """A table whose lattice has no end in sight."""
    table = pd.DataFrame(np.random.default_rng(0).random((300, 12)).round(3)).add_prefix("x")
    table.to_csv(tmp_path / "my numbers.csv", index=False)
    return "my numbers.csv"


def follow(command, line):
    words = shlex.split(line.partition("his answers: ")[2])
    done = command(*words)
    assert done.returncode == 0 and "answers" not in done.stderr
    return words


@pytest.fixture
def labels(tmp_path):
    """A wide table with no end of dependencies, factors and subgroups."""
    table = pd.DataFrame(np.random.default_rng(0).integers(0, 4, (1500, 80))).add_prefix("x")
    table.to_csv(tmp_path / "labels.csv", index=False)


@pytest.mark.parametrize(
    ("job", "doing", "options"),
    [
        ("count 'my numbers.csv'", "concepts", "--bins 4 --min-support"),
        ("concepts 'my numbers.csv' -o all.txt", "concepts", "--bins 4 --min-support"),
        ("dependencies labels.csv", "dependencies", "--max-premise"),
        ("factors labels.csv", "factors", "--top"),
        ("subgroups labels.csv --target x0", "subgroups|searching", "--max-conditions"),
    ],
)
def test_a_long_job_shows_progress_and_advises(
    job, doing, options, numbers, labels, command, tmp_path
):
    arguments = [sys.executable, "-m", "fca", *shlex.split(job)]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True, cwd=tmp_path) as process:
        try:
            notes = (line for line in process.stderr if "compiling" not in line)
            assert re.search(doing, next(notes))
            line = next(line for line in notes if "answers" in line)
        finally:
            process.kill()
    assert options in " ".join(follow(command, line))


@pytest.mark.parametrize("job", ["rules --max-rules 300", "implications --max-implications 30"])
def test_a_limit_advises_a_command(job, numbers, command):
    part = ["--columns", "x0,x1,x2", "--where", "x3 < 0.1"]
    done = command("fca", *job.split(), numbers, "--min-support=2", *part)
    assert done.returncode == 2 and f"(see {job.split()[1]})" in done.stderr
    assert "--bins" in follow(command, done.stderr.splitlines()[-1])


def test_advice_keeps_what_was_typed(monkeypatch):
    typed = ["fca", "count", "--min-support", "1", "--where", "a b", "--", "-odd.cxt"]
    monkeypatch.setattr(sys, "argv", typed)

    def trial(context, support):
        return fca.find_concepts(context, support, max_concepts=1000)

    job = advice.Job(fca.Context(~np.eye(30, dtype=bool)), trial, 1)
    assert advice.command_that_answers(job) == (
        "fca count --where 'a b' --min-support 28 -- -odd.cxt"
    )


def test_a_command_with_no_least_support_gets_fewer_columns(monkeypatch, tmp_path, command):
    names = [f"a, {n}" for n in range(20)]
    context = fca.Context(np.tri(20, dtype=bool), attributes=names)
    fca.write(context, tmp_path / "chain.cxt")
    monkeypatch.setattr(sys, "argv", ["fca", "count", "chain.cxt"])
    job = advice.Job(context, lambda part, _: fca.find_concepts(part, max_concepts=10))
    assert command(*shlex.split(advice.command_that_answers(job))).stdout == "8\n"


def test_columns_are_the_last_resort_and_keep_the_bound_in_force(monkeypatch):
    monkeypatch.setattr(sys, "argv", ["fca", "dependencies", "f", "--max-premise", "3"])
    bounds = []

    def trial(context, most):
        bounds.append(most)
        if len(context.attributes) > 4:
            raise fca.LimitError("too wide")

    cap = advice.Cap("--max-premise", (1, 2), 3)
    job = advice.Job(fca.Context(np.tri(9, dtype=bool)), trial, cap=cap)
    assert advice.command_that_answers(job).endswith("--max-premise 3 --columns '0, 1, 2, 3'")
    assert bounds == [1, 3, 3]


def test_a_trial_may_take_a_lock_that_the_job_holds(monkeypatch, capsys):
    """As a cached property does, whose lock all instances share before Python 3.12."""
    monkeypatch.setattr(sys, "argv", ["fca", "properties", "f"])
    monkeypatch.setattr(watching, "PATIENT_SECONDS", 0.01)
    monkeypatch.setattr(watching, "DEAF_SECONDS", 60)
    lock, taken = threading.RLock(), []

    def trial(context, _):
        taken.append(lock.acquire(blocking=False))
        if len(context.attributes) > 4:
            raise fca.LimitError("too wide")

    job = advice.Job(fca.Context(np.tri(9, dtype=bool)), trial)
    deadline = time.monotonic() + 60
    with watching.watched("Testing", job), lock:
        while not taken and time.monotonic() < deadline:
            checkpoint()
    assert taken and all(taken)
    assert "this answers: fca properties f --columns" in capsys.readouterr().err

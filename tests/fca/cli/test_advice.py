"""Each kind of advice is followed, with no terminal."""

import shlex
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import fca
from fca.cli import advice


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


@pytest.mark.parametrize("job", ["count", "concepts -o all.txt"])
def test_a_long_job_shows_progress_and_advises(job, numbers, command, tmp_path):
    arguments = [sys.executable, "-m", "fca", *job.split(), numbers]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True, cwd=tmp_path) as process:
        try:
            notes = (line for line in process.stderr if "compiling" not in line)
            assert "concepts" in next(notes)
            line = next(line for line in notes if "answers" in line)
        finally:
            process.kill()
    assert "--bins 4 --min-support" in " ".join(follow(command, line))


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

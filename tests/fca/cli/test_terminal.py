"""Long work on a real terminal, and a reader that stops early."""

import subprocess
import sys

import numpy as np
import pytest

import fca


@pytest.fixture
def endless(tmp_path):
    fca.write(fca.Context(~np.eye(45, dtype=bool)), tmp_path / "endless.cxt")
    return str(tmp_path / "endless.cxt")


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_progress_has_an_estimate_and_ctrl_c_ends_it(endless, jobs, monkeypatch):
    pexpect = pytest.importorskip("pexpect")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", "200")
    arguments = ["-m", "fca", "count", endless, "--jobs", jobs]
    terminal = pexpect.spawn(sys.executable, arguments, encoding="utf-8", timeout=120)
    terminal.expect(r"about [\d.]+ (h|days|years) left")
    terminal.sendintr()
    assert "Traceback" not in terminal.read()
    terminal.close()
    assert terminal.exitstatus == 130


def test_concepts_stream_to_a_reader_that_leaves(endless):
    command = [sys.executable, "-m", "fca", "concepts", endless]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"45 ")
        process.stdout.close()
        assert b"Error" not in process.stderr.read()
    assert process.returncode == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--min-support", "46"], "out of range"),
        (["--min-support", "many"], "not a count"),
        (["--jobs", "0"], "n_jobs"),
        (["--scheduler", "nonsense://x"], "no Dask scheduler"),
    ],
)
def test_count_refuses_bad_options(endless, command, arguments, cause):
    done = command("fca", "count", endless, *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


def test_count_prints_the_number_alone(endless, command):
    assert command("fca", "count", endless, "--min-support", "97%").stdout == "46\n"
    assert (
        command("fca", "count", endless, "--min-support", 44, "--json").stdout
        == '{"concepts": 46}\n'
    )

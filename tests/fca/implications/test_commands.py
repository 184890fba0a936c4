import json
import os
import re
import signal
import subprocess
import sys

import numpy as np
import pytest

import fca

BIRDS = {"duck": ["flies", "swims"], "owl": ["flies", "hunts"], "a,b": ["flies", "hunts"]}


@pytest.fixture(autouse=True)
def birds(tmp_path):
    fca.write(fca.Context.from_sets(BIRDS), tmp_path / "birds.cxt")


@pytest.fixture
def terminal(tmp_path):
    pexpect, children = pytest.importorskip("pexpect"), []

    def start(*arguments):
        options = {"cwd": tmp_path, "encoding": "utf-8", "env": os.environ | {"TERM": "xterm"}}
        children.append(pexpect.spawn(sys.executable, ["-m", "fca", *arguments], 120, **options))
        return children[-1]

    yield start
    for child in children:
        child.close(force=True)


def test_implications(command, tmp_path):
    assert command("fca", "implications", "birds.cxt").stdout == "{} -> flies  [3]\n"
    (tmp_path / "known.txt").write_text("hunts -> flies\n")
    command("fca", "implications", "birds.cxt", "--background", "known.txt", "-o", "out.json")
    saved = fca.ImplicationSet.load(tmp_path / "out.json")
    assert (str(saved), str(saved.background)) == ("{} -> flies  [3]", "hunts -> flies")


def test_rules(command):
    done = command("fca", "rules", "birds.cxt", "--min-confidence", "60%")
    assert done.stdout == "flies -> hunts  [support 2, confidence 0.6667, lift 1]\n"
    done = command("fca", "rules", "birds.cxt", "--all", "--json", "--min-confidence", "1")
    assert [rule["premise"] for rule in json.loads(done.stdout)["rules"]] == [["hunts"], ["swims"]]


def test_concepts(command, tmp_path):
    assert command("fca", "concepts", "birds.cxt", "--min-support", "2").stdout == (
        '3  {duck, owl, "a,b"}  {flies}\n2  {owl, "a,b"}  {flies, hunts}\n'
    )
    command("fca", "concepts", "birds.cxt", "-o", "all.json")
    assert json.loads((tmp_path / "all.json").read_text()) == [
        {"support": c.support, "extent": list(c.extent), "intent": list(c.intent)}
        for c in fca.iter_concepts(fca.Context.from_sets(BIRDS))
    ]
    options = ["--min-support", "1", "--top", "1", "--by", "stability", "--json", "--no-extents"]
    assert json.loads(command("fca", "concepts", "birds.cxt", *options).stdout) == [
        {"support": 2, "intent": ["flies", "hunts"], "stability": 0.75}
    ]


def test_a_billion_concepts_stream_to_a_reader_that_leaves(tmp_path):
    fca.write(fca.Context(~np.eye(30, dtype=bool)), tmp_path / "n.cxt")
    arguments = [sys.executable, "-m", "fca", "concepts", tmp_path / "n.cxt"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        assert child.stdout.readline().endswith(b"}\n")
        child.stdout.close()
        notes = [line for line in child.stderr if not re.search(b"compiling|: listing", line)]
    assert (notes, child.returncode) == ([], 0)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("concepts birds.cxt --top 2 --by size", "no index 'size'"),
        ("concepts birds.cxt --by lift", "--top"),
        ("implications birds.cxt --background none.txt", "none.txt"),
        ("rules birds.cxt --all --max-rules 1 -o birds.cxt", "birds.cxt is an input"),
        ("explore birds.cxt --session birds.cxt", "not valid JSON"),
        ("explore birds.cxt --session s.json -o s.json", "s.json is an input"),
    ],
)
def test_bad_input_is_one_message_and_loses_nothing(command, tmp_path, arguments, message):
    before = (tmp_path / "birds.cxt").read_bytes()
    done = command("fca", *arguments.split(), input="")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr
    assert (tmp_path / "birds.cxt").read_bytes() == before


def answer(child, *lines):
    for line in lines:
        child.expect(r"(uit\?|back\):|commas\)\?) $")
        child.sendline(line)


def test_exploring_at_a_terminal(terminal, tmp_path):
    child = terminal("explore", "birds.cxt", "--examples", "more.cxt")
    answer(child, "what", "n", "cat", "hunts")
    child.expect_exact("Question 2: swims -> flies")
    answer(child, "u", "Y")
    child.expect_exact("No question is left")
    answer(child, "q")
    child.expect_exact("{} -> flies")
    assert child.wait() == 0
    assert fca.read(tmp_path / "more.cxt") == fca.Context.from_sets(BIRDS)


def test_a_contradiction_is_refused_at_a_terminal(terminal, tmp_path):
    fca.write(fca.Context.from_sets({"g": "", "h": "abcd"}), tmp_path / "four.cxt")
    child = terminal("explore", "four.cxt")
    answer(child, "y", "n", "k", "d")
    child.expect_exact("Refused: 'k' contradicts the accepted implication d -> a, b, c")
    child.expect_exact("Question 2")


def test_killed_between_any_two_answers_it_loses_none(terminal, tmp_path):
    fca.write(fca.Context.from_sets({"g": "abc"}), tmp_path / "three.cxt")
    steps = [("n", "h", "1 2"), ("n", "i", ""), ("y",), ("u",), ("n", "m", "a"), ("y",)]
    counts = [1, 2, 3, 2, 3, 4]
    for lines, count in zip(steps, counts, strict=True):
        child = terminal("explore", "three.cxt")
        answer(child, *lines)
        child.expect_exact(f"Question {count + 1}:")
        child.kill(signal.SIGKILL)
        assert fca.Exploration.load(tmp_path / "three.cxt.exploration.json").n_answers == count
    child = terminal("explore", "three.cxt.exploration.json")
    child.expect_exact("after answer 4")
    child.sendeof()
    child.expect_exact("c -> a\r\n")
    assert child.wait() == 0


def test_a_long_search_shows_progress_and_stops_at_ctrl_c(terminal, tmp_path):
    fca.write(fca.Context(np.random.default_rng(0).random((2000, 90)) < 0.7), tmp_path / "n.cxt")
    child = terminal("implications", "n.cxt", "-o", "out.txt")
    child.expect("closed sets")
    child.sendintr()
    assert "Traceback" not in child.read()
    assert child.wait() == 130
    assert not (tmp_path / "out.txt").exists()

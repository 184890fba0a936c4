"""The examples of the manual run, and print what the manual says."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
BLOCK = re.compile(r"^```(pycon|console)\n(.*?)^```", re.MULTILINE | re.DOTALL)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
PAGES = [
    page
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
    if BLOCK.search(page.read_text("utf-8"))
]


def run_console(block):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        line, _, shown = example.replace("\\\n", "").partition("\n")
        done = subprocess.run(
            line,
            shell=True,
            capture_output=True,
            encoding="utf-8",
            env={**os.environ, "PATH": path},
        )
        assert done.returncode == 0, f"{line}\n{done.stderr}"
        matches = doctest.OutputChecker().check_output(shown, done.stdout, FLAGS)
        assert matches or not shown.strip(), f"{line}\n{done.stdout}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "docs" / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "manual"}
    for language, block in BLOCK.findall(page.read_text("utf-8")):
        if language == "console":
            run_console(block)
            continue
        test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
        outcome = doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False)
        assert outcome.attempted
        assert not outcome.failed
        names = test.globs

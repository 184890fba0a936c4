"""No command loses a file, or works for an output that it cannot write."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import fca
from fca.runtime.files import check_outputs

TEXT = ",a,b\ng,X,\nh,X,X\n"


@pytest.mark.parametrize(
    "arguments",
    ["implications i.csv -o i.csv", "explore i.csv --examples ./i.csv", "convert i.csv i.csv"],
)
def test_an_input_is_no_output(command, tmp_path, arguments):
    (tmp_path / "i.csv").write_text(TEXT)
    result = command("fca", *arguments.split(), input="")
    assert result.returncode == 2 and "i.csv is an input" in result.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == [TEXT]


def test_outputs_are_checked_before_the_input_is_read(command):
    assert "no folder" in command("fca", "rules", "absent.csv", "-o", "no/rules.txt").stderr


def test_what_counts_as_the_same_file(tmp_path):
    (path := tmp_path / "i.csv").write_text(TEXT)
    (tmp_path / "soft").symlink_to(path)
    (tmp_path / "hard").hardlink_to(path)
    for names, message in [
        (["soft"], "is an input"),
        (["hard"], "is an input"),
        (["."], "is a folder"),
        (["new", "new"], "written twice"),
    ]:
        with pytest.raises(fca.InputError, match=message):
            check_outputs([tmp_path / name for name in names], [path])
    check_outputs([Path(os.devnull)] * 2, [Path(os.devnull)])


def test_a_signal_leaves_the_old_file_and_no_draft(tmp_path):
    (tmp_path / "old").write_text(TEXT)
    script = """import signal
from fca.runtime.files import replacing
with replacing("old") as file:
    file.write(b"new")
    signal.raise_signal(signal.SIGTERM)"""
    assert (
        subprocess.run([sys.executable, "-c", script], cwd=tmp_path).returncode == -signal.SIGTERM
    )
    assert [path.read_text() for path in tmp_path.iterdir()] == [TEXT]

import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

EXAMPLES = Path(__file__).parents[3] / "docs" / "examples"


def run(script, folder, scratch):
    command = [sys.executable, EXAMPLES / script, folder]
    return subprocess.run(command, capture_output=True, encoding="utf-8", cwd=scratch)


def test_mutagenic_fragments(shared, tmp_path):
    done = run("mutagenic_fragments.py", shared / "data" / "structured" / "MUTAG", tmp_path)
    assert done.stdout.count("then mutagenic") == 4, done.stderr
    texts = [text.text for text in ElementTree.parse(tmp_path / "mutagenic-fragments.svg").iter()]
    assert sum("are mutagenic" in str(text) for text in texts) == 6


def test_promoter_motifs(shared, tmp_path):
    done = run("promoter_motifs.py", shared / "data" / "structured", tmp_path)
    assert done.stdout.count("then promoter") == 4, done.stderr
    table = [line.split() for line in done.stdout.splitlines()[-6:]]
    assert all(int(promoters) > int(others) for _, promoters, others, _ in table)

"""What the modules may know of each other. `.importlinter` has the order of the folders."""

import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

import fca
import learners
import patterns

ROOT = Path(__file__).resolve().parents[1]
PACKAGES = {"fca": fca, "patterns": patterns, "learners": learners}
SHARED_PLUMBING = ("fca.cli.", "fca.runtime.")


def test_imports_follow_the_layers():
    program = Path(sys.executable).with_name("lint-imports")
    done = subprocess.run([program, "--no-cache"], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def imports(folder):
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom):
                yield from ((node.module, alias.name) for alias in node.names)


def test_learners_use_only_public_names():
    used = {pair for pair in imports("learners") if pair[0].split(".")[0] in ("fca", "patterns")}
    assert used
    for module, name in used:
        assert module.startswith(SHARED_PLUMBING) or name in PACKAGES[module].__all__


def test_the_engine_names_no_concrete_pattern_type():
    public = {name: getattr(patterns, name) for name in patterns.__all__}
    concrete = {
        name
        for name, thing in public.items()
        if hasattr(thing, "meet") and not getattr(thing, "_is_protocol", False)
    }
    assert {"Sets", "Graphs"} <= concrete
    assert not concrete & {name for _, name in imports("fca/engine")}


def test_no_package_is_in_a_circle_with_its_own_modules():
    """Import-linter compares siblings, so it does not see a circle through an `__init__`."""
    graph = grimp.build_graph(*PACKAGES, cache_dir=None)
    needs = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(needs).static_order())) == len(needs)


def test_few_modules_lie_loose():
    for package in PACKAGES:
        assert len(list((ROOT / package).glob("*.py"))) <= 5


def test_storage_is_read_by_its_owner_alone():
    reach = re.compile(r"(?<!self)\._(mask|incidence|store)\b")
    sources = [path for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
    assert [path for path in sources if reach.search(path.read_text("utf-8"))] == []

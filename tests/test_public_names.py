"""What users may rely on.

`public_names.txt` records each public name with its arguments, and each command with its options.
A line there is a promise. After adding to the interface, rewrite the file with
`python -m tests.test_public_names`, and see in the diff that no old call can break.
"""

import ast
import inspect
import re
import subprocess
import sys
from pathlib import Path

import fca
import learners
import patterns
from fca.cli import COMMANDS
from fca.formats.source import ReadOptions

ROOT = Path(__file__).resolve().parents[1]
RECORD = Path(__file__).with_name("public_names.txt")
PACKAGES = {"fca": fca, "patterns": patterns, "learners": learners}
PROGRAMS = {"fca": COMMANDS, "learners": ("evaluate", "fit", "predict", "explain", "rules")}
# Only the toolkit makes these, so their constructors are not public.
RESULTS = {
    "AssociationRules",
    "BestConcepts",
    "Column",
    "Concept",
    "Concepts",
    "Descent",
    "Described",
    "ProductPattern",
    "Rule",
    "SeededDescent",
    "TreeConcepts",
}


def is_ours(thing):
    return getattr(thing, "__module__", "").split(".")[0] in PACKAGES


def arguments(function):
    listed = inspect.signature(function).parameters.values()
    bare = [p.replace(annotation=p.empty) for p in listed if p.name not in ("self", "cls")]
    return re.sub(r" at 0x\w+", "", str(inspect.Signature(bare)))


def members(cls):
    for owner in filter(is_ours, reversed(cls.__mro__)):
        for name in [*inspect.get_annotations(owner), *vars(owner)]:
            member = inspect.getattr_static(cls, name, None)
            function = getattr(member, "__func__", member)
            if not re.match(r"_|set_\w+_request$|set_output$", name):  # scikit-learn makes those
                yield f".{name}{arguments(function) if inspect.isfunction(function) else ''}"
    if is_ours(cls.__init__) and cls.__name__ not in RESULTS:
        yield arguments(cls.__init__)


def interface():
    for prefix, package in PACKAGES.items():
        for name in package.__all__:
            thing = getattr(package, name)
            yield f"{prefix}.{name}{arguments(thing) if inspect.isfunction(thing) else ''}"
            if inspect.isclass(thing):
                yield from (f"{prefix}.{name}{member}" for member in members(thing))
    yield from (f"fca.read option {name}" for name in ReadOptions.__annotations__)
    for program, commands in PROGRAMS.items():
        for command in commands:
            call = [sys.executable, "-m", program, command, "--help"]
            for line in subprocess.check_output(call, encoding="utf-8").splitlines():
                if options := re.match(r"  (-\S+(?:(?:,| /) -\S+)*)", line):
                    for option in re.findall(r"-[\w-]+", options[1]):
                        yield f"python -m {program} {command} {option}"


def test_the_interface_is_the_recorded_one():
    recorded, present = set(RECORD.read_text("utf-8").splitlines()), set(interface())
    assert sorted(recorded - present) == [], "these are gone or have changed"
    assert sorted(present - recorded) == [], "these are not recorded yet"


def test_the_stubs_list_what_they_import():
    for name in ("fca", "patterns"):
        listed = ast.parse((ROOT / name / "__init__.pyi").read_text()).body[-1].value
        assert sorted(ast.literal_eval(listed)) == PACKAGES[name].__all__


if __name__ == "__main__":
    RECORD.write_text("".join(f"{line}\n" for line in sorted(set(interface()))), "utf-8")

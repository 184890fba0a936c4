"""What users may rely on.

`public_names.txt` records each public name with its arguments, and each command with its options.
A line there is a promise, so the file only gains. A function that got more arguments has a line for
each form. After adding to the interface, extend the file with `python -m tests.test_public_names`.
"""

import ast
import inspect
import re
from importlib import import_module
from pathlib import Path

from typer.testing import CliRunner

import fca
import learners
import patterns
from fca.cli import COMMANDS
from fca.cli.common import application
from fca.formats.source import ReadOptions
from learners.cli import COMMANDS as LEARNING

ROOT = Path(__file__).resolve().parents[1]
RECORD = Path(__file__).with_name("public_names.txt")
PACKAGES = {"fca": fca, "patterns": patterns, "learners": learners}
PROGRAMS = {
    "fca": [getattr(import_module(f"fca.cli.{name}"), name) for name in COMMANDS],
    "learners": LEARNING,
}
# The changelog has these.
CHANGED_DEFAULTS = {"fca.Diagram": {"labels"}, "learners.EnderClassifier": {"max_cuts"}}

# Only the toolkit makes these, so their constructors are not public.
RESULTS = {
    "Arrows",
    "AssociationRules",
    "BestConcepts",
    "Column",
    "Concept",
    "Concepts",
    "Dependencies",
    "Descent",
    "Described",
    "Factors",
    "OrdinalFactors",
    "ProductPattern",
    "Rule",
    "Scorecard",
    "SeededDescent",
    "Subgroup",
    "Subgroups",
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


def help_of(command):
    app = application("")
    app.command("it")(command)
    return CliRunner().invoke(app, ["it", "--help"]).stdout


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
            name = command.__name__
            for line in help_of(command).splitlines():
                if options := re.match(r"  (-\S+(?:(?:,| /) -\S+)*)", line):
                    for option in re.findall(r"-[\w-]+", options[1]):
                        yield f"python -m {program} {name} {option}"


def parameters(line):
    """The positional names, and the default of every name."""
    given = ast.parse(f"def f({line.partition('(')[2]}: pass").body[0].args
    positional = [argument.arg for argument in given.posonlyargs + given.args]
    defaults = dict(zip(positional[::-1], given.defaults[::-1], strict=False))
    defaults |= dict(zip((a.arg for a in given.kwonlyargs), given.kw_defaults, strict=True))
    texts = {name: default and ast.unparse(default) for name, default in defaults.items()}
    return positional, dict.fromkeys(positional) | texts


def still_takes(new, old):
    """Whether every call of an earlier form is a call of the present one, with its defaults."""
    if new is None or "(" not in old:
        return False
    (now, defaults), (before, promised) = parameters(new), parameters(old)
    changed = {name for name in promised if defaults.get(name, "gone") != promised[name]}
    return (
        now[: len(before)] == before
        and all(defaults[name] for name in defaults.keys() - promised.keys())
        and changed <= CHANGED_DEFAULTS.get(old.partition("(")[0], set()) & defaults.keys()
    )


def test_a_broken_call_is_noticed():
    assert still_takes("f(a, b=1, c=2, *, d=3)", "f(a, b=1)")
    for new in ("f(a, c=2, b=1)", "f(a, b=2)", "f(a, b=1, *, d)", "f(a)", "f(a, *, b=1)", None):
        assert not still_takes(new, "f(a, b=1)")


def test_the_interface_is_the_recorded_one():
    recorded, present = set(RECORD.read_text("utf-8").splitlines()), set(interface())
    forms = {line.partition("(")[0]: line for line in present if "(" in line}
    earlier = sorted(recorded - present)
    broken = [old for old in earlier if not still_takes(forms.get(old.partition("(")[0]), old)]
    assert broken == [], "these are gone or have changed"
    assert sorted(present - recorded) == [], "these are not recorded yet"


def test_the_stubs_list_what_they_import():
    for name in ("fca", "patterns"):
        listed = ast.parse((ROOT / name / "__init__.pyi").read_text()).body[-1].value
        assert sorted(ast.literal_eval(listed)) == PACKAGES[name].__all__


if __name__ == "__main__":
    lines = {*RECORD.read_text("utf-8").splitlines(), *interface()}
    RECORD.write_text("".join(f"{line}\n" for line in sorted(lines)), "utf-8")

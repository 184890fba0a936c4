import json
import os
import pickle
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import fca
import patterns
from patterns.core.hooks import conditions_of
from tests.pattern_cases import CASES, PROJECTIONS, values_of
from tests.reference import concepts as naive

SAVEABLE = [name for name in CASES if name != "function"]


@pytest.mark.parametrize("name", CASES)
def test_conformance(name):
    patterns.check_structure(CASES[name][0], values_of(name, 12), max_cases=1000)


def test_no_exported_structure_is_left_out():
    exported = [getattr(patterns, name) for name in patterns.__all__]
    structures = {c for c in exported if hasattr(c, "meet")} - {patterns.PatternStructure}
    assert structures == {type(structure) for structure, _ in CASES.values()}


@pytest.mark.parametrize("name", PROJECTIONS)
def test_projection_laws(name):
    base, projection = PROJECTIONS[name]
    patterns.check_projection(CASES[base][0], projection, values_of(base, 15), max_cases=2000)


@pytest.mark.parametrize("name", PROJECTIONS)
def test_projected_extents_are_original_extents(name):
    values = values_of(name, 9)
    projected, original = CASES[name][0], CASES[PROJECTIONS[name][0]][0]
    extents = set(naive.concepts_of_values(values, projected, 1))
    assert extents <= set(naive.concepts_of_values(values, original, 1))


def assert_equals_brute_force(values, structure, min_support):
    expected = naive.concepts_of_values(values, structure, min_support)
    concepts = fca.find_concepts(fca.PatternContext(values, structure), min_support)
    assert len(concepts) == len(expected)
    assert {frozenset(c.extent): c.intent if c.support else None for c in concepts} == expected


@pytest.mark.parametrize("min_support", [0, 3])
@pytest.mark.parametrize("name", CASES)
def test_concepts_from_atoms(name, min_support, engine_path):
    assert_equals_brute_force(values_of(name, 10, min_support), CASES[name][0], min_support)


@pytest.mark.parametrize("min_support", [0, 3])
@pytest.mark.parametrize("name", CASES)
def test_concepts_from_meet_alone(name, min_support):
    structure = CASES[name][0]
    bare = SimpleNamespace(describe=structure.describe, meet=structure.meet)
    assert_equals_brute_force(values_of(name, 10, min_support), bare, min_support)


@pytest.mark.parametrize("size", [63, 66, 130])
@pytest.mark.parametrize("name", ["runs", "small graphs", "taxonomy sets"])
def test_concepts_of_several_words(name, size, engine_path):
    assert_equals_brute_force(values_of(name, size), CASES[name][0], 2)


@pytest.mark.parametrize("name", [name for name in CASES if not name.endswith("or missing")])
def test_a_missing_value_satisfies_no_condition(name):
    structure = CASES[name][0]
    assert structure.describe(None) == structure.top
    assert conditions_of(structure, structure.describe(None), "column") == []


@pytest.mark.parametrize("name", SAVEABLE)
def test_structures_go_through_json_and_pickle(name):
    structure = CASES[name][0]
    saved = patterns.from_data(json.loads(json.dumps(patterns.to_data(structure))))
    for copy in (saved, pickle.loads(pickle.dumps(structure))):
        assert copy == structure
        assert hash(copy) == hash(structure)
    descriptions = [structure.describe(value) for value in values_of(name, 8)]
    assert pickle.loads(pickle.dumps(descriptions)) == descriptions


@pytest.mark.parametrize("name", SAVEABLE)
def test_contexts_are_saved(name, tmp_path):
    context = fca.PatternContext(values_of(name, 8), CASES[name][0])
    fca.write(context, tmp_path / "context.json")
    assert fca.read(tmp_path / "context.json") == context


def test_labels_atoms_and_saved_forms_ignore_the_hash_seed():
    script = """
import patterns as p
from patterns.core.hooks import atoms_of, conditions_of
from tests.pattern_cases import CASES, values_of
for name, (structure, _) in CASES.items():
    described = list(map(structure.describe, values_of(name, 8)))
    for atom in atoms_of(structure, described) or []:
        for pattern in atom.patterns if isinstance(atom, p.Chain) else [atom.pattern]:
            print(conditions_of(structure, pattern))
    print([(conditions_of(structure, d), p.pattern_to_data(structure, d)) for d in described])
"""
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script],
            cwd=Path(__file__).parents[2],
            env={**os.environ, "PYTHONHASHSEED": seed},
        )
        for seed in ("1", "2")
    )
    assert first == second
    assert b"a .. b" in first

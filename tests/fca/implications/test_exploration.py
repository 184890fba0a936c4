import json
import pickle

import pytest

import fca
from tests.reference import implications as naive

VERSION_1 = """{"format": "fca-toolkit/exploration", "version": 1, "attributes": ["a", "b", "c"],
"background": [], "examples": [{"object": "g", "attributes": ["a", "b"]}],
"answers": [{"object": 7, "attributes": ["a"]}, {"premise": [], "conclusion": ["a"]}]}"""
VERSION_2 = """{"format": "fca-toolkit/exploration", "version": 2, "attributes": ["a", "b", "c"],
"background": [], "examples": [],
"answers": [{"object": "g", "attributes": ["a"], "unknown": ["c"]}]}"""


def test_a_context_as_the_expert_gives_its_basis():
    for seed in range(150):
        table = naive.random_table(seed)
        context = fca.Context(table)
        basis = fca.canonical_basis(context)
        done = fca.explore(fca.Context(table[len(table) - seed % 3 :]), context)
        assert done.question is None
        assert done.implications == basis == fca.canonical_basis(done.context)
        relative = fca.explore(context.attributes, context, background=basis[::2])
        assert relative.implications == fca.canonical_basis(context, background=basis[::2])


def test_a_function_as_the_expert():
    divisors = {n: {d for d in (2, 3, 4, 6) if n % d == 0} for n in range(1, 13)}

    def expert(question):
        for n, own in divisors.items():
            if own >= set(question.premise) and not own >= set(question.conclusion):
                return n, own
        return True

    found = fca.explore([2, 3, 4, 6], expert).implications
    assert set(map(str, found)) == {"4 -> 2", "6 -> 2, 3", "2, 3 -> 6"}
    with pytest.raises(fca.InputError, match="answered False"):
        fca.explore([2], lambda question: False)
    with pytest.raises(fca.LimitError):
        fca.explore([2, 3, 4, 6], expert, max_implications=2)


@pytest.mark.parametrize(
    ("name", "attributes", "message"),
    [
        ("h", "c", "contradicts the accepted implication {} -> a: it lacks a"),
        ("h", "a", "no counter-example to a, c -> b: it lacks c"),
        ("h", "abc", "no counter-example to a, c -> b: it has b"),
        ("h", "az", "no attribute 'z'"),
        ("g", "ac", "'g' already"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(tmp_path, name, attributes, message):
    (tmp_path / "x.json").write_text(VERSION_1)
    exploration = fca.Exploration.load(tmp_path / "x.json")
    with pytest.raises(fca.InputError, match=message):
        exploration.reject(name, list(attributes))
    assert str(exploration.question) == "a, c -> b"
    assert (tmp_path / "x.json").read_text() == VERSION_1


def test_the_background_binds_examples():
    exploration = fca.Exploration(["a", "b", "c"], background=["a -> b"])
    with pytest.raises(fca.InputError, match="background implication a -> b"):
        exploration.reject("g", ["a"])
    with pytest.raises(fca.InputError, match="background implication a -> b"):
        fca.Exploration(fca.Context.from_sets(["a", "b"]), background=["a -> b"])


def test_undo_resuming_and_pickling_come_back_to_each_question(tmp_path):
    path, names, asked = tmp_path / "x.json", [*"abcde"], []
    exploration = fca.Exploration(names, path=path)
    while (question := exploration.question) is not None:
        asked.append(question)
        assert fca.Exploration(names, path=path).question == question
        assert pickle.loads(pickle.dumps(exploration)).question == question
        if len(asked) % 4:
            exploration.reject(None, question.premise + question.conclusion[1:])
        else:
            exploration.accept()
    assert len(asked) > 5
    with pytest.raises(fca.InputError, match="complete"):
        exploration.accept()
    for question in reversed(asked):
        exploration.undo()
        assert exploration.question == fca.Exploration.load(path).question == question
    with pytest.raises(fca.InputError, match="no answer"):
        exploration.undo()


def test_an_answer_that_cannot_be_saved_is_not_taken(tmp_path):
    exploration = fca.Exploration(["a"], path=tmp_path / "missing/x.json")
    with pytest.raises(OSError, match="missing"):
        exploration.accept()
    assert str(exploration.question) == "{} -> a"


def test_version_1_is_written_and_another_start_leaves_it_alone(tmp_path):
    (tmp_path / "x.json").write_text(VERSION_1)
    with pytest.raises(fca.InputError, match="other attributes, examples"):
        fca.Exploration(["a", "b", "c"], path=tmp_path / "x.json")
    fca.Exploration.load(tmp_path / "x.json").save(tmp_path / "y.json")
    assert json.loads((tmp_path / "y.json").read_text()) == json.loads(VERSION_1)


def test_partial_counter_examples_lead_to_the_same_basis():
    partial = 0
    for seed in range(100):
        context = fca.Context(naive.random_table(seed))
        rows = {}

        def expert(question, context=context, rows=rows):
            for own in context.descriptions:
                missing = [name for name in question.conclusion if name not in own]
                if own >= set(question.premise) and missing:
                    rows[len(rows)] = own
                    return len(rows) - 1, question.premise, missing[:1]
            return True

        done = fca.explore(context.attributes, expert)
        assert done.implications == fca.canonical_basis(context)
        assert done.implications == fca.canonical_basis(done.context)
        sides = zip(done.context.descriptions, done.unknown.descriptions, strict=True)
        for truth, (has, unknown) in zip(rows.values(), sides, strict=True):
            assert has <= truth <= has | unknown
            partial += bool(unknown)
    assert partial > 100


def test_implications_settle_what_was_unknown():
    exploration = fca.Exploration([*"abcd"], background=["a -> b", "d -> c"])
    for has, lacks, message in [
        ("a", "", "not known to lack c, d"),
        ("a", "a", "both have and lack a"),
        ("a", "b", "background implication a -> b: it lacks b"),
    ]:
        with pytest.raises(fca.InputError, match=message):
            exploration.reject("g", [*has], lacks=[*lacks])
    exploration.reject("g", ["a"], lacks=["c"])
    assert exploration.context.intent(["g"]) == ("a", "b")
    assert exploration.unknown.intent(["g"]) == ()


def test_an_implication_that_a_partial_example_rules_out_is_refused():
    exploration = fca.Exploration([*"abc"], background=["a, b -> c"])
    exploration.reject("g", [], lacks=["c"])
    with pytest.raises(fca.InputError, match=r"'g' contradicts .* a, b -> c: it lacks c"):
        exploration.accept()
    assert str(exploration.question) == "{} -> a, b"


def test_version_2_holds_unknown_attributes(tmp_path):
    exploration = fca.Exploration([*"abc"], path=tmp_path / "x.json")
    exploration.reject("g", ["a"], lacks=["b"])
    assert json.loads((tmp_path / "x.json").read_text()) == json.loads(VERSION_2)
    (tmp_path / "y.json").write_text(VERSION_2)
    assert fca.Exploration.load(tmp_path / "y.json").unknown.intent(["g"]) == ("c",)


def test_a_stale_exploration_cannot_erase_answers(tmp_path):
    path = tmp_path / "x.json"
    first, stale = (fca.Exploration([*"abc"], path=path) for _ in range(2))
    first.reject("g", ["a"])
    saved = path.read_bytes()
    for write in (stale.accept, lambda: stale.save(path), lambda: stale.reject("h", [])):
        with pytest.raises(fca.InputError, match="another exploration has changed"):
            write()
    assert (path.read_bytes(), stale.n_answers) == (saved, 0)
    fca.Exploration.load(path).accept()
    with pytest.raises(fca.InputError, match="open the file again"):
        first.undo()
    assert fca.Exploration.load(path).n_answers == 2


def test_a_question_mark_at_the_terminal_leaves_an_attribute_unknown(command, tmp_path):
    fca.write(fca.Context([], [], ["a", "b", "ok?", "d"]), tmp_path / "k.cxt")
    answers = "n\ng\nok?, b ?\nn\nh\n1 2?\nq\n"
    done = command("fca", "explore", "k.cxt", "--session", "s.json", input=answers)
    exploration = fca.Exploration.load(tmp_path / "s.json")
    assert exploration.context.descriptions == [{"ok?"}, {"a"}], done.stderr
    assert exploration.unknown.descriptions == [{"b"}, {"b"}]

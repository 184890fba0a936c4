"""What the views say, against the library and pandas."""

import pandas as pd
import pytest

import fca


def test_a_step_counts_like_pandas(serve, loans):
    client, frame, context = serve(loans), pd.read_csv(loans), fca.read(loans)
    step = client.ask("step", conditions=["home = rent", "sum >= 2000"], target="end")
    assert (step["target"]["title"], step["columns"]) == ("end = lost", [1, 3])
    assert step["children"][0]["conditions"] == ["home = rent", "sum >= 2000", "age <= 30"]
    assert [place["conditions"] for place in step["parents"]] == [["sum >= 2000"], ["home = rent"]]
    for place in (step["here"], *step["parents"], *step["children"]):
        rows = frame.iloc[context.concept(place["conditions"]).rows]
        assert place["support"] == len(rows)
        assert int(place["rate"][:-1]) == pytest.approx(100 * (rows["end"] == "lost").mean(), abs=1)
    drawn = [node["support"] for node in step["picture"]["data"]["concepts"]]
    assert drawn == [context.concept(conditions).support for conditions in step["nodes"]]


def test_the_neighbours_of_crosses_are_covers(serve, instruments):
    client, context = serve(instruments), fca.read(instruments)
    lattice = fca.Lattice(context)
    for concept in lattice[1:-1]:
        step = client.ask("step", conditions=concept.conditions[-1:] + concept.conditions[:-1])
        parents, children = (
            {context.concept(place["conditions"]) for place in step[side]}
            for side in ("parents", "children")
        )
        assert parents == set(lattice.parents(concept))
        assert children == {child for child in lattice.children(concept) if child.support}
    assert client.ask("step", conditions=["keyboard"])["implied"] == ["chords"]


def test_each_node_of_a_nested_diagram_can_be_entered(serve, loans):
    client, context = serve(loans), fca.read(loans)
    view = {"conditions": ["job = cook"], "nest": ["home", "age"], "target": "sum"}
    nested = client.ask("step", **view)["nested"]
    assert len(nested) > 12
    for place in nested:
        conditions = client.ask("nested_node", view=view, node=place["node"])["conditions"]
        rows = pd.read_csv(loans).iloc[context.concept(conditions).rows]
        assert len(rows) == place["support"]
        assert float(place["rate"]) == pytest.approx(rows["sum"].mean(), abs=1)


def test_implications_with_their_rows(serve, instruments):
    client, context = serve(instruments), fca.read(instruments)
    listed = client.ask("implications", support=0, premise=None)["implications"]
    basis = sorted(fca.canonical_basis(context), key=lambda one: -one.support)
    assert [fca.Implication(*one) for one in listed] == basis
    for premise, conclusion, support in listed:
        rows = client.ask("support", premise=premise, conclusion=conclusion)
        assert (tuple(rows["names"]), len(rows["rows"])) == (context.extent(premise), support)


def test_an_implication_with_a_rare_conclusion_comes_before_a_common_one(serve, loans):
    listed = serve(loans).ask("implications", support=10, premise=2)["implications"]
    premise, conclusion, support = listed[0]
    assert premise == ["end = lost"] and "home = rent" in conclusion
    assert support < max(one[2] for one in listed)


def test_an_exploration_ends_at_the_basis_of_its_expert(serve, instruments, tmp_path):
    truth, client = fca.read(instruments), serve()
    client.edit("paste", row=-1, column=-1, text="\t".join(["", *truth.attributes]))
    partly_known = 0
    while question := client.ask("question")["question"]:
        premise, conclusion = question
        failing = [g for g in truth.extent(premise) if g not in truth.extent(conclusion)]
        if not failing:
            client.edit("accept")
            continue
        has = truth.intent(failing[:1])
        lacks = [name for name in truth.attributes if name not in has]
        if partly_known < 2 and premise:
            partly_known += 1
            lacked = [name for name in conclusion if name in lacks][:1]
            client.edit("reject", name=f"part {partly_known}", has=premise, lacks=lacked)
        else:
            client.edit("reject", name=failing[0], has=has, lacks=lacks)
    answers = client.ask("question")
    assert answers["partial"]
    assert {fca.Implication(*one) for one in answers["accepted"]} == set(fca.canonical_basis(truth))
    client.command("save", name="explored.cxt")
    explored = fca.read(tmp_path / "explored.cxt")
    assert explored == truth.subcontext(explored.objects)
    assert serve(tmp_path / "explored.cxt").ask("question") == answers


def test_answers_follow_the_table(serve, instruments):
    client = serve(instruments)
    client.edit("accept")
    client.edit("type", row=-1, column=4, text="tongue")
    assert client.ask("question")["accepted"] == [[["tongue"], ["wind"]]]
    client.flip(0, 4)
    assert "'violin' contradicts the accepted" in client.ask("question")["problem"]
    client.edit("take back", **{"from": "accepted", "place": 0})
    assert client.ask("question")["question"]
    refused = client.attempt("edit", edit={"do": "reject", "name": "gong", "has": [], "lacks": []})
    assert "no counter-example" in refused.json()["error"]


def test_the_advice_for_exploring_a_table_works(serve, loans, command):
    advice = serve(loans).ask("question")["problem"].split("'")[1].removeprefix("fca ")
    assert command("fca", *advice.replace("FILE", loans.name).split()).returncode == 0
    assert serve(loans.with_name("crosses.cxt")).ask("question")["question"]


@pytest.mark.parametrize(
    ("view", "format", "start"),
    [
        ({"support": 390}, "svg", b"<svg"),
        ({"conditions": []}, "html", b"<!DOCTYPE html>"),
        ({"conditions": ["home = rent"], "target": "end"}, "pdf", b"%PDF"),
        ({"conditions": [], "nest": ["home", "job"]}, "tikz", b"\\begin{tikzpicture}"),
    ],
)
def test_any_view_is_exported(serve, loans, view, format, start):
    content = serve(loans).post("export", view=view, format=format, title="loans").content
    assert start in content[:300]

import json

import pytest

import fca
from fca.cli.reading import File
from fca.cli.selection import Selection

TABLE = """name,age,home town,tame,kind
a,20,Oulu,yes,cat
b,31,Oulu,no,dog
c,45,"Bay, North",yes,cat
d,52,Turku,yes,dog
e,67,Turku,no,dog
f,70,Oulu,yes,cat
"""


@pytest.fixture
def pets(tmp_path):
    (tmp_path / "pets.csv").write_text(TABLE)
    return tmp_path / "pets.csv"


def test_rows_are_chosen_before_columns(pets, command):
    options = ["--where", "age>30", "--where", "tame = yes", "--columns", "kind,home town"]
    done = command("fca", "concepts", pets, *options, "--min-support", 2, "--json")
    assert json.loads(done.stdout) == [
        {"support": 3, "extent": ["c", "d", "f"], "intent": []},
        {"support": 2, "extent": ["c", "f"], "intent": ["kind = cat"]},
    ]


def test_bins_project_the_numbers_alone(pets):
    coarse = File(pets, chosen=Selection(columns=["age", "kind"], bins=2)).context()
    assert coarse.concept_of(["a", "c"]).conditions == ["age <= 50", "kind = cat"]


def test_a_binary_file_and_a_saved_lattice(tmp_path):
    context = fca.Context.from_sets([[1, 2, 3], [1, 3], [2, 3]])
    fca.write(fca.Lattice(context), tmp_path / "saved.json")
    part = File(tmp_path / "saved.json", chosen=Selection(["1"], ["3, 2"], 4)).read()
    assert part == context.subcontext([0, 1], [3, 2])


def test_a_table_keeps_its_target(pets):
    file = File(pets, chosen=Selection(["tame = yes", "kind != dog"], ["age"]))
    assert file.table("kind").to_dict("list") == {"age": [20, 45, 70], "kind": ["cat"] * 3}
    context, classes = file.without("kind")
    assert (context.objects, list(context.structure.columns)) == (("a", "c", "f"), ["age"])
    assert tuple(classes.index) == context.objects


@pytest.mark.parametrize(
    ("chosen", "message"),
    [
        ({"where": ["age > 99"]}, "--where: no row meets 'age > 99'"),
        ({"where": ["kind = cats"]}, "--where: .* did you mean 'cat'"),
        ({"columns": ["age, knd"]}, "--columns: there is no column 'knd'; did you mean 'kind'"),
        ({"columns": [""]}, "--columns needs the name"),
        ({"bins": 1}, "--bins must be at least 2"),
    ],
)
def test_messages(pets, chosen, message):
    with pytest.raises(fca.InputError, match=message):
        File(pets, chosen=Selection(**chosen)).read()

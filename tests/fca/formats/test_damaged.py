"""Damaged and oversized files get the toolkit's own errors."""

import contextlib
import gzip
import io
import random
import zipfile

import pytest

import fca
from fca.formats.registry import FORMATS

CONTEXT = fca.Context.from_sets({"duck": ["flies", "swims"], "dog": ["swims"], "owl": ["flies"]})
VALUES = "name;v;d;c\ng;1,5;31.01.2024 10:30;red\nh;?;1 Feb 2024;X\ni;(2);2024-03;\n"
TYPED = {
    "csv": VALUES,
    "arff": "@relation r\n@attribute a real\n@attribute 'b' {x,'y z'}\n@data\n1,x\n{0 2,1 'y z'}\n",
    "colibri": "% c\ng: a b;\nh: b;\n",
    "galicia": '<Galicia_Document><BinaryContext numberObj="1" numberAtt="1"><Object>g</Object>'
    '<Attribute>a</Attribute><BinRel idxO="0" idxA="0"/></BinaryContext></Galicia_Document>',
}
PIECES = [
    *[
        b"\n",
        b",",
        b";",
        b'"',
        b"'",
        b"{",
        b"}",
        b"[",
        b"]",
        b"[]",
        b"{}",
        b"-1",
        b"9" * 30,
        b"1e999",
    ],
    *[
        b"null",
        b"true",
        b"X",
        b" ",
        b"\xff",
        b"<",
        b"&",
        b":",
        b"0",
        b"1.5",
        "²".encode(),
        b"%",
        b"#",
    ],
]
ENTITIES = (
    '<!DOCTYPE a [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><ConceptualSystem>&b;</ConceptualSystem>'
)


def samples(folder):
    """The name of a format and the bytes of a sound file, for every reader."""
    yield from ((name, text.encode()) for name, text in TYPED.items())
    (folder / "values.csv").write_text(VALUES)
    lattice = fca.Lattice(fca.read(folder / "values.csv"))
    lattice.positions = [[at, -at] for at in range(len(lattice))]
    writers = [format.name for format in FORMATS if hasattr(format.module, "write")]
    values = [(name, CONTEXT.numbered() if name == "fimi" else CONTEXT) for name in writers]
    for name, value in [*values, ("json", lattice), ("json", fca.Lattice(CONTEXT))]:
        fca.write(value, folder / "sample", format=name)
        yield name, (folder / "sample").read_bytes()


def mutated(data, rng):
    for _ in range(rng.randint(1, 3)):
        start, other = rng.randrange(len(data) + 1), rng.randrange(len(data) + 1)
        piece = rng.choice([b"", data[other : other + rng.randrange(12)], *rng.sample(PIECES, 3)])
        data = data[:start] + piece + data[start + rng.choice([0, 1, 1, 2, 5, 30]) :]
    return data


def test_fuzzed_files_raise_only_the_toolkits_errors(tmp_path, rounds=60):
    rng, path, refused = random.Random(0), tmp_path / "fuzzed", 0
    for name, data in samples(tmp_path):
        for _ in range(rounds):
            path.write_bytes(mutated(data, rng))
            try:
                fca.read(path, format=name)
            except fca.FcaError as error:
                assert str(error).startswith(str(path))
                refused += 1
            with contextlib.suppress(fca.FcaError):
                fca.read(path)
    assert refused > rounds


@pytest.mark.parametrize("name", ["a.cxt", "a.slf", "a.cex", "a.json", "a.xlsx", "a.csv.gz"])
def test_a_file_cut_short_is_refused(tmp_path, name):
    fca.write(CONTEXT, path := tmp_path / name)
    data = path.read_bytes().rstrip()
    for length in range(2, len(data), 1 + len(data) // 100):
        path.write_bytes(data[:length])
        with pytest.raises(fca.InputError):
            fca.read(path)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.cxt", "B\n\n1000000000\n1000000000\n\ng\n", "line 3: the header says 1,000,000,000"),
        ("a.cxt", "B\n\n1\n2\n\ng\na\nb\nX\n", "line 9: the row has 1 cells"),
        ("a.cxt", "B\n\n1\n1\n\ng\na\n?\n", "line 8: '.' in .* neither"),
        ("a.cxt", "B\n\n2\n1\n\ng\ng\na\nX\nX\n", "twice: on lines 6 and 7"),
        ("a.slf", "[Lattice]\n1000000000\n1\n[Objects]\ng\n", "the header says 1,000,000,000"),
        ("a.dat", "1 2\n3 -4\n", "line 2: '-4' is not an item"),
        ("a.dat", "1\n" + "9" * 19, "line 2: '9+' is not an item"),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.json", '{"a": 1}', "no context"),
        ("a.json", '{"objects": ["g"], "properties": ["a"], "context": [[-1]]}', "-1 is not"),
        (
            "a.json",
            '{"objects": ["g"], "attributes": [], "incidence": [["g", "a"]]}',
            "no attribute",
        ),
        ("a.cex", "<a>" * 100_000, "nested too deeply"),
        ("a.cex", ENTITIES, "entities"),
        ("a.oal", "g:a\nh\n", "line 2: expected object:"),
        ("a.con", "g: a;\nh: b", "line 2: the last entry"),
        ("a.con", "g: a;\nstray\nh: b;", "line 2: expected object"),
        ("a.tuples", "g\ta\nh\ta\tb\ni\tb\n", "line 2: a pair has 2 cells"),
        ("a.arff", "@attribute a {x}\n@data\ny\n", "line 3: 'y' is not a declared value"),
        ("a.xls", "", "save the sheet as .xlsx"),
        ("a.what", "hello", "give --format"),
    ],
    ids=lambda value: value[:20],
)
def test_messages(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(fca.InputError, match=message):
        fca.read(tmp_path / name)


def test_gzip_that_expands_without_end(tmp_path):
    (path := tmp_path / "a.dat.gz").write_bytes(gzip.compress(b"1 2\n" * (1 << 18)) * 10_000)
    with pytest.raises(fca.LimitError, match=r"expands to more than 100 times.*--max-bytes"):
        fca.read(path)


def test_max_bytes(tmp_path):
    fca.write(CONTEXT, path := tmp_path / "a.cxt")
    assert fca.read(path, max_bytes=path.stat().st_size) == CONTEXT
    with pytest.raises(fca.LimitError, match="more than 10 bytes"):
        fca.read(path, max_bytes=10)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b"<sheetData>", b"<sheetData>" + b" " * 30_000_000, "expands"),
        (b'<row r="4"', b'<row r="1000000000"', "claims more than"),
        (b"<worksheet", b'<!DOCTYPE a [<!ENTITY a "a">]><worksheet', "damaged"),
    ],
    ids=["expanding", "billion rows", "entities"],
)
def test_oversized_workbooks(tmp_path, old, new, message):
    fca.write(CONTEXT, path := tmp_path / "a.xlsx")
    sound = zipfile.ZipFile(io.BytesIO(path.read_bytes()))
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as changed:
        for name in sound.namelist():
            changed.writestr(name, sound.read(name).replace(old, new))
    with pytest.raises(fca.FcaError, match=message):
        fca.read(path)


def test_a_sparse_arff_file_cannot_claim_a_huge_table(tmp_path):
    heads = "".join(f"@attribute a{at} real\n" for at in range(5000))
    (path := tmp_path / "a.arff").write_text(heads + "@data\n" + "{}\n" * 5000)
    with pytest.raises(fca.LimitError, match="cells"):
        fca.read(path)

"""The TU graph format: a folder of `NAME_A.txt`, `NAME_graph_indicator.txt` and files of labels."""

from __future__ import annotations

import os
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fca.contexts.pattern_context import PatternContext
from fca.errors import InputError
from fca.formats.source import Source
from patterns import Graphs

if TYPE_CHECKING:
    import networkx as nx

__all__ = ["read_tu"]

Names = Sequence[Hashable] | Mapping[Any, Hashable]
EDGES = ("_A.txt", "_A.txt.gz")


def read_tu(
    path: str | os.PathLike[str],
    *,
    node_names: Names | None = None,
    edge_names: Names | None = None,
    directed: bool = False,
) -> tuple[list[nx.Graph[int]], list[Any] | None]:
    """The graphs of a TU data set, and the class of each (`None` if it has no graph labels).

    Nodes and edges have their labels, where there are any, in the attribute `label`.

    Args:
        path: the folder, or its `NAME_A.txt`.
        node_names: a name for each node label, such as `["C", "N", "O"]` for 0, 1 and 2.
        edge_names: the same for edges.
        directed: keep the direction of the edges.

    Raises:
        InputError: if the files are damaged or disagree. The message names the file and the line.
    """
    files = _Files(Source(path, {}))
    graphs = _graphs(files, node_names, edge_names, directed)
    return graphs, files.labels("graph", len(graphs), None)


def recognises(source: Source) -> bool:
    return any(_Files.part_of(path, "graph_indicator") for path in _edge_files(source.path))


def read(source: Source) -> PatternContext:
    graphs = _graphs(_Files(source), None, None, directed=False)
    return PatternContext(graphs, source.options.get("structure") or Graphs())


class _Files:
    """The files of one data set."""

    def __init__(self, source: Source) -> None:
        source.path.stat()
        found = _edge_files(source.path)
        if len(found) != 1:
            raise source.error(f"a TU data set has one file NAME_A.txt, and here are {len(found)}")
        self.edges = Source(found[0], source.options)

    @staticmethod
    def part_of(edges: Path, part: str) -> Path | None:
        name = f"{edges.name.rpartition('_A.')[0]}_{part}.txt"
        return next(filter(Path.exists, map(edges.with_name, (name, f"{name}.gz"))), None)

    def part(self, part: str) -> Source | None:
        path = self.part_of(self.edges.path, part)
        return Source(path, self.edges.options) if path else None

    def labels(self, kind: str, size: int, names: Names | None) -> list[Any] | None:
        """The label of each graph, node or edge."""
        source = self.part(f"{kind}_labels")
        if source is None:
            return None
        table: Any = names if isinstance(names, Mapping | None) else dict(enumerate(names))

        def label(line: str) -> Hashable:
            cells = tuple(map(_cell, line.split(",")))
            code = cells if len(cells) > 1 else cells[0]
            if table is not None and code not in table:
                raise ValueError(f"{kind}_names has no name for the label {code!r}")
            return code if table is None else table[code]

        labels = list(_parsed(source, label).values())
        if len(labels) != size:
            raise source.error(f"it has {len(labels)} labels, but there are {size} {kind}s")
        return labels


def _edge_files(path: Path) -> list[Path]:
    return [p for p in (path.iterdir() if path.is_dir() else [path]) if p.name.endswith(EDGES)]


def _graphs(
    files: _Files, node_names: Names | None, edge_names: Names | None, directed: bool
) -> list[nx.Graph[int]]:
    import networkx as nx

    indicator = files.part("graph_indicator")
    if indicator is None:
        raise InputError(f"{files.edges.path}: there is no NAME_graph_indicator.txt beside it")
    size = len(indicator.text.split())
    owners = [owner for [owner] in _parsed(indicator, partial(_ids, 1, size, "graph")).values()]
    graphs = [nx.DiGraph() if directed else nx.Graph() for _ in range(max(owners, default=-1) + 1)]
    places = []
    for owner, data in zip(owners, _data(files, "node", size, node_names), strict=True):
        places.append(len(graphs[owner]))
        graphs[owner].add_node(places[-1], **data)
    pairs = _parsed(files.edges, partial(_ids, 2, size, "node"))
    labelled = zip(pairs.items(), _data(files, "edge", len(pairs), edge_names), strict=True)
    for (line, (a, b)), data in labelled:
        if owners[a] != owners[b]:
            raise files.edges.error(f"nodes {a + 1} and {b + 1} are in different graphs", line)
        if graphs[owners[a]].get_edge_data(places[a], places[b], data) != data:
            raise files.edges.error("this edge had another label before; is it directed?", line)
        graphs[owners[a]].add_edge(places[a], places[b], **data)
    return graphs


def _data(files: _Files, kind: str, size: int, names: Names | None) -> list[dict[str, Any]]:
    labels = files.labels(kind, size, names)
    return [{}] * size if labels is None else [{"label": label} for label in labels]


def _parsed(source: Source, parse: Callable[[str], Any]) -> dict[int, Any]:
    """What each line that is not empty holds, by line number."""
    found = {}
    for number, line in enumerate(source.lines, 1):
        try:
            if line.strip():
                found[number] = parse(line)
        except ValueError as error:
            raise source.error(str(error), number) from None
    return found


def _ids(count: int, most: int, kind: str, line: str) -> list[int]:
    """The numbers of a line, counted from 0."""
    cells = line.replace(",", " ").split()
    if len(cells) != count or not all(cell.isdecimal() and 0 < int(cell) <= most for cell in cells):
        wanted = f"a {kind} number" if count == 1 else f"{count} {kind} numbers"
        raise ValueError(f"expected {wanted} from 1 to {most}, not {line!r:.40}")
    return [int(cell) - 1 for cell in cells]


def _cell(text: str) -> Hashable:
    text = text.strip()
    return int(text) if text.removeprefix("-").isdecimal() else text

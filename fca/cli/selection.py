"""`--where`, `--columns` and `--bins`: the part of a file that a command works on."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from fca.contexts.conditions import named
from fca.errors import InputError
from fca.many_valued.rounding import rounded
from fca.many_valued.tables import from_table

if TYPE_CHECKING:
    import pandas

OPTIONS: dict[str, tuple[Any, str, str | None, str]] = {
    "where": (
        list[str],
        "--where",
        "CONDITIONS",
        "Only the rows that meet these, such as 'age >= 30, housing = rent'.",
    ),
    "columns": (list[str], "--columns", "NAMES", "Only these columns, between commas."),
    "bins": (int, "--bins", "N", "Cut each column of numbers into about N ranges."),
}


@dataclass(frozen=True)
class Selection:
    """Rows are chosen first, so a condition may be about a column that is left out."""

    where: Sequence[str] | None = None
    columns: Sequence[str] | None = None
    bins: int | None = None

    def __post_init__(self) -> None:
        if self.bins is not None and self.bins < 2:
            raise InputError(f"--bins must be at least 2, not {self.bins}")

    def __bool__(self) -> bool:
        return bool(self.where or self.columns or self.bins)

    def of(self, held: Any) -> Any:
        """The chosen part of a context, or of a lattice's. With no choice, all that is held."""
        if not self:
            return held
        context = getattr(held, "context", held)
        return self.cut(context, self._objects(context))

    def cut(self, context: Any, objects: Iterable[Any] | None, absent: Sequence[str] = ()) -> Any:
        """Some objects with the chosen columns, but for those that are `absent` on purpose."""
        heads = None
        if self.columns:
            known = getattr(context, "attributes", ()) or getattr(context.structure, "columns", ())
            heads = [head for head in self._named([*known, *absent]) if head not in absent]
        if objects is not None or heads is not None:
            context = context.subcontext(objects, heads)
        return rounded(context, self.bins) if self.bins else context

    def of_frame(self, frame: pandas.DataFrame, target: str | None) -> pandas.DataFrame:
        """The chosen rows and columns of a table, and its target. Numbers stay as they are."""
        if self.where:
            frame = frame.loc[list(self._objects(from_table(frame)) or ())]
        if self.columns:
            heads = self._named(frame.columns)
            frame = frame[heads + [target] * (target is not None and target not in heads)]
        return frame

    def _objects(self, context: Any) -> tuple[Any, ...] | None:
        if not self.where:
            return None
        try:
            objects = context.extent(list(self.where))
        except InputError as error:
            raise InputError(f"--where: {error}") from None
        if not objects:
            raise InputError(f"--where: no row meets {' and '.join(self.where)!r}")
        return objects

    def _named(self, known: Iterable[Hashable]) -> list[Any]:
        try:
            heads = list(dict.fromkeys(named(self.columns or (), known, "column")))
        except InputError as error:
            raise InputError(f"--columns: {error}") from None
        if not heads:
            raise InputError("--columns needs the name of a column, or several between commas")
        return heads

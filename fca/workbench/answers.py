"""An exploration of the present table, whose whole counter-examples are the table's own rows."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import fca
from fca.contexts.base import BaseContext
from fca.contexts.context import Context
from fca.errors import InputError
from fca.runtime.envelope import Envelope

ENVELOPE = Envelope("fca-answers", 1, "a file of the workbench's answers")

Texts = tuple[str, ...]


@dataclass(frozen=True)
class Answers:
    """The (premise, conclusion) that were accepted, and each (name, has, lacks) known in part."""

    accepted: tuple[tuple[Texts, Texts], ...] = ()
    partial: tuple[tuple[str, Texts, Texts], ...] = ()

    def to_data(self) -> dict[str, Any]:
        return {"accepted": self.accepted, "partial": self.partial}

    @classmethod
    def from_data(cls, data: Any) -> Answers:
        return cls(
            tuple(
                (_texts(premise), _texts(conclusion)) for premise, conclusion in data["accepted"]
            ),
            tuple((str(name), _texts(has), _texts(lacks)) for name, has, lacks in data["partial"]),
        )

    def exploration(self, context: BaseContext) -> fca.Exploration:
        """An exploration that stands at the first question which these answers leave open."""
        if not isinstance(context, Context):
            raise InputError(
                "exploration asks about crosses, and this table has other columns. Run 'fca "
                "convert FILE crosses.cxt --scale auto', and open crosses.cxt"
            )
        exploration = fca.Exploration(context.rename(attributes=str), background=self.accepted)
        waiting = list(self.partial)
        while used := next((one for one in waiting if _refutes(exploration, *one[1:])), None):
            waiting.remove(used)
        return exploration

    def after(self, context: BaseContext, answer: dict[str, Any]) -> tuple[Answers, BaseContext]:
        """The answers and the table after one more answer, or after one is taken back."""
        if answer["do"] == "take back":
            kept = list(self.to_data()[answer["from"]])
            del kept[answer["place"]]
            return replace(self, **{answer["from"]: tuple(kept)}), context
        exploration, table = self.exploration(context), context
        if answer["do"] == "accept":
            exploration.accept()
            [(premise, conclusion)] = exploration.implications
            return replace(self, accepted=(*self.accepted, (premise, conclusion))), context
        name, has, lacks = answer["name"].strip(), _texts(answer["has"]), _texts(answer["lacks"])
        if not name or name in (*map(str, context.objects), *(one[0] for one in self.partial)):
            raise InputError("the counter-example needs a name that no other object has")
        exploration.reject(name, has, lacks)
        if exploration.unknown.intent([name]):
            return replace(self, partial=(*self.partial, (name, has, lacks))), context
        assert isinstance(table, Context)
        known = exploration.context.intent([name])
        return self, table.add_objects({name: [a for a in table.attributes if str(a) in known]})

    def following(self, old: list[str], new: list[str]) -> Answers:
        """The answers after attributes were renamed in place, added or deleted."""
        kept = set(new)
        names = dict(zip(old, new, strict=False)) if len(new) >= len(old) else {n: n for n in kept}

        def said(texts: Texts) -> Texts:
            return tuple(names[text] for text in texts if text in names)

        return Answers(
            tuple(
                (said(p), said(c)) for p, c in self.accepted if len(said(p)) == len(p) and said(c)
            ),
            tuple((name, said(has), said(lacks)) for name, has, lacks in self.partial),
        )


def _refutes(exploration: fca.Exploration, has: Texts, lacks: Texts) -> bool:
    with suppress(InputError):
        exploration.reject(None, has, lacks)
        return True
    return False


def _texts(names: Any) -> Texts:
    return tuple(map(str, names))

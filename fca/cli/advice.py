"""For a job that is too large, a command line that answers. It is tried before it is advised."""

from __future__ import annotations

import shlex
import sys
import time
from collections.abc import Callable, Iterator, Sequence, Sized
from dataclasses import dataclass
from itertools import islice
from math import floor, log10
from typing import Any, NamedTuple

import numpy as np

from fca.contexts.base import BaseContext
from fca.contexts.context import Context
from fca.errors import FcaError
from fca.implications.implication import listing
from fca.lattices.neighbours import steps_of
from fca.many_valued.rounding import rounded
from fca.runtime.progress import Progress, Report, listening
from fca.summaries.stable_search import StableSearch

BINS = 4
WIDTHS = (4, 8, 16, 32, 64)
FIRST_RANKS = (10, 100)
"""The first supports to try are those of the concepts of these ranks by size."""

TRIAL_SECONDS = (60, 1.5, 0.5)
"""For the first trial, which may have to compile a kernel; for the second; and for each other."""

SEARCH_SECONDS = 1.5
EMPTY_PATIENCE = 2
"""While the answer would be empty, a better one is worth so many times as long."""


class _TooSlow(Exception):
    pass


class Cap(NamedTuple):
    """An option that bounds a job: its flag, the values to try, rising, and the one in force."""

    flag: str
    values: Sequence[int]
    given: int | None


@dataclass(frozen=True)
class Job:
    """What a command is asked to do.

    Attributes:
        trial: does the same work for another context and bound, and prints nothing. The bound is
            the least support or, with a `cap`, the value of that option.
        least: the least support that was asked for, if the command takes one.
        more: further options for the advice.
        may_project: whether the rest of the command would still make sense with other attributes.
        bins: whether ranges in place of numbers would answer the same question.
        cap: the option to advise in place of `--min-support`. The last resort is `--columns`.
    """

    context: BaseContext
    trial: Callable[[BaseContext, Any], Any]
    least: int | None = None
    more: tuple[str, ...] = ()
    may_project: bool = True
    bins: bool = True
    cap: Cap | None = None

    @property
    def flag(self) -> str:
        """The option that is tried first."""
        if self.cap:
            return self.cap.flag
        return "--columns" if self.least is None else "--min-support"


class _Rung(NamedTuple):
    """Options to add, with the context and the bound that they lead to."""

    options: dict[str, Any]
    context: BaseContext
    bound: int | None


def command_that_answers(job: Job, is_needless: Callable[[], bool] = bool) -> str | None:
    """The running command with the options that keep most of the job, and are quick."""
    for ladder in (_by_support, _by_cap, _by_columns):
        if not is_needless() and (best := _highest(job, ladder(job), is_needless)):
            return _command_line(best, job.more)
    return None


def _highest(job: Job, rungs: Iterator[_Rung], is_needless: Callable[[], bool]) -> dict[str, Any]:
    """The options of the last rung whose trial ends in time."""
    best: dict[str, Any] = {}
    spent, patience = 0.0, 1
    for place, rung in enumerate(rungs):
        start = time.thread_time()
        deadline = start + patience * TRIAL_SECONDS[min(place, len(TRIAL_SECONDS) - 1)]

        def check(_: Report | None, deadline: float = deadline) -> None:
            if time.thread_time() > deadline or is_needless():
                raise _TooSlow

        try:
            with listening(check, bars=False):
                result = job.trial(rung.context, rung.bound)
        except (_TooSlow, FcaError):
            break
        best, spent = rung.options, spent + time.thread_time() - start
        patience = EMPTY_PATIENCE if isinstance(result, Sized) and not len(result) else 1
        if spent > patience * SEARCH_SECONDS or is_needless():
            break
    return best


def _binned(job: Job, context: BaseContext) -> tuple[dict[str, Any], BaseContext]:
    asked = any(word.startswith("--bins") for word in sys.argv)
    coarse = rounded(context, BINS) if job.may_project and job.bins and not asked else context
    return ({} if coarse is context else {"--bins": BINS}), coarse


def _by_support(job: Job) -> Iterator[_Rung]:
    if (least := job.least) is None:
        return
    options, context = _binned(job, job.context)
    if not steps_of(context).opaque:
        for support in _supports(context, least):
            lowest = {"--min-support": support} if support > least else {}
            yield _Rung(options | lowest, context, support)


def _by_cap(job: Job) -> Iterator[_Rung]:
    if job.cap is not None:
        flag, values, given = job.cap
        yield from (_Rung({flag: v}, job.context, v) for v in values if given is None or v < given)


def _by_columns(job: Job) -> Iterator[_Rung]:
    """Ever more of the first columns, or of the most frequent attributes."""
    whole: Any = job.context
    bound = job.cap.given if job.cap else job.least or 0
    heads = list(getattr(whole.structure, "columns", ()))
    if isinstance(whole, Context):
        supports = np.bincount(whole.incidence.indices, minlength=len(whole.attributes))
        heads = [whole.attributes[at] for at in np.argsort(-supports, kind="stable")]
    for width in WIDTHS if job.may_project else ():
        if width >= len(heads):
            yield _Rung(*_binned(job, whole), bound)
            return
        options, part = _binned(job, whole.subcontext(attributes=heads[:width]))
        yield _Rung({"--columns": listing(heads[:width])} | options, part, bound)


def _supports(context: BaseContext, least: int) -> Iterator[int]:
    """Falling supports, down to `least`, each with a few times the concepts of the one before."""
    size = len(context)
    search = StableSearch(steps_of(context)).largest_first(1, 1, Progress("", enabled=False))
    with listening(lambda _: None, bars=False):
        largest = [found.extent.bit_count() for found in islice(search, max(FIRST_RANKS))]
    support = size
    for rank in FIRST_RANKS:  # one more, since any number of concepts may have the same support
        support = _round_up(largest[rank - 1] + 1, size) if rank <= len(largest) else 0
        yield max(support, least)
    while support > least:
        lower = max(support * 0.6, size - (size - support) * 1.3)
        support = min(_round_up(int(lower), size), support - 1)
        yield max(support, least)


def _round_up(support: int, size: int) -> int:
    """A support with few digits, as far as they matter beside its distance from 0 or `size`."""
    step = 10 ** floor(log10(max(min(support, size - support) / 5, 1)))
    return min(-(-support // step) * step, size)


def _command_line(options: dict[str, Any], more: tuple[str, ...]) -> str:
    """The words that were typed, with these options in place of their own."""
    words, typed = ["fca"], iter(sys.argv[1:])
    for word in typed:
        if word == "--":
            break
        if word in options:
            next(typed, None)
        elif word.partition("=")[0] not in options:
            words.append(word)
    words += [str(word) for pair in options.items() for word in pair]
    rest = list(typed)
    return shlex.join([*words, *more, *(["--", *rest] if rest else [])])

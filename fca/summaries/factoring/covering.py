"""Few rectangles that cover many crosses: several greedy starts, each with local exchange."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from fca.bits.incidence import Incidence
from fca.summaries.factoring.board import Board, Rectangle

MAX_SEARCHED_COLUMNS = 4_096  # a step compares all columns, so a wider table is transposed
EXCHANGE_WORK = 2e9
STARTS_OF_AN_EXCHANGE = 4

Watch = Callable[[int], None]


def cover(
    incidence: Incidence, spare: int, most: float, watch: Watch
) -> list[tuple[Rectangle, int]]:
    """At most `most` rectangles that leave `spare` crosses open, or else as few as they can.

    Each comes with the crosses that it adds to those before it, the most first. `watch` is told
    often how many rectangles there are.
    """
    if incidence.n_columns > max(incidence.n_rows, MAX_SEARCHED_COLUMNS):
        dual = cover(incidence.transposed, spare, most, watch)
        return [(Rectangle(r.columns, r.rows, r.cells), gain) for r, gain in dual]
    board = Board(incidence)
    is_exact = not spare and most >= min(board.shape)
    starts = [(_own_columns, board.table), (_descents, board.table)]
    if is_exact:
        starts.insert(1, (_descents, board.essential()))
    if board.shape[0] < board.shape[1]:
        starts.insert(0, (_own_rows, board.table))
    best: tuple[int, int, list[Rectangle]] | None = None
    for start, wanted in starts:
        board.reset(wanted)
        chosen: list[Rectangle] = []
        more = start(board)
        limit = most if best is None or best[0] > spare else min(most, best[1] * 5 // 4)
        while board.left > spare and len(chosen) < limit:
            chosen.append(next(more))
            board.put(chosen[-1])
            watch(len(chosen))
        if board.left > spare and limit < most:
            continue
        left, chosen = _improved(board, chosen, spare, partial(watch, len(chosen)))
        if best is None or (left, len(chosen)) < best[:2]:
            best = left, len(chosen), chosen
    assert best is not None
    board.reset(board.table)
    return list(_largest_first(board, best[2]))


def _descents(board: Board) -> Iterator[Rectangle]:
    """The algorithm GreConD."""
    while True:
        yield board.rectangle(board.descend(board.best_columns(1)[0])[1])


def _own_columns(board: Board) -> Iterator[Rectangle]:
    """The concepts of single columns, of which no more than there are columns cover all."""
    while True:
        yield board.rectangle(board.column(board.best_columns(1)[0]))


def _own_rows(board: Board) -> Iterator[Rectangle]:
    """The concepts of single rows."""
    dual = Board(board.incidence.transposed)
    for rectangle in _own_columns(dual):
        dual.put(rectangle)
        yield board.rectangle(rectangle.columns)


def _improved(
    board: Board, chosen: list[Rectangle], spare: int, watch: Callable[[], None]
) -> tuple[int, list[Rectangle]]:
    """Drop the weakest rectangle, and exchange others until they make up for it; and again.

    Returns:
        The crosses that are left open, or `spare` if that is more, and the rectangles.
    """
    end, best, losses = board.work + EXCHANGE_WORK, None, [board.loss(r) for r in chosen]
    while True:
        if board.left <= spare:
            best = spare, list(chosen)
            if not chosen:
                return best
            board.put(_weakest(board, chosen, losses), -1)
            continue
        before = board.left
        for place in np.argsort(losses, kind="stable").tolist():
            if board.left > spare and board.work < end:
                chosen[place] = _exchanged(board, chosen[place])
                losses[place] = 0
                watch()
        if board.left == before:
            return best or (board.left, chosen)
        losses = [board.loss(rectangle) for rectangle in chosen]


def _weakest(board: Board, chosen: list[Rectangle], losses: list[int]) -> Rectangle:
    """Take out the one that is missed least. `losses` are lower bounds, and are kept so."""
    while True:
        place = losses.index(min(losses))
        known, losses[place] = losses[place], board.loss(chosen[place])
        if losses[place] <= known:
            del losses[place]
            return chosen.pop(place)


def _exchanged(board: Board, old: Rectangle) -> Rectangle:
    board.put(old, -1)
    found = map(board.descend, board.best_columns(STARTS_OF_AN_EXCHANGE))
    gain, rows = max(found, key=lambda pair: pair[0], default=(0, old.rows))
    new = board.rectangle(rows) if gain >= board.gain(old) else old
    board.put(new)
    return new


def _largest_first(board: Board, chosen: list[Rectangle]) -> Iterator[tuple[Rectangle, int]]:
    gains = np.array([rectangle.cells.size for rectangle in chosen])  # upper bounds
    while gains.any():
        place = gains.argmax()
        known, gains[place] = gains[place], board.gain(chosen[place])
        if gains[place] == known:
            yield chosen[place], int(known)
            board.put(chosen[place])
            gains[place] = 0

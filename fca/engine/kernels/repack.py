"""Shorten a node's columns: drop the rows that are gone, and merge the rows that are equal.

Rows merge if they agree on the remaining candidates. The merged row keeps a passed column only if
all of its rows have it, and weighs their sum, as in LCM (Uno, Kiyomi and Arimura, 2004). Weights
are then split into powers of two, and each word holds rows of one power, so that a support is
still one popcount for each word.
"""

from __future__ import annotations

from fca.engine.kernels.compiler import inline, step
from fca.engine.kernels.frames import NEVER, WORD, Frame
from fca.engine.kernels.intrinsics import Pointer, at, lowest_bit, popcount

SCATTER = 0x5851F42D4C957F2D

# Measured costs, in units of intersecting one word.
BLOCK_COST = 400  # to transpose 64 columns of one word, and back
ROW_COST = 120  # to merge one row and lay it out
COLUMN_COST = 30  # to start an intersection
FEW_WORDS = 16  # weights take about so many words, so merging cannot shorten these columns


@inline
def repack_due(node: Frame) -> int:
    """After how much work below a node to repack it.

    A subtree's size is unknown beforehand, so the search goes on with the long columns until
    that has cost about as much as a repack does. It does not wait if most rows are gone and
    the children alone would cost that much.
    """
    blocks = (node.first - node.passed + node.size) // 64 + 1
    cost = node.words * blocks * BLOCK_COST + min(node.support, 64 * node.words) * ROW_COST
    if node.support * 4 <= node.words * 64 or node.support <= 64:
        return 0 if node.size * node.size * (node.words + COLUMN_COST) > cost // 2 else cost
    return cost if node.words > FEW_WORDS else NEVER


@step
def repack(node: Frame, arena: Pointer, room: int, least: int) -> bool:
    """Repack a BITS node above its own data. False if the arena is too small for that."""
    n_passed, n_later = node.first + node.next - node.passed, node.size - node.next
    key_words = (n_later + 63) >> 6
    width = 1 + key_words + ((n_passed + 63) >> 6)  # a row: its weight, candidates, passed columns
    most_rows, slots = min(node.support, 64 * node.words), 64
    while slots < 2 * most_rows:
        slots *= 2
    most_words = node.words + 32
    scratch = node.end + (n_passed + n_later + 1) * (most_words + 1)
    if scratch + (64 + most_rows + 1) * width + slots > room:
        return False
    blocks = at(arena, scratch)
    rows = at(blocks, 64 * width)
    table = at(rows, (most_rows + 1) * width)
    for slot in range(slots):
        table[slot] = 0

    n_rows = 0
    for word in range(node.words):
        present = _gather(arena, at(arena, node.first + node.next), n_later, word, at(blocks, 64))
        if present:
            _gather(arena, at(arena, node.passed), n_passed, word, at(blocks, 64 + 64 * key_words))
            for block in range(1, width):
                _transpose(at(blocks, 64 * block))
        while present:
            row = at(rows, n_rows * width)
            row[0] = 1 << arena[node.shifts + word]
            for block in range(1, width):
                row[block] = blocks[64 * block + lowest_bit(present)]
            n_rows += _is_new(rows, n_rows, width, key_words, table, slots - 1)
            present &= present - 1

    top, words = _best_top(rows, n_rows, width, table)
    node.due = NEVER
    if words <= node.words:
        _lay_out(node, arena, rows, n_rows, width, top, words, blocks)
        _keep_frequent(node, arena, n_passed, n_later, least)
    return True


@step
def _gather(arena: Pointer, columns: Pointer, count: int, word: int, blocks: Pointer) -> int:
    """Copy one word of each column into blocks of 64, and return their union."""
    union = 0
    for i in range(count):
        blocks[i] = arena[columns[i] + word]
        union |= blocks[i]
    for i in range(count, (count + 63) & ~63):
        blocks[i] = 0
    return union


@step
def _transpose(block: Pointer) -> None:
    """Transpose 64×64 bits, by swapping ever smaller quadrants."""
    _swap(block, 32, 0x00000000FFFFFFFF)
    _swap(block, 16, 0x0000FFFF0000FFFF)
    _swap(block, 8, 0x00FF00FF00FF00FF)
    _swap(block, 4, 0x0F0F0F0F0F0F0F0F)
    _swap(block, 2, 0x3333333333333333)
    _swap(block, 1, 0x5555555555555555)


@inline
def _swap(block: Pointer, span: int, mask: int) -> None:
    for pair in range(32 // span):
        upper = at(block, 2 * span * pair)
        for i in range(span):
            differ = (upper[i] >> span ^ upper[i + span]) & mask
            upper[i] ^= differ << span
            upper[i + span] ^= differ


@inline
def _is_new(rows: Pointer, new: int, width: int, key_words: int, table: Pointer, mask: int) -> bool:
    """Enter row `new` in the hash table, or merge it into an equal one."""
    row, code = at(rows, new * width), 0
    for word in range(1, key_words + 1):
        code = (code ^ row[word] ^ row[word] >> 32) * SCATTER
    slot = code >> 32 & mask
    while table[slot]:
        other, differ = at(rows, (table[slot] - 1) * width), 0
        for word in range(1, key_words + 1):
            differ |= other[word] ^ row[word]
        if not differ:
            other[0] += row[0]
            for word in range(key_words + 1, width):
                other[word] &= row[word]
            return False
        slot = (slot + 1) & mask
    table[slot] = new + 1
    return True


@step
def _best_top(rows: Pointer, n_rows: int, width: int, counts: Pointer) -> tuple[int, int]:
    """The highest power of two to use as a weight, and the words that a column then takes.

    A row that weighs more is repeated. Each power in use takes whole words, so fewer can be better.
    """
    for power in range(32):
        counts[power] = 0
    total = 0
    for row in range(n_rows):
        weight = rows[row * width]
        total += weight
        while weight:
            counts[lowest_bit(weight)] += 1
            weight &= weight - 1
    best, best_words, below, power = 0, NEVER, 0, 0
    while total:
        words = below + ((total + 63) >> 6)
        if words < best_words:
            best, best_words = power, words
        below += (counts[power] + 63) >> 6
        total = (total - counts[power]) >> 1
        power += 1
    return best, best_words


@step
def _lay_out(
    node: Frame,
    arena: Pointer,
    rows: Pointer,
    n_rows: int,
    width: int,
    top: int,
    words: int,
    blocks: Pointer,
) -> None:
    """Write the weights' shifts, the candidates and the passed columns from the node's end on."""
    node.shifts, node.words = node.end, words
    word = 0
    for power in range(top + 1):
        filled = 0
        for row in range(n_rows):
            copies = rows[row * width] >> power
            for _ in range(copies if power == top else copies & 1):
                for block in range(1, width):
                    blocks[64 * block + filled] = rows[row * width + block]
                filled += 1
                if filled == 64:
                    _write_word(node, arena, blocks, width, filled, word, power)
                    word, filled = word + 1, 0
        if filled:
            _write_word(node, arena, blocks, width, filled, word, power)
            word += 1


@step
def _write_word(
    node: Frame, arena: Pointer, blocks: Pointer, width: int, filled: int, word: int, power: int
) -> None:
    for block in range(1, width):
        for i in range(filled, 64):
            blocks[64 * block + i] = 0
        _transpose(at(blocks, 64 * block))
    n_passed, n_later = node.first + node.next - node.passed, node.size - node.next
    target, words = at(arena, node.shifts + word), node.words
    target[0] = power
    for i in range(n_later):
        target[(1 + i) * words] = blocks[64 + i]
    passed = at(blocks, 64 + ((n_later + 63) & ~63))
    for i in range(n_passed):
        target[(1 + n_later + i) * words] = passed[i]


@step
def _keep_frequent(node: Frame, arena: Pointer, n_passed: int, n_later: int, least: int) -> None:
    """List the new columns as the node's entries, without the passed ones that became rare."""
    words, shifts = node.words, at(arena, node.shifts)
    one_word = words == 1 and shifts[0] == 0
    node.passed = end = node.shifts + (1 + n_later + n_passed) * words
    for i in range(n_passed):
        place, weight = node.shifts + (1 + n_later + i) * words, 0
        for word in range(words):
            weight += popcount(arena[place + word]) << shifts[word]
        arena[end] = arena[place] if one_word else place
        end += weight >= least
    for i in range(n_later):
        place = node.shifts + (1 + i) * words
        arena[end + i] = arena[place] if one_word else place
    node.first, node.end = end - node.next, end + n_later
    if one_word:
        node.kind = WORD

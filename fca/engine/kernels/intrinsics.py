"""Single machine instructions, for use inside kernels."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic as _intrinsic

Pointer = Any
"""An address in an array. Unlike an array, indexing it spends no time on negative indices."""


def intrinsic(definition: Callable[..., Any]) -> Callable[..., Any]:
    return cast(Callable[..., Any], _intrinsic(definition))


@intrinsic
def popcount(typing: Any, word: Any) -> Any:
    """The number of set bits of a 64-bit word."""
    return types.int64(word), lambda context, builder, signature, args: builder.ctpop(args[0])


@intrinsic
def lowest_bit(typing: Any, word: Any) -> Any:
    """The position of the lowest set bit of a 64-bit word that is not zero."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], cgutils.true_bit)

    return types.int64(word), generate


@intrinsic
def at(typing: Any, items: Any, offset: Any) -> Any:
    """A pointer to item `offset` of a contiguous array, counted flat, or of another pointer."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        start = args[0]
        if isinstance(items, types.Array):
            start = context.make_array(items)(context, builder, start).data
        return builder.gep(start, [args[1]], inbounds=True)

    return types.CPointer(items.dtype)(items, types.int64), generate


@intrinsic
def prefetch(typing: Any, pointer: Any) -> Any:
    """Start to load the memory at a pointer, without waiting for it."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        number = ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, number, number, number])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        address = builder.bitcast(args[0], cgutils.voidptr_t)
        builder.call(function, [address, number(0), number(3), number(1)])  # read, keep, data
        return context.get_dummy_value()

    return types.void(pointer), generate

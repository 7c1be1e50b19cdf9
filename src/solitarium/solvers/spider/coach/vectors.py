"""Whole rows of numbers as values in kernels, so that they stay in the processor's registers.

Numba's own loops write each partial sum back to memory, which makes the network several times
slower. A row's width comes from its array's type, so the array must be a field of a record.
"""

import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

# A row is held in pieces of 16, which LLVM fits to the registers that the processor has.
_LANES = 16
_INT = ir.IntType(32)
_PIECE = ir.VectorType(ir.FloatType(), _LANES)


class _Vector(types.Type):  # type: ignore[misc]
    def __init__(self, width: int) -> None:
        self.pieces = width // _LANES
        super().__init__(name=f"Vector{width}")


class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: _Vector) -> None:
        super().__init__(manager, vector, ir.ArrayType(_PIECE, vector.pieces))


register_model(_Vector)(_Model)


def _addresses(context: Any, builder: Any, signature: Any, arguments: Any) -> list[Any]:
    matrix = signature.args[0]
    pieces = matrix.shape[-1] // _LANES
    data = context.make_array(matrix)(context, builder, arguments[0]).data
    index = context.cast(builder, arguments[1], signature.args[1], types.intp)
    first = builder.gep(
        builder.bitcast(data, _PIECE.as_pointer()), [builder.mul(index, index.type(pieces))]
    )
    return [builder.gep(first, [_INT(piece)]) for piece in range(pieces)]


def _by_piece(builder: Any, operation: Callable[..., Any], *vectors: Any) -> Any:
    pieces = (cgutils.unpack_tuple(builder, vector) for vector in vectors)
    return cgutils.pack_array(builder, list(map(operation, *pieces)))


def _pick(builder: Any, piece: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(piece, piece, ir.VectorType(_INT, len(lanes))(lanes))


def _row(_typing: Any, matrix: Any, index: Any) -> Any:
    """``row(matrix, index)`` is that row. An array of one dimension has only row 0."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        addresses = _addresses(context, builder, signature, arguments)
        return cgutils.pack_array(builder, [builder.load(at, align=4) for at in addresses])

    return _Vector(matrix.shape[-1])(matrix, index), emit


def _put(_typing: Any, matrix: Any, index: Any, vector: Any) -> Any:
    """``put(matrix, index, vector)`` overwrites that row."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        addresses = _addresses(context, builder, signature, arguments)
        for piece, at in zip(cgutils.unpack_tuple(builder, arguments[2]), addresses, strict=True):
            builder.store(piece, at, align=4)

    return types.void(matrix, index, vector), emit


def _add_scaled(_typing: Any, base: Any, vector: Any, factor: Any) -> Any:
    """``add_scaled(base, vector, factor)`` is ``base + vector * factor``."""

    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        single = builder.insert_element(_PIECE(None), arguments[2], _INT(0))
        factors = _pick(builder, single, [0] * _LANES)
        fused = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(_PIECE, [_PIECE] * 3), f"llvm.fmuladd.v{_LANES}f32"
        )
        return _by_piece(builder, lambda a, b: builder.call(fused, [b, factors, a]), *arguments[:2])

    return base(base, vector, types.float32), emit


def _where_positive(_typing: Any, test: Any, vector: Any) -> Any:
    """``where_positive(test, vector)`` has zeros wherever ``test`` is not above zero."""

    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        zeros = _PIECE(None)
        return _by_piece(
            builder,
            lambda a, b: builder.select(builder.fcmp_ordered(">", a, zeros), b, zeros),
            *arguments,
        )

    return vector(test, vector), emit


def _total(_typing: Any, vector: Any) -> Any:
    """``total(vector)`` adds it up, always in the same order."""

    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        value = reduce(builder.fadd, cgutils.unpack_tuple(builder, arguments[0]))
        while half := value.type.count // 2:
            low, high = list(range(half)), list(range(half, 2 * half))
            value = builder.fadd(_pick(builder, value, low), _pick(builder, value, high))
        return builder.extract_element(value, _INT(0))

    return types.float32(vector), emit


def _count_bits(_typing: Any, _number: Any) -> Any:
    """``count_bits(number)`` is ``number.bit_count()``, which Numba lacks."""
    return types.int64(types.int64), lambda _context, builder, _, values: builder.ctpop(values[0])


def _define(symbol: Callable[[Any, Any], Any], instruction: str) -> None:
    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return _by_piece(builder, getattr(builder, instruction), *arguments)

    apply = intrinsic(lambda _typing, left, right: (left(left, right), emit))

    def choose(left: Any, right: Any) -> Any:
        if isinstance(left, _Vector) and left == right:
            return lambda left, right: apply(left, right)
        return None

    overload(symbol, strict=False)(choose)


_define(operator.add, "fadd")
_define(operator.iadd, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")

row = intrinsic(_row)
put = intrinsic(_put)
add_scaled = intrinsic(_add_scaled)
where_positive = intrinsic(_where_positive)
total = intrinsic(_total)
count_bits = intrinsic(_count_bits)

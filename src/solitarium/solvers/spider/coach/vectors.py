"""Whole rows of numbers as values in kernels, so that they stay in the processor's registers.

Numba's own loops write each partial sum back to memory, which makes the network several times
slower. A row's width comes from its array's type, so the array must be a field of a record.
Sums of 16-bit integers stop at their limits, and do not wrap round.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

# A row is held in pieces of so many bits, which LLVM fits to the registers that the processor has.
_BITS = 512
_INT = ir.IntType(32)


class _Vector(types.Type):  # type: ignore[misc]
    def __init__(self, number: Any, width: int) -> None:
        self.number, self.width = number, width
        lane = ir.FloatType() if number == types.float32 else ir.IntType(number.bitwidth)
        self.piece = ir.VectorType(lane, _BITS // number.bitwidth)
        self.pieces = width // self.piece.count
        super().__init__(name=f"Vector_{number}_{width}")


class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: _Vector) -> None:
        super().__init__(manager, vector, ir.ArrayType(vector.piece, vector.pieces))


register_model(_Vector)(_Model)


def _row_of(matrix: Any) -> _Vector:
    return _Vector(matrix.dtype, matrix.shape[-1])


def _address(context: Any, builder: Any, signature: Any, arguments: Any, unit: Any) -> Any:
    """In the array that is the first argument, that of the unit which the second counts to."""
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    index = context.cast(builder, arguments[1], signature.args[1], types.intp)
    return builder.gep(builder.bitcast(data, unit.as_pointer()), [index])


def _addresses(context: Any, builder: Any, signature: Any, arguments: Any) -> list[Any]:
    whole = context.get_value_type(_row_of(signature.args[0]))
    first = _address(context, builder, signature, arguments, whole)
    return [builder.gep(first, [_INT(0), _INT(piece)]) for piece in range(whole.count)]


def _by_piece(builder: Any, operation: Callable[..., Any], *vectors: Any) -> Any:
    pieces = (cgutils.unpack_tuple(builder, vector) for vector in vectors)
    return cgutils.pack_array(builder, list(map(operation, *pieces)))


def _pick(builder: Any, piece: Any, lanes: Any, second: Any = None) -> Any:
    chosen = ir.VectorType(_INT, len(lanes))(list(lanes))
    return builder.shuffle_vector(piece, second or piece, chosen)


def _call(builder: Any, name: str, left: Any, right: Any) -> Any:
    """One of LLVM's own functions of two pieces of integers."""
    piece = left.type
    name = f"llvm.{name}.v{piece.count}{piece.element}"
    signature = ir.FunctionType(piece, [piece, piece])
    function = cgutils.get_or_insert_function(builder.module, signature, name)
    return builder.call(function, [left, right])


def _row(_typing: Any, matrix: Any, index: Any) -> Any:
    """``row(matrix, index)`` is that row. An array of one dimension has only row 0."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        addresses = _addresses(context, builder, signature, arguments)
        return cgutils.pack_array(builder, [builder.load(at, align=2) for at in addresses])

    return _row_of(matrix)(matrix, index), emit


def _put(_typing: Any, matrix: Any, index: Any, vector: Any) -> Any:
    """``put(matrix, index, vector)`` overwrites that row."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        addresses = _addresses(context, builder, signature, arguments)
        for piece, at in zip(cgutils.unpack_tuple(builder, arguments[2]), addresses, strict=True):
            builder.store(piece, at, align=2)

    return types.void(matrix, index, vector), emit


def _pair_times(_typing: Any, units: Any, pair: Any, weights: Any) -> Any:
    """``pair_times(units, n, weights)`` takes the nth pair of 16-bit units. It multiplies each pair
    of weights by them, and adds the two products up, in 32 bits. x86 does it in one step."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        both = builder.load(_address(context, builder, signature, arguments, _INT), align=2)
        single = builder.insert_element(ir.VectorType(_INT, 1)(None), both, _INT(0))
        lanes = weights.piece.count
        factors = builder.bitcast(_pick(builder, single, [0] * (lanes // 2)), weights.piece)
        wide = ir.VectorType(_INT, lanes)

        def times(piece: Any) -> Any:
            products = builder.mul(builder.sext(piece, wide), builder.sext(factors, wide))
            return builder.add(*(_pick(builder, products, range(at, lanes, 2)) for at in (0, 1)))

        return _by_piece(builder, times, arguments[2])

    return _Vector(types.int32, weights.width // 2)(units, pair, weights), emit


def _narrowed(_typing: Any, vector: Any, _bits: Any) -> Any:
    """``narrowed(vector, bits)`` drops so many low bits of 32-bit integers, and keeps 16."""
    narrow = _Vector(types.int16, vector.width)

    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        pieces, lanes = cgutils.unpack_tuple(builder, arguments[0]), narrow.piece.count
        wide = ir.VectorType(_INT, lanes)
        bits = _pick(
            builder, builder.insert_element(wide(None), arguments[1], _INT(0)), [0] * lanes
        )

        def joined(low: Any, high: Any) -> Any:
            both = builder.ashr(_pick(builder, low, range(lanes), high), bits)
            both = _call(builder, "smax", both, wide([-(2**15)] * lanes))
            both = _call(builder, "smin", both, wide([2**15 - 1] * lanes))
            return builder.trunc(both, narrow.piece)

        return cgutils.pack_array(builder, list(map(joined, pieces[::2], pieces[1::2])))

    return narrow(vector, types.int32), emit


def _where_positive(_typing: Any, test: Any, vector: Any) -> Any:
    """``where_positive(test, vector)`` has zeros wherever ``test`` is not above zero."""

    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        zeros = vector.piece(None)
        compare = builder.fcmp_ordered if test.number == types.float32 else builder.icmp_signed
        return _by_piece(
            builder, lambda a, b: builder.select(compare(">", a, zeros), b, zeros), *arguments
        )

    return vector(test, vector), emit


def _count_bits(_typing: Any, _number: Any) -> Any:
    """``count_bits(number)`` is ``number.bit_count()``, which Numba lacks."""
    return types.int64(types.int64), lambda _context, builder, _, values: builder.ctpop(values[0])


def _plus(_typing: Any, left: Any, right: Any) -> Any:
    """``plus(left, right)`` is their sum."""

    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        special = {types.float32: builder.fadd, types.int16: partial(_call, builder, "sadd.sat")}
        return _by_piece(builder, special.get(left.number, builder.add), *arguments)

    return left(left, right), emit


def _union(_typing: Any, left: Any, right: Any) -> Any:
    """``union(left, right)`` has the bits of both."""
    return left(left, right), lambda _context, builder, _, both: _by_piece(
        builder, builder.or_, *both
    )


row = intrinsic(_row)
put = intrinsic(_put)
plus = intrinsic(_plus)
union = intrinsic(_union)
pair_times = intrinsic(_pair_times)
narrowed = intrinsic(_narrowed)
where_positive = intrinsic(_where_positive)
count_bits = intrinsic(_count_bits)

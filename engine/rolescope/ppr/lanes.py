"""A row of 8 to 64 numbers as one SIMD value, for use inside compiled loops.

Numba vectorises a loop over an array, but keeps the running sums in memory. An LLVM vector stays
in registers across a node's whole edge list, and LLVM splits it to suit any processor. Lanes never
mix, except in :func:`total`, so a walk's result does not depend on its neighbours in the block.
"""

from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

# To its callers an intrinsic has no first argument, which a type checker cannot know.
intrinsic: Any = extending.intrinsic


class Lanes(types.Type):
    """The Numba type of ``count`` numbers of one ``dtype``."""

    def __init__(self, dtype: Any, count: int) -> None:
        self.dtype, self.count = dtype, count
        super().__init__(f"Lanes({dtype}, {count})")


@extending.register_model(Lanes)
class _LanesModel(extending.models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Lanes) -> None:
        element = manager.lookup(kind.dtype).get_value_type()
        super().__init__(manager, kind, ir.VectorType(element, kind.count))


def _row_pointer(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, args[0]).data
    row = context.cast(builder, args[1], signature.args[1], types.intp)
    return builder.gep(builder.bitcast(data, args[2].type.as_pointer()), [row])


def _call(builder: Any, name: str, kind: Lanes, args: list[Any], **flags: Any) -> Any:
    """Call one of LLVM's own functions whose result has the type of its first argument."""
    name = f"llvm.{name}.v{kind.count}f{kind.dtype.bitwidth}"
    signature = ir.FunctionType(args[0].type, [arg.type for arg in args])
    function = cgutils.get_or_insert_function(builder.module, signature, name)
    return builder.call(function, args, **flags)


@intrinsic
def zeros(typer: Any, pattern: Any) -> Any:
    """Return zeros of the length and type of the tuple ``pattern``."""
    kind = Lanes(pattern.dtype, pattern.count)
    return kind(pattern), lambda context, *_: context.get_value_type(kind)(None)


@intrinsic
def load(typer: Any, array: Any, row: Any, like: Any) -> Any:
    """Return ``array[row]``. The array is C-contiguous and as wide as ``like``."""
    return like(array, row, like), lambda *call: call[1].load(_row_pointer(*call), align=4)


@intrinsic
def store(typer: Any, array: Any, row: Any, value: Any) -> Any:
    """Set ``array[row] = value``."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _row_pointer(context, builder, signature, args), align=4)

    return types.void(array, row, value), build


@intrinsic
def multiply_add(typer: Any, a: Any, b: Any, c: Any) -> Any:
    """Return ``a * b + c``, where ``a`` is lanes or a single number."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        factor, vector = args[0], args[1].type
        if a != b:
            first = builder.insert_element(vector(None), factor, ir.IntType(32)(0))
            factor = builder.shuffle_vector(
                first, first, ir.VectorType(ir.IntType(32), b.count)(None)
            )
        return _call(builder, "fmuladd", b, [factor, args[1], args[2]])

    return b(a if a == b else b.dtype, b, c), build


@intrinsic
def total(typer: Any, value: Any) -> Any:
    """Return the sum of the lanes."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        operands = [args[0].type.element(0), args[0]]
        return _call(builder, "vector.reduce.fadd", value, operands, fastmath=("reassoc",))

    return value.dtype(value), build

"""Compiling a user's code so that it stops wherever machine arithmetic would part from Python's.

Numba wraps whole numbers round at 64 bits, takes one to a negative power as 0, returns NaN where
``math`` raises, and gives ``np.random`` a generator that no seed reaches. It also orders ties in
its own way, so NumPy is asked for those.
"""

import functools
import math
import operator
import random
import re
import threading
from collections.abc import Callable, Iterable
from typing import Any

import numba
import numpy as np
from numba.core import cgutils, types
from numba.core.compiler import Compiler, DefaultPassBuilder
from numba.core.compiler_machinery import register_pass
from numba.core.dispatcher import Dispatcher
from numba.core.lowering import Lower
from numba.core.typed_passes import NativeLowering

from duelab.engine.sharing import UNSEEDED
from duelab.staleness import is_installed

_OPERATIONS: dict[Any, str] = {
    **dict.fromkeys([operator.add, operator.iadd], "+"),
    **dict.fromkeys([operator.sub, operator.isub], "-"),
    **dict.fromkeys([operator.mul, operator.imul], "*"),
    **dict.fromkeys([operator.pow, operator.ipow, pow], "**"),
    **dict.fromkeys([operator.lshift, operator.ilshift], "<<"),
}
_ORDERINGS: dict[Any, Any] = {f: f for f in (np.argsort, np.argpartition, np.partition)}
_ORDERINGS["array.argsort"] = np.argsort
_recompiling = threading.Lock()


def file_name(path: str) -> str:
    """Jupyter numbers a cell's file."""
    return re.sub(r"^\d+\.py$", "its cell", path.rpartition("/")[2])


@functools.cache
def _overwriting(ordering: Callable[..., Any]) -> Callable[..., None]:
    """Compiled code that calls back into NumPy, and puts its answer in the place of numba's."""

    @numba.njit
    def overwrite(result: np.ndarray, arguments: tuple[Any, ...]) -> None:
        with numba.objmode():
            result[...] = ordering(*arguments)

    return lambda result, arguments: overwrite(result, arguments)


class _CheckingLower(Lower):
    def lower_binop(self, resty: Any, expr: Any, op: Any) -> Any:
        if resty == types.int64 and op in _OPERATIONS:
            self._check_whole(_OPERATIONS[op], expr.lhs, expr.rhs)
        return super().lower_binop(resty, expr, op)

    def lower_call(self, resty: Any, expr: Any) -> Any:
        function = getattr(self.typeof(expr.func.name), "typing_key", None)
        if isinstance(getattr(function, "__self__", None), np.random.RandomState | random.Random):
            self._fail_if(cgutils.true_bit, UNSEEDED)
        if function is pow and resty == types.int64:
            self._check_whole("**", *expr.args[:2])
        result = super().lower_call(resty, expr)
        if function in _ORDERINGS and "mergesort" not in str(self.fndesc.calltypes[expr]):
            self._order_as_numpy(_ORDERINGS[function], result, resty, expr)
        given = [self.typeof(argument.name) for argument in expr.args]
        reals = all(isinstance(kind, types.Integer | types.Float) for kind in [resty, *given])
        if getattr(function, "__module__", "") == "math" and reals:
            undefined = self.builder.not_(self._is_finite(self._as_float(result, resty)))
            for argument in expr.args:
                undefined = self.builder.and_(undefined, self._is_finite(self._float_of(argument)))
            name = function.__name__  # type: ignore[union-attr]
            self._fail_if(undefined, f"math.{name} has no finite value, and Python would raise")
        return result

    def _order_as_numpy(self, ordering: Any, result: Any, resty: Any, expr: Any) -> None:
        called = self.typeof(expr.func.name)  # A method's variable holds its array.
        given = [(called.this, expr.func)] if isinstance(called, types.BoundFunction) else []
        given += [(self.typeof(v.name), v) for v in (*expr.args, *dict(expr.kws).values())]
        given = [(kind, v) for kind, v in given if not isinstance(kind, types.StringLiteral)]
        kinds = types.Tuple([kind for kind, _ in given])
        packed = self.context.make_tuple(
            self.builder, kinds, [self.loadvar(v.name) for _, v in given]
        )
        signature = types.none(resty, kinds)
        self.context.compile_internal(
            self.builder, _overwriting(ordering), signature, [result, packed]
        )

    def _check_whole(self, sign: str, left: Any, right: Any) -> None:
        """The same sum in floating point shows whether the whole one fits."""
        x, y, build = self._float_of(left), self._float_of(right), self.builder
        if sign in ("**", "<<"):
            self._fail_if(
                build.fcmp_ordered("<", y, y.type(0)),
                "a whole number is taken to a negative whole power, which compiled code makes 0. "
                "Make one of them a float, as in t**-1.0",
            )
            power = build.module.declare_intrinsic("llvm.pow", [x.type])
            x, y = (x.type(1), (x, y)) if sign == "**" else (x, (x.type(2), y))
            y = build.call(power, y)
        exact = {"+": build.fadd, "-": build.fsub}.get(sign, build.fmul)(x, y)
        self._fail_if(
            build.fcmp_ordered(">=", self._size(exact), exact.type(2.0**63)),
            f"the result of {sign} is a whole number beyond 64 bits. Make one side a float",
        )

    def _as_float(self, value: Any, kind: Any) -> Any:
        return self.context.cast(self.builder, value, kind, types.float64)

    def _float_of(self, variable: Any) -> Any:
        return self._as_float(self.loadvar(variable.name), self.typeof(variable.name))

    def _size(self, x: Any) -> Any:
        return self.builder.call(self.builder.module.declare_intrinsic("llvm.fabs", [x.type]), [x])

    def _is_finite(self, x: Any) -> Any:
        return self.builder.fcmp_ordered("<", self._size(x), x.type(math.inf))

    def _fail_if(self, condition: Any, cause: str) -> None:
        place = f"{file_name(self.loc.filename)}, line {self.loc.line}"
        with self.builder.if_then(condition, likely=False):
            self.return_exception(ValueError, (f"{place}: {cause}",), self.loc)


@register_pass(mutates_CFG=True, analysis_only=False)
class _CheckingLowering(NativeLowering):
    _name = "duelab_checking_lowering"
    lowering_class = _CheckingLower


class _CheckingCompiler(Compiler):
    def define_pipelines(self) -> list[Any]:
        pipeline = DefaultPassBuilder.define_nopython_pipeline(self.state)
        swap = {NativeLowering: _CheckingLowering}
        pipeline.passes = [(swap.get(step, step), about) for step, about in pipeline.passes]
        pipeline.finalize()
        return [pipeline]


CHECKED = {"boundscheck": True, "pipeline_class": _CheckingCompiler}


def check_helpers(code: Iterable[Any]) -> None:
    """Give the same checks to those functions that their author compiled with ``numba.njit``."""
    with _recompiling:
        for helper in reversed([part for part in code if isinstance(part, Dispatcher)]):
            unchecked = helper._compiler.pipeline_class is not _CheckingCompiler
            if unchecked and not is_installed(helper.py_func.__code__.co_filename):
                helper.targetoptions["boundscheck"] = True
                helper._compiler.pipeline_class = _CheckingCompiler
                helper.recompile()

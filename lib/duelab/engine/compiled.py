"""Compiling the loop for a policy and a world.

Numba passes a NamedTuple as a plain structure, but does not see its methods. So when a class is
first played, its methods and the functions that they call are registered as overloads. The loop is
then compiled for each combination of types: once for the library's, and in every call for a user's.
"""

import contextlib
import functools
import hashlib
import inspect
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from types import FunctionType
from typing import Any

import numba
import numpy as np
from numba.core import types
from numba.core.registry import cpu_target
from numba.core.typing.templates import AttributeTemplate, Signature, infer_getattr
from numba.extending import overload, overload_method

from duelab.engine import progress
from duelab.engine.loop import play
from duelab.engine.lowering import calling, options_for
from duelab.engine.refusals import explaining_faults, refusal
from duelab.engine.state import PLAIN_PYTHON, tuple_classes
from duelab.engine.user_code import methods, reached
from duelab.models.estimator import serve
from duelab.staleness import edition, is_ours

_lock = threading.Lock()
_aliases: dict[FunctionType, str] = {}  # The name under which numba knows each method.
_overloaded: set[FunctionType] = set()
_loops: dict[Any, Callable[..., Any]] = {}  # The library's, by edition and outline.
_recent: dict[Any, Callable[..., Any]] = {}  # All loops, by request and outline.
_RECENT_LOOPS = 200
_last_edition: list[str | None] = [""]  # Of the code whose helpers numba still holds.


@infer_getattr
class _Methods(AttributeTemplate):
    """Finds a method by its class, where numba would give each name one meaning in all classes."""

    key = types.BaseNamedTuple

    def generic_resolve(self, owner: Any, name: str) -> Any:
        method = inspect.getattr_static(owner.instance_class, name, None)
        if isinstance(method, FunctionType) and method in _aliases:
            return self.context.resolve_getattr(owner, _aliases[method])
        return None


def _register(function: FunctionType, as_method: bool) -> None:
    @functools.wraps(function)
    def pick(*args: Any, **kwargs: Any) -> Callable[..., Any]:
        if function is serve:  # The estimator is long, so a user's loop calls a copy kept on disk.
            return calling(_build(serve, args, edition(serve, _build)))
        return function

    options = {"jit_options": options_for(function), "strict": False}
    if as_method:
        _aliases[function] = f"{function.__name__}_method_{len(_aliases)}"
        overload_method(types.BaseNamedTuple, _aliases[function], **options)(pick)
    else:
        overload(function, **options)(pick)
    _overloaded.add(pick if as_method else function)  # type: ignore[arg-type]


def _bind(kinds: list[type]) -> None:
    """Tell numba of the classes' methods, and of the plain functions that those reach.

    Missing a helper is a refusal to compile, never a stale one.
    """
    code = reached(kinds)
    functions = [part for part in code if isinstance(part, FunctionType)]
    in_classes = {m for part in code if isinstance(part, type) for m in methods(part)}
    for function in functions:
        if function not in _aliases and function not in _overloaded:
            _register(function, as_method=function in in_classes)


def _forget_compiled_functions() -> None:
    """Numba freezes the helpers and constants that a function uses, and would miss an edit."""
    context = cpu_target.typing_context
    context.refresh()
    for function in _overloaded:
        for template in context.resolve_value_type(function).templates:
            template._impl_cache.clear()


def _compile(signature: tuple[Any, ...], kinds: list[type], code: str | None) -> Callable[..., Any]:
    _bind(kinds)
    if code is None or _last_edition[0] is None:
        _forget_compiled_functions()
    _last_edition[0] = code
    return _build(play, signature, code).entry_point


def _build(function: Any, signature: tuple[Any, ...], code: str | None) -> Any:
    """Machine code, which is kept on disk if it has an edition."""

    def dispatcher(name: str, cache: bool) -> Any:
        named = FunctionType(function.__code__, function.__globals__)
        named.__qualname__ = name
        return numba.njit(named, nogil=True, cache=cache, _nrt=False, no_cfunc_wrapper=True)

    wanted = Signature(None, signature, None)
    if code is None:
        return dispatcher(function.__name__, cache=False).get_compile_result(wanted)
    # Numba's cache sees neither callees nor edits to them, so the name carries their edition.
    family = f"{function.__name__}_" + hashlib.sha256(str(signature).encode()).hexdigest()[:16]
    name = f"{family}_{code}"
    try:
        cached = dispatcher(name, cache=True)
    except RuntimeError:  # There is nowhere to write.
        return dispatcher(name, cache=False).get_compile_result(wanted)
    folder = Path(cached.stats.cache_path)
    try:
        _remove(path for path in folder.glob(f"*{family}_*") if name not in path.name)
        return cached.get_compile_result(wanted)
    except numba.core.errors.NumbaError:
        raise
    except Exception:  # A damaged file, or a full disk.
        _remove(folder.glob(f"*{name}*"))
    return dispatcher(name, cache=False).get_compile_result(wanted)


def _remove(paths: Iterator[Path]) -> None:
    for path in paths:
        with contextlib.suppress(OSError):
            path.unlink()


def _outline(value: Any) -> Any:
    """All that decides a value's type. It is far cheaper than the type."""
    if isinstance(value, tuple):
        return type(value), *map(_outline, value)
    if isinstance(value, np.ndarray):
        return value.dtype, value.ndim, value.flags.num
    plain = value is None or isinstance(value, int | float | np.random.Generator)
    return type(value) if plain else numba.typeof(value)


def _find(arguments: tuple[Any, ...], outline: Any, algorithm: str) -> Callable[..., Any]:
    kinds = tuple_classes(arguments)
    code = edition(play, _compile, *kinds)
    if (code, outline) in _loops:
        return _loops[code, outline]
    with progress.doing(f"compiling {algorithm}"):
        loop = _compile(tuple(map(numba.typeof, arguments)), kinds, code)
    if code:
        _loops[code, outline] = loop
    return loop if all(map(is_ours, kinds)) else explaining_faults(loop)


def compiled_play(arguments: tuple[Any, ...], request: str, algorithm: str) -> Callable[..., Any]:
    """The compiled loop for arguments of exactly these types, and for the code as it is now.

    ``request`` names the call that asks, during which the code is taken to stand still.
    """
    if numba.config.DISABLE_JIT:
        raise ValueError(
            "NUMBA_DISABLE_JIT is set, so nothing can be compiled. Unset it, or to run a policy "
            f"as plain Python, {PLAIN_PYTHON}"
        )
    try:
        key = request, _outline(arguments)
        if loop := _recent.get(key):
            return loop
        with _lock:
            if key not in _recent:
                _recent[key] = _find(arguments, key[1], algorithm)
                if len(_recent) > _RECENT_LOOPS:
                    del _recent[next(iter(_recent))]
            return _recent[key]
    except Exception as error:
        raise refusal(arguments, error) from error

"""Refusing runs that share something which changes, or that draw numbers from outside the seed."""

import dis
import random
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from numbers import Number
from types import FunctionType
from typing import Any

import numpy as np
from numpy.random import Generator

from duelab.engine.state import SCALARS, fingerprint, parts

UNSEEDED = (
    "it draws from a generator that the seed does not reach, such as np.random or random. Draw "
    "from the rng that it is handed; np.searchsorted(np.cumsum(p), rng.random()) picks by chances p"
)
OUTSIDE = "a global or enclosed variable"
_lock = threading.Lock()
# What the last few runs changed, by id. A shared part is in every run, so a few are enough.
_used: deque[dict[int, Any]] = deque(maxlen=6)


def global_draws(code: Iterable[Any]) -> Any:
    """The state of NumPy's global generator, and of Python's if this code mentions it."""
    pythons = random.random.__self__  # type: ignore[attr-defined]
    mentioned = any(getattr(thing, "__self__", None) is pythons for thing in code)
    return fingerprint(np.random.get_state()), mentioned and random.getstate()


def _root(value: Any) -> Any:
    """Views of one array are the same thing."""
    is_view = isinstance(value, np.ndarray) and isinstance(value.base, np.ndarray)
    return value.base if is_view else value


def _is_unseeded(value: Any, seed: int) -> bool:
    """Without a seed, NumPy takes 128 bits from the system."""
    sequence = value.bit_generator.seed_seq if isinstance(value, Generator) else None
    entropy = getattr(sequence, "entropy", None)
    return isinstance(entropy, int) and entropy >= 2**96 and entropy != seed


def _entries(value: Any) -> dict[Any, str]:
    """The numbers and texts in a global list or dictionary, which another thread may extend."""
    entries = value.copy().items() if isinstance(value, dict) else enumerate(value.copy())
    return {key: repr(entry) for key, entry in entries if isinstance(entry, SCALARS)}


def _rebound(function: FunctionType) -> Iterator[tuple[Any, Callable[[], Any]]]:
    """Each variable that it assigns to as ``global`` or ``nonlocal``: its home, and a reader."""
    cells = dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))
    for step in dis.get_instructions(function):
        if step.opname == "STORE_GLOBAL":
            yield function.__globals__, partial(function.__globals__.get, step.argval)
        elif step.opname == "STORE_DEREF" and (cell := cells.get(step.argval)):
            yield cell, partial(getattr, cell, "cell_contents")


class Holdings:
    """All that a fresh policy or world could change, noted so that it can be settled at its end."""

    def __init__(self, state: Any, code: Iterable[Any], own: Generator, seed: int) -> None:
        named = [(part.path, part.value) for part in parts(state)]
        fields = {id(_root(value)) for _, value in named}
        outside = [thing for thing in code if id(_root(thing)) not in fields]
        named += [(OUTSIDE, x) for x in outside if isinstance(x, np.ndarray | Generator)]
        # These may grow, as a log or a cache does, but what they hold must stay.
        self._lists = [(x, _entries(x)) for x in outside if isinstance(x, list | dict)]
        # A table may be made on first use, but a number that is rebound is state.
        variables = (found for x in outside if isinstance(x, FunctionType) for found in _rebound(x))
        self._numbers = [(x, read, read()) for x, read in variables if isinstance(read(), Number)]
        self._held = [
            (path, value, fingerprint(value))
            for path, value in reversed(named)  # So that the innermost part is the one named.
            if not isinstance(value, tuple) and value is not own
        ]
        if any(_is_unseeded(value, seed) for _, value in named):
            raise ValueError(UNSEEDED)

    def require_unshared(self, is_delayed: bool = False) -> None:
        found = [(path, value, fingerprint(value) != was) for path, value, was in self._held]
        found += [(OUTSIDE, x, not was.items() <= _entries(x).items()) for x, was in self._lists]
        found += [(OUTSIDE, x, read() is not was) for x, read, was in self._numbers]
        changed = [_root(value) for _, value, is_changed in found if is_changed]
        for path, value, is_changed in found:
            is_stray_state = is_changed and path == OUTSIDE and not isinstance(value, Generator)
            if is_delayed and is_stray_state:
                raise ValueError(
                    f"{path} ({type(value).__name__}) is changed, and cannot be put back for a "
                    "late outcome. Make it a field of the policy"
                )
        with _lock:
            for path, value, _ in found:
                if any(id(_root(value)) in earlier for earlier in _used):
                    raise ValueError(
                        f"{path} ({type(value).__name__}) is changed by one run and seen by "
                        "another. Make it afresh inside the function that builds the policy or "
                        "the world"
                    )
            _used.extend([{id(value): value for value in changed}] if changed else [])

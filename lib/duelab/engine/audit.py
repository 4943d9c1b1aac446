"""Playing one round twice from the same state, compiled and as plain Python, to compare them."""

import contextlib
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from duelab.engine.loop import play
from duelab.engine.state import PLAIN_PYTHON, parts

TOLERANCE = 1e-4  # Of the largest number in an array. Rounding stays far below, even in float32.
SHAKES = 6
Outcome = dict[str, Any]


def audited_rounds(horizon: int) -> list[int]:
    """The first few, the last few, and some on the way. Faults of size show only late."""
    rounds = {*range(1, 13), *np.geomspace(1, horizon, 32), *range(horizon - 7, horizon + 1)}
    rounds |= {base**power for base in (2, 10) for power in range(40)}  # Where epochs tend to end.
    return sorted({int(t) for t in rounds if 1 <= t <= horizon})


def _outcome(loop: Callable[..., Any], arguments: tuple[Any, ...], *shake: Any) -> Outcome:
    """All that the round leaves behind, which is then undone. ``_shake`` may perturb it first."""
    policy, world, _, policy_rng, world_rng, _, _, _, regret, *_ = arguments
    held = {p.path: p.value for state in (policy, world) for p in parts(state)}
    held |= {"the policy's rng": policy_rng, "the world's rng": world_rng, "the regret": regret}
    arrays = {n: a for n, a in held.items() if isinstance(a, np.ndarray) and a.flags.writeable}
    streams = {n: rng.bit_generator for n, rng in held.items() if isinstance(rng, Generator)}
    contents, states = [a.copy() for a in arrays.values()], [s.state for s in streams.values()]
    try:
        if shake:
            arguments = _shake(arguments, *shake)
        with np.errstate(all="ignore"):
            _, *pair = loop(*arguments)
        found: Outcome = {"the pair": np.array(pair)}
        found |= {name: array.copy() for name, array in arrays.items()}
        return found | {name: repr(stream.state) for name, stream in streams.items()}
    finally:
        for array, content in zip(arrays.values(), contents, strict=True):
            array[...] = content
        for stream, state in zip(streams.values(), states, strict=True):
            stream.state = state


def _shake(state: Any, array: np.ndarray, rng: Generator) -> Any:
    """The state with that array a hair larger: in place, or for whole numbers as a new one."""
    if isinstance(state, tuple):
        shaken = [_shake(part, array, rng) for part in state]
        return type(state)(*shaken) if hasattr(state, "_fields") else tuple(shaken)
    if state is not array:
        return state
    hair = 100 * np.finfo(array.dtype if array.dtype.kind == "f" else float).eps
    factors = 1 + hair * rng.random(array.shape)
    return np.multiply(array, factors, out=array if array.dtype.kind == "f" else None)


def _differences(one: Outcome, other: Outcome) -> Iterator[str]:
    for name, value in one.items():
        if isinstance(value, np.ndarray) and value.dtype.kind == "f":
            slack = TOLERANCE * abs(value[np.isfinite(value)]).max(initial=1e-6)
            agrees = np.allclose(value, other[name], rtol=0, atol=slack, equal_nan=True)
        else:
            agrees = np.array_equal(value, other[name])
        yield from [] if agrees else [name]


def _hangs_on_rounding(arguments: tuple[Any, ...], plain: Outcome) -> bool:
    """Whether plain Python itself goes another way when the last bits of some array change."""
    arrays = [p.value for p in parts(arguments[:2]) if isinstance(p.value, np.ndarray)]
    rng = np.random.default_rng(0)
    for array in SHAKES * [array for array in arrays if array.dtype.kind in "fi" and array.any()]:
        with contextlib.suppress(Exception):  # Whole numbers may have served as indices.
            # A new array hides what the round wrote, so only the pair can then be compared.
            compared = plain if array.dtype.kind == "f" else {"the pair": plain["the pair"]}
            if any(_differences(compared, _outcome(play, arguments, array, rng))):
                return True
    return False


def require_agreement(loop: Callable[..., Any], arguments: tuple[Any, ...], t: int) -> None:
    """``arguments`` are those of the loop for round t alone. The run is left as it was."""
    compiled = _outcome(loop, arguments)
    try:
        plain = _outcome(play, arguments)
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise ValueError(f"in round {t} it fails as plain Python, with {cause}") from error
    name = next(_differences(plain, compiled), None)
    if name and not _hangs_on_rounding(arguments, plain):
        raise ValueError(
            f"in round {t}, compiled code and plain Python differ in {name}. Numba reads some "
            "operations in its own way, such as sums of booleans and the order of ties in a sort. "
            f"For Python's numbers, {PLAIN_PYTHON}"
        )

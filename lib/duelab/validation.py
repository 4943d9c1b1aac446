"""Checked types for what users pass in, and errors that fit on one line."""

import contextlib
import difflib
import functools
import inspect
import numbers
from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, Any, ParamSpec, TypeVar

import psutil
from pydantic import BeforeValidator, ConfigDict, Field, TypeAdapter, ValidationError

P = ParamSpec("P")
R = TypeVar("R")


def _not_a_flag(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("should be a number")
    return value


def _whole(value: Any) -> Any:
    """Read 1e5, which Python makes a float and YAML leaves as text, as 100000."""
    if isinstance(_not_a_flag(value), numbers.Integral):
        return int(value)
    try:
        number = float(value)
    except (TypeError, ValueError):
        raise ValueError("should be a whole number") from None
    if not number.is_integer():
        raise ValueError("should be a whole number")
    return int(number)


Whole = Annotated[int, Field(ge=0), BeforeValidator(_whole)]
Count = Annotated[int, Field(ge=1, le=10**15), BeforeValidator(_whole)]
ArmCount = Annotated[int, Field(ge=2, le=10**15), BeforeValidator(_whole)]
Number = Annotated[float, Field(allow_inf_nan=False), BeforeValidator(_not_a_flag)]
Positive = Annotated[Number, Field(gt=0)]
NonNegative = Annotated[Number, Field(ge=0)]
Probability = Annotated[Number, Field(ge=0, le=1)]
Risk = Annotated[Number, Field(gt=0, lt=1)]
SmallRisk = Annotated[Number, Field(gt=0, lt=0.5)]
Gap = Annotated[Number, Field(gt=0, le=0.5)]


def _adapter(kind: Any) -> TypeAdapter:
    return TypeAdapter(kind, config=ConfigDict(arbitrary_types_allowed=True))


def _validate(name: str, value: Any, adapter: TypeAdapter) -> Any:
    try:
        return adapter.validate_python(value)
    except ValidationError as error:
        first = error.errors()[0]
        place = name + "".join(f"[{part}]" for part in first["loc"] if isinstance(part, int))
        # A union reports once for each of its members.
        causes = dict.fromkeys(
            fault["msg"].removeprefix("Value error, ").removeprefix("Input ")
            for fault in error.errors()
            if fault["input"] is first["input"]
        )
        cause = ", or ".join(causes)
        given = f", not {first['input']!r}" if cause.startswith("should") else ""
        raise ValueError(f"{place}: {cause}{given}") from None


def check(name: str, value: Any, kind: Any) -> Any:
    """The value as the given type, or a ValueError that starts with its name."""
    return _validate(name, value, _adapter(kind))


def checked(function: Callable[P, R]) -> Callable[P, R]:
    """Check and convert a function's arguments by their annotations."""
    signature = inspect.signature(function)

    @functools.cache
    def adapter(name: str) -> TypeAdapter:
        return _adapter(function.__annotations__.get(name, Any))

    @functools.wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        given = signature.bind(*args, **kwargs)
        for name, value in given.arguments.items():
            given.arguments[name] = _validate(name, value, adapter(name))
        return function(*given.args, **given.kwargs)

    return call


@contextlib.contextmanager
def naming(place: object) -> Iterator[None]:
    """A ValueError from inside is passed on, and now starts with this place."""
    try:
        yield
    except ValueError as error:
        error.args = (f"{place}: {error}",)
        raise


def unknown(what: str, name: object, known: Iterable[str]) -> str:
    """The message for a name that is not among the known ones, with the likely one."""
    known = list(known)
    likely = difflib.get_close_matches(str(name).lower(), known, n=1)
    if likely:
        return f"unknown {what} {name!r}; did you mean {likely[0]!r}?"
    return f"unknown {what} {name!r}; " + (
        f"choose from {', '.join(known)}" if known else "there are none to set"
    )


def require_memory(size: float, what: str) -> None:
    """Refuse a request of so many bytes before anything is allocated."""
    if size > 2**26 and size > (free := psutil.virtual_memory().available):
        raise ValueError(
            f"{what} would need about {size / 1e9:,.1f} GB of memory, "
            f"and {free / 1e9:,.1f} GB is free"
        )


def require_problem(problem: Any) -> None:
    if not hasattr(problem, "instance"):
        raise ValueError(
            "problem: should come from a function such as preference_matrix, linear_problem or "
            f"read_preferences, or follow duelab.Problem, not be a {type(problem).__name__}"
        )
    for name in ("n_arms", "dim", "fixed_arms", "regret_kind"):
        if not hasattr(problem, name):
            raise ValueError(f"problem: {type(problem).__name__} lacks {name}; see duelab.Problem")

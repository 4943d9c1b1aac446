"""Why a user's policy or world could not be compiled, in one line."""

import contextlib
import re
from collections.abc import Callable
from typing import Any

from duelab.engine.arithmetic import file_name
from duelab.engine.catalogue import pair_fault
from duelab.engine.late import unwrapped
from duelab.engine.state import PLAIN_PYTHON, assignment, tuple_classes, uncompilable_field
from duelab.staleness import is_ours


def _cause(error: Exception) -> str:
    """From pages of nested errors, the innermost one and its line."""
    text = re.sub(r"\x1b\[\d*m", "", str(error))
    innermost = re.split(r"Failed in nopython mode pipeline.*", text)[-1].strip()
    cause = " ".join(innermost.split("\n\n")[0].split("During:")[0].split())
    cause = re.sub(r"- Resolution failure.*?: | from '[^']*'| at 0x\w+", "", cause)[:300]
    place = re.search(r'File "([^"]*)", line (\d+)', innermost)
    if place and (file := file_name(place[1])) != "loop.py":
        return f"{cause.rstrip('.:')} ({file}, line {place[2]})"
    return cause.rstrip(".:")


def refusal(arguments: tuple[Any, ...], error: Exception) -> ValueError:
    """Arms of the wrong type fail inside the loop, and plain Python would be no cure for them."""
    policy, world, rng = unwrapped(arguments[0]), arguments[1], arguments[3]
    for part in policy, world:
        if fault := hasattr(part, "_fields") and (uncompilable_field(part) or assignment(part)):
            return ValueError(f"{type(part).__name__} cannot be compiled: {fault}")
    with contextlib.suppress(Exception):  # The run is lost, so a trial round does no harm.
        if fault := pair_fault(policy.choose(rng, 1, world.arms)):
            return ValueError(fault)
    plain = [type(part) for part in (policy, world) if not hasattr(part, "_fields")]
    suspects = plain or [kind for kind in tuple_classes((policy, world)) if not is_ours(kind)]
    names = " or ".join(kind.__name__ for kind in suspects or [type(policy)])
    cause = "it is not a NamedTuple" if plain else _cause(error)
    return ValueError(
        f"{names} cannot be compiled: {cause}. To run it as plain Python, {PLAIN_PYTHON}"
    )


def explaining_faults(loop: Callable[..., Any]) -> Callable[..., Any]:
    def run(*arguments: Any) -> Any:
        try:
            return loop(*arguments)
        except (IndexError, ArithmeticError) as error:
            raise ValueError(
                f"{type(error).__name__}: {error}. To see the line at fault, {PLAIN_PYTHON}"
            ) from error

    return run

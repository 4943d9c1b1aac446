"""Each algorithm against its pseudo-code in ``duelab.reference``."""

from collections.abc import Iterator

import duelab
from benchmarks.measure import Row, seconds_per_run
from duelab import reference
from duelab.engine.catalogue import ALGORITHMS, arguments_of, find_algorithm


def _needs_features(name: str) -> bool:
    dim = arguments_of(find_algorithm(name)).get("dim")
    return dim is not None and dim.default is dim.empty


CONTEXTUAL = [name for name in ALGORITHMS if _needs_features(name)]
K_ARMED = [name for name in ALGORITHMS if name not in CONTEXTUAL]


def against_references() -> Iterator[Row]:
    """Duels a second: on Hard with K=10 and T=10,000, or with K=50 fixed arms, d=10 and T=1,500"""
    plain, featured = (duelab.paper_instance("hard"), 10_000), (duelab.linear_problem(), 1500)
    for name in ALGORITHMS:
        problem, horizon = plain if name in K_ARMED else featured
        fast = seconds_per_run(problem, {"algorithm": name}, horizon)
        slow = seconds_per_run(
            problem, {"algorithm": reference.of(name), "compiled": False}, horizon
        )
        yield {
            "Algorithm": f"`{name}`",
            "Compiled": f"{horizon / fast:,.0f}",
            "Reference": f"{horizon / slow:,.0f}",
            "Ratio": f"{slow / fast:,.0f}×",
        }

"""Looking inside the very runs that ``simulate`` plays. Nothing here is stored."""

import contextlib
import copy
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from duelab.engine import progress
from duelab.engine.catalogue import recipe
from duelab.engine.experiment import Experiment
from duelab.engine.late import unwrapped
from duelab.engine.run import Run
from duelab.engine.simulation import require_room, size_of
from duelab.engine.workers import cores, in_threads
from duelab.problems.derived import arm_numbers
from duelab.protocol import Problem
from duelab.validation import Count, Whole, checked, require_memory

Result = TypeVar("Result")


def observe(
    problem: Problem,
    policy: Mapping[str, Any],
    probe: Callable[[Run], Result],
    horizon: int,
    runs: int | range,
    seed: int,
) -> list[Result]:
    """What ``probe`` finds in each run. It is handed the run at round 0, and plays it itself."""
    numbers = runs if isinstance(runs, range) else range(runs)
    experiment, jobs = Experiment("", problem, recipe(policy), seed, np.array([horizon])), cores()
    require_room([problem], len(numbers), 2, jobs)

    def look(index: int, stop: np.ndarray) -> Result:
        run = experiment.start(index)
        run.stop = stop
        return probe(run)

    found: dict[int, Result] = {}
    looks = in_threads(look, numbers, jobs)
    with progress.counting(len(numbers)) as advance, contextlib.closing(looks):
        for finished in looks:
            if finished and not found:  # Callers make several copies of what they are handed.
                size = 4.0 * len(numbers) * size_of(finished[1])
                require_memory(size, f"{len(numbers):,} watched runs")
            found.update([finished] if finished else [])
            advance(bool(finished))
    return [found[index] for index in numbers]


@checked
def replay(
    problem: Any,
    policy: Any,
    horizon: Count,
    seed: Whole = 0,
    run: Whole = 0,
    watch: Callable[[Any], Any] | None = None,
) -> pd.DataFrame:
    """One run of ``simulate``, duel by duel: ``t``, ``a``, ``b``, ``outcome`` and total ``regret``.

    Arms have the problem's numbers. The policy sees them shuffled, and ``attrs["arms"]`` lists the
    problem's number for each of its places. Regret in hindsight is against this run's best arm.

    :param policy: An algorithm with its options, such as ``{"algorithm": "rucb"}``.
    :param run: The number of the run, from 0.
    :param watch: Is handed the policy after each round, and returns a dict of further columns.
    """

    def transcribe(one: Run) -> pd.DataFrame:
        require_memory(horizon * (200.0 + 8 * len(one.regret)), f"a replay of {horizon:,} rounds")
        one.duels, rounds = np.zeros((horizon, 3)), np.arange(1, horizon + 1)
        regret, watched = [], []
        for stretch in rounds[:, None] if watch else [rounds]:
            regret.append(one.play_through(stretch))
            watched += [copy.deepcopy(watch(unwrapped(one.policy)))] if watch else []
            if one.t == 1 and watch:
                _require_columns(watched[0], horizon)
        numbers = arm_numbers(one.world)
        a, b = numbers[one.duels[:, :2].astype(int).T]
        columns = {"t": rounds, "a": a, "b": b, "outcome": one.duels[:, 2]}
        table = pd.DataFrame(columns | {"regret": np.concatenate(regret).max(axis=1)})
        table = table.join(pd.DataFrame(watched))
        table.attrs["arms"] = numbers.tolist()
        return table

    return observe(problem, policy, transcribe, horizon, range(run, run + 1), seed)[0]


def _require_columns(row: Any, horizon: int) -> None:
    if not isinstance(row, dict) or {"t", "a", "b", "outcome", "regret"} & set(row):
        raise ValueError(f"watch: should return a dict of columns with new names, not {row!r}")
    require_memory(2.0 * horizon * size_of(row), f"watching {horizon:,} rounds")

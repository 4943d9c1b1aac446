"""Many runs of many policies, as one table."""

import contextlib
import os
import sys
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from duelab.engine import progress, store
from duelab.engine.catalogue import recipes
from duelab.engine.cluster import on_cluster
from duelab.engine.experiment import Block, Experiment
from duelab.engine.workers import cores, in_threads
from duelab.problems.regrets import RegretName, rescored
from duelab.protocol import Problem
from duelab.staleness import is_ours
from duelab.validation import Count, Whole, checked, naming, require_memory, require_problem

SAVE_EVERY = 1.0  # Seconds, and so about the most work that a kill can lose.
_BYTES_PER_ROW = 150  # Of the table, while it is being put together.
_SQUARES_PER_RUN = 8  # No world and policy together hold many more K by K arrays than this.


def default_checkpoints(horizon: int) -> np.ndarray:
    """Fifty even steps, and 1, 2, 5, 10, 20, ... for logarithmic axes."""
    even = [horizon * step // 50 for step in range(1, 51)]
    round_numbers = [digit * 10**power for power in range(16) for digit in (1, 2, 5)]
    return np.unique([t for t in even + round_numbers if 1 <= t <= horizon])


@checked
def simulate(
    problem: Any,
    policies: Any,
    horizon: Count = 10_000,
    runs: Count = 20,
    seed: Whole = 0,
    jobs: Count | None = None,
    *,
    checkpoints: list[Count] | None = None,
    scheduler: str | None = None,
    regret: RegretName | None = None,
) -> pd.DataFrame:
    """Play each policy on the problem, and return its cumulative regret.

    The table has the columns ``policy``, ``run``, ``t``, ``regret`` and ``regret_kind``. A run
    depends only on its problem, policy, horizon, seed and number, and every policy meets the same
    instance in it. Finished runs of the library's own code are kept on disk.

    :param problem: A problem, or a mapping from names to problems, which adds the column
        ``problem``.
    :param policies: A mapping from a label to an algorithm and its options, such as
        ``{"RUCB": {"algorithm": "rucb", "alpha": 0.6}}``. Any policy may also have ``restart``, a
        number of rounds after which it starts afresh, and ``"compiled": False``.
    :param horizon: The number of duels in one run.
    :param runs: How many times the whole experiment is repeated.
    :param seed: With a run's number, it fixes every random draw.
    :param jobs: How many threads share the work; by default one for each core.
    :param checkpoints: The rounds that get a row, besides the horizon; by default about sixty.
    :param scheduler: The address of a Dask scheduler, whose workers then play the runs.
    :param regret: Scores the same runs in another way. ``"weak"`` charges only the cheaper arm of
        each duel, and ``"borda"`` the best mean chance of beating a rival, less each arm's own.
    """
    jobs = jobs or cores()
    if checkpoints is not None and max(checkpoints, default=0) > horizon:
        raise ValueError(f"checkpoints: {max(checkpoints)} lies beyond the horizon {horizon}")
    usual = default_checkpoints(horizon)
    rounds = usual if checkpoints is None else np.unique([*checkpoints, horizon])
    # Recording a little more lets later calls share the runs, even at a tenth of the horizon.
    spare = [*usual, *default_checkpoints(horizon // 10)] if runs <= 1000 else []
    recorded = np.unique([*rounds, *spare])
    with naming("policies"):
        found = recipes(policies)
    several = isinstance(problem, Mapping)
    problems = problem if several else {None: problem}
    require_room(list(problems.values()), len(found) * runs, len(recorded), jobs)
    problems = {name: rescored(one, regret) if regret else one for name, one in problems.items()}
    experiments = {
        (name, label): Experiment(
            f"{label} on {name}" if several else label, one, found[label], seed, recorded
        )
        for name, one in problems.items()
        for label in found
    }
    scheduler = scheduler or os.environ.get("DUELAB_SCHEDULER")
    histories = _histories(list(experiments.values()), rounds, runs, jobs, scheduler)

    def for_each_experiment(values: Any) -> pd.Index:
        return pd.Index(list(values), tupleize_cols=False).repeat(runs * len(rounds))

    table = {
        "problem": for_each_experiment(name for name, _ in experiments),
        "policy": for_each_experiment(label for _, label in experiments),
        "run": np.tile(np.arange(runs).repeat(len(rounds)), len(experiments)),
        "t": np.tile(rounds, runs * len(experiments)),
        "regret": np.ravel(list(map(_against_best, histories))),
        "regret_kind": for_each_experiment(e.problem.regret_kind for e in experiments.values()),
    }
    results = pd.DataFrame(table, columns=list(table)[0 if several else 1 :])
    results.attrs["algorithms"] = {  # For the look of each line; a user's algorithm has no name.
        label: r.algorithm.__name__ if is_ours(r.algorithm) else "" for label, r in found.items()
    }
    return results


def require_room(problems: list[Problem], runs: int, checkpoints: int, jobs: int) -> None:
    if not problems:
        raise ValueError("problem: the mapping is empty")
    state = table = 0.0
    for problem in problems:
        require_problem(problem)
        state = max(state, 8.0 * _SQUARES_PER_RUN * (problem.n_arms + problem.dim) ** 2)
        table += _BYTES_PER_ROW + (16 * problem.n_arms if problem.regret_kind == "hindsight" else 0)
    most = max(problem.n_arms for problem in problems)
    size = state * min(jobs, runs) + table * runs * checkpoints
    require_memory(size, f"{runs * len(problems):,} runs on {most:,} arms")


def _require_start(experiment: Experiment, jobs: int) -> None:
    """Building one run shows that it can start, before any time is spent on the others."""
    with experiment.naming_faults():
        run = experiment.start(0)
    require_memory(jobs * size_of((run.policy, run.world)), f"{experiment.name}, in {jobs} jobs,")


def _histories(
    experiments: Sequence[Experiment],
    rounds: np.ndarray,
    runs: int,
    jobs: int,
    scheduler: str | None,
) -> list[np.ndarray]:
    """Every run's regret at these rounds: from the store, or else played and stored."""
    known = {one: store.load(one.key, rounds) if one.key else {} for one in experiments}
    blocks: list[Block] = []
    # A user's builder is called once for each run and never on trial, so those runs go first.
    for experiment in sorted(experiments, key=lambda experiment: bool(experiment.key)):
        missing = [run for run in range(runs) if run not in known[experiment]]
        if missing and experiment.key:
            _require_start(experiment, jobs)
        blocks += experiment.blocks(missing, jobs)
    unsaved: dict[Experiment, store.Histories] = defaultdict(dict)

    def save() -> None:
        while unsaved:
            experiment, histories = unsaved.popitem()
            if experiment.key:
                store.save(experiment.key, experiment.checkpoints, histories)

    if blocks:
        work = on_cluster(scheduler, blocks) if scheduler else in_threads(Block.play, blocks, jobs)
        with contextlib.closing(work), contextlib.ExitStack() as stack:
            advance = stack.enter_context(progress.counting(sum(len(b.runs) for b in blocks)))
            stack.callback(save)
            saved = time.monotonic()
            for finished in work:
                if finished:
                    (experiment, numbers), histories = finished
                    rows = np.searchsorted(experiment.checkpoints, rounds)
                    unsaved[experiment].update(zip(numbers, histories, strict=True))
                    known[experiment].update(
                        zip(numbers, np.array(histories)[:, rows], strict=True)
                    )
                advance(len(numbers) if finished else 0)
                if time.monotonic() > saved + SAVE_EVERY:
                    save()
                    saved = time.monotonic()
    return [np.array([known[experiment][run] for run in range(runs)]) for experiment in experiments]


def size_of(state: object) -> int:
    if isinstance(state, tuple | list | dict):
        return sum(map(size_of, state.values() if isinstance(state, dict) else state))
    return getattr(state, "nbytes", None) or sys.getsizeof(state)


def _against_best(regret: np.ndarray) -> np.ndarray:
    """From [run, checkpoint, comparator], the regret against the one that is best on average."""
    best = regret.mean(axis=0).round(9).argmax(axis=1)
    return regret[:, np.arange(len(best)), best]

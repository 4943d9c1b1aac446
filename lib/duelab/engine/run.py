"""One run of one policy on one instance of a problem."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.random import Generator

from duelab.engine.catalogue import Recipe
from duelab.engine.late import late, require_one_writer
from duelab.engine.loop import play
from duelab.problems.derived import Derived
from duelab.protocol import Problem, Watcher

INSTANCE, NATURE, LEARNER = range(3)


def stream(seed: int, run: int, purpose: int) -> Generator:
    """Random numbers that depend on nothing else, so policies in a run can be paired."""
    return np.random.default_rng(np.random.SeedSequence(seed, spawn_key=(run, purpose)))


def _require_world(world: Any, problem: Problem) -> None:
    """Our compiled code trusts the shape of ``arms``, and would read past a smaller one."""
    for name in ("arms", "advance", "duel", "charge"):
        if not hasattr(world, name):
            raise ValueError(f"the world {type(world).__name__} lacks {name}; see duelab.World")
    if getattr(world.arms, "shape", None) != (shape := (problem.n_arms, problem.dim)):
        raise ValueError(f"the world's arms should be an array of shape (n_arms, dim) = {shape}")


class Run:
    """A run that can be paused. Between calls, ``policy`` and ``world`` show their live state.

    ``policy``, ``world``, ``watcher`` and ``duels`` may be replaced until the first round.
    """

    def __init__(
        self, problem: Problem, recipe: Recipe, horizon: int, seed: int, index: int
    ) -> None:
        self._problem, self._recipe = problem, recipe
        self.index, self.horizon, self.t = index, horizon, 0
        self.world: Any = problem.instance(stream(seed, index, INSTANCE), horizon)
        _require_world(self.world, problem)
        self._world_rng = stream(seed, index, NATURE)
        self._policy_rng = stream(seed, index, LEARNER)
        self._start_policy()
        self.watcher: Watcher | None = None
        self.duels = np.zeros((0, 3))  # With a row for each round, it gets the pairs and outcomes.
        self.regret = np.zeros(problem.n_arms if problem.regret_kind == "hindsight" else 1)
        self.pair = (0, 0)  # The last pair played.
        self.stop = np.zeros(1, dtype=bool)

    def _start_policy(self) -> None:
        problem, recipe = self._problem, self._recipe
        self._origin, self._end = self.t, self.t + (recipe.restart or self.horizon)
        self._loop: Callable[..., Any] | None = None if recipe.compiled else play
        self.policy: Any = recipe.build(
            n_arms=problem.n_arms,
            dim=problem.dim or None,
            fixed_arms=problem.fixed_arms,
            horizon=self.horizon,
            rng=self._policy_rng,
        )
        if isinstance(problem, Derived) and (delay := min(problem.delay, self.horizon)):
            offer = self.world.arms, problem.fixed_arms
            self.policy = late(self.policy, delay, *offer, recipe.compiled)

    def play_until(self, t: int) -> None:
        self.play_through([t])

    def play_through(self, checkpoints: Sequence[int] | np.ndarray) -> np.ndarray:
        """Play up to the last of the rising checkpoints; the regret at each, one to a row."""
        rounds = np.array(checkpoints, dtype=np.int64)
        if not self.t <= rounds[0] <= rounds[-1] <= self.horizon:
            raise ValueError(f"this run can play only rounds {self.t + 1} to {self.horizon}")
        parts = []
        while (pause := self._next_pause()) < rounds[-1]:
            before = np.searchsorted(rounds, pause)
            parts.append(self._play(np.append(rounds[:before], pause))[:-1])
            rounds = rounds[before:]
            self._pause()
        return np.concatenate([*parts, self._play(rounds)])

    def _next_pause(self) -> int:
        return self._end

    def _pause(self) -> None:
        if self.t == self._end:
            self._start_policy()

    def _arguments(self, rounds: np.ndarray) -> tuple[Any, ...]:
        history = np.zeros((len(rounds), len(self.regret)))
        return (
            *(self.policy, self.world, self.watcher, self._policy_rng, self._world_rng),
            *(self._origin, self.t, rounds, self.regret, history, self.duels, self.stop),
        )

    def _found_loop(self, arguments: tuple[Any, ...]) -> Callable[..., Any]:
        if self._loop is None:
            from duelab.engine.compiled import compiled_play  # Stored runs need no numba.

            name = self._recipe.algorithm.__name__
            self._loop = compiled_play(arguments, self._recipe.request, name)
        return self._loop

    def _play(self, rounds: np.ndarray) -> np.ndarray:
        arguments = self._arguments(rounds)
        played, a, b = self._found_loop(arguments)(*arguments)
        self.t, self.pair = int(played), (a, b)
        require_one_writer(self.policy)
        if self.stop[0]:
            raise InterruptedError("the run was stopped")
        if self.t < rounds[-1]:
            raise ValueError(
                f"in round {self.t + 1} the policy chose the arms ({a}, {b}), "
                f"out of the range 0 to {len(self.world.arms) - 1}"
            )
        *_, history, _, _ = arguments
        return history

"""A run that involves a user's code: it gives Python's numbers from its seed alone, or fails."""

from typing import Any

import numpy as np

from duelab.engine.audit import audited_rounds, require_agreement
from duelab.engine.catalogue import Recipe
from duelab.engine.late import PlainLate, unwrapped, without_delay
from duelab.engine.run import Run
from duelab.engine.sharing import UNSEEDED, Holdings, global_draws
from duelab.engine.state import assignment, contents, parts
from duelab.engine.user_code import reached
from duelab.protocol import Problem
from duelab.staleness import is_ours


def _users_code(state: Any) -> list[Any]:
    """What the user's classes in this state can reach. Helpers under numba get their checks."""
    kinds = {type(part.value) for part in parts(state) if contents(part.value) is not None}
    code = reached(kind for kind in kinds if not is_ours(kind) and kind.__module__ != "builtins")
    # sys.modules would also hold a numba that another thread has only begun to import.
    if any(type(part).__module__.startswith("numba.") for part in code):
        from duelab.engine.arithmetic import check_helpers

        check_helpers(code)
    return code


class UsersRun(Run):
    def __init__(
        self, problem: Problem, recipe: Recipe, horizon: int, seed: int, index: int
    ) -> None:
        self._seed, self._makers = seed, [*reached([recipe.algorithm]), *_users_code(problem)]
        before = global_draws(self._makers)
        super().__init__(problem, recipe, horizon, seed, index)
        if global_draws(self._makers) != before:
            raise ValueError(UNSEEDED)
        self._of_world = Holdings(self.world, _users_code(self.world), self._world_rng, seed)
        self._code = _users_code((unwrapped(self.policy), self.world))
        self._draws = global_draws(self._code)
        # One run shows how the code is compiled.
        self._audits = audited_rounds(horizon) if recipe.compiled and index == 0 else []

    def _start_policy(self) -> None:
        if self.t:
            self._of_policy.require_unshared(isinstance(self.policy, PlainLate))
        super()._start_policy()
        policy = unwrapped(self.policy)
        self._of_policy: Holdings = Holdings(
            policy, _users_code(policy), self._policy_rng, self._seed
        )

    def _next_pause(self) -> int:
        return min([self._end, *(t - 1 for t in self._audits[:1])])

    def _pause(self) -> None:
        super()._pause()
        if self._audits[:1] == [self.t + 1]:
            policy, world, *rest = arguments = self._arguments(np.array([self._audits.pop(0)]))
            if self.watcher is None:
                round_ = without_delay(policy, world.arms), world, *rest
                require_agreement(self._found_loop(arguments), round_, self.t + 1)

    def _play(self, rounds: np.ndarray) -> np.ndarray:
        started = self.t
        try:
            history = super()._play(rounds)
        except AttributeError as error:
            if fault := assignment((unwrapped(self.policy), self.world)):
                raise ValueError(fault) from error
            raise
        if started < self.t == self.horizon:
            if global_draws(self._code) != self._draws:
                raise ValueError(UNSEEDED)
            self._of_policy.require_unshared(isinstance(self.policy, PlainLate))
            self._of_world.require_unshared()
        return history

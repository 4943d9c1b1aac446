"""The model of scores.py for a user's policy: it checks its input, and hands out new arrays."""

import math
from typing import NamedTuple

import numpy as np

from duelab.models.options import FitName, ModelOptions
from duelab.models.scores import ScoreModel
from duelab.validation import ArmCount, Count, Positive, checked

ADD, SCORE, MEASURE = range(3)
NO_DUEL = 0.0, 0.0, 0.0, 0.0


class LogisticModel(NamedTuple):
    """The methods may be called in any order. ``arms`` has a row of features for each arm."""

    inner: ScoreModel

    def add(self, a: int, b: int, outcome: float, arms: np.ndarray, weight: float = 1.0) -> None:
        """Learn from a duel of the rows a and b, which counts ``weight`` times."""
        duel = float(a), float(b), float(outcome), float(weight)
        serve(self.inner, ADD, np.asarray(arms, np.float64), duel)

    def scores(self, arms: np.ndarray) -> np.ndarray:
        """Each arm's estimated score, ``arms @ theta``."""
        serve(self.inner, SCORE, np.asarray(arms, np.float64), NO_DUEL)
        return self.inner.scores.copy()

    def widths(self, arms: np.ndarray) -> np.ndarray:
        """[i, j]: sqrt(z' inv(V) z) for z = arms[i] - arms[j]. V is the ridge plus weight zz'."""
        serve(self.inner, MEASURE, np.asarray(arms, np.float64), NO_DUEL)
        return np.sqrt(self.inner.spread.variances)


def serve(model: ScoreModel, task: int, arms: np.ndarray, duel: tuple[float, ...]) -> None:
    """All the work is behind this one function, so that the engine can compile it just once."""
    _require_arms(model, arms)
    a, b, outcome, weight = duel
    if not (0 <= a < len(arms) and 0 <= b < len(arms) and a == int(a) and b == int(b)):
        raise ValueError("logistic_model: a and b should be whole numbers from 0 to n_arms - 1")
    if not 0 <= outcome <= 1:
        raise ValueError("logistic_model: outcome should be a number from 0 to 1")
    if not 0 <= weight < math.inf:
        raise ValueError("logistic_model: weight should be finite, and at least 0")
    if task == ADD and weight > 0:
        model.record(int(a), int(b), outcome, arms, weight)
    elif task == SCORE:
        model.refit(arms)
    elif task == MEASURE:
        model.remeasure(arms)
        for i in range(len(arms)):
            model.measure_from(i)


def _require_arms(model: ScoreModel, arms: np.ndarray) -> None:
    seen = model.seen_arms
    if arms.shape != seen.shape:
        raise ValueError("logistic_model: arms should have the shape (n_arms, dim)")
    must_match = model.settings.fixed_arms and not math.isnan(seen[0, 0])
    for i in range(len(seen)):
        for k in range(seen.shape[1]):
            if not math.isfinite(arms[i, k]):
                raise ValueError("logistic_model: arms should hold finite numbers")
            if must_match and arms[i, k] != seen[i, k]:
                raise ValueError("logistic_model: the arms have changed, but fixed_arms is true")


@checked
def logistic_model(
    n_arms: ArmCount,
    dim: Count,
    fixed_arms: bool | None = None,
    horizon: Count | None = None,
    ridge: Positive = 1.0,
    fit: FitName | None = None,
) -> LogisticModel:
    """The logistic regression of the library's contextual algorithms, for a policy of your own.

    Hand on ``fixed_arms`` and ``horizon`` as your algorithm is given them. The ``fit`` is then
    exact, as theirs is; it is online if you ask for that, or if the model knows neither.
    """
    return LogisticModel(ModelOptions(n_arms, dim, fixed_arms, horizon, fit=fit).build(ridge))

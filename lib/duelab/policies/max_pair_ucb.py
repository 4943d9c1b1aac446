"""MaxPairUCB (Di, Jin, Wu, Zhao, Farnoud and Gu 2024), after the authors' code, uclaml/VACDB.

It plays the pair with the largest sum of estimated scores, plus beta times its width.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from duelab.models.options import ModelOptions
from duelab.models.scores import ScoreModel
from duelab.policies.maxinp import mark_candidates
from duelab.policies.parts.pairs import most_optimistic_pair
from duelab.validation import NonNegative, Positive


class MaxPairUcb(NamedTuple):
    beta: float
    model: ScoreModel
    weight: np.ndarray  # Of this round's duel.
    candidates: np.ndarray
    values: np.ndarray
    alpha: float = math.inf  # A wider duel counts for less: see rcdb.py.

    @property
    def remembers(self) -> tuple[str, ...]:
        return ("weight",)

    def choose(self, rng: Generator, t: int, arms: np.ndarray) -> tuple[int, int]:
        self.model.refit(arms)
        # An arm that trails another by beta widths is in no best pair: the other would do better.
        mark_candidates(self.model, self.beta, self.candidates)
        a, b = most_optimistic_pair(rng, self.model, self.candidates, self.beta, self.values)
        width = math.sqrt(self.model.spread.variances[a, b])
        self.weight[0] = self.alpha / width if width > self.alpha else 1.0
        return a, b

    def learn(self, a: int, b: int, outcome: float, arms: np.ndarray) -> None:
        self.model.record(a, b, outcome, arms, self.weight[0])


def max_pair_ucb(
    options: ModelOptions, beta: NonNegative = 4.0, ridge: Positive = 1.0
) -> MaxPairUcb:
    """``beta`` is the confidence radius; the authors' code has 2 sqrt(dim ln horizon)."""
    candidates, values = np.ones(options.n_arms, dtype=bool), np.zeros(options.n_arms)
    return MaxPairUcb(beta, options.build(ridge), np.ones(1), candidates, values)

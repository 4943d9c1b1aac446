"""Two-sample Thompson sampling over the Laplace approximation: each sample plays its best arm.

The contextual paper does not run it. We add it because, unlike González's sampler, it aims at
low regret.
"""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from duelab.models.options import ModelOptions
from duelab.models.scores import ScoreModel
from duelab.policies.parts.draws import random_argmax
from duelab.validation import Positive


class LaplaceThompson(NamedTuple):
    model: ScoreModel
    samples: np.ndarray

    def choose(self, rng: Generator, t: int, arms: np.ndarray) -> tuple[int, int]:
        self.model.refit(arms)
        self.model.sample_scores(rng, self.samples)
        a = random_argmax(rng, self.samples)
        self.model.sample_scores(rng, self.samples)
        return a, random_argmax(rng, self.samples)

    def learn(self, a: int, b: int, outcome: float, arms: np.ndarray) -> None:
        self.model.record(a, b, outcome, arms)


def laplace_thompson(options: ModelOptions, ridge: Positive = 1.0) -> LaplaceThompson:
    """``ridge`` is the precision of the prior."""
    return LaplaceThompson(options.build(ridge, widths="none"), np.zeros(options.n_arms))

"""CoLSTIM (Bengs, Saha and Hüllermeier 2022, Algorithm 1), for the logistic link.

The first arm is the best after each score has been shaken by Gumbel noise, which imitates a duel.
The second is its toughest rival. docs/algorithms.md says what this was checked against.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from duelab.models.algebra import dot
from duelab.models.options import ModelOptions
from duelab.models.scores import ScoreModel
from duelab.policies.parts.draws import distinct_pair, random_argmax
from duelab.policies.parts.theory_constants import practical_t0
from duelab.validation import NonNegative, Positive, Whole


class Colstim(NamedTuple):
    eta: float  # The paper's c_1,
    t0: int  # tau,
    threshold: float  # and C_thresh.
    independence: float  # Its p_t is this over sqrt(t - tau).
    model: ScoreModel
    values: np.ndarray

    def choose(self, rng: Generator, t: int, arms: np.ndarray) -> tuple[int, int]:
        if t <= self.t0:
            return distinct_pair(rng, len(arms))
        self.model.refit(arms)
        scores, spread = self.model.scores, self.model.spread
        independent = rng.random() < self.independence / math.sqrt(t - self.t0)
        noise = 0.0
        for i in range(len(scores)):
            if independent or i == 0:
                gumbel = -math.log(rng.standard_exponential())
                noise = max(-self.threshold, min(gumbel, self.threshold))
            own = spread.loadings[:, i]  # Its length is that of the arm itself under inv(V).
            self.values[i] = scores[i] + noise * math.sqrt(dot(own, own))
        a = random_argmax(rng, self.values)
        self.model.measure_from(a)
        for j in range(len(scores)):
            self.values[j] = scores[j] - scores[a] + self.eta * math.sqrt(spread.variances[a, j])
        return a, random_argmax(rng, self.values)

    def learn(self, a: int, b: int, outcome: float, arms: np.ndarray) -> None:
        self.model.record(a, b, outcome, arms)


def colstim(
    options: ModelOptions,
    horizon: int,
    eta: NonNegative = 1.0,
    t0: Whole | None = None,
    ridge: Positive = 1.0,
) -> Colstim:
    """``eta`` and ``t0`` mean what they do for MaxInP. The ridge keeps an arm's own width finite
    when the differences between arms do not span their space."""
    t0 = min(practical_t0(options.dim) if t0 is None else t0, horizon)
    return Colstim(
        eta=eta,
        t0=t0,
        threshold=math.sqrt(options.dim * math.log(horizon)),
        independence=options.dim * math.log(options.dim * horizon),
        model=options.build(ridge, warm_up=t0),
        values=np.zeros(options.n_arms),
    )

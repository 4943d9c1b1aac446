"""VACDB (Di, Jin, Wu, Zhao, Farnoud and Gu 2024), after the authors' code, uclaml/VACDB.

As in Sta'D, each layer fits its own duels until no pair is wider than 2^-l, and then drops arms.
A duel is weighted so that it seems exactly that wide. As in that code, the radius is a constant.
"""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.random import Generator
from pydantic import Field

from duelab.models.algebra import fill
from duelab.models.options import ModelOptions
from duelab.models.scores import ScoreModel, layer
from duelab.policies.parts.pairs import most_optimistic_pair, pair_wider_than, widest
from duelab.policies.stad import eliminate, stage_count
from duelab.protocol import TIE
from duelab.validation import Count, NonNegative

KAPPA = 0.02  # The ridge of a linear fit, as a share of the ridge of its widths.


class Vacdb(NamedTuple):
    beta: float
    models: ScoreModel  # Layers count from 0 here, and from 1 in the paper.
    survivors: np.ndarray  # [s, i]: whether arm i reaches layer s.
    passed: np.ndarray  # How many layers would pass the same arms on again.
    weights: np.ndarray  # Of this round's duel, in each layer.
    values: np.ndarray

    @property
    def remembers(self) -> tuple[str, ...]:
        return ("weights",)

    def choose(self, rng: Generator, t: int, arms: np.ndarray) -> tuple[int, int]:
        fill(self.weights, 0.0)
        s = self.passed[0] if self.models.settings.fixed_arms else 0
        while True:
            self.passed[0] = s
            model, alive, target = layer(self.models, s), self.survivors[s], 1 / (2 << s)
            model.remeasure(arms)
            width = widest(model, alive, self.values)
            if width > target + TIE:
                a, b = pair_wider_than(rng, model, alive, self.values, target)
                self.weights[s] = target * target / model.spread.variances[a, b]
                return a, b
            model.rescore()
            if width <= 1 / (1 << len(self.weights)) + TIE:  # The last layer gets no further.
                return most_optimistic_pair(rng, model, alive, self.beta, self.values)
            eliminate(model.scores, alive, self.beta * target, self.survivors[s + 1])
            s += 1

    def learn(self, a: int, b: int, outcome: float, arms: np.ndarray) -> None:
        for s in range(len(self.weights)):
            if self.weights[s] > 0:
                layer(self.models, s).record(a, b, outcome, arms, self.weights[s])
                self.passed[0] = min(self.passed[0], s)


def vacdb(
    options: ModelOptions,
    horizon: int,
    beta: NonNegative = 1.0,
    layers: Annotated[Count, Field(le=20)] | None = None,
) -> Vacdb:
    """``beta`` is the confidence radius; the authors' code has sqrt(dim ln horizon) / 4.

    It exploits once no pair is wider than 2^-``layers``, by default 1 / sqrt(horizon) or less.
    """
    layers, n_arms = layers or stage_count(horizon), options.n_arms
    models = options.build(ridge=1.0, layers=layers)
    ridges = 0.25 ** np.arange(1, layers + 1)[:, None, None]
    models.design[:] *= ridges
    ridges *= KAPPA if options.model == "linear" else 1
    models.logistic.prior_precision[:] *= ridges
    models.logistic.factor[:] *= np.sqrt(ridges)
    survivors, passed = np.ones((layers, n_arms), dtype=bool), np.zeros(1, dtype=np.int64)
    return Vacdb(beta, models, survivors, passed, np.zeros(layers), np.zeros(n_arms))

"""Dueling-Thompson Sampling (González, Dai, Damianou and Lawrence 2017): "González DTS".

The original puts its prior on pairs. Here it is on scores, so the arm with the best sampled soft
Copeland score is the arm with the best sampled score. The second arm only explores: the method was
made to find the best arm, and its regret is linear by design.
"""

import functools
import math
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.polynomial.hermite_e import hermegauss
from numpy.random import Generator

from duelab.models.logistic import SAFE_EXPONENT
from duelab.models.options import ModelOptions
from duelab.models.scores import ScoreModel
from duelab.policies.parts.draws import random_argmax
from duelab.protocol import TIE
from duelab.validation import Positive

NODES = 12
PER_LEAD, PER_SD = 32, 16  # Cells to a unit in the table of slopes.
MOST_LEAD, MOST_SD = 6, 3  # Where the table ends.


class GonzalezThompson(NamedTuple):
    model: ScoreModel
    quadrature: np.ndarray
    slopes: np.ndarray
    values: np.ndarray

    def choose(self, rng: Generator, t: int, arms: np.ndarray) -> tuple[int, int]:
        self.model.refit(arms)
        self.model.sample_scores(rng, self.values)
        a = random_argmax(rng, self.values)
        return a, self.least_certain_rival(rng, a)

    def least_certain_rival(self, rng: Generator, a: int) -> int:
        """The arm with the largest ``chance_sd`` against a. A bound rules most arms out."""
        self.model.measure_from(a)
        scores, variances, likeliest = self.model.scores, self.model.spread.variances[a], a
        self.values[a] = highest = -math.inf
        for j in range(len(scores)):
            if j != a:
                lead, sd = abs(scores[a] - scores[j]), math.sqrt(variances[j])
                row, column = int(min(lead, MOST_LEAD) * PER_LEAD), int(min(sd, MOST_SD) * PER_SD)
                self.values[j] = sd * self.slopes[row, column]
                if self.values[j] > highest:
                    likeliest, highest = j, self.values[j]
        top = self.values[likeliest] = self.doubt(a, likeliest)
        for j in range(len(scores)):
            if self.values[j] >= top - TIE and j != likeliest:
                self.values[j] = self.doubt(a, j)
                top = max(top, self.values[j])
        return random_argmax(rng, self.values)

    def doubt(self, a: int, b: int) -> float:
        lead, variances = self.model.scores[a] - self.model.scores[b], self.model.spread.variances
        return chance_sd(lead, math.sqrt(variances[a, b]), self.quadrature)

    def learn(self, a: int, b: int, outcome: float, arms: np.ndarray) -> None:
        self.model.record(a, b, outcome, arms)


def chance_sd(mean: float, sd: float, quadrature: np.ndarray) -> float:
    """The standard deviation of the chance of winning, when the lead in score is normal."""
    odds = math.exp(min(abs(mean), SAFE_EXPONENT))
    centre = 1 / (1 + odds)
    first = second = 0.0
    for k in range(len(quadrature)):
        swing = math.exp(min(sd * quadrature[k, 0], SAFE_EXPONENT))
        low, high = 1 / (1 + odds * swing) - centre, swing / (swing + odds) - centre
        first += quadrature[k, 1] * (low + high)
        second += quadrature[k, 1] * (low * low + high * high)
    return math.sqrt(max(second - first * first, 0.0))


@functools.cache
def half_quadrature() -> np.ndarray:
    """The positive Gauss-Hermite nodes for a standard normal, each beside its weight."""
    nodes, weights = hermegauss(NODES)
    return np.column_stack([nodes, weights / weights.sum()])[NODES // 2 :]


@functools.cache
def steepest_slopes() -> np.ndarray:
    """[lead, sd]: the most that ``chance_sd`` over sd can be in each cell.

    The last row and column stand for all beyond, where the logistic function's 1/4 must do.
    """
    quadrature = half_quadrature()
    leads = np.arange(MOST_LEAD * PER_LEAD + 1) / PER_LEAD
    sds = np.maximum(np.arange(MOST_SD * PER_SD + 1) / PER_SD, 1e-4)
    corners = [[chance_sd(lead, sd, quadrature) / sd for sd in sds] for lead in leads]
    largest = sliding_window_view(corners, (2, 2)).max(axis=(2, 3))
    return np.pad(1.002 * largest, (0, 1), constant_values=0.25)  # A peak may lie between corners.


def gonzalez_thompson(options: ModelOptions, ridge: Positive = 1.0) -> GonzalezThompson:
    """``ridge`` is the precision of the prior."""
    model = options.build(ridge, widths="posterior")
    return GonzalezThompson(model, half_quadrature(), steepest_slopes(), np.zeros(options.n_arms))

"""Maximum-Informative-Pair (contextual paper, Algorithm 1).

Lines 6 and 7 are incomplete as printed, so this follows the prose of Section 3.2. An arm that only
ties stays a candidate, and a lone candidate meets itself.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from duelab.models.options import ModelOptions
from duelab.models.scores import ScoreModel
from duelab.policies.parts import theory_constants as theory
from duelab.policies.parts.draws import distinct_pair
from duelab.policies.parts.pairs import pair_of_width, widest
from duelab.protocol import TIE
from duelab.validation import Positive, Risk

CLOSE = 1e-8  # Where the fit stops. Scores are only held against whole widths, so this is ample.


class MaxInP(NamedTuple):
    eta: float
    t0: int
    model: ScoreModel
    candidates: np.ndarray  # A flag for each arm: the paper's set C.
    reach: np.ndarray
    lone: np.ndarray  # The only candidate on fixed arms, and the radius below which it stays so.
    growth: float = 0.0  # Not in the paper: see anytime_maxinp.py.

    def choose(self, rng: Generator, t: int, arms: np.ndarray) -> tuple[int, int]:
        if t <= self.t0:
            return distinct_pair(rng, len(arms))
        eta = self.eta + self.growth * math.log(t)
        if eta < self.lone[1]:
            return int(self.lone[0]), int(self.lone[0])
        self.model.refit(arms)
        mark_candidates(self.model, eta, self.candidates)
        width = widest(self.model, self.candidates, self.reach)
        a, b = pair_of_width(rng, self.model, self.candidates, self.reach, width)
        if a == b and self.model.settings.fixed_arms:
            self.lone[0], self.lone[1] = a, _readmitting_radius(self.model, a)
        return a, b

    def learn(self, a: int, b: int, outcome: float, arms: np.ndarray) -> None:
        self.model.record(a, b, outcome, arms)
        if a != b:  # An outcome that arrives late may bring other arms back.
            self.lone[1] = 0.0


def mark_candidates(model: ScoreModel, eta: float, candidates: np.ndarray) -> None:
    """Flag the arms that trail no other by more than eta widths."""
    scores, variances = model.scores, model.spread.variances
    leader, top = 0, -math.inf
    for i in range(len(scores)):
        if scores[i] > top:
            leader, top = i, scores[i]
    # The leader alone rules out most arms, and then their own variances are never needed.
    model.measure_from(leader)
    for i in range(len(scores)):
        candidates[i] = not _trails(top - scores[i], eta, variances[leader, i])
    for i in range(len(scores)):
        if candidates[i]:
            model.measure_from(i)
            own, betters = scores[i], 0
            for j in range(len(scores)):
                betters += _trails(scores[j] - own, eta, variances[i, j])
            candidates[i] = betters == 0


def _readmitting_radius(model: ScoreModel, leader: int) -> float:
    """Below this radius, every other arm trails the leader."""
    radius = math.inf
    for i in range(len(model.scores)):
        width = math.sqrt(model.spread.variances[leader, i])
        if width > 0:
            radius = min(radius, (model.scores[leader] - model.scores[i] - 2 * TIE) / width)
    return radius


def _trails(deficit: float, eta: float, variance: float) -> bool:
    """``deficit > eta * sqrt(variance) + TIE``, without the root."""
    excess = max(deficit - TIE, 0.0)
    return excess * excess > eta * eta * variance


def maxinp(
    options: ModelOptions,
    eta: theory.Radius = 3.5,
    t0: theory.WarmUp = None,
    ridge: Positive | None = None,
    norm: theory.NormBound = 1.0,
    delta: Risk = 0.05,
) -> MaxInP:
    """``eta`` is the confidence radius and ``t0`` the number of random duels, by default 5 dim.

    Either may be "theory", for Theorem 3's value at ``norm`` and ``delta``.
    """
    theory.require_linear(options.model, eta, t0)
    n_arms, dim = options.n_arms, options.dim
    if eta == "theory":
        if options.horizon is None:
            raise ValueError("eta: the theory's value needs the horizon")
        eta = theory.maxinp_eta(options.horizon, dim, norm, delta)
    if t0 == "theory":
        t0 = theory.maxinp_t0(dim, delta)
    elif t0 is None:
        t0 = theory.practical_t0(dim)
    model = options.build(ridge, warm_up=t0, settled=CLOSE)
    return MaxInP(eta, t0, model, np.ones(n_arms, dtype=bool), np.zeros(n_arms), np.zeros(2))

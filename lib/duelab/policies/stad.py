"""Stagewise-Adaptive-Duel, Sta'D (contextual paper, Algorithm 2).

Each stage fits a model of its own to the duels that it asked for. Where line 19 allows any pair
that is too wide, this plays the widest. Stages count from 1, and stage s is layer s - 1.
"""

import math
from typing import Literal, NamedTuple

import numpy as np
from numpy.random import Generator

from duelab.models.options import ModelOptions
from duelab.models.scores import ScoreModel, layer
from duelab.policies.parts import theory_constants as theory
from duelab.policies.parts.draws import distinct_pair, random_argmax
from duelab.policies.parts.pairs import pair_of_width, toughest_rival, widest
from duelab.protocol import TIE
from duelab.validation import Positive, Risk


class StaD(NamedTuple):
    eta: float
    t0: int
    shared_warm_up: bool
    accuracy: float  # 1 / sqrt(T)
    models: ScoreModel  # A layer for each stage.
    survivors: np.ndarray  # [s - 1, i]: whether arm i is in G^s. Good as far as ``stage``.
    stage: np.ndarray  # The stage that chose this round's pair; 0 during the warm-up.
    joins: np.ndarray  # [s - 1]: whether this round joins stage s's duels, the paper's phi^s.
    values: np.ndarray

    @property
    def remembers(self) -> tuple[str, ...]:
        return ("joins",)

    def choose(self, rng: Generator, t: int, arms: np.ndarray) -> tuple[int, int]:
        if self.is_warming_up(t):
            return distinct_pair(rng, len(arms))
        # On fixed arms a stage that has been passed would pass again, until it gets another duel.
        s = max(self.stage[0], 1) if self.models.settings.fixed_arms else 1
        while True:
            self.stage[0] = s
            model, alive, target = layer(self.models, s - 1), self.survivors[s - 1], 1 / (1 << s)
            model.remeasure(arms)
            width = widest(model, alive, self.values)
            if self.eta * width > max(target, self.accuracy) + TIE:  # Line 18.
                self.joins[s - 1] = True
                return pair_of_width(rng, model, alive, self.values, width)
            model.rescore()
            if self.eta * width <= self.accuracy + TIE:  # Line 12; the last stage gets no further.
                return _exploit(rng, model, alive, self.eta, self.values)
            eliminate(model.scores, alive, target, self.survivors[s])
            s += 1

    def learn(self, a: int, b: int, outcome: float, arms: np.ndarray) -> None:
        for s in range(len(self.joins)):
            if self.joins[s]:
                layer(self.models, s).record(a, b, outcome, arms)
                self.stage[0] = min(self.stage[0], s + 1)

    def is_warming_up(self, t: int) -> bool:
        """Lines 2 and 3. It also says which stages get a duel of the warm-up."""
        n_stages = len(self.joins)
        warming = t <= self.t0 * (1 if self.shared_warm_up else n_stages)
        for s in range(n_stages):
            self.joins[s] = warming and (self.shared_warm_up or s == (t - 1) // self.t0)
        return warming


def _exploit(
    rng: Generator, model: ScoreModel, alive: np.ndarray, eta: float, values: np.ndarray
) -> tuple[int, int]:
    """Lines 13 and 14: the best arm, and its strongest challenger, which may be itself."""
    for i in range(len(alive)):
        values[i] = model.scores[i] if alive[i] else -math.inf
    a = random_argmax(rng, values)
    return a, toughest_rival(rng, model, a, alive, eta, values)


def eliminate(scores: np.ndarray, alive: np.ndarray, margin: float, kept: np.ndarray) -> None:
    """Line 17: keep the arms within the margin of the best."""
    top = -math.inf
    for i in range(len(alive)):
        top = max(top, scores[i] if alive[i] else -math.inf)
    for i in range(len(alive)):
        kept[i] = alive[i] and scores[i] + margin >= top - TIE


def stage_count(horizon: int) -> int:
    """The first s with 2^-s <= 1 / sqrt(T), beyond which no round can go."""
    return max(1, ((horizon - 1).bit_length() + 1) // 2)


def stad(
    options: ModelOptions,
    horizon: int,
    eta: theory.Radius = 1.4,
    t0: theory.WarmUp = None,
    warm_up: Literal["shared", "separate"] = "shared",
    ridge: Positive | None = None,
    norm: theory.NormBound = 1.0,
    delta: Risk = 0.05,
) -> StaD:
    """``eta`` is the confidence radius and ``t0`` the number of random duels, by default 5 dim.

    Either may be "theory", for Lemma 5's value at ``norm`` and ``delta``. The stages share those
    duels, as printed, or each has ``t0`` of its own, which Lemma 4 needs.
    """
    theory.require_linear(options.model, eta, t0)
    n_arms, dim = options.n_arms, options.dim
    if eta == "theory":
        eta = theory.stad_eta(horizon, n_arms, norm, delta)
    if t0 == "theory":
        t0 = theory.stad_t0(dim, norm, delta)
    elif t0 is None:
        t0 = theory.practical_t0(dim)
    t0, n_stages = min(t0, horizon), stage_count(horizon)  # The theory's need not fit in 64 bits.
    return StaD(
        eta=eta,
        t0=t0,
        shared_warm_up=warm_up == "shared",
        accuracy=1 / math.sqrt(horizon),
        models=options.build(ridge, warm_up=t0, layers=n_stages),
        survivors=np.ones((n_stages, n_arms), dtype=bool),
        stage=np.zeros(1, dtype=np.int64),
        joins=np.zeros(n_stages, dtype=bool),
        values=np.zeros(n_arms),
    )

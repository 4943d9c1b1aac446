"""Arms with features and scores (contextual paper, Section 2.1), here linear in the features."""

import functools
import math
import pickle
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.random import Generator

from duelab.validation import ArmCount, Count, NonNegative, checked

Difficulty = Literal["easy", "medium", "hard"]


class ScoreWorld(NamedTuple):
    theta: np.ndarray  # Empty if the scores are not linear.
    arms: np.ndarray
    scores: np.ndarray
    best_score: np.ndarray
    redraw: bool
    probit: bool
    on_axes: bool = False  # For hard_family.py, which so shares this world's compiled code.
    labels: np.ndarray = np.zeros(0, dtype=np.int64)  # The number of each arm, if they were given.

    def advance(self, rng: Generator, t: int) -> None:
        if self.on_axes:
            self.draw_axis(rng)
        elif self.redraw and t > 1:
            self.draw_arms(rng)

    def draw_axis(self, rng: Generator) -> None:
        """Two arms: a random coordinate axis, and its opposite."""
        axis = int(rng.random() * len(self.theta))
        for k in range(len(self.theta)):
            self.arms[0, k] = 1.0 if k == axis else 0.0
            self.arms[1, k] = -1.0 if k == axis else 0.0
        self.scores[0], self.scores[1] = self.theta[axis], -self.theta[axis]
        self.best_score[0] = abs(self.theta[axis])

    def draw_arms(self, rng: Generator) -> None:
        """Uniformly in the unit ball: a normal vector's direction, at the radius U^(1/d)."""
        n_arms, dim = self.arms.shape
        self.best_score[0] = -math.inf
        for i in range(n_arms):
            square = score = 0.0
            for k in range(dim):
                x = self.arms[i, k] = rng.standard_normal()
                square += x * x
            scale = math.exp(-rng.standard_exponential() / dim) / math.sqrt(square)
            for k in range(dim):
                self.arms[i, k] *= scale
                score += self.arms[i, k] * self.theta[k]
            self.scores[i] = score
            self.best_score[0] = max(self.best_score[0], score)

    def chance(self, a: int, b: int) -> float:
        lead = self.scores[a] - self.scores[b]
        edge = math.erf(lead / math.sqrt(2)) if self.probit else math.tanh(lead / 2)
        return (1 + edge) / 2

    def duel(self, rng: Generator, a: int, b: int) -> float:
        return 1.0 if rng.random() < self.chance(a, b) else 0.0

    def charge(self, a: int, b: int, regret: np.ndarray) -> None:
        regret[0] += self.best_score[0] - (self.scores[a] + self.scores[b]) / 2


@dataclass(frozen=True, eq=False)
class LinearProblem:
    n_arms: int
    dim: int
    norm: float
    redraw: bool
    link: str
    arms: np.ndarray | None = field(default=None, repr=False)
    theta: np.ndarray | None = None

    regret_kind = "score"

    @property
    def fixed_arms(self) -> bool:
        return not self.redraw

    def instance(self, rng: Generator, horizon: int) -> ScoreWorld:
        direction = rng.standard_normal(self.dim)
        theta = self.norm / math.hypot(*direction) * direction if self.theta is None else self.theta
        if self.arms is None:
            draw = _drawn_arms if self.n_arms * self.dim <= 20_000 else _drawn_arms.__wrapped__
            arms, rng.bit_generator.state = draw(self.n_arms, self.dim, pickle.dumps(rng))
            arms, labels = arms.copy(), np.arange(self.n_arms)
        else:
            arms = self.arms[labels := rng.permutation(self.n_arms)]
        scores = (arms * theta).cumsum(axis=1)[:, -1].copy()  # In order, on any processor.
        best, probit = scores.max(keepdims=True), self.link == "probit"
        return ScoreWorld(theta.copy(), arms, scores, best, self.redraw, probit, labels=labels)


@functools.lru_cache(maxsize=400)
def _drawn_arms(n_arms: int, dim: int, pickled_rng: bytes) -> tuple[np.ndarray, Any]:
    """A run's first arms, and its generator's state after them. Every policy asks for the same.

    These are the numbers of ``draw_arms``, whose loops are slow unless they are compiled.
    """
    rng, arms, radii = pickle.loads(pickled_rng), np.zeros((n_arms, dim)), np.zeros((n_arms, 1))
    for i in range(n_arms):
        rng.standard_normal(out=arms[i])
        radii[i] = math.exp(-rng.standard_exponential() / dim)
    lengths = np.sqrt((arms * arms).cumsum(axis=1)[:, -1:])
    return arms * (radii / lengths), rng.bit_generator.state


def _numbers(name: str, given: Any, axes: int, shape: str) -> np.ndarray:
    try:
        array = np.array(given, dtype=float, order="C")
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name}: should be {shape}: {error}") from None
    if array.ndim != axes or len(array) < axes or not array.size:
        raise ValueError(f"{name}: should be {shape}, but has shape {array.shape}")
    for place in np.argwhere(~np.isfinite(array)):
        raise ValueError(f"{name}{place.tolist()} = {array[*place]} is not finite")
    return array


def _agreed(name: str, default: int, **sizes: int | None) -> int:
    known = {source: size for source, size in sizes.items() if size is not None}
    if len(set(known.values())) > 1:
        raise ValueError(f"{name}: is " + ", but ".join(f"{n} in {s}" for s, n in known.items()))
    return next(iter(known.values()), default)


@checked
def linear_problem(
    n_arms: ArmCount | None = None,
    dim: Count | None = None,
    norm: NonNegative | None = None,
    redraw: bool = False,
    *,
    link: Literal["logistic", "probit"] = "logistic",
    arms: Any = None,
    theta: Any = None,
) -> LinearProblem:
    """An arm x has the score ``x @ theta``. By default there are 50 arms with 10 features.

    Each run draws its own theta, of length ``norm`` (by default 1), and its own arms, uniform in
    the unit ball: once, or in every round if ``redraw``. Or give ``theta``, or ``arms`` with a row
    for each, or both. An arm wins with the chance ``link`` of its lead in score. A round's regret
    is the best score on offer less the mean of the two that were played.
    """
    if arms is not None and redraw:
        raise ValueError("redraw: arms that are given stay the same in every round")
    if theta is not None and norm is not None:
        raise ValueError("norm: a theta that is given has its own length")
    are_named = hasattr(arms, "columns") and hasattr(theta, "loc")
    if are_named and set(arms.columns) == set(theta.index):
        theta = theta.loc[arms.columns]
    if arms is not None:
        arms = _numbers("arms", arms, 2, "a row of features for each of two or more arms")
    if theta is not None:
        theta = _numbers("theta", theta, 1, "a list of numbers")
        norm = math.hypot(*theta)
    rows, columns = (None, None) if arms is None else arms.shape
    n_arms = _agreed("n_arms", 50, n_arms=n_arms, arms=rows)
    dim = _agreed("dim", 10, dim=dim, arms=columns, theta=None if theta is None else len(theta))
    return LinearProblem(n_arms, dim, 1.0 if norm is None else norm, redraw, link, arms, theta)


def paper_norm(difficulty: Difficulty, dim: int) -> float:
    """The length of theta in Section 5, which gives only its order."""
    return {"easy": 1 / math.sqrt(dim), "medium": 1.0, "hard": math.sqrt(dim)}[difficulty]

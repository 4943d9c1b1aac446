"""The algorithms for arms with features."""

import math

import numpy as np
from numpy.polynomial.hermite_e import hermegauss
from numpy.random import Generator
from scipy.special import expit

from duelab.protocol import TIE
from duelab.reference.beliefs import Linear, new_model
from duelab.reference.parts import Array, Pair, best, best_pair, pick, random_pair, widest_pair


class MaxInP:
    """Maximum-Informative-Pair: Algorithm 1 of the contextual paper."""

    def __init__(
        self,
        n_arms: int,
        dim: int,
        eta: float = 3.5,
        t0: int | None = None,
        model: str = "linear",
        ridge: float | None = None,
    ) -> None:
        self.eta, self.t0 = eta, 5 * dim if t0 is None else t0
        self.model = new_model(model, n_arms, dim, ridge)

    def choose(self, rng: Generator, t: int, arms: Array) -> Pair:
        if t <= self.t0:
            return random_pair(rng, len(arms))
        scores, widths = self.model.belief(arms)
        optimistic = scores[:, None] - scores + self.eta * widths  # How far i may lead j.
        candidates = np.flatnonzero((optimistic >= -TIE).all(axis=1))  # Line 6
        return widest_pair(rng, widths, candidates)  # Line 7

    def learn(self, a: int, b: int, outcome: float, arms: Array) -> None:
        self.model.add(a, b, outcome, arms)


class AnytimeMaxInP(MaxInP):
    """Anytime MaxInP (ours)."""

    def __init__(
        self, n_arms: int, dim: int, growth: float = 0.55, t0: int = 0, ridge: float = 4.0
    ) -> None:
        super().__init__(n_arms, dim, t0=t0, ridge=ridge)
        self.growth = growth

    def choose(self, rng: Generator, t: int, arms: Array) -> Pair:
        self.eta = self.growth * np.log(t)
        return super().choose(rng, t, arms)


class StaD:
    """Stagewise-Adaptive-Duel: Algorithm 2 of the contextual paper."""

    remembers = ("told",)

    def __init__(
        self,
        n_arms: int,
        dim: int,
        horizon: int,
        eta: float = 1.4,
        t0: int | None = None,
        warm_up: str = "shared",
        model: str = "linear",
        ridge: float | None = None,
    ) -> None:
        self.eta, self.t0, self.horizon = eta, 5 * dim if t0 is None else t0, horizon
        self.shared, n_stages = warm_up == "shared", max(1, math.ceil(math.log2(horizon) / 2))
        self.stages = [new_model(model, n_arms, dim, ridge) for _ in range(n_stages)]

    def choose(self, rng: Generator, t: int, arms: Array) -> Pair:
        if t <= self.t0 * (1 if self.shared else len(self.stages)):
            self.told = list(range(len(self.stages))) if self.shared else [(t - 1) // self.t0]
            return random_pair(rng, len(arms))
        good = np.arange(len(arms))
        for s, stage in enumerate(self.stages, start=1):
            scores, widths = stage.belief(arms)
            doubts = self.eta * widths[np.ix_(good, good)]
            if (doubts <= 1 / math.sqrt(self.horizon) + TIE).all():  # Line 12: exploit.
                self.told = []
                a = pick(rng, best(scores[good]))
                return good[a], good[pick(rng, best(scores[good] + doubts[a]))]
            if (doubts > 2.0**-s + TIE).any():  # Line 18: explore, and tell this stage alone.
                self.told = [s - 1]
                return widest_pair(rng, widths, good)
            good = good[scores[good] + 2.0**-s >= scores[good].max() - TIE]  # Line 17
        raise AssertionError("the last stage always exploits or explores")

    def learn(self, a: int, b: int, outcome: float, arms: Array) -> None:
        for s in self.told:
            self.stages[s].add(a, b, outcome, arms)


class LaplaceThompson:
    """Thompson sampling with two draws from the Laplace approximation."""

    def __init__(self, dim: int, ridge: float = 1.0) -> None:
        self.model = Linear(dim, ridge, by_design=False)

    def choose(self, rng: Generator, t: int, arms: Array) -> Pair:
        scores, _ = self.model.belief(arms)
        a, b = (pick(rng, best(scores + self.model.noise(rng, arms))) for _ in range(2))
        return a, b

    def learn(self, a: int, b: int, outcome: float, arms: Array) -> None:
        self.model.add(a, b, outcome, arms)


class GonzalezThompson(LaplaceThompson):
    """Dueling-Thompson Sampling (González, Dai, Damianou and Lawrence 2017)."""

    def choose(self, rng: Generator, t: int, arms: Array) -> Pair:
        scores, widths = self.model.belief(arms)
        sampled = scores + self.model.noise(rng, arms)
        a = pick(rng, best(expit(sampled[:, None] - sampled).mean(axis=1)))
        # The rival against which a's chance of winning is least certain.
        nodes, weights = hermegauss(12)
        chances = expit((scores[a] - scores)[:, None] + widths[a, :, None] * nodes)
        centred = chances - np.average(chances, axis=1, weights=weights)[:, None]
        doubt = np.sqrt(np.average(centred**2, axis=1, weights=weights))
        doubt[a] = -np.inf
        return a, pick(rng, best(doubt))


class Colstim:
    """CoLSTIM (Bengs, Saha and Hüllermeier 2022)."""

    def __init__(self, dim: int, horizon: int, eta: float = 1.0, t0: int | None = None) -> None:
        self.dim, self.horizon, self.eta, self.t0 = dim, horizon, eta, 5 * dim if t0 is None else t0
        self.model = Linear(dim, ridge=1)

    def choose(self, rng: Generator, t: int, arms: Array) -> Pair:
        if t <= self.t0:
            return random_pair(rng, len(arms))
        scores, widths = self.model.belief(arms)
        apart = rng.random() < self.dim * np.log(self.dim * self.horizon) / np.sqrt(t - self.t0)
        gumbel = -np.log(rng.standard_exponential(len(arms) if apart else 1))
        most = np.sqrt(self.dim * np.log(self.horizon))
        a = pick(rng, best(scores + np.clip(gumbel, -most, most) * self.model.width(arms)))
        return a, pick(rng, best(scores - scores[a] + self.eta * widths[a]))

    def learn(self, a: int, b: int, outcome: float, arms: Array) -> None:
        self.model.add(a, b, outcome, arms)


class MaxPairUcb:
    """MaxPairUCB (Di, Jin, Wu, Zhao, Farnoud and Gu 2024)."""

    def __init__(self, dim: int, beta: float = 4.0, ridge: float = 1.0) -> None:
        self.beta, self.model = beta, Linear(dim, ridge)

    def choose(self, rng: Generator, t: int, arms: Array) -> Pair:
        scores, widths = self.model.belief(arms)
        return best_pair(rng, scores[:, None] + scores + self.beta * widths)

    def learn(self, a: int, b: int, outcome: float, arms: Array) -> None:
        self.model.add(a, b, outcome, arms)


class Rcdb(MaxPairUcb):
    """RCDB (Di, He and Gu 2024)."""

    remembers = ("weight",)

    def __init__(self, dim: int, beta: float = 3.0, alpha: float = 0.1, ridge: float = 1.0) -> None:
        super().__init__(dim, beta, ridge)
        self.alpha = alpha

    def choose(self, rng: Generator, t: int, arms: Array) -> Pair:
        a, b = super().choose(rng, t, arms)
        self.weight = self.alpha / max(float(self.model.width(arms[a] - arms[b])), self.alpha)
        return a, b

    def learn(self, a: int, b: int, outcome: float, arms: Array) -> None:
        self.model.add(a, b, outcome, arms, self.weight)


class Vacdb:
    """VACDB (Di, Jin, Wu, Zhao, Farnoud and Gu 2024)."""

    remembers = ("weights",)

    def __init__(self, dim: int, horizon: int, beta: float = 1.0, layers: int = 0) -> None:
        self.beta, layers = beta, layers or max(1, math.ceil(math.log2(horizon) / 2))
        self.layers = [Linear(dim, 4.0**-s, kappa=0.02) for s in range(1, layers + 1)]

    def choose(self, rng: Generator, t: int, arms: Array) -> Pair:
        good, self.weights = np.arange(len(arms)), np.zeros(len(self.layers))
        for s, layer in enumerate(self.layers, start=1):
            scores, widths = layer.belief(arms[good])
            if (widths <= 2.0 ** -len(self.layers) + TIE).all():  # Exploit.
                a, b = best_pair(rng, scores[:, None] + scores + self.beta * widths)
                return good[a], good[b]
            if (widths > 2.0**-s + TIE).any():  # Explore, and tell this layer alone.
                a, b = pick(rng, np.argwhere(np.triu(widths) > 2.0**-s + TIE))
                self.weights[s - 1] = (2.0**-s / widths[a, b]) ** 2
                return good[a], good[b]
            good = good[scores + self.beta * 2.0**-s >= scores.max() - TIE]
        raise AssertionError("the last layer always exploits or explores")

    def learn(self, a: int, b: int, outcome: float, arms: Array) -> None:
        for s in np.flatnonzero(self.weights):
            self.layers[s].add(a, b, outcome, arms, self.weights[s])

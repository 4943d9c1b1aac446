"""Versatile-DB, and our two methods that build on it."""

import numpy as np
from numpy.random import Generator
from scipy.optimize import brentq
from scipy.special import log_ndtr, softmax

from duelab.protocol import TIE
from duelab.reference.parts import Array, Pair, Tally, best, pick, sample


def tsallis_weights(losses: Array, eta: float) -> Array:
    """Tsallis-INF plays arm i with chance 4 / (eta (L_i - x))^2, where x makes these sum to 1."""

    def weights(x: float) -> Array:
        return 4 / (eta * (losses - losses.min() - x)) ** 2

    ends = -2.01 * np.sqrt(len(losses)) / eta, -1.99 / eta
    return weights(brentq(lambda x: weights(x).sum() - 1, *ends, xtol=1e-14))


class VersatileDb:
    """Versatile-DB: Algorithm 3 of Versatile Dueling Bandits, and its Remark 2."""

    remembers = ("p",)

    def __init__(
        self, n_arms: int, rate: float = 4, estimator: str = "", shared: bool = False
    ) -> None:
        self.rate, self.reduced, self.shared = rate, estimator == "reduced_variance", shared
        self.losses, self.p = np.zeros((2, 2, n_arms))  # Each has a row for each of two players.

    def choose(self, rng: Generator, t: int, arms: Array) -> Pair:
        self.eta = self.rate / np.sqrt(t)
        self.p = np.array([tsallis_weights(losses, self.eta) for losses in self.losses])
        return sample(rng, self.p[0]), sample(rng, self.p[1])

    def learn(self, a: int, b: int, outcome: float, arms: Array) -> None:
        loss = np.array([[1 - outcome], [outcome]])  # Each player loses when the other wins.
        played = np.arange(self.p.shape[1]) == np.array([[a], [b]])
        baseline = (self.p >= self.eta**2) / 2 if self.reduced else 0  # 0 in Algorithm 3.
        estimates = played * (loss - baseline) / self.p + baseline  # Equation (3)
        self.losses += estimates.mean(axis=0) if self.shared else estimates


class ForgetfulDb:
    """Forgetful-DB (ours)."""

    def __init__(self, n_arms: int, horizon: int, switches: int = 10) -> None:
        self.alpha = (switches + 1) / (horizon + switches + 1)
        length = (switches + 1) * (np.log(n_arms / self.alpha) + 1)
        self.eta = 2 * np.sqrt(length / (n_arms * horizon))
        self.p = np.full(n_arms, 1 / n_arms)

    def choose(self, rng: Generator, t: int, arms: Array) -> Pair:
        return sample(rng, self.p), sample(rng, self.p)

    def learn(self, a: int, b: int, outcome: float, arms: Array) -> None:
        unit = np.eye(len(self.p))
        losses = ((1 - outcome) * unit[a] + outcome * unit[b]) / (2 * self.p)
        kept = self.p * np.exp(-self.eta * losses)
        self.p = (1 - self.alpha) * kept / kept.sum() + self.alpha / len(self.p)  # Forget a little.


class CondorcetSampling(Tally):
    def choose(self, rng: Generator, t: int, arms: Array) -> Pair:
        z = (self.wins - self.wins.T) / np.sqrt(self.wins + self.wins.T + 8)
        support = np.log(2) + log_ndtr(z)  # For "i beats j"; 0 while they are level.
        log_odds, least = support.sum(axis=1), support.min(axis=1)
        leniency = np.log(1 + (self.wins + self.wins.T).sum(axis=1) / 30)  # For close contests.
        a = sample(rng, softmax(2 * np.minimum(log_odds, least + 2)))
        b = sample(rng, softmax(np.minimum(2 * np.minimum(log_odds, least + 1) + leniency, 0)))
        if z[a].min() < -1 - TIE:  # An arm that clearly trails a rival must face it.
            return a, pick(rng, best(-support[a]))
        if z[b].min() < -1 - TIE:
            return pick(rng, best(-support[b])), b
        return a, b


class GuardedDb:
    """Guarded-DB (ours)."""

    def __init__(self, n_arms: int) -> None:
        self.n_arms, self.estimates, self.alarm = n_arms, np.zeros(n_arms), 0
        self.adviser = CondorcetSampling(n_arms)
        self.fallback = VersatileDb(n_arms, rate=2, shared=True)

    def choose(self, rng: Generator, t: int, arms: Array) -> Pair:
        room = 3 * np.sqrt(self.n_arms * t) + self.n_arms - self.estimates
        needed, extra = 1 / (4 * room), 0.2 * t / room**2
        if not self.alarm and needed.sum() > 1:
            self.alarm = t
        if self.alarm:
            return self.fallback.choose(rng, t - self.alarm + 1, arms)
        audits = needed + extra * min(1, (1 - needed.sum()) / extra.sum())
        trust, advice = 1 - audits.sum(), self.adviser.choose(rng, t, arms)
        self.chances = audits + trust * np.eye(self.n_arms)[list(advice)]
        a, b = ([arm, *range(self.n_arms)][sample(rng, [trust, *audits])] for arm in advice)
        return a, b

    def learn(self, a: int, b: int, outcome: float, arms: Array) -> None:
        if self.alarm:
            self.fallback.learn(a, b, outcome, arms)
        else:
            self.estimates[a] += (outcome - 1 / 2) / (2 * self.chances[0, a])
            self.estimates[b] += (1 / 2 - outcome) / (2 * self.chances[1, b])
            self.adviser.learn(a, b, outcome, arms)

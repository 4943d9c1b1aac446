"""The algorithms for a fixed matrix, and REX3."""

from itertools import combinations

import numpy as np
from numpy.random import Generator
from scipy.special import softmax, xlogy

from duelab.reference.parts import Array, Pair, Tally, best, pick, sample


class Uniform(Tally):
    """Uniform play."""

    def choose(self, rng: Generator, t: int, arms: Array) -> Pair:
        return pick(rng, range(self.n_arms)), pick(rng, range(self.n_arms))


class RoundRobin(Tally):
    """RR-DB: Algorithm 1 of Versatile Dueling Bandits."""

    def __init__(self, n_arms: int, rng: Generator, horizon: int, delta: float = 0) -> None:
        super().__init__(n_arms)
        self.delta, self.active = delta or 1 / horizon, rng.permutation(n_arms).tolist()

    def choose(self, rng: Generator, t: int, arms: Array) -> Pair:
        self.t, (n, _) = t, self.counts_and_means()
        pairs = list(combinations(self.active, 2)) or [(self.active[0], self.active[0])]
        return min(pairs, key=lambda pair: n[pair])  # Line 4: the least played pair.

    def learn(self, a: int, b: int, outcome: float, arms: Array) -> None:
        super().learn(a, b, outcome, arms)
        n, mean = self.counts_and_means()
        radius = np.sqrt(np.log(self.n_arms * self.t / self.delta) / np.maximum(n, 1))  # Line 7
        upper = np.where(n > 0, mean + radius, np.inf)
        self.active = [i for i in self.active if (upper[i, self.active] >= 0.5).all()]  # Line 9


class Rucb(Tally):
    """RUCB (Zoghi, Whiteson, Munos and de Rijke 2014)."""

    def __init__(self, n_arms: int, alpha: float = 0.51, remember: bool = True) -> None:
        super().__init__(n_arms)
        self.alpha, self.remember = alpha, remember
        self.held: set[int] = set()  # The arm last seen to be the only candidate.

    def choose(self, rng: Generator, t: int, arms: Array) -> Pair:
        _, upper = self.bounds(self.alpha, t)
        candidates = set(np.flatnonzero((upper >= 0.5).all(axis=1)).tolist())
        self.held &= candidates
        if not candidates:
            a = pick(rng, range(self.n_arms))
        elif len(candidates) == 1:
            (a,) = candidates
            self.held = {a} if self.remember else set()
        elif self.held and rng.random() < 0.5:
            (a,) = self.held
        else:
            a = pick(rng, sorted(candidates - self.held))
        return a, pick(rng, [j for j in best(upper[:, a]) if j != a] or [a])


def divergence(mean: Array) -> Array:
    return xlogy(mean, 2 * mean) + xlogy(1 - mean, 2 * (1 - mean))  # From a fair coin.


class Rmed1(Tally):
    """RMED1 (Komiyama, Honda, Kashima and Nakagawa 2015)."""

    def __init__(self, n_arms: int, rng: Generator, allowance: float = 0.3) -> None:
        super().__init__(n_arms)
        self.allowance = allowance * n_arms**1.01
        self.order = rng.permutation(n_arms).tolist()
        self.opening = list(combinations(self.order, 2))  # Every pair, once.
        self.this_pass, self.next_pass = list(self.order), set[int]()

    def evidence(self) -> Array:
        """Against each arm: how unlikely its defeats would be, were it the winner."""
        n, mean = self.counts_and_means()
        return (n * divergence(mean) * (mean <= 0.5)).sum(axis=1)

    def choose(self, rng: Generator, t: int, arms: Array) -> Pair:
        if t <= len(self.opening):
            return self.opening[t - 1]
        a, leader = self.next_arm(t), pick(rng, best(-self.evidence()))
        return a, self.partner(rng, a, leader)

    def next_arm(self, t: int) -> int:
        plausible = self.evidence() - self.evidence().min() <= np.log(t - 1) + self.allowance
        self.next_pass |= set(np.flatnonzero(plausible).tolist()) - set(self.this_pass)
        if not self.this_pass:
            self.this_pass, self.next_pass = [i for i in self.order if i in self.next_pass], set()
        return self.this_pass.pop(0)

    def partner(self, rng: Generator, a: int, leader: int) -> int:
        _, mean = self.counts_and_means()
        opponents = [j for j in range(self.n_arms) if j != a and mean[a, j] <= 0.5]
        if leader in opponents or not opponents:
            return leader
        return pick(rng, best(np.where(np.arange(self.n_arms) == a, -np.inf, -mean[a])))


class Rmed2(Rmed1):
    """RMED2 (Komiyama, Honda, Kashima and Nakagawa 2015)."""

    def __init__(
        self, n_arms: int, rng: Generator, allowance: float = 0.3, alpha: float = 3.0
    ) -> None:
        super().__init__(n_arms, rng, allowance)
        self.alpha = alpha

    def choose(self, rng: Generator, t: int, arms: Array) -> Pair:
        (n, mean), log_log_t = self.counts_and_means(), np.log(np.log(t) + 0.01)
        for pair in self.opening:
            if n[pair] < max(1, self.alpha * log_log_t):
                return pair
        a, leader = self.next_arm(t), pick(rng, best(-self.evidence()))
        if (mean[a] >= 0.5).all():
            return a, self.partner(rng, a, leader)
        cost = np.maximum(mean[leader, a] + mean[leader] - 1, 0.01)  # The regret of each duel.
        cheapest = pick(rng, best(np.where(mean[a] < 0.5, divergence(mean[a]) / cost, -np.inf)))
        if leader != a and mean[a, leader] <= 0.5 and n[a, leader] * log_log_t <= n[a, cheapest]:
            return a, leader
        return a, cheapest


class DoubleThompson(Tally):
    """Double Thompson Sampling (Wu and Liu 2016)."""

    def __init__(self, n_arms: int, alpha: float = 0.51) -> None:
        super().__init__(n_arms)
        self.alpha = alpha

    def choose(self, rng: Generator, t: int, arms: Array) -> Pair:
        lower, upper = self.bounds(self.alpha, t)
        candidates = best((upper > 0.5).sum(axis=1))  # Those that may beat the most rivals.
        above = np.triu(rng.beta(self.wins + 1, self.wins.T + 1), 1)
        sampled = above + np.tril(1 - above.T, -1)  # A plausible table of chances.
        a = pick(rng, candidates[best((sampled > 0.5).sum(axis=1)[candidates])])
        threat = rng.beta(self.wins[:, a] + 1, self.wins[a] + 1)  # A fresh sample against a.
        threat[a] = 0.5
        return a, int(np.argmax(np.where(lower[:, a] <= 0.5, threat, -1)))


class SelfSparring:
    """Self-Sparring with independent arms (Sui, Zhuang, Burdick and Yue 2017)."""

    def __init__(self, n_arms: int, step: float = 1.0) -> None:
        self.step, self.wins, self.losses = step, np.zeros(n_arms), np.zeros(n_arms)

    def choose(self, rng: Generator, t: int, arms: Array) -> Pair:
        a, b = (pick(rng, best(rng.beta(self.wins + 1, self.losses + 1))) for _ in range(2))
        return a, b

    def learn(self, a: int, b: int, outcome: float, arms: Array) -> None:
        for arm, share in [(a, outcome), (b, 1 - outcome)]:
            self.wins[arm] += self.step * share
            self.losses[arm] += self.step * (1 - share)


class Rex3:
    """REX3 (Gajane, Urvoy and Clérot 2015)."""

    remembers = ("p",)

    def __init__(self, n_arms: int, horizon: int, gamma: float = 0) -> None:
        self.gamma = gamma or min(0.5, np.sqrt(n_arms * np.log(n_arms) / horizon))
        self.log_weights, self.p = np.zeros(n_arms), np.zeros(n_arms)

    def choose(self, rng: Generator, t: int, arms: Array) -> Pair:
        self.p = (1 - self.gamma) * softmax(self.log_weights) + self.gamma / len(self.p)
        return sample(rng, self.p), sample(rng, self.p)

    def learn(self, a: int, b: int, outcome: float, arms: Array) -> None:
        if a != b:
            step = self.gamma / len(self.p) * (2 * outcome - 1)
            self.log_weights[a] += step / (2 * self.p[a])
            self.log_weights[b] -= step / (2 * self.p[b])

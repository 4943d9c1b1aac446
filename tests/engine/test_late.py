"""``delayed``: outcomes arrive late, and are weighted by the chances of when they were chosen."""

import dataclasses
from typing import NamedTuple

import numpy as np
import pytest
from scipy.special import softmax

import duelab
from duelab.engine.catalogue import ALGORITHMS, arguments_of, find_algorithm
from duelab.engine.run import INSTANCE, LEARNER, NATURE, stream
from duelab.reference.parts import sample
from duelab.reference.reductions import tsallis_weights
from tests.engine.examples import PROBLEM

HORIZON, DELAY, SEED = 400, 7, 3
K = PROBLEM.n_arms
each_form = pytest.mark.parametrize("compiled", [pytest.param(True, marks=pytest.mark.slow), False])


def is_k_armed(name):
    dim = arguments_of(find_algorithm(name)).get("dim")
    return dim is None or dim.default is None


def played(problem, algorithm, horizon=HORIZON, **options):
    """The regret after every round."""
    policies, rounds = {"A": {"algorithm": algorithm, **options}}, list(range(1, horizon + 1))
    table = duelab.simulate(problem, policies, horizon, 1, SEED, checkpoints=rounds)
    return table["regret"].tolist()


@pytest.mark.parametrize("name", list(filter(is_k_armed, ALGORITHMS)))
def test_every_algorithm_takes_a_delay_and_zero_changes_no_digit(name):
    def regret(problem):
        return played(problem, name, 1500, compiled=False)

    clear = duelab.bradley_terry([30, 2, 1])
    prompt, late = regret(clear), regret(duelab.delayed(clear, 40))
    assert regret(duelab.delayed(clear, 0)) == prompt
    if name == "uniform":
        assert late == prompt
    else:
        assert late != prompt and late[-1] < 0.7 * 1500 * clear.gaps.mean()


def transcribed(chances, update, weigh_by_then=True):
    """Two rows of scores, a distribution made from each, and a list of the duels under way."""
    world = PROBLEM.instance(stream(SEED, 0, INSTANCE), HORIZON)
    rng, nature = stream(SEED, 0, LEARNER), stream(SEED, 0, NATURE)
    scores, under_way, costs = np.zeros((2, K)), [], []
    for t in range(1, HORIZON + 1):
        p = [chances(row, t) for row in scores]
        a, b = sample(rng, p[0]), sample(rng, p[1])
        outcome = world.duel(nature, a, b)
        costs.append((world.gaps[a] + world.gaps[b]) / 2)
        under_way.append((a, b, 0.5 if a == b else outcome, p))
        if t > DELAY:
            a, b, outcome, then = under_way.pop(0)
            first, second = then if weigh_by_then else p
            update(scores, a, b, outcome, first[a], second[b])
    return np.cumsum(costs)


def rex3_chances(gains, t):
    return 0.7 * softmax(gains) + 0.3 / K


def rex3_update(gains, a, b, outcome, p, q):
    gains[:, a] += 0.3 / K * (outcome - 0.5) / p
    gains[:, b] -= 0.3 / K * (outcome - 0.5) / q


def tsallis_chances(losses, t):
    return tsallis_weights(losses, 4 / np.sqrt(t))


def sparring_update(losses, a, b, outcome, p, q):
    losses[0, a] += (1 - outcome) / p
    losses[1, b] += outcome / q


class Sparring(NamedTuple):
    """A user's pair of EXP3 learners."""

    losses: np.ndarray
    p: np.ndarray

    def choose(self, rng, t, arms):
        return self.draw(0, rng), self.draw(1, rng)

    def draw(self, side, rng):
        total = 0.0
        for arm in range(K):
            total += np.exp(-0.1 * self.losses[side, arm])
        for arm in range(K):
            self.p[side, arm] = np.exp(-0.1 * self.losses[side, arm]) / total
        left, arm = rng.random() - self.p[side, 0], 0
        while left >= 0:
            arm += 1
            left -= self.p[side, arm]
        return arm

    def learn(self, a, b, outcome, arms):
        sparring_update(self.losses, a, b, outcome, self.p[0, a], self.p[1, b])


def sparring():
    return Sparring(np.zeros((2, K)), np.zeros((2, K)))


@each_form
@pytest.mark.parametrize(
    ("policy", "chances", "update"),
    [
        ({"algorithm": "rex3", "gamma": 0.3}, rex3_chances, rex3_update),
        ({"algorithm": "versatile_db"}, tsallis_chances, sparring_update),
        ({"algorithm": sparring}, lambda losses, t: softmax(-0.1 * losses), sparring_update),
    ],
    ids=["rex3", "versatile_db", "a user's"],
)
def test_importance_weights_are_those_of_the_time_of_choosing(policy, chances, update, compiled):
    regret = played(duelab.delayed(PROBLEM, DELAY), compiled=compiled, **policy)
    assert regret == pytest.approx(transcribed(chances, update))
    assert regret != pytest.approx(transcribed(chances, update, weigh_by_then=False))


@pytest.mark.parametrize("delay", [0, 1, 5, 10**12])
def test_an_outcome_comes_after_exactly_the_delay_with_what_choose_wrote_unless_it_is_live(delay):
    lags = []

    class Dating:
        live = ("now",)
        chosen = now = 0

        def choose(self, rng, t, arms):
            self.chosen = self.now = t
            return t % K, 0

        def learn(self, a, b, outcome, arms):
            assert a == self.chosen % K
            lags.append(self.now - self.chosen)

    played(duelab.delayed(PROBLEM, delay), Dating, 20, compiled=False)
    assert lags == [delay] * max(20 - delay, 0)


def test_delays_add_up():
    twice, once = duelab.delayed(duelab.delayed(PROBLEM, 3), 4), duelab.delayed(PROBLEM, 7)
    assert played(twice, "rex3") == played(once, "rex3")


class Player:
    def __init__(self):
        self.losses, self.p = np.zeros(K), np.full(K, 1 / K)

    def draw(self, rng):
        self.p = softmax(-0.1 * self.losses)
        return sample(rng, self.p)


class InParts:
    """The same pair of learners as plain objects, in a list or in a dict."""

    def __init__(self, holder):
        self.players = holder({0: Player(), 1: Player()})
        self.history = []

    def choose(self, rng, t, arms):
        return self.players[0].draw(rng), self.players[1].draw(rng)

    def learn(self, a, b, outcome, arms):
        self.players[0].losses[a] += (1 - outcome) / self.players[0].p[a]
        self.players[1].losses[b] += outcome / self.players[1].p[b]
        self.history.append((a, b))


@pytest.mark.parametrize("holder", [dict, lambda players: list(players.values())])
def test_what_choose_changes_is_found_in_any_part(holder):
    regret = played(duelab.delayed(PROBLEM, DELAY), InParts, holder=holder, compiled=False)
    assert regret == pytest.approx(transcribed(lambda x, t: softmax(-0.1 * x), sparring_update))


class Muddled(Sparring):
    def learn(self, a, b, outcome, arms):
        self.p[0, a] = 0.0


class Meant(Muddled):
    live = ("p",)


@each_form
def test_a_field_that_both_methods_change_is_refused_unless_it_is_live(compiled):
    late = duelab.delayed(PROBLEM, 3)
    with pytest.raises(ValueError, match=r"A: choose and learn both change Muddled.p.*live = "):
        played(late, lambda: Muddled(*sparring()), compiled=compiled)
    assert played(late, lambda: Meant(*sparring()), compiled=compiled)[-1] > 0


class Checking(NamedTuple):
    shown: np.ndarray
    agreed: np.ndarray

    def choose(self, rng, t, arms):
        for arm in range(len(arms)):
            self.shown[arm] = arms[arm, 0]
        return 0, 1

    def learn(self, a, b, outcome, arms):
        self.agreed[0] += arms[a, 0] == self.shown[a] and arms[b, 0] == self.shown[b]


@each_form
def test_on_redrawn_arms_an_outcome_comes_with_the_arms_of_its_round(compiled):
    problem = duelab.delayed(duelab.linear_problem(3, 2, redraw=True), DELAY)
    policy = {"algorithm": lambda: Checking(np.zeros(3), np.zeros(1)), "compiled": compiled}
    run = duelab.replay(problem, policy, 30, watch=lambda policy: {"agreed": policy.agreed[0]})
    assert run["agreed"].iloc[-1] == 30 - DELAY


@pytest.mark.parametrize(
    ("problem", "delay", "message"),
    [
        (PROBLEM, -1, "delay: should be greater than or equal to 0"),
        (np.eye(2), 1, "problem: should come from a function"),
    ],
)
def test_bad_delays_are_refused(problem, delay, message):
    with pytest.raises(ValueError, match=message):
        duelab.delayed(problem, delay)


def test_a_frozen_dataclass_is_put_back_like_any_other_policy():
    def builder(frozen):
        @dataclasses.dataclass(frozen=frozen)
        class Weighing:
            scores: np.ndarray
            chances: np.ndarray

            def choose(self, rng, t, arms):
                self.chances[:] = 0.7 * softmax(self.scores) + 0.3 / K
                return rng.choice(K, 2, p=self.chances)

            def learn(self, a, b, outcome, arms):
                self.scores[a] += 0.1 * (outcome - 0.5) / self.chances[a]

        return lambda: Weighing(np.zeros(K), np.zeros(K))

    problem = duelab.delayed(PROBLEM, DELAY)
    frozen, plain = (played(problem, builder(kind), compiled=False) for kind in (True, False))
    assert frozen == plain

"""``duelab.logistic_model``, as a user's policy holds it."""

import math
import pickle
from typing import Any, NamedTuple

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import root
from scipy.special import expit

import duelab
from duelab.models.options import RECALL

ARMS = np.array([[0.0, 1.0], [1.0, 0.0], [0.5, -0.5]])


def by_scipy(duels, arms, ridge):
    z, outcomes, weights = (np.array(column) for column in zip(*duels, strict=True))

    def gradient(theta):
        return (weights * (outcomes - expit(z @ theta))) @ z - ridge * theta

    design = (z.T * weights) @ z + ridge * np.eye(arms.shape[1])
    apart = arms[:, None] - arms
    widths = np.sqrt(np.einsum("ijk,kl,ijl->ij", apart, np.linalg.inv(design), apart))
    return arms @ root(gradient, np.zeros(arms.shape[1]), tol=1e-12).x, widths


@settings(max_examples=30)
@given(
    seed=st.integers(0, 999),
    fixed_arms=st.sampled_from([True, False, None]),
    ridge=st.sampled_from([0.1, 1, 10]),
    calls=st.text("aaswn", min_size=10, max_size=40),
)
def test_calls_in_any_order_agree_with_scipy(seed, fixed_arms, ridge, calls):
    rng, model = np.random.default_rng(seed), duelab.logistic_model(4, 3, fixed_arms, 40, ridge)
    arms, duels = rng.normal(size=(4, 3)), [(np.zeros(3), 0, 0)]
    for call in calls:
        if call == "a":
            (a, b), outcome = rng.integers(4, size=2), rng.choice([0, 0.5, 1])
            model.add(a, b, outcome, arms, weight := rng.choice([0, 0.01, 1, 2.5]))
            duels.append((arms[a] - arms[b], outcome, weight))
        elif call == "s":
            assert model.scores(arms) == pytest.approx(by_scipy(duels, arms, ridge)[0], abs=1e-7)
        elif call == "w":
            assert model.widths(arms) == pytest.approx(by_scipy(duels, arms, ridge)[1], abs=1e-7)
        elif not fixed_arms:
            arms = rng.normal(size=(4, 3))


def test_an_online_fit_takes_any_number_of_weighted_duels_between_two_readings():
    rng, model, duels = np.random.default_rng(0), duelab.logistic_model(3, 2), []
    for t in range(2 * RECALL + 300):
        arms, weight = rng.normal(size=(3, 2)), rng.uniform(0.2, 2)
        outcome = float(rng.random() < expit(arms[0, 0] - arms[1, 0]))
        model.add(0, 1, outcome, arms, weight=weight)
        duels.append((arms[0] - arms[1], outcome, weight))
        if t > 2 * RECALL:
            model.scores(arms)
    scores, widths = by_scipy(duels, ARMS, 1.0)
    assert model.scores(ARMS) == pytest.approx(scores, abs=0.01)  # A fifth of a standard error.
    assert model.widths(ARMS) == pytest.approx(widths)


def test_what_it_hands_out_is_the_callers_own():
    model = duelab.logistic_model(3, 2)
    scores, widths = model.scores(ARMS), model.widths(ARMS)
    scores += 1
    widths[:] = 7
    assert not model.scores(ARMS).any() and model.widths(ARMS)[0, 1] == pytest.approx(math.sqrt(2))
    model.add(0, 1, 1, ARMS.tolist())
    assert model.scores(ARMS)[0] > 0 and (scores == 1).all()


@pytest.mark.parametrize(
    ("duel", "message"),
    [
        *(((a, 1, 1, ARMS), "whole numbers from 0") for a in (-1, 3, 0.5, math.nan)),
        ((0, 3, 1, ARMS), "whole numbers from 0"),
        *(((0, 1, outcome, ARMS), "outcome should be") for outcome in (-1, 2, math.nan)),
        *(((0, 1, 1, ARMS, weight), "weight should be") for weight in (-1, math.inf, math.nan)),
        *(((0, 1, 1, arms), "shape") for arms in (ARMS[:2], ARMS.T, ARMS[0], ARMS[None])),
        ((0, 1, 1, ARMS + math.nan), "finite numbers"),
        ((0, 1, 1, 2 * ARMS), "arms have changed"),
    ],
)
def test_a_bad_duel_is_refused_and_changes_nothing(duel, message):
    model = duelab.logistic_model(3, 2, fixed_arms=True)
    model.add(0, 2, 1, ARMS)
    before = pickle.dumps(model)
    with pytest.raises(ValueError, match=message):
        model.add(*duel)
    assert pickle.dumps(model) == before


@pytest.mark.parametrize("reading", ["scores", "widths"])
def test_readings_check_the_arms_too(reading):
    with pytest.raises(ValueError, match="shape"):
        getattr(duelab.logistic_model(4, 2), reading)(ARMS)


def test_bad_sizes_are_refused():
    with pytest.raises(ValueError, match="ridge: should be greater than 0"):
        duelab.logistic_model(3, 2, ridge=0)
    with pytest.raises(ValueError, match="GB of memory"):
        duelab.logistic_model(10**7, 2)
    model = duelab.logistic_model(3, 2, horizon=1)
    model.add(0, 1, 1, ARMS)
    with pytest.raises(ValueError, match="more duels than the horizon"):
        model.add(0, 2, 1, ARMS)


class OwnRcdb(NamedTuple):
    """RCDB as a user would write it. A ``shift`` makes it tell the model of the wrong arm."""

    model: Any
    shift: int

    def choose(self, rng, t, arms):
        scores = self.model.scores(arms)
        bounds = scores[:, None] + scores + 3 * self.model.widths(arms)
        return divmod(np.argmax(bounds), len(arms))

    def learn(self, a, b, outcome, arms):
        weight = 0.1 / max(self.model.widths(arms)[a, b], 0.1)
        self.model.add(a, b + self.shift, outcome, arms, weight=weight)


def own_rcdb(n_arms, dim, fixed_arms=None, horizon=None, shift=0):
    return OwnRcdb(duelab.logistic_model(n_arms, dim, fixed_arms, horizon), shift)


def decisions(learner, rounds):
    """The two arms meet in either order, and the first feature always wins."""
    rng, played = np.random.default_rng(0), []
    for _ in range(rounds):
        arms = rng.uniform(-1, 1, (5, 2))
        a, b = learner.ask(arms)
        learner.tell(a, b, int(arms[a, 0] > arms[b, 0]))
        played.append({a, b})
        learner = pickle.loads(pickle.dumps(learner))
    return played


@pytest.mark.parametrize("horizon", [None, 60], ids=["online", "exact"])
def test_under_a_learner_it_is_the_librarys_own_estimator(horizon):
    own, ours = (duelab.Learner({"algorithm": a}, 5, 0, horizon, 2) for a in (own_rcdb, "rcdb"))
    assert decisions(own, 60) == decisions(ours, 60)


@pytest.mark.slow
def test_it_compiles_and_decides_as_in_plain_python():
    problems = {redraw: duelab.linear_problem(6, 3, redraw=redraw) for redraw in (False, True)}
    policies = {
        compiled: {"algorithm": own_rcdb, "compiled": compiled} for compiled in (True, False)
    }
    regret = duelab.simulate(problems, policies, 100, 1)["regret"].to_numpy().reshape(2, 2, -1)
    assert regret[:, 0].tolist() == regret[:, 1].tolist()


@pytest.mark.slow
def test_compiled_code_refuses_a_bad_arm_too():
    policy = {"algorithm": own_rcdb, "shift": 6}
    with pytest.raises(ValueError, match=r"Mine: .*logistic_model: a and b should be"):
        duelab.simulate(duelab.linear_problem(6, 3), {"Mine": policy})

"""The K-armed algorithms against their pseudo-code, hand calculations and other people's code."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import duelab
from duelab import reference
from duelab.policies.parts.exponential_weights import exponential_weights
from duelab.policies.parts.tsallis_inf import tsallis_inf
from duelab.policies.rmed2 import rmed2
from duelab.policies.versatile_db import versatile_db
from duelab.problems.instances import hudry, paper_instance
from duelab.reference.reductions import tsallis_weights

STEEP = duelab.bradley_terry([1, 3, 9, 27, 81])
CYCLE = duelab.preference_matrix([[0.5, 0.95, 0.1], [0.05, 0.5, 0.9], [0.9, 0.1, 0.5]])
NO_ARMS = np.empty((4, 0))


@pytest.mark.parametrize("problem", [STEEP, CYCLE, hudry(0.3)], ids=["steep", "cycle", "hudry"])
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("uniform", {}),
        ("rucb", {}),
        ("rucb", {"alpha": 0.8, "remember": False}),
        ("rmed1", {}),
        ("rmed2", {}),
        ("rmed2", {"alpha": 0.5, "allowance": 0}),
        ("round_robin", {}),
        ("round_robin", {"delta": 0.4}),
        ("rex3", {}),
        ("rex3", {"gamma": 0.9}),
    ],
)
def test_same_decisions_as_the_pseudo_code(problem, name, options):
    policies = {
        "fast": {"algorithm": name, "compiled": False, **options},
        "reference": {"algorithm": reference.of(name), "compiled": False, **options},
    }
    table = duelab.simulate(_priced(problem), policies, 1500, 1, checkpoints=list(range(1, 1500)))
    fast, slow = table["regret"].to_numpy().reshape(2, -1)
    assert fast.tolist() == slow.tolist()


@pytest.mark.parametrize("problem", [STEEP, CYCLE], ids=["steep", "cycle"])
@pytest.mark.parametrize("rate", [2, 4, 32])
@pytest.mark.parametrize("estimator", ["importance_weighted", "reduced_variance"])
@pytest.mark.parametrize("shared", [False, True])
def test_versatile_db_takes_the_steps_of_the_pseudo_code(problem, rate, estimator, shared):
    fast, slow = (
        make(problem.n_arms, rate, estimator, shared)
        for make in (versatile_db, reference.of("versatile_db"))
    )
    fast_rng, slow_rng, nature = (np.random.default_rng(seed) for seed in (0, 0, 1))
    for t in range(1, 300):
        a, b = fast.choose(fast_rng, t, NO_ARMS)
        assert slow.choose(slow_rng, t, NO_ARMS) == (a, b)
        outcome = 0.5 if a == b else float(nature.random() < problem.p[a, b])
        fast.learn(a, b, outcome, NO_ARMS)
        slow.learn(a, b, outcome, NO_ARMS)
        losses = np.array([fast[0].losses, fast[-1].losses])
        np.testing.assert_allclose(losses, slow.losses, rtol=1e-8, atol=1e-8)
        slow.losses = losses  # Importance weights amplify any difference, round after round.


def _priced(problem):
    """The same duels, at a different price for each pair, so that regret shows every decision."""

    class Priced(type(problem)):
        gaps = 3.0 ** np.arange(problem.n_arms)

    return Priced(problem.p, problem.names)


def test_rmed2_counts_the_duels_under_way_towards_its_quota():
    policy, rng = rmed2(4, np.random.default_rng(0)), np.random.default_rng(0)
    assert len({frozenset(policy.choose(rng, 2, NO_ARMS)) for _ in range(6)}) == 6


def _chances(losses, rate, t, reduced_variance=False):
    learner = tsallis_inf(len(losses), rate, reduced_variance)
    for arm, loss in enumerate(losses):
        learner.add_loss(arm, loss)
    learner.prepare(t)
    return learner, np.array([learner.chance(arm) for arm in range(len(losses))])


@pytest.mark.parametrize("shift", [0, 1000])
def test_tsallis_finds_the_true_root(shift):
    learner, chances = _chances([shift, shift + 3], rate=2, t=1)
    assert chances == pytest.approx([0.9385, 0.0615], abs=1e-4)
    assert learner.level[0] < shift


@given(
    st.lists(st.floats(0, 50), min_size=2, max_size=12), st.floats(0.001, 1000), st.integers(1, 4)
)
def test_tsallis_agrees_with_bracketing(losses, rate, t):
    _, chances = _chances(losses, rate, t)
    expected = tsallis_weights(np.array(losses), rate / math.sqrt(t))
    assert chances == pytest.approx(expected, rel=1e-8)


@pytest.mark.slow
@pytest.mark.parametrize("rate", [0.001, 1000])
@pytest.mark.parametrize("estimator", ["importance_weighted", "reduced_variance"])
def test_tsallis_copes_with_both_ends_of_its_range(rate, estimator):
    policy = {"algorithm": "versatile_db", "rate": rate, "estimator": estimator}
    table = duelab.simulate(paper_instance("hard", 50), {"x": policy}, 50_000, runs=2)
    assert table["regret"].between(0, table["t"] / 2).all()


@pytest.mark.parametrize("reduced_variance", [False, True])
def test_the_loss_estimate_is_unbiased(reduced_variance):
    start, truth, expected = np.array([0.0, 1.0, 9.0]), [0.2, 0.9, 0.6], np.zeros(3)
    for arm, loss in enumerate(truth):
        learner, chances = _chances(start, 0.5, 1, reduced_variance)
        learner.suffer(arm, loss, 1.0)
        expected += chances[arm] * (learner.losses - start)
    assert chances.min() < 0.5**2 < chances.max()  # Some arms have a baseline, and some do not.
    assert expected == pytest.approx(truth)


def test_exponential_weights_do_not_overflow():
    weights = exponential_weights(2, mixing=0.0)
    weights.boost(0, 710.0)
    weights.boost(1, 709.0)
    weights.normalise()
    assert weights.chances == pytest.approx([0.731, 0.269], abs=1e-3)

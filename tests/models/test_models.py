"""The score models against other people's solvers and dense textbook calculations."""

import choix
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from duelab.models import logistic
from duelab.models.options import RECALL, ModelOptions
from duelab.reference import beliefs


def score_model(*setting, ridge=None, **options):
    return ModelOptions(*setting, **options).build(ridge)


def random_duels(rng, scores, count):
    for _ in range(count):
        a, b = rng.choice(len(scores), 2, replace=False)
        yield a, b, float(rng.random() < expit(scores[a] - scores[b]))


def widths(model):
    for i in range(len(model.scores)):
        model.measure_from(i)
    return np.sqrt(model.spread.variances)


def test_the_estimate_agrees_with_choix():
    rng, arms = np.random.default_rng(0), np.eye(6)
    model, wins = score_model(6, 6, True, None, ridge=1e-9), []
    for a, b, outcome in random_duels(rng, np.linspace(-1, 1, 6), 300):
        model.record(a, b, outcome, arms)
        wins.append((a, b) if outcome else (b, a))
    model.refit(arms)
    np.testing.assert_allclose(model.scores, choix.ilsr_pairwise(6, wins, tol=1e-12), atol=1e-6)


@settings(max_examples=15)
@given(
    seed=st.integers(0, 999),
    dim=st.integers(1, 5),
    norm=st.sampled_from([0, 1, 100]),
    ridge=st.sampled_from([1e-6, 1e-2, 1]),
    stride=st.sampled_from([1, 7]),
)
def test_scipy_finds_no_better_estimate(seed, dim, norm, ridge, stride):
    rng, model, signed = np.random.default_rng(seed), score_model(4, dim, None, 30, ridge=ridge), []
    for t in range(30):
        if t % 10 < 5:  # The arms change in some rounds, and stay in others.
            arms = rng.normal(size=(4, dim))
        [(a, b, outcome)] = random_duels(rng, norm * arms[:, 0], 1)
        if t % stride == 0:
            model.refit(arms)
        model.record(a, b, outcome, arms)
        signed.append((2 * outcome - 1) * (arms[a] - arms[b]))
    model.refit(arms)
    z = np.array(signed)

    def loss(theta):
        return ridge * theta @ theta / 2 - log_expit(z @ theta).sum()

    theta = model.logistic.theta
    assert loss(theta) <= minimize(loss, np.zeros(dim)).fun + 1e-12
    np.testing.assert_allclose(z.T @ expit(-z @ theta), ridge * theta, atol=1e-7)
    np.testing.assert_allclose(model.design, z.T @ z + ridge * np.eye(dim), atol=1e-10)


@pytest.mark.parametrize("stride", [1, 60])
def test_the_gaussian_process_agrees_with_the_textbook(stride):
    rng = np.random.default_rng(1)
    arms = rng.random((7, 2))
    arms[6] = arms[0]
    model, dense = (
        score_model(7, 2, True, None, model="gp", ridge=0.5),
        beliefs.GaussianProcess(7, 0.5),
    )
    for t, duel in enumerate(random_duels(rng, 2 * np.sin(6 * arms[:, 0]), 60), start=1):
        model.record(*duel, arms)
        dense.add(*duel, arms)
        if t % stride == 0:
            model.refit(arms)
    mode, expected_widths = dense.belief(arms)
    np.testing.assert_allclose(model.scores, mode, atol=1e-8)
    np.testing.assert_allclose(widths(model), expected_widths, atol=1e-7)
    loadings = model.spread.loadings
    np.testing.assert_allclose(loadings.T @ loadings, dense.covariance, atol=1e-8)
    samples = np.zeros((3000, 7))
    for sample in samples:
        model.sample_scores(rng, sample)
    np.testing.assert_allclose(samples.mean(axis=0), mode, atol=0.07)
    np.testing.assert_allclose(np.cov(samples.T), dense.covariance, atol=0.07)


def test_updated_widths_do_not_drift_when_the_design_is_singular():
    rng = np.random.default_rng(2)
    arms = rng.normal(size=(4, 6))
    model, dense = score_model(4, 6, True, None, fit="online"), beliefs.Linear(6, 1e-6, True)
    for duel in random_duels(rng, np.zeros(4), 500):
        model.refit(arms)
        widths(model)
        model.record(*duel, arms)
        dense.add(*duel, arms)
    model.refit(arms)
    np.testing.assert_allclose(widths(model), dense.belief(arms)[1], atol=1e-7)


def test_an_online_fit_stays_near_the_exact_one_in_bounded_memory():
    rng, theta = np.random.default_rng(3), np.array([1.5, -0.5])
    model, dense = score_model(2, 2, False, 10**12, fit="online"), beliefs.Linear(2, 1e-6, True)
    for t in range(1, 3 * RECALL):
        arms = rng.normal(size=(2, 2))
        model.refit(arms)
        if t % 271 == 0:
            exact, curvature = beliefs.mode(dense.z, dense.outcomes, 1e-6)
            error = model.logistic.theta - exact
            assert error @ curvature @ error < 0.3**2  # In posterior standard deviations.
        [duel] = random_duels(rng, arms @ theta, 1)
        model.record(*duel, arms)
        dense.add(*duel, arms)
    assert len(model.duels.pairs) == RECALL


def test_a_short_run_on_many_arms_keeps_room_only_for_the_pairs_that_it_can_play():
    arms, model = np.random.default_rng(4).normal(size=(200, 2)), score_model(200, 2, True, 30)
    for b in range(1, 31):
        model.record(0, b, b % 2, arms)
    model.refit(arms)
    theta, _ = beliefs.mode(arms[0] - arms[1:31], np.arange(1, 31) % 2, 1e-6)
    np.testing.assert_allclose(model.scores, arms @ theta, atol=1e-8)
    assert len(model.duels.pairs) == 31


def test_a_fit_that_does_not_converge_raises(monkeypatch):
    monkeypatch.setattr(logistic, "MOST_STEPS", 3)
    model = score_model(2, 2, True, None)
    model.record(0, 1, 1.0, np.eye(2))
    with pytest.raises(ValueError, match="did not converge"):
        model.refit(np.eye(2))


def test_features_that_swamp_the_ridge_raise():
    arms, model = 2.0**40 * np.eye(2), score_model(2, 2, True, None)
    model.record(0, 1, 1.0, arms)
    with pytest.raises(ValueError, match="too large for this ridge"):
        model.refit(arms)

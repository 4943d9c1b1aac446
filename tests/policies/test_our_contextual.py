"""CoLSTIM and Anytime MaxInP against their formulae, and the lock that the latter undoes."""

import numpy as np
import pytest

import duelab
from duelab import reference
from duelab.models.options import ModelOptions
from duelab.policies.anytime_maxinp import anytime_maxinp
from duelab.policies.maxinp import maxinp


@pytest.mark.parametrize("redraw", [False, True], ids=["fixed", "redrawn"])
@pytest.mark.parametrize(
    ("name", "dim", "options"),
    [
        ("colstim", 4, {"eta": 2.0, "t0": 10}),
        # In one dimension the noise is often clipped, and soon shared by the arms.
        ("colstim", 1, {"eta": 0.5, "t0": 0}),
        ("anytime_maxinp", 4, {"growth": 0.55, "t0": 0, "ridge": 4.0}),
        ("anytime_maxinp", 2, {"growth": 0.3, "t0": 10, "ridge": 0.5}),
    ],
)
def test_same_decisions_as_the_formulae(name, dim, options, redraw):
    problem = duelab.linear_problem(n_arms=6, dim=dim, redraw=redraw)
    policies = {
        "fast": {"algorithm": name, "compiled": False, **options},
        "reference": {"algorithm": reference.of(name), "compiled": False, **options},
    }
    table = duelab.simulate(problem, policies, 150, 2, checkpoints=list(range(1, 150)))
    fast, slow = table["regret"].to_numpy().reshape(2, -1)
    assert fast.tolist() == slow.tolist()


def test_a_growing_radius_readmits_the_arm_that_maxinp_drops_for_good():
    arms, rng = np.array([[0.5], [-0.5]]), np.random.default_rng(0)
    options = ModelOptions(n_arms=2, dim=1, fixed_arms=True)
    paper, ours = maxinp(options, t0=0, ridge=4.0), anytime_maxinp(options)
    for policy in (paper, ours):
        for outcome in [0] * 70 + [1] * 30:
            policy.learn(0, 1, outcome, arms)
        assert policy.choose(rng, 101, arms) == (1, 1)
    assert paper.choose(rng, 10**7, arms) == (1, 1)
    assert ours.choose(rng, 10**7, arms) == (0, 1)


@pytest.mark.parametrize("name", ["colstim", "anytime_maxinp"])
def test_arms_without_features_are_refused(name):
    with pytest.raises(ValueError, match=f"{name} needs arms with features"):
        duelab.simulate(duelab.bradley_terry([1, 2]), {"x": {"algorithm": name}}, 10, 1)

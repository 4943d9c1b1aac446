"""Features and truth of one's own, and corruption of problems with scores."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

import duelab
from duelab.engine.watching import observe

UNIFORM = {"algorithm": "uniform", "compiled": False}
ARMS, THETA = [[1.0, 0], [0, 1], [-1, 0]], [2.0, 1.0]


def world(problem, seed=0):
    return problem.instance(np.random.default_rng(seed), 1)


def test_either_may_be_given():
    both = world(duelab.linear_problem(arms=pd.DataFrame(ARMS), theta=THETA))
    assert both.scores[np.argsort(both.labels)].tolist() == [2, 1, -2]
    one, other = (world(duelab.linear_problem(arms=ARMS, norm=3), seed) for seed in (0, 1))
    assert np.hypot(*one.theta) == pytest.approx(3) and one.theta.tolist() != other.theta.tolist()
    drawn = world(duelab.linear_problem(7, theta=THETA, redraw=True))
    assert drawn.arms.shape == (7, 2) and drawn.scores == pytest.approx(drawn.arms @ THETA)


def test_drawn_arms_are_a_runs_own_and_use_up_its_generator():
    problem, rngs = duelab.linear_problem(5, 3), [np.random.default_rng(0) for _ in range(2)]
    first = problem.instance(rngs[0], 1)
    expected, first.arms[:] = first.arms.copy(), 0
    assert problem.instance(rngs[1], 1).arms.tolist() == expected.tolist()
    assert rngs[0].random() == rngs[1].random()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"arms": ARMS, "theta": [1, 2, 3]}, "dim: is 2 in arms, but 3 in theta"),
        ({"arms": ARMS, "n_arms": 5}, "n_arms: is 5 in n_arms, but 3 in arms"),
        ({"arms": ARMS, "redraw": True}, "redraw: arms that are given stay the same"),
        ({"theta": THETA, "norm": 2}, "norm: a theta that is given has its own length"),
        ({"arms": [1, 2]}, r"arms: should be a row .* shape \(2,\)"),
        ({"arms": [[1], [np.nan]]}, r"arms\[1, 0\] = nan is not finite"),
        ({"theta": ["x"]}, "theta: should be a list of numbers"),
    ],
)
def test_what_does_not_fit_is_refused(arguments, words):
    with pytest.raises(ValueError, match=words):
        duelab.linear_problem(**arguments)


def test_flips_reverse_their_share_of_outcomes_and_change_no_regret():
    clean = duelab.linear_problem(arms=ARMS, theta=THETA)
    run, plain = (duelab.replay(p, UNIFORM, 9000) for p in (duelab.flipped(clean, 0.3), clean))
    share = run.query("a == 0 and b == 2")["outcome"].mean()
    assert share == pytest.approx(0.7 * expit(4) + 0.3 * expit(-4), abs=0.05)
    assert run["regret"].equals(plain["regret"])


@pytest.mark.parametrize("redraw", [False, True])
def test_an_attack_takes_the_wins_of_each_rounds_best_arm_until_the_budget_is_spent(redraw):
    def best_arms_results(run):
        run.duels, found = np.zeros((run.horizon, 3)), []
        for t in range(1, run.horizon + 1):
            run.play_until(t)
            (a, b, won), best = run.duels[t - 1], run.world.clean.scores.argmax()
            found += [won if a == best else 1 - won] if a != b and best in (a, b) else []
        return found

    certain = duelab.linear_problem(3, 2, norm=1e6, redraw=redraw)
    attack = duelab.attacked(certain, 15, sees_pair=True)
    [found] = observe(attack, UNIFORM, best_arms_results, 200, 1, 0)
    assert found == [0] * 15 + [1] * (len(found) - 15)


def test_flipping_keeps_a_delay_and_other_attacks_are_refused_by_name():
    late = duelab.delayed(duelab.linear_problem(), 4)
    assert duelab.flipped(late, 0.1).delay == 4
    with pytest.raises(ValueError, match="a Delayed problem cannot be attacked"):
        duelab.attacked(late, 1)
    with pytest.raises(ValueError, match="a MatrixSequence problem cannot be attacked"):
        duelab.attacked(duelab.matrix_sequence([duelab.bradley_terry([2, 1])], [5]), 1)


def test_a_named_theta_is_matched_to_the_columns_of_the_arms():
    arms, theta = pd.DataFrame({"x": [1, 0], "y": [0, 1]}), pd.Series({"y": 2, "x": 1})
    assert duelab.linear_problem(arms=arms, theta=theta).theta.tolist() == [1, 2]

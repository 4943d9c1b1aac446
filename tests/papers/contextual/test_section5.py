"""The problems, the players and the tuning of the contextual paper's experiments."""

import numpy as np
import pytest

from duelab.papers.contextual import section5
from duelab.validation import check

POLICIES = {"M": {"algorithm": "maxinp", "eta": 2}, "R": {"algorithm": "rucb"}}


def test_options_reach_only_those_that_take_them_and_leave_the_original_alone():
    assert section5.with_fit(POLICIES, "online") == {
        "M": {"algorithm": "maxinp", "eta": 2, "fit": "online"},
        "R": {"algorithm": "rucb"},
    }
    assert section5.with_options(POLICIES, ["M", "absent"], eta=5)["M"]["eta"] == 5
    assert POLICIES["M"] == {"algorithm": "maxinp", "eta": 2}


def test_a_grid_goes_to_the_main_option_of_each_label():
    assert section5.by_label({"rucb": [1, 2], "stad": [3]}, POLICIES) == {"R": {"alpha": [1, 2]}}
    with pytest.raises(ValueError, match="algorithm to tune 'rcub'"):
        check("grids", {"rcub": [1]}, section5.TuningValues)


def test_the_norm_of_theta_is_one_over_root_d_if_easy_and_root_d_if_hard():
    found = section5.linear_problems(["easy", "hard"], n_arms=5, dim=4)
    worlds = {name: p.instance(np.random.default_rng(0), 1) for name, p in found.items()}
    assert worlds["Easy"].arms.shape == (5, 4)
    assert [np.linalg.norm(world.theta) for world in worlds.values()] == pytest.approx([0.5, 2])

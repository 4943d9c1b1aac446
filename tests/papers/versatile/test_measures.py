"""The notebooks' measures, on curves with closed forms."""

import math

import pandas as pd
import pytest

from duelab.papers.versatile import measures


def curves(rounds):
    """One policy never learns, and the other stops paying in round 100."""
    rows = [
        (problem, policy, run, t, scale * min(t, end), "condorcet")
        for problem, scale in {"a": 1.0, "b": 3.0}.items()
        for policy, end in {"never": 1000, "soon": 100}.items()
        for run in range(2)
        for t in rounds
    ]
    return pd.DataFrame(rows, columns=["problem", "policy", "run", "t", "regret", "regret_kind"])


@pytest.mark.parametrize(
    ("reading", "by_hand"), [("time", [900, 90, 900, 90]), ("late_regret", [500, 0, 1500, 0])]
)
def test_convergence(reading, by_hand):
    found, column = measures.convergence(curves([1, 50, 100, 400, 1000]), reading)
    assert found.groupby(["problem", "policy"])[column].mean().tolist() == pytest.approx(by_hand)


def test_growth_is_per_unit_of_ln_t_and_never_mixes_runs():
    growth = measures.with_growth(curves([10, 100, 1000])).query("run == 1")["growth"]
    assert list(growth * math.log(10)) == pytest.approx([90, 900, 90, 0, 270, 2700, 270, 0])


def test_random_play_pays_one_over_the_gap_squared():
    uniform = {"Uniform": {"algorithm": "uniform", "compiled": False}}
    results = measures.narrowing([0.2, 0.05], uniform, 3200, 5, 0)
    assert results.groupby("gap")["t"].max().to_dict() == {0.05: 3200, 0.2: 200}
    # A round costs (gap + 0.8) / 4, for 16 times as many rounds, and gap^1.5 falls by 8.
    [factor] = measures.beyond_one_over_gap(results, "Uniform").estimates
    assert factor == pytest.approx(16 * 0.85 / 8, rel=0.05)

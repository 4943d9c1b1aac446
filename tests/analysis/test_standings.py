"""Who leads and who ties, and ``duelab.table``."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import duelab
from duelab.analysis.statistics.standings import leaders, over_best, standings
from tests.analysis.made_up import noise, runs

RACE = runs(
    {("Easy", "A"): 20, ("Easy", "B"): 10, ("Hard", "A"): 30, ("Hard", "B"): 120}, "problem"
)


def test_a_multiple_is_of_the_least_regret_on_that_problem_at_the_horizon():
    found = standings(pd.concat([RACE, RACE.assign(t=1, regret=5.0)]))
    assert found["instance"].tolist() == ["Easy", "Easy", "Hard", "Hard"]
    assert found["multiple"].tolist() == pytest.approx([2, 1, 1, 4])
    assert found["tied"].tolist() == [False, True, True, False]


@pytest.mark.parametrize(("rivals", "pairs"), [(0, 1), (1, 3), (2, 6)])
@pytest.mark.parametrize(("side", "tied"), [(0.999, True), (1.001, False)])
def test_a_tie_is_a_paired_test_that_allows_for_every_pair(rivals, pairs, side, tied):
    luck, edge = np.linspace(10, 900, 12), stats.t.isf(0.025 / pairs, 11) / np.sqrt(12)
    cells = {"near": luck + side * edge + noise(0), "top": luck}
    found = standings(runs(cells | {f"far {n}": luck + 50 + noise(n) for n in range(rivals)}))
    assert found["tied"].tolist() == [tied, True, *[False] * rivals]


def test_a_policy_alone_or_run_once_is_not_called_worse():
    assert standings(runs({"A": 10}))[["multiple", "tied"]].iloc[0].tolist() == [1, True]
    assert standings(runs({"A": [10], "B": [90]}))["tied"].all()


@pytest.mark.parametrize(("kind", "least", "floor"), [("condorcet", 0, 1), ("hindsight", -40, 10)])
def test_tiny_or_negative_regret_counts_as_a_floor(kind, least, floor):
    found = standings(runs({"A": least, "B": 0.9 * floor, "C": 1.1 * floor}, kind=kind))
    assert found["multiple"].tolist() == pytest.approx([1, 1, 1.1])
    assert found["tied"].tolist() == [True, True, False]


def test_an_excess_within_rounding_is_a_tie():
    found = standings(runs({"A": [1, 1], "B": [1 + 1e-13] * 2, "C": [1.000001] * 2}))
    assert found["tied"].tolist() == [True, True, False]


def test_the_leaders_in_a_sentence():
    opening = "The least mean regret at the horizon is "
    assert leaders(RACE) == f"{opening}B's (Easy) and A's (Hard)."
    assert leaders(RACE, "B").endswith(". B has 1.0 to 4.0 times the least.")
    assert leaders(runs({"A": 20, "B": 10}), "A") == f"{opening}B's. A has 2.0 times the least."


def test_a_table_has_a_row_for_each_problem_and_policy():
    found = duelab.table(pd.concat([RACE.assign(t=1, regret=5.0), RACE]))
    assert found.index.tolist() == [("Easy", "A"), ("Easy", "B"), ("Hard", "A"), ("Hard", "B")]
    margin = stats.t.isf(0.025, 11) * 1.2 / np.sqrt(12)
    expected = {"mean": 120, "low": 120 - margin, "high": 120 + margin, "sd": 1.2}
    assert found.loc["Hard", "B"].drop("median").to_dict() == pytest.approx(expected)


def test_the_wide_form_has_policies_across():
    cells = {(10, 3, "B"): [1, 2, 6], (2, 3, "A"): [4, 4, 4]}
    found = duelab.table(runs(cells, "K", "d")).wide()
    assert (list(found.index), list(found.columns)) == (
        ["K = 10, d = 3", "K = 2, d = 3"],
        ["B", "A"],
    )
    assert found.to_numpy().tolist() == [["3 ± 6.57", ""], ["", "4 ± 0"]]
    assert duelab.table(runs(cells, "K", "d")).wide("{mean} ({median})").iloc[0, 0] == "3 (2)"


def test_its_latex_marks_the_best_of_each_row():
    wide = duelab.table(RACE).wide("{mean}")
    assert r"Easy & 20 & \textbf{10} \\" in wide.to_latex()
    assert r"Hard & \textbf{30} & 120 \\" in wide.to_latex()
    assert r"A & 20 & \textbf{30} \\" in wide.T.to_latex()
    assert r"$\pm$" in duelab.table(RACE).wide().to_latex()


@pytest.mark.parametrize(
    "view",
    [
        lambda t: t,
        lambda t: t[["mean"]],
        lambda t: t.reset_index(),
        lambda t: t.T,
        lambda t: t["mean"],
        lambda t: t.wide("{mean}"),
        lambda t: t["mean"].unstack(),
    ],
)
def test_names_stay_text_in_latex(view):
    table = duelab.table(runs({(r"[1]\input{x}", "a_b & $c%"): 1234.5678}, "problem"))
    latex = view(table).to_latex()
    assert r"a\_b \& \$c\%" in latex
    assert r"{[}1]\textbackslash{}input\{x\}" in latex
    assert "1,235" in latex
    assert "a_b & $c%" in view(table).to_latex(escape=False)
    formula = view(duelab.table(runs({("@x", "=cmd"): 1}, "problem"))).to_csv()
    assert "'=cmd" in formula and "'@x" in formula


def test_the_options_of_to_latex_still_work():
    latex = duelab.table(runs({"a_b": 2})).to_latex(escape=True, float_format="%.4f")
    assert r"a\_b & 2.0000" in latex


def test_a_ratio_is_to_the_best_of_the_rivals_at_the_horizon():
    means = {"P": {"Mine": 1, "A": 4, "B": 2, "Other": 0.5}, "Q": {"Mine": 9, "A": 3, "B": 6}}
    rows = [
        (problem, policy, run, t, mean + spread if t == 10 else 0.1, "score")
        for problem, own in means.items()
        for policy, mean in own.items()
        for run, spread in enumerate([-0.25, 0.25])
        for t in (1, 10)
    ]
    results = pd.DataFrame(rows, columns=["problem", "policy", "run", "t", "regret", "regret_kind"])
    assert over_best(results, "Mine").to_dict() == {"P": 2, "Q": 3}
    assert over_best(results, "Mine", "A", "B").to_dict() == {"P": 0.5, "Q": 3}
    for names in [("Absent",), ("Mine", "Absent")]:
        assert over_best(results, *names).isna().tolist() == [True, True]


def test_the_right_cells_are_bold_when_problems_and_policies_share_names():
    results = RACE.replace({"problem": {"Easy": "A", "Hard": "B"}})
    crossed = duelab.table(results).wide("{mean}")
    assert r"A & 20 & \textbf{10} \\" in crossed.to_latex()
    assert r"A & 20 & \textbf{30} \\" in crossed.T.to_latex()
    lopsided = duelab.table(results[(results["problem"] == "A") | (results["policy"] == "B")])
    assert r"B &  & \textbf{120} \\" in lopsided.wide("{mean}").to_latex()


@pytest.mark.parametrize("cell", ["{mean:.1f}", "{average}", "{}"])
def test_a_cell_that_cannot_be_filled_in(cell):
    with pytest.raises(ValueError, match=r"cell: may hold \{mean\}, "):
        duelab.table(RACE).wide(cell)

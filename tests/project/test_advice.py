"""The manual's advice rests on the committed results, and its options on the code."""

import re

import pandas as pd
import pytest

from duelab.engine.catalogue import ALGORITHMS, SETTING, arguments_of, find_algorithm
from publishing import ROOT


def page(name):
    return " ".join((ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8").split())


def results(name):
    return pd.read_csv(ROOT / "figures" / "beyond" / f"{name}.csv").dropna(subset="runs")


def safest(scorecard, regimes):
    """The methods, in the order of their worst multiple on those regimes."""
    table = results(f"scorecard_{scorecard}")
    worst = table[table["regime"].str.match(regimes)].groupby("policy")["multiple"].max()
    return list(worst.sort_values().index.str.removesuffix(" (ours)"))


SEQUENCES = "Alternating|Passing|Voting"
# The advised algorithms; then a scorecard, a pattern for its regimes, and their labels there.
ADVICE = [
    ("`guarded_db`", "k_armed", "Trivial|Hard|Hudry|Car|arXiv", ["Guarded-DB", "RUCB"]),
    ("`double_thompson` |", "k_armed", "No winner", ["Double TS"]),
    ("`versatile_db` with", "k_armed", SEQUENCES, ["Versatile-DB, Remark 2", "Self-Sparring"]),
    ("`rex3` |", "k_armed", "Attacked, sees pair", ["REX3"]),
    ("`max_pair_ucb` |", "contextual", ".", ["MaxPairUCB"]),
]


@pytest.mark.parametrize(("words", "scorecard", "regimes", "labels"), ADVICE)
def test_the_advised_method_has_the_least_worst_multiple(words, scorecard, regimes, labels):
    assert f"| {words}" in page("algorithms")
    assert set(safest(scorecard, regimes)[: len(labels)]) == set(labels)


def test_guarded_db_is_the_best_on_most_generated_matrices():
    assert "less mean regret than RMED1 and Double TS on most" in page("algorithms")
    table = results("scorecard_family")
    winners = table.loc[table.groupby("regime")["mean"].idxmin(), "policy"]
    assert winners.str.startswith("Guarded-DB").mean() > 1 / 2


def test_restarts_beat_forgetful_db_only_where_their_period_suits():
    assert "| `double_thompson` with `restart`" in page("algorithms")
    means = results("changing_winner_switches").pivot(index="S", columns="policy", values="mean")
    assert means.loc[10].idxmin() == "Double TS, restarted"
    ends = means.iloc[[0, -1]]
    assert (ends["Forgetful-DB, told S"] < ends["Double TS, restarted"]).all()
    assert means.loc[0].idxmin() == "Double TS"  # Forgetting has a price when nothing changes.


def test_double_ts_has_the_least_regret_at_every_delay():
    assert "| Outcomes arrive late. | `double_thompson` |" in page("algorithms")
    table = results("delayed_feedback")
    least = table.groupby(["problem", "delay"])["mean"].idxmin()
    assert set(table.loc[least, "policy"]) == {"Double TS"}


@pytest.mark.parametrize("name", ALGORITHMS)
def test_the_manual_lists_each_option_with_its_default(name):
    manual = page("algorithms")
    rows = re.findall(r"\| ((?:`\w+`(?:, )?)+) \| `(\w+)` \| `([^`]+)` \|", manual)
    listed = [(option, default) for names, option, default in rows if f"`{name}`" in names]
    of_models = re.findall(r"\| `(\w+)` \| `([^`]+)` \|", manual.partition("of the model:")[2])
    if "fit" in arguments_of(find_algorithm(name)):
        listed += of_models
    elif name == "self_sparring":
        listed += [row for row in of_models if row[0] == "lengthscale"]
    arguments = arguments_of(find_algorithm(name)).values()
    options = [(a.name, repr(a.default)) for a in arguments if a.name not in SETTING]
    assert sorted(listed) == sorted(options)

"""``table`` and ``plot`` count each run once, whatever a user has done with the results."""

import io

import numpy as np
import pandas as pd
import pytest

import duelab

PLAIN = {name: {"algorithm": name.lower(), "compiled": False} for name in ("RUCB", "Uniform")}
PROBLEMS = {f"K = {k}": duelab.paper_instance("hard", k) for k in (3, 5)}


def played(runs=6, horizon=60, policies=PLAIN, problems=PROBLEMS, **options):
    return duelab.simulate(problems, policies, horizon, runs, **options)


RESULTS = played()


def through_csv(results):
    return pd.read_csv(io.StringIO(results.to_csv()))


CHANGES = {
    "read back": through_csv,
    "reset_index": lambda r: r.reset_index(),
    "a rate": lambda r: r.assign(rate=r["regret"] / r["t"]),
    "a flag": lambda r: r.assign(large=r["regret"] > 3, odd=r["run"] % 2),
    "of the round": lambda r: r.assign(log_t=np.log(r["t"]), round=r["t"] + 0),
    "of the policy": lambda r: r.assign(family=r["policy"].str[0], note="x", empty=np.nan),
    "of one policy": lambda r: through_csv(r.assign(alpha=r["policy"].map({"RUCB": 0.51}))),
    "shuffled": lambda r: r.sample(frac=1, random_state=0),
    "joined to its start": lambda r: pd.concat([played(3), r]),
    "and read back": lambda r: pd.concat([through_csv(played(3)), r.reset_index()]),
}


@pytest.mark.parametrize("checkpoints", [None, []])
@pytest.mark.parametrize("change", CHANGES)
def test_the_table_and_the_figure_stay_as_they_were(change, checkpoints):
    results = RESULTS if checkpoints is None else RESULTS[RESULTS["t"] == 60]
    changed = CHANGES[change](results)
    found, expected = (duelab.table(r).sort_index() for r in (changed, RESULTS))
    assert found.index.droplevel(list(found.index.names[1:-1])).equals(expected.index)
    assert found.to_numpy() == pytest.approx(expected.to_numpy())
    axes = duelab.plot(changed).axes
    assert [len(ax.lines) for ax in axes] == [2, 2]
    assert all((np.diff(line.get_xdata()) > 0).all() for line in axes[0].lines)


def test_a_column_that_tells_joined_tables_apart_is_kept():
    parts = [played(problems=PROBLEMS[f"K = {k}"]).assign(K=k) for k in (3, 5)]
    joined = through_csv(pd.concat(parts, ignore_index=True))
    assert duelab.table(joined).index.names == ["K", "policy"]
    assert duelab.table(joined).to_numpy() == pytest.approx(duelab.table(RESULTS).to_numpy())
    with pytest.raises(ValueError, match=r"has two values in round .* results.assign\(K=5\)"):
        duelab.table(joined.drop(columns="K"))


def test_policies_with_different_horizons_all_appear_and_say_which():
    short = played(horizon=30, policies={"Short": PLAIN["RUCB"]})
    table = duelab.table(joined := pd.concat([RESULTS, short])).loc["K = 3"]
    assert table.index.tolist() == [(60, "RUCB"), (60, "Uniform"), (30, "Short")]
    labels = [line.get_label() for line in duelab.plot(joined, "problem").axes[0].lines]
    assert labels == ["RUCB, T = 60", "Uniform, T = 60", "Short, T = 30"]
    by_horizon = pd.concat(played(horizon=t, checkpoints=[]).assign(T=t) for t in (30, 60))
    assert len(duelab.table(by_horizon)) == 8


@pytest.mark.parametrize("call", [duelab.table, duelab.plot])
def test_nothing_vanishes(call):
    with pytest.raises(ValueError, match="run 2 of RUCB has the regret nan"):
        call(RESULTS.assign(regret=RESULTS["regret"].where(RESULTS["run"] != 2)))
    with pytest.raises(ValueError, match=r"problem is missing in .* keep_default_na=False"):
        call(through_csv(RESULTS.replace("K = 3", "None")))


def test_names_along_the_axis():
    [ax] = duelab.plot(RESULTS, x="problem").axes
    assert [tick.get_text() for tick in ax.get_xticklabels()] == list(PROBLEMS)
    assert ax.lines[0].get_ydata().tolist() == duelab.table(RESULTS)["mean"][::2].tolist()
    [ax] = duelab.plot(RESULTS.assign(K=RESULTS["problem"].str[-1].astype(int)), x="K").axes
    assert ax.lines[0].get_xdata().tolist() == [3, 5]


@pytest.mark.parametrize("call", [duelab.table, duelab.plot])
def test_runs_of_one_policy_that_end_apart_must_be_told_apart(call):
    longer = played(runs=2, horizon=120)
    with pytest.raises(ValueError, match="end in round 60 and others in 120"):
        call(pd.concat([RESULTS, longer]))
    both = duelab.table(pd.concat([RESULTS.assign(T=60), longer.assign(T=120)]))
    assert len(both) == 2 * len(duelab.table(RESULTS))


@pytest.mark.parametrize("marks", [(3, 5), (0.0, 0.2), ("small", "large")])
@pytest.mark.parametrize("saved", [pd.DataFrame.copy, through_csv])
def test_joined_tables_with_no_policy_in_common_stay_apart(marks, saved):
    cases = zip(PLAIN, PROBLEMS.values(), marks, strict=True)
    parts = [played(policies={n: PLAIN[n]}, problems=p).assign(case=mark) for n, p, mark in cases]
    joined = saved(pd.concat(parts, ignore_index=True))
    assert duelab.table(joined).index.tolist() == list(zip(marks, PLAIN, strict=True))
    assert [len(ax.lines) for ax in duelab.plot(joined).axes] == [1, 1]


def test_a_panel_may_be_named_alone_and_a_label_holds_for_every_kind_of_regret():
    problem = PROBLEMS["K = 3"]
    both = [played(problems=problem, regret=k).assign(scoring=k) for k in ("weak", "borda")]
    axes = duelab.plot(pd.concat(both), panel="scoring", ylabel="Cost").axes
    assert [(ax.get_title(), ax.get_ylabel()) for ax in axes] == [("weak", "Cost"), ("borda", "")]

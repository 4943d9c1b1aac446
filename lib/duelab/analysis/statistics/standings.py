"""How policies stand against each other at the horizon: as numbers and in words."""

import math

import pandas as pd

from duelab.analysis.statistics.intervals import mean_interval
from duelab.analysis.statistics.results import (
    at_horizon,
    final_regret,
    instance_columns,
    instance_name,
    summarise,
)
from duelab.protocol import TIE
from duelab.text import in_words


def least_that_counts(regret_kind: str, horizon: int) -> float:
    """Regret under 1 counts as 1; against the best fixed arm, where it may be negative, as √T."""
    return math.sqrt(horizon) if regret_kind == "hindsight" else 1.0


def standings(results: pd.DataFrame) -> pd.DataFrame:
    """For each instance and policy, its regret and what ``multiple`` of the least that is.

    A policy is ``tied`` unless its paired excess over the best is clearly positive. The best is
    picked from the same runs, so the intervals allow for every pair of policies.
    """
    last, columns, rows = at_horizon(results), instance_columns(results), []
    for at, own in last.groupby(columns, sort=False) if columns else [((), last)]:
        final, floor = final_regret(own), least_that_counts(*own[["regret_kind", "t"]].iloc[0])
        best = final[final.mean().round(6).idxmin()]
        benchmark, pairs = best if best.mean() > floor else floor, math.comb(final.shape[1], 2)
        for row in summarise(own).to_dict("records"):
            excess = mean_interval(final[row["policy"]] - benchmark, max(pairs, 1))
            row["multiple"] = max(row["mean"], floor) / max(best.mean(), floor)
            row["tied"] = excess.low <= TIE
            rows.append({"instance": instance_name(columns, at), **row})
    return pd.DataFrame(rows)


def leaders(results: pd.DataFrame, beside: str | None = None) -> str:
    """A sentence on who has the least regret, and on how many times that ``beside`` has."""
    ranks = standings(results)
    best = ranks.loc[ranks["mean"].round(6).groupby(ranks["instance"], sort=False).idxmin()]
    parts = [
        f"{policy}'s ({'; '.join(rows['instance'])})" if len(best) > 1 else f"{policy}'s"
        for policy, rows in best.groupby("policy", sort=False)
    ]
    sentence = f"The least mean regret at the horizon is {in_words(parts)}."
    if len(own := ranks.loc[ranks["policy"] == beside, "multiple"]):
        span = dict.fromkeys(f"{multiple:.1f}" for multiple in (own.min() + TIE, own.max() + TIE))
        sentence += f" {beside} has {' to '.join(span)} times the least."
    return sentence


def over_best(results: pd.DataFrame, policy: str, *rivals: str) -> pd.Series:
    """A policy's mean regret over the least of its rivals' (by default, all), for each instance.

    It is NaN where either was not run.
    """
    last = at_horizon(results)
    means = last.pivot_table("regret", instance_columns(last), "policy", sort=False)
    others = means.reindex(columns=rivals or means.columns.difference([policy]))
    return means.get(policy, math.nan) / others.min(axis=1)

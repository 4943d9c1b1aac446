"""What several notebooks measure in runs: convergence, and growth in T and in 1/gap."""

import math
from collections.abc import Sequence
from typing import Literal

import numpy as np
import pandas as pd

from duelab.analysis.claims.comparisons import growth
from duelab.analysis.claims.evidence import Measures
from duelab.analysis.statistics.results import at_horizon, instance_columns
from duelab.engine.simulation import simulate
from duelab.parameters import Policies
from duelab.problems.instances import equal_losers

Convergence = Literal["time", "late_regret"]


def convergence(results: pd.DataFrame, reading: Convergence) -> tuple[pd.DataFrame, str]:
    """The last rows of whole runs, and the name of a new column for how slowly each converged.

    That is the round by which it had paid nine tenths of its regret, or what it paid in its second
    half. The runs must have their rows in order, as ``simulate`` gives them.
    """
    last = at_horizon(results)
    rounds = results["t"].unique()
    curves = results["regret"].to_numpy().reshape(len(last), len(rounds))
    if reading == "time":
        times = [np.interp(0.9 * curve[-1], curve, rounds) for curve in curves]
        return last.assign(time_to_converge=times), "time_to_converge"
    late = [curve[-1] - np.interp(rounds[-1] / 2, rounds, curve) for curve in curves]
    return last.assign(late_regret=late), "late_regret"


def with_growth(results: pd.DataFrame) -> pd.DataFrame:
    """The rows after each run's first, with the regret per unit of ln t since the row before."""
    runs = results.groupby([*instance_columns(results), "policy", "run"])
    slope = runs["regret"].diff() / np.log(results["t"] / runs["t"].shift())
    return results.assign(growth=slope).dropna(subset="growth")


def narrowing(
    gaps: Sequence[float], policies: Policies, horizon: int, runs: int, seed: int
) -> pd.DataFrame:
    """Final regret on four arms, as the runner-up's ``gap`` narrows and the others stay at 0.4.

    Noticing a gap takes about 1/gap² rounds, so wider gaps get that much less than the horizon.
    """
    parts = []
    for gap in sorted(gaps):
        matrix, rounds = equal_losers([gap, 0.4, 0.4]), math.ceil(horizon * (min(gaps) / gap) ** 2)
        parts.append(simulate(matrix, policies, rounds, runs, seed, checkpoints=[]).assign(gap=gap))
    return pd.concat(parts, ignore_index=True)


def beyond_one_over_gap(results: pd.DataFrame, policy: str) -> Measures:
    """The growth of regret over 1/gap^1.5: under 1 if it pays 1/gap, and over 1 if 1/gap²."""
    scaled, gaps = results.eval("scaled_regret = regret * gap**1.5"), results["gap"]
    return growth(scaled, [policy], "gap", (gaps.max(), gaps.min()), of="scaled_regret")

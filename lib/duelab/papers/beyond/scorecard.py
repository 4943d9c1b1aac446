"""Methods against regimes: each one's regret as a multiple of the best, as a heat map."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd
from matplotlib.colors import LogNorm

from duelab.analysis.charts import canvas
from duelab.analysis.statistics.standings import standings
from duelab.text import in_figure, rounded

DARKEST = 20  # The multiple at which the colours stop.


def scorecard(*results: pd.DataFrame) -> pd.DataFrame:
    """The standings of all these runs, whose problems are the regimes."""
    return standings(pd.concat(results)).rename(columns={"instance": "regime"})


def worst(table: pd.DataFrame, regimes: Iterable[str]) -> pd.Series:
    """Each method's worst multiple in those regimes, the least first."""
    own = table[table["regime"].isin(list(regimes))]
    return own.groupby("policy")["multiple"].max().round(6).sort_values(kind="stable")


def safest(table: pd.DataFrame, kinds: Mapping[str, Iterable[str]]) -> pd.DataFrame:
    """For each kind of regime, the two methods whose worst multiple in it is least."""
    rows = {
        kind: [f"{label}: {rounded(x)}" for label, x in worst(table, names).head(2).items()]
        for kind, names in kinds.items()
    }
    return pd.DataFrame.from_dict(rows, orient="index", columns=["least worst multiple", "next"])


def by_regime(table: pd.DataFrame, cells: pd.Series) -> pd.DataFrame:
    """A value for each row of ``standings``, as policies by regimes in their first order."""
    grid = table.assign(cell=cells).pivot(index="policy", columns="regime", values="cell")
    ordered = grid.loc[table["policy"].unique(), table["regime"].unique()]
    return ordered.rename_axis(index=None, columns=None)


def draw(table: pd.DataFrame, title: str) -> canvas.Chart:
    """The heat map of ``standings``. A policy that did not play a regime leaves a blank."""
    values = by_regime(table, table["multiple"])
    digits = [f"{x:.1f}" if x < 9.95 else f"{x:.0f}" for x in table["multiple"].round(6)]
    labels = by_regime(table, digits + table["tied"].map({True: "*", False: ""}))
    size = (4.2 + 0.52 * values.shape[1], 1.3 + 0.33 * max(len(values), 7))
    figure, (ax,) = canvas.panels(size=size)
    canvas.heat_map(
        ax,
        values,
        annot=labels,
        fmt="",
        annot_kws={"fontsize": 9},
        cmap="YlOrBr",
        norm=LogNorm(1, DARKEST),
        linewidths=1,
        cbar_kws={
            "label": "Mean regret over the least in its column",
            "ticks": [1, 1.5, 2, 5, 10, DARKEST],
            "format": "%g",
            "extend": "max",
            "pad": 0.02,
        },
    )
    figure.axes[-1].minorticks_off()
    kinds = table.groupby("regime", sort=False)["regret_kind"].first().to_numpy()
    for edge in np.flatnonzero(kinds[1:] != kinds[:-1]).tolist():
        ax.axvline(edge + 1, color="black", linewidth=1)
    ax.set_xticks(ax.get_xticks(), list(map(in_figure, values.columns)), rotation=40, ha="right")
    ax.set(title=title, xlabel="* The best, or not clearly worse (paired runs, 95%)")
    figure.data = table
    return figure

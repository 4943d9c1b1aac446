"""Figures that are not lines: one round, ellipses, a learnt score, a map and a diagram."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.colors import LogNorm

from duelab.analysis.charts.canvas import Chart, heat_map, legend, panels
from duelab.analysis.charts.looks import PALETTE, look_of
from duelab.engine.run import Run
from duelab.papers.contextual.designs import design_matrices
from duelab.papers.contextual.logs import MaxInPLog
from duelab.text import in_figure


def one_round(run: Run) -> tuple[Chart, str]:
    """A probe: MaxInP's candidates and pair, early and at the horizon, on arms in the plane."""
    figure, axes = panels(2, size=(4.2, 3.9), sharex=True, sharey=True)
    first = max(1, run.horizon // 40)
    arms, colour, tables = run.world.arms, look_of("maxinp")["color"], []
    for ax, t in zip(axes, (first, run.horizon), strict=True):
        run.play_until(t)
        kept, theta = run.policy.candidates.copy(), run.policy.model.logistic.theta
        ax.scatter(arms[~kept, 0], arms[~kept, 1], s=25, c="#BBBBBB", marker="x", label="Ruled out")
        ax.scatter(arms[kept, 0], arms[kept, 1], s=35, color=colour, label="Candidate")
        ax.plot(*arms[list(run.pair)].T, "ko-", ms=11, mfc="none", lw=1, label="The pair played")
        for direction, dashes, name in ((run.world.theta, "-", "True"), (theta, "--", "Estimated")):
            tip = direction / np.hypot(*direction)
            ax.plot(
                *np.outer(tip, [0, 1.1]), dashes, color=PALETTE[0], label=f"{name} direction of θ"
            )
        ax.set(title=f"Round {t}", xlabel="First feature", ylabel="Second feature", aspect="equal")
        tables.append(pd.DataFrame(arms, columns=["x", "y"]).assign(t=t, candidate=kept))
    legend(figure)
    figure.data = pd.concat(tables)
    early, late = (table["candidate"].sum() for table in tables)
    return figure, (
        f"Of {len(arms)} arms, {early} are candidates in round {first} and {late} in "
        f"round {run.horizon}. Each time MaxInP plays the two whose difference it knows least well."
    )


def learnt_scores(run: Run) -> pd.DataFrame:
    """A probe: each arm's true score and the one learnt by the horizon, shifted to mean 0."""
    run.play_until(run.horizon)
    learnt, arms = run.policy.model.scores, pd.DataFrame(run.world.arms, columns=["x", "y"])
    return arms.assign(true=run.world.scores, learnt=learnt - learnt.mean())


def score_maps(arms: pd.DataFrame) -> Chart:
    figure, axes = panels(2, size=(4.2, 3.2), sharey=True)
    colours = {"vmin": -2, "vmax": 2, "cmap": "RdBu_r", "edgecolors": "grey", "linewidths": 0.5}
    for ax, column in zip(axes, ["true", "learnt"], strict=True):
        dots = ax.scatter(arms["x"], arms["y"], 90, arms[column], **colours)  # type: ignore[arg-type]
        ax.plot(*arms.loc[arms[column].idxmax(), ["x", "y"]], "k+", ms=9, label="Highest score")
        ax.set(title=f"{column.title()} score", xlabel="First feature", ylabel="Second feature")
    figure.colorbar(dots, ax=axes, label="Score", extend="both")
    legend(figure, "Each dot is an arm.")
    figure.data = arms
    return figure


def ratio_maps(cells: pd.DataFrame) -> Chart:
    """For each ``rival``, a ``ratio`` by ``d`` and ``T``, starred if its interval leaves out 1."""
    stars = np.where((cells["high"] < 1) | (cells["low"] > 1), "*", "")
    labelled = cells.assign(label=cells["ratio"].round(6).map("{:.2f}".format) + stars)
    figure, axes = panels(max(cells["rival"].nunique(), 1), size=(2.7, 2.3))
    colours = {"cmap": "RdBu_r", "norm": LogNorm(1 / 2, 2), "cbar": False, "linewidths": 1}
    for ax, (rival, own) in zip(axes, labelled.groupby("rival", sort=False), strict=False):
        ratios, labels = (own.pivot(index="T", columns="d", values=v) for v in ("ratio", "label"))
        heat_map(ax, ratios.rename("{:,}".format), annot=labels, fmt="", **colours)
        ax.set(title=f"Against {in_figure(rival)}", xlabel="Number of features, $d$")
    axes[0].set_ylabel("Horizon, $T$")
    figure.data = cells
    return figure


def ellipses(
    log: MaxInPLog, rows: Sequence[int], radii: Mapping[str, Callable[[int], float]]
) -> Chart:
    """A run's confidence ellipses in the plane, at some rows of its log, for each radius."""
    angles = np.linspace(0, 2 * np.pi, 73)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    figure, axes = panels(len(radii), size=(4, 3.6), sharex=True, sharey=True)
    outlines = []
    for ax, (name, radius_at) in zip(axes, radii.items(), strict=True):
        for row, shade in zip(rows, PALETTE, strict=False):
            t, centre = log.t0 + 1 + row, log.estimates[row]
            lengths = np.sqrt((circle @ design_matrices(log.played.design)[t - 2] * circle).sum(1))
            edge = centre + radius_at(t) * circle / lengths[:, None]
            ax.plot(*edge.T, color=shade, label=f"Round {t:,}")
            ax.plot(*centre, "o", color=shade)
            outlines.append(pd.DataFrame(edge, columns=["x", "y"]).assign(radius=name, t=t))
        ax.plot(*log.truth, "k*", markersize=9, label=r"$\theta^*$")
        ax.set(title=name, xlabel=r"$\theta_1$", ylabel=r"$\theta_2$", aspect="equal")
    legend(figure, "One run in two dimensions. Dots: the estimates.")
    figure.data = pd.concat(outlines)
    return figure


def reduction_diagram(a: int, b: int, first: float, second: float) -> Chart:
    """The messages of one duel of Algorithm 3, whose two pulls paid ``first`` and ``second``."""
    steps = [
        (0, 1, f"duel $x$ = arm {a} against $y$ = arm {b}"),
        (1, 2, "round $2t - 1$: pull $x$"),
        (2, 1, rf"$r(x) = x^\top\theta^* + \varepsilon_1$ = {first:.2f}"),
        (1, 2, "round $2t$: pull $y$"),
        (2, 1, rf"$r(y) = y^\top\theta^* + \varepsilon_2$ = {second:.2f}"),
        (1, 0, rf"outcome $\mathbf{{1}}[r(x) > r(y)]$ = {int(first > second)}"),
    ]
    figure, (ax,) = panels(size=(7.5, 2.9))
    ax.axvspan(-0.35, 1.17, color="#DDEEF6")
    ax.text(0.41, -6.9, "Together: a player of linear bandits", ha="center", style="italic")
    for place, name in enumerate(
        ["Dueling learner", "Algorithm 3", "Linear bandit,\nGumbel noise"]
    ):
        ax.plot([place, place], [0, -6.4], color="#888888", linewidth=1)
        ax.text(
            place, 0.2, name, ha="center", va="center", bbox={"boxstyle": "round", "fc": "white"}
        )
    for line, (source, target, message) in enumerate(steps, 1):
        ax.annotate(
            "", (target, -line), (source, -line), arrowprops={"arrowstyle": "-|>", "fc": "k"}
        )
        ax.text((source + target) / 2, 0.15 - line, message, ha="center")
    ax.set(xlim=(-0.35, 2.35), ylim=(-7.2, 1))
    ax.set_axis_off()
    figure.data = pd.DataFrame(steps, columns=["from", "to", "message"])
    return figure

"""Two pictures of Versatile-DB: one round as it plays, and a map of where it wins."""

import numpy as np
import pandas as pd

from duelab.analysis.charts.canvas import Chart, legend, panels
from duelab.analysis.charts.looks import look_of, looks
from duelab.analysis.statistics.intervals import ratio_interval
from duelab.analysis.statistics.results import final_regret
from duelab.engine.watching import replay
from duelab.problems.matrix import PreferenceMatrix
from duelab.reference.reductions import VersatileDb, tsallis_weights
from duelab.text import in_figure


def _chances(policy: VersatileDb) -> dict[str, np.ndarray]:
    later = [tsallis_weights(losses, policy.eta) for losses in policy.losses]
    return {"now": policy.p, "later": np.array(later)}


def one_round(problem: PreferenceMatrix, after: int, seed: int) -> tuple[Chart, str]:
    """Both players' chances around the first duel of two arms after some rounds, and a caption."""
    policy = {"algorithm": VersatileDb, "compiled": False}
    run = replay(problem, policy, after + 50, seed, watch=_chances)
    duel = run[(run["t"] > after) & (run["a"] != run["b"])].iloc[0]
    arms, drawn, loser = np.array(run.attrs["arms"]) + 1, duel[["a", "b"]] + 1, int(duel["outcome"])
    figure, axes = panels(2, size=(4.2, 2.9), sharey=True)
    tables = []
    for player, (ax, arm) in enumerate(zip(axes, drawn, strict=True)):
        now, later = duel["now"][player], duel["later"][player]
        ax.bar(arms, now, color="#CCCCCC", label="Chance in this round")
        ax.bar(arm, now[arms == arm], color=look_of("versatile_db")["color"], label="The arm drawn")
        ax.plot(arms, later, "k_", markersize=14, label="Chance after the duel")
        title = f"Player {player + 1} draws arm {arm} and {'loses' if player == loser else 'wins'}"
        ax.set(title=title, xticks=arms, xlabel="Arm, from best to worst")
        tables.append(pd.DataFrame({"player": player + 1, "arm": arms, "now": now, "later": later}))
    axes[0].set_ylabel("Chance of being drawn")
    legend(figure)
    figure.data = pd.concat(tables)
    [(now, later)] = tables[loser].loc[arms == drawn.iloc[loser], ["now", "later"]].to_numpy()
    return figure, (
        f"In round {duel['t']}, arm {drawn.iloc[1 - loser]} beats arm {drawn.iloc[loser]}. The "
        f"losing player's chance of drawing that arm falls from {now:.1%} to {later:.1%}; the "
        "other learns nothing."
    )


def winners_map(results: pd.DataFrame, forms: list[str]) -> Chart:
    """For each form, who has the least regret at each ``K`` and ``C``, and the form's ratio."""
    figure, axes = panels(len(forms), size=(4.0, 3.0), sharey=True)
    arms, budgets, cells = sorted(set(results["K"])), sorted(set(results["C"])), []
    for ax, form in zip(axes, forms, strict=True):
        for (n_arms, budget), runs in results.groupby(["K", "C"]):
            final, x, y = final_regret(runs), arms.index(n_arms), budgets.index(budget)
            rival = final.drop(columns=forms).mean().round(6).idxmin()
            ratio, low, high = ratio_interval(final[form], final[rival])
            best = forms[0] if ratio < 1 else rival
            colour = looks([best], results.attrs["algorithms"])[best]["color"]
            ax.bar(x, 0.96, 0.96, y - 0.48, color=colour, alpha=0.12 if low < 1 < high else 0.4)
            words = f"{in_figure(best)}\n{ratio:.2f}\n[{low:.2f}, {high:.2f}]"
            ax.text(x, y, words, ha="center", va="center")
            cells.append((form, n_arms, budget, rival, ratio, low, high))
        ax.set(title=form, xlabel="Number of arms K", xticks=range(len(arms)), xticklabels=arms)
        ax.grid(False)
    axes[0].set_yticks(range(len(budgets)), [f"{budget:,}" for budget in budgets])
    axes[0].set_ylabel("Corrupted outcomes C")
    figure.data = pd.DataFrame(cells, columns=["form", "K", "C", "rival", "ratio", "low", "high"])
    return figure

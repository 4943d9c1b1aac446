"""What a user's data shows of its items: who leads, how surely, and which of them go in circles.

Sentences are Markdown. None of them counts a pair that never met, even if it has been filled.
"""

import warnings
from bisect import bisect_left
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.special import betaincinv, expit, logit

from duelab.analysis.charts import canvas, looks
from duelab.analysis.statistics.intervals import RISK
from duelab.protocol import TIE
from duelab.ratings import ELO, MEAN
from duelab.readers.preferences import Preferences
from duelab.text import escaped, in_figure, in_markdown, in_words, rounded

MOST_WORDS, MOST_SHOWN, _MOST_NUMBERED, _LONGEST_NAME = 80, 40, 12, 26


class Cycles(NamedTuple):
    triples: int
    sure: int
    clearest: list[int]  # The triple whose narrowest win is the widest; each beats the next.


class Items:
    def __init__(self, data: Preferences) -> None:
        self.data, self.fit = data, data.fit()
        with warnings.catch_warnings(action="ignore"):  # The notebook shows the cautions.
            self.ranking = data.ranking()
        self.order = self.fit.best_first()
        self.leader = int(self.order[0])
        self.shares = np.where(data.unplayed, 0.5, data.p)
        self.lowest = self.shares if data.wins is None else self._lowest_chances()

    def _lowest_chances(self) -> np.ndarray:
        """Lower ends of exact binomial intervals that hold for all pairs together, at 95%.

        A cluster counts as one duel of a pair, and the most that the seats may add is taken off.
        """
        counts = self.data.counts
        wins, duels = counts.wins / counts.repeats, counts.duels + counts.duels.T
        low, won = np.zeros_like(wins), wins > 0
        low[won] = betaincinv(wins[won], wins.T[won] + 1, RISK / np.count_nonzero(duels))
        if seat := self.fit.first_seat():
            more_often_first = (counts.duels - counts.duels.T) / np.where(duels, duels, 1)
            least, most = np.clip(seat[1:], -1e9, 1e9) / ELO  # Infinity times 0 would be NaN.
            low = expit(logit(low) - np.maximum(least * more_often_first, most * more_often_first))
        return low

    def _named(self, items: Any) -> str:
        names = [in_markdown(_short(self.data.names[i])) for i in items[:3]]
        return in_words(names if len(items) <= 3 else [*names[:2], f"{len(items) - 2:,} more"])

    def answer(self, advice: str = "") -> str:
        """Who leads and how surely, and then as much of the rest as ``MOST_WORDS`` allow."""
        name, first, second = self._named([self.leader]), self.ranking.iloc[0], self.ranking.iloc[1]
        rating = f"{name} is rated {first['rating']:,.0f}"
        if self.data.wins is not None:
            rating += f" {_interval(first['low'], first['high'])}"
        rating += f" in Elo points, and {self._named(self.order[1:2])} {second['rating']:,.0f}."
        victors = np.flatnonzero(self.lowest[:, self.leader] > 0.5 + TIE)
        upset = f"Head to head, {name} loses to {self._named(victors)}." if victors.size else ""
        text = self._lead()
        for sentence in (
            upset,
            rating,
            self.on_the_seat() if self.data.counts.seated else "",
            advice,
        ):
            if sentence and len(f"{text} {sentence}".split()) <= MOST_WORDS:
                text += f" {sentence}"
        return text

    def _lead(self) -> str:
        fit, name = self.fit, self._named([self.leader])
        rivals = self.order[1:][fit.group[self.order[1:]] == 0]
        if (level := rivals[fit.strength[self.leader] - fit.strength[rivals] < TIE]).size:
            return f"**{self._named([self.leader, *level])} share the lead.**"
        leads = f"{name} leads"
        leads += f" the largest of {fit.group.max() + 1} separate groups" if fit.group.any() else ""
        if self.data.wins is None:
            return f"**{leads}; how surely, a matrix of chances cannot say.**"
        if (close := rivals[~fit.surely_behind(self.leader)[rivals]]).size:
            return f"**{leads}, but not surely:** {self._named(close)} could be as good."
        unless = ", unless the judge favours a seat" * (
            self.data.counts.seated and fit.seat is None
        )
        return f"**{leads}, with 95% confidence{unless}.**"

    def on_the_seat(self) -> str:
        if not self.data.counts.seated:
            return "The file does not say who was shown first."
        if not (seat := self.fit.first_seat()):
            return "The seats cannot be told from the items, so the ratings include any bias."
        worth = f"{seat[0]:z,.0f} {_interval(*seat[1:])}"
        return f"The first seat is worth {worth} points, which the ratings leave out."

    def on_head_to_head(self) -> str:
        met = np.count_nonzero(~self.data.unplayed[self.leader]) - 1
        ahead = np.count_nonzero(self.shares[self.leader] > 0.5 + TIE)
        return (
            f"{self._named([self.leader])} met {met:,} of its {self.data.n_arms - 1:,} rivals, "
            f"and by the plain count it is ahead of {ahead:,} of them."
        )

    def cycles(self) -> Cycles:
        """The triples in which i beats j, j beats k and k beats i."""

        def closing(beats: np.ndarray) -> np.ndarray:
            edges = beats.astype(np.float32)  # Exact, as the counts are small.
            return ((edges @ edges).T * edges).astype(int)

        chances = self.shares.round(9)
        levels = np.unique(chances[chances > 0.5])
        reached = bisect_left(levels, True, key=lambda level: not closing(chances >= level).any())
        clearest = []
        if reached:
            beats = chances >= levels[reached - 1]
            i, j = np.argwhere(closing(beats))[0]
            clearest = [int(i), int(j), int(np.argmax(beats[j] & beats[:, i]))]
        sure = closing((self.lowest > 0.5) & (chances > 0.5))
        return Cycles(int(closing(chances > 0.5).sum() // 3), int(sure.sum() // 3), clearest)

    def on_cycles(self) -> str:
        triples, sure, ring = self.cycles()
        if not triples:
            return "No three items that all met form a cycle."
        steps = [
            f"{self._named([i])} beats {self._named([j])} ({rounded(self.shares[i, j])})"
            for i, j in zip(ring, ring[1:] + ring[:1], strict=True)
        ]
        surely = "" if self.data.wins is None else f", of which {sure:,} sure"
        return (
            f"Triples that form a cycle: {triples:,}{surely}. In the clearest, {in_words(steps)}."
        )

    def ranking_figure(self) -> canvas.Chart:
        """The leading items. Its table has them all."""
        shown = self.ranking.head(MOST_SHOWN)
        figure, [ax] = canvas.panels(size=(6.4, 0.9 + 0.2 * max(len(shown), 6)))
        ax.axvline(MEAN, **looks.BOUND)
        ax.plot(shown["rating"], shown.index, "o", label="Rating")
        if self.data.wins is not None:
            ends = shown[["low", "high"]].replace([-np.inf, np.inf], np.nan)
            ax.hlines(shown.index, ends["low"], ends["high"], label="95% interval")
            for row in shown.index[ends["low"].isna()]:
                ax.axhline(row, linestyle=":", linewidth=1, label="No bound")
            canvas.legend(figure)
        ax.set_yticks(shown.index, [in_figure(_short(name)) for name in shown["item"]])
        ax.set(ylim=(len(shown) - 0.5, -0.5), xlabel="Rating in Elo points; the mean is 1,000")
        self._say_if_cut(ax)
        figure.data = self.ranking
        return figure

    def matrix_figure(self) -> canvas.Chart:
        """The leading items' shares as a heat map. Its table has a row for each of their pairs."""
        order = self.order[:MOST_SHOWN]
        size, square = len(order), np.ix_(order, order)
        p, unplayed = self.data.p[square], self.data.unplayed[square]
        names = np.array(self.data.names, dtype=object)[order]
        side = float(np.clip(3.6 + size / 7, 4.6, 9))
        figure, [ax] = canvas.panels(size=(side + 1.4, side - 0.6))
        reach = max(np.nanmax(abs(p - 0.5)), 0.05)
        colours = {"cmap": "RdBu", "vmin": 0.5 - reach, "vmax": 0.5 + reach, "rasterized": True}
        cells = {"annot": size <= _MOST_NUMBERED, "fmt": ".2f", "annot_kws": {"size": 9}}
        bar, labels = {"label": "Share that the row won against the column"}, [*map(_short, names)]
        canvas.heat_map(ax, pd.DataFrame(p, labels, labels), cbar_kws=bar, **colours, **cells)
        ax.tick_params(labelsize=10 if size <= 20 else 8)
        ax.tick_params("x", rotation=90)
        if unplayed.any():
            down, across = np.nonzero(unplayed)
            y = down + (0.8 if cells["annot"] else 0.5)
            ax.scatter(across + 0.5, y, 6, "black", linewidths=0, label="Never met")
            canvas.legend(figure)
        self._say_if_cut(ax)
        i, j = np.triu_indices(size, 1)
        filled = unplayed & ~np.isnan(p)
        pairs = {"item": names[i], "against": names[j], "chance": p[i, j], "filled": filled[i, j]}
        if (wins := self.data.wins) is not None:
            pairs["duels"] = (wins + wins.T)[square][i, j]
        figure.data = pd.DataFrame(pairs)
        return figure

    def _say_if_cut(self, ax: Any) -> None:
        if self.data.n_arms > MOST_SHOWN:
            ax.set_title(f"The leading {MOST_SHOWN} of {self.data.n_arms:,} items")


def _short(name: str) -> str:
    """Both ends are kept, since versions of one thing tend to differ at the end."""
    half = _LONGEST_NAME // 2
    return name if len(name) <= _LONGEST_NAME else f"{name[:half]}…{name[1 - half :]}"


def _interval(low: float, high: float) -> str:
    return escaped(f"[{low:z,.0f}, {high:z,.0f}]" if np.isfinite(high) else "[no bounds]")

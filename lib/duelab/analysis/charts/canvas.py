"""Figures with panels and a legend, in one style."""

import contextlib
import io
import textwrap
from collections.abc import Iterable, Iterator
from typing import Any

import matplotlib as mpl
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler
from matplotlib.ticker import LogLocator

from duelab.analysis.charts.looks import PALETTE
from duelab.text import in_figure

DPI = 110
STYLE: Any = {
    "axes.titlesize": "medium",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.prop_cycle": cycler(color=PALETTE),
    "grid.color": "#E8E8E8",
    "lines.linewidth": 1.7,
    "lines.markersize": 4,
    "legend.frameon": False,
    "legend.handlelength": 3.0,
    "pdf.fonttype": 42,
}


@contextlib.contextmanager
def styled() -> Iterator[None]:
    """Our style, wherever the user has left matplotlib's own."""
    free: Any = {key: STYLE[key] for key in STYLE if mpl.rcParams[key] == mpl.rcParamsDefault[key]}
    with mpl.rc_context(free):
        yield


class Chart(Figure):
    """A figure that carries the numbers behind it, and shows itself in a notebook."""

    data: pd.DataFrame

    def savefig(self, *args: Any, **kwargs: Any) -> None:
        with styled():
            super().savefig(*args, **kwargs)

    def _repr_png_(self) -> bytes:
        self.savefig(png := io.BytesIO(), format="png", dpi=DPI, metadata={"Software": None})
        return png.getvalue()


def panels(
    count: int = 1, columns: int = 3, size: tuple[float, float] = (3.5, 2.9), **shared: Any
) -> tuple[Chart, list[Axes]]:
    """A figure of ``count`` panels, each of the given size in inches, with room for a legend."""
    columns = min(columns, count)
    rows = -(-count // columns)
    figure = Chart(figsize=(max(size[0] * columns, 6), size[1] * rows + 0.6), layout="constrained")
    axes = list(figure.subplots(rows, columns, squeeze=False, **shared).flat)
    for spare in axes[count:]:
        spare.remove()
    return figure, axes[:count]


def plain_log_ticks(axis: Axis) -> None:
    """Label a logarithmic axis that spans few decades at 1, 2 and 5, in plain numbers."""
    axis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axis.set_major_formatter("{x:,g}")
    axis.set_minor_formatter("")


def _letters(inches: float) -> int:
    return int(inches * 72 / (0.58 * mpl.rcParams["font.size"]))


def _wrapped(labels: Iterable[str], letters: int) -> list[str]:
    return [
        label if "$" in label else textwrap.fill(label, max(letters - 9, 9)) for label in labels
    ]


def legend_within(ax: Axes) -> None:
    handles, labels = ax.get_legend_handles_labels()
    ax.legend(handles, _wrapped(labels, _letters(ax.bbox.width / ax.figure.dpi)))


def legend(figure: Figure, caption: str = "") -> None:
    """One legend under all the panels, headed by a caption, in as many columns as fit."""
    entries: dict[str, Any] = {}
    for ax in figure.axes:
        for handle, label in zip(*ax.get_legend_handles_labels(), strict=True):
            entries.setdefault(label, handle)
    letters = _letters(figure.get_figwidth())
    labels = _wrapped(entries, letters)
    title = textwrap.fill(caption, letters + letters // 5)
    for rows in range(1, len(entries) + 1):
        layout: Any = {"loc": "outside lower center", "ncols": -(-len(entries) // rows)}
        drawn = figure.legend(
            list(entries.values()), labels, **layout, title=title, title_fontsize="small"
        )
        if drawn.get_window_extent().width < 0.98 * figure.bbox.width or rows == len(entries):
            return
        drawn.remove()


def heat_map(ax: Axes, table: pd.DataFrame, **options: Any) -> None:
    """Every row and column is named, as text; ``options`` go to ``seaborn.heatmap``."""
    import seaborn  # Takes over a second, and most notebooks draw no heat map.

    ax.grid(False)
    across, down = (list(map(in_figure, names)) for names in (table.columns, table.index))
    seaborn.heatmap(table.to_numpy(), ax=ax, xticklabels=across, yticklabels=down, **options)
    ax.tick_params(length=0)
    ax.tick_params("y", rotation=0)

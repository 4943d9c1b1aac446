"""From a table to a finished figure in one call."""

from collections.abc import Callable, Mapping, Sequence
from inspect import signature
from typing import Any

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import EngFormatter

from duelab.analysis.charts.canvas import (
    Chart,
    legend,
    legend_within,
    panels,
    plain_log_ticks,
    styled,
)
from duelab.analysis.charts.looks import BOUND, Look, looks
from duelab.analysis.statistics.results import (
    at_horizon,
    instance_columns,
    instance_name,
    summarise,
    varies_within_instances,
)
from duelab.analysis.statistics.tidy import tidy
from duelab.protocol import regret_name
from duelab.text import in_figure, rounded
from duelab.validation import unknown

_FEW = 12  # With no more values than this along x, each gets a mark and a tick.
_CROWDED = 0.1  # Unless two of them lie within this share of the axis.
_OFF_SCALE = 3  # A line that ends this many times above the median one leaves through the top.


def _draw(ax: Axes, rows: pd.DataFrame, x: str, y: str, look: Look, dots: bool) -> None:
    if dots:
        look = look | {"linestyle": "none", "marker": look.get("marker") or "o"}
    rows = rows.sort_values(x, kind="stable")
    ax.plot(rows[x], rows[y], markevery=None if dots or len(rows) <= _FEW else 0.15, **look)
    if "low" in rows and rows["low"].notna().any():
        ends, colour = (rows[x], rows["low"], rows["high"]), look["color"]
        if dots:
            ax.vlines(*ends, color=colour, linewidth=1.2)
        else:
            ax.fill_between(*ends, color=colour, alpha=0.15, linewidth=0)


def _scale(ax: Axes, xs: pd.Series, log: str) -> None:
    ax.set(xscale="log" if "x" in log else "linear", yscale="log" if "y" in log else "linear")
    if "x" in log and xs.min() <= 0 < xs.max():
        ax.set_xscale("symlog", linthresh=xs[xs > 0].min(), linscale=0.7)
    places = ax.xaxis.get_transform().transform(np.unique(xs).astype(float))
    if len(places) <= _FEW and (np.diff(places) >= _CROWDED * np.ptp(places)).all():
        ax.set_xticks(xs.unique(), [f"{value:,.7g}" for value in xs.unique()])
        ax.set_xticks([], minor=True)
    elif "x" not in log and xs.max() >= 10_000:
        ax.xaxis.set_major_formatter(EngFormatter(sep=""))
    elif ax.get_xscale() == "log" and xs.max() < 100 * xs.min():
        plain_log_ticks(ax.xaxis)
    sharing = ax.get_shared_y_axes().get_siblings(ax)
    ys = np.concatenate([line.get_ydata() for panel in sharing for line in panel.lines])
    if "y" in log and (ys > 0).any():
        ax.set_ylim(max(ax.get_ylim()[0], ys[ys > 0].min() / 2), None)
        if np.nanmax(ys) < 100 * ys[ys > 0].min():
            plain_log_ticks(ax.yaxis)


def _clip(ax: Axes, ends: pd.Series, look: Mapping[Any, Look]) -> None:
    far = ends[ends > _OFF_SCALE * ends.median()].sort_values(ascending=False)
    if far.empty or ends.min() <= 0:
        return
    ax.set_ylim(0, top := ends.drop(far.index).max() * (1.15 + 0.12 * len(far)))
    for place, (label, end) in enumerate(far[far > top].items()):
        style = {"ha": "right", "va": "top", "fontsize": "small", "color": look[label]["color"]}
        text, blank = f"{in_figure(label)} ends at {rounded(end)}", {"fc": "w", "lw": 0, "pad": 1}
        ax.text(0.99, 0.99 - 0.08 * place, text, transform=ax.transAxes, bbox=blank, **style)


def _canvas(count: int, ax: Any, figsize: Any, sharey: bool | str) -> tuple[Any, list[Axes]]:
    """The user's axes, or a figure of the size that was asked for here or in rcParams."""
    if ax is not None:
        if len(axes := list(np.ravel(ax))) != count:
            raise ValueError(f"ax: the results need {count} panel(s), and {len(axes)} were given")
        return axes[0].get_figure(root=True), axes
    if mpl.rcParams["figure.figsize"] != mpl.rcParamsDefault["figure.figsize"]:
        figsize = mpl.rcParams["figure.figsize"] if figsize is None else figsize
    size = {1: (6.4, 3.3), 2: (4.2, 3.1), 4: (4.2, 2.9)}.get(count, (3.1, 2.8))
    figure, axes = panels(count, 2 if count == 4 else 3, size, sharey=sharey)
    if figsize is not None:
        figure.set_size_inches(figsize)
    return figure, axes


@styled()
def chart(
    table: pd.DataFrame,
    x: str,
    y: str,
    line: str = "policy",
    panel: Sequence[str] = (),
    *,
    bounds: Sequence[str] = (),
    level: Mapping[str, float] | None = None,
    log: str = "",
    dots: bool = False,
    bands: bool = True,
    clip: bool = False,
    sharey: bool | str = False,
    caption: str = "",
    colors: Mapping[Any, Any] | None = None,
    escape: bool = True,
    ax: Any = None,
    figsize: tuple[float, float] | None = None,
    **axis: Any,
) -> Chart:
    """A line for each value of the column ``line``, in a panel for each value of ``panel``.

    Columns ``low`` and ``high`` become bands, or with ``dots`` bars. The lines named in ``bounds``
    are black, as is a named ``level``. The other options are those of ``plot``.
    """
    for option in (option for option in axis if not hasattr(Axes, f"set_{option}")):
        raise ValueError(unknown("option", option, signature(chart).parameters))
    text: Callable[[Any], str] = in_figure if escape else str
    names = None if pd.api.types.is_numeric_dtype(table[x]) else list(table[x].unique())
    drawn = table.assign(**{x: table[x].map(names.index).astype(int)}) if names else table
    groups = list(drawn.groupby(list(panel), sort=False)) if panel else [((), drawn)]
    lines = [name for name in table[line].unique() if name not in bounds]
    look = looks(lines, table.attrs.get("algorithms", {}))
    look |= {name: BOUND | {"linestyle": ["-", "--", ":"][n % 3]} for n, name in enumerate(bounds)}
    if not isinstance(colors, Mapping | None):
        raise ValueError(f"colors: should map labels to colours, as in {{{lines[0]!r}: 'red'}}")
    for name, colour in (colors or {}).items():
        if name not in look:
            raise ValueError(f"colors: {unknown('line', name, map(str, lines))}")
        look[name] |= {"color": colour}
    figure, axes = _canvas(len(groups), ax, figsize, sharey)
    for one, (_, rows) in zip(axes, groups, strict=True):
        for name, own in rows.groupby(line, sort=False):
            own = own if bands else own.drop(columns="low")
            _draw(one, own, x, y, look[name] | {"label": text(name)}, dots and name not in bounds)
        for name, height in (level or {}).items():
            one.axhline(height, label=name, **BOUND)
    for one, (at, rows) in zip(axes, groups, strict=True):  # Shared limits need every line.
        _scale(one, rows[x], log)
        if names:
            one.set_xticks(range(len(names)), list(map(text, names)))
        if clip:
            _clip(one, rows.sort_values(x).groupby(line, sort=False)[y].last(), look)
        one.set(**{"title": text(instance_name(list(panel), at)), "xlabel": x, "ylabel": y} | axis)
        one.yaxis.label.set_wrap(figsize is not None)  # A low figure would cut it.
        if ax is None and not one.get_subplotspec().is_first_col():  # type: ignore[union-attr]
            one.set_ylabel("")
    if ax is None:
        legend(figure, caption)
    else:
        legend_within(axes[0])
    figure.data = table
    return figure


def plot(
    results: pd.DataFrame,
    x: str = "t",
    bound: str = "Bound",
    *,
    of: str = "regret",
    panel: str | Sequence[str] = (),
    caption: str | bool = True,
    **options: Any,
) -> Chart:
    """A matplotlib figure of mean regret, with its 95% interval and a panel for each problem.

    :param results: What ``simulate`` returned, some of its rows, or several such tables joined.
    :param x: The column along the horizontal axis. For any but ``t``, regret is at the horizon.
    :param bound: The legend's name for a column ``bound``, if you have added one.
    :param of: Another column to draw in place of the regret.
    :param panel: Further columns whose values get a panel each.
    :param caption: The line above the legend, or False for none.
    :param options: ``log="xy"`` makes axes logarithmic, and ``clip=True`` lets a line that dwarfs
        the rest leave its panel. ``figsize`` is in inches, or ``ax`` gives axes to draw on.
        ``colors`` maps labels to colours, and ``escape=False`` lets names hold formulas. Others,
        such as ``xlabel`` and ``ylim``, go to every panel.
    """
    rows = tidy(results, [x, panel] if isinstance(panel, str) else [x, *panel], of)
    panel = [column for column in instance_columns(rows, of) if column != x]
    if x != "t":
        rows = at_horizon(rows, of)
        if varies_within_instances(rows, "t", of):
            rows["policy"] = [f"{p}, T = {t:,}" for p, t in rows[["policy", "t"]].to_numpy()]
        if "problem" in panel and 1 < rows["problem"].nunique() == len(
            rows.groupby(["problem", x])
        ):
            panel.remove("problem")  # Each problem is one point.
    table = summarise(rows, *panel, x, of=of)
    names = [of.replace("_", " ").capitalize()]
    if of == "regret" and "regret_kind" in table:
        kinds = table.groupby(panel or (lambda _: 0), sort=False)["regret_kind"].unique()
        for mixed in (kind for kind in kinds if len(kind) > 1):
            raise ValueError(f"{mixed[0]} and {mixed[1]} regret cannot share an axis")
        names = [in_figure(regret_name(kind)) for (kind,) in kinds]
    if "bound" in rows:
        limits = rows.groupby([*panel, x], sort=False)["bound"].first().rename("mean").reset_index()
        table = pd.concat([table, limits.assign(policy=bound)], ignore_index=True)
    table.attrs = results.attrs
    bands = " Bands: 95% interval of the mean." * options.get("bands", True)
    usual: dict[str, Any] = {
        "xlabel": "Round" if x == "t" else in_figure(x),
        "ylabel": names[0],
        "caption": f"Lines: mean over runs.{bands}" if caption is True else caption or "",
    }
    figure = chart(table, x, "mean", panel=panel, bounds=[bound], **usual | options)
    if len(set(names)) > 1 and "ylabel" not in options:
        for ax, name in zip(np.ravel(options.get("ax", figure.axes)), names, strict=True):
            ax.set_ylabel(name)
    return figure

"""``duelab.table``, whose names stay text when it is written as LaTeX or for a spreadsheet."""

from collections.abc import Callable
from typing import Any

import pandas as pd

from duelab.analysis.statistics.results import (
    at_horizon,
    instance_columns,
    instance_name,
    summarise,
    varies_within_instances,
)
from duelab.analysis.statistics.tidy import tidy
from duelab.protocol import TIE
from duelab.text import in_latex, in_spreadsheet, in_words, rounded


def _with_text(table: Any, safe: Callable[[Any], Any]) -> pd.DataFrame:
    """A plain DataFrame, in which every text has been made safe."""

    def changed(cell: Any) -> Any:
        return safe(cell) if isinstance(cell, str) else cell

    frame = pd.DataFrame(table).rename(index=changed, columns=changed)
    for axis in (frame.index, frame.columns):
        axis.names = list(map(changed, axis.names))
    return frame.map(changed)


class _Exported:
    attrs: Any

    def to_csv(self, *args: Any, **options: Any) -> Any:
        return _with_text(self, in_spreadsheet).to_csv(*args, **options)

    def to_latex(self, *args: Any, escape: bool = True, **options: Any) -> Any:
        """Rounds the numbers. With ``escape=False``, names such as $d=5$ are taken as LaTeX."""
        frame = _with_text(self, lambda text: (in_latex if escape else str)(text))
        frame = _with_text(frame, lambda text: text.replace("±", r"$\pm$"))
        (rows, columns), best = pd.DataFrame(self).axes, self.attrs.get("best", ())
        is_upright = any(i in rows and j in columns for i, j in best)
        if not is_upright or rows.name == self.attrs["cell"]:  # It has been transposed.
            best = [cell[::-1] for cell in best]
        for i, j in best:
            if i in rows and j in columns:
                place = rows.get_loc(i), columns.get_loc(j)
                frame.iat[place] = rf"\textbf{{{frame.iat[place]}}}"
        return frame.to_latex(*args, **{"float_format": rounded, "multirow": False} | options)


class TableColumn(_Exported, pd.Series):
    _constructor = property(lambda self: TableColumn)
    _constructor_expanddim = property(lambda self: Table)


class Table(_Exported, pd.DataFrame):
    """A DataFrame, as are its parts and its rearrangements."""

    _constructor = property(lambda self: Table)
    _constructor_sliced = property(lambda self: TableColumn)

    def wide(self, cell: str = "{mean} ± {margin}") -> "Table":
        """A row for each problem and a column for each policy. LaTeX shows the best in bold.

        :param cell: What a cell says, of the columns and of ``margin``, the interval's half width.
        """
        numbers = pd.DataFrame(self).assign(margin=self["high"] - self["mean"])
        columns, rows = list(self.index.names[:-1]), numbers.reset_index()
        rows["name"] = [instance_name(columns, at) for at in rows[columns].to_numpy(object)]
        try:
            rows["cell"] = [cell.format(**row) for row in numbers.map(rounded).to_dict("records")]
        except (LookupError, ValueError):
            known = in_words(f"{{{name}}}" for name in numbers)
            raise ValueError(f"cell: may hold {known}, which are rounded, not {cell!r}") from None
        grid = rows.pivot(index="name", columns="policy", values="cell")
        grid = Table(grid.loc[rows["name"].unique(), rows["policy"].unique()].fillna(""))
        grid = grid.rename_axis(index=None, columns=cell.format(**{n: n for n in numbers}))
        best = rows[rows["mean"] <= rows.groupby("name")["mean"].transform("min") + TIE]
        grid.attrs["best"] = list(zip(best["name"], best["policy"], strict=True))
        grid.attrs["cell"] = grid.columns.name
        return grid


def table(results: pd.DataFrame, of: str = "regret") -> Table:
    """Regret at the horizon, with a row for each problem and policy, ready for ``.to_latex()``.

    ``low`` and ``high`` bound the 95% interval of the ``mean``; ``sd`` is that of single runs.

    :param results: What ``simulate`` returned, or several such tables joined.
    :param of: Another column to sum up in place of the regret.
    """
    last = at_horizon(tidy(results, of=of), of)
    columns = instance_columns(last, of)
    for column in last.columns.intersection(["t", "regret_kind"]):
        if varies_within_instances(last, column, of):  # Then the rows say which is which.
            columns = [*columns, column]
    summary = summarise(last, *columns, of=of).set_index([*columns, "policy"])
    return Table(summary[["mean", "low", "high", "sd", "median"]])

"""Reading results that a user has saved, joined or added columns to, without miscounting a run."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from duelab.analysis.statistics.results import STANDARD
from duelab.validation import unknown


def _could_name_instances(results: pd.DataFrame, column: str) -> bool:
    """Each instance has its runs from the first on, unlike a row's number or a derived value."""
    values = results[column].astype(str) if results[column].dtype == object else results[column]
    runs = results["run"].groupby(values, dropna=False).agg(["nunique", "min"])
    if results["run"].nunique() > 1:
        return (runs["nunique"].gt(1) & runs["min"].eq(results["run"].min())).mean() > 1 / 2
    return values.nunique() < len(results) or results["t"].nunique() == 1


def _is_a_mark(values: pd.Series, of_one_call: bool) -> bool:
    """Whether a column may say what was played, even if the runs are distinct without it.

    A whole number such as K may, and so may anything that joined tables were each given.
    """
    marks_tables = not of_one_call and values.notna().all() and values.astype(str).nunique() > 1
    return marks_tables or pd.api.types.is_integer_dtype(values)


def _require_values(results: pd.DataFrame, columns: list[str], of: str) -> None:
    for column in (column for column in columns if results[column].isna().any()):
        raise ValueError(
            f"results: {column} is missing in {results[column].isna().sum():,} rows. If a name "
            "such as None or NA was read from a file, give read_csv keep_default_na=False"
        )
    for _, row in results[~np.isfinite(results[of].astype(float))].iterrows():
        raise ValueError(f"results: run {row['run']} of {row['policy']} has the {of} {row[of]}")


def _require_one_horizon(results: pd.DataFrame, curve: list[str]) -> None:
    """Or a mean at the last round would leave out the shorter runs."""
    ends = results.groupby([*curve, "run"])["t"].max().groupby(curve).agg(["min", "max"])
    for _, row in ends[ends["min"] < ends["max"]].reset_index().iterrows():
        raise ValueError(
            f"results: some runs of {row['policy']} end in round {row['min']:,} and others in "
            f"{row['max']:,}. Before joining tables, tell them apart, as in results.assign(T=1000)"
        )


def tidy(results: Any, keep: Sequence[str] = (), of: str = "regret") -> pd.DataFrame:
    """Each run once, with ``problem``, ``keep`` and whichever other columns tell runs apart."""
    if not {"policy", "run", "t"} <= set(getattr(results, "columns", ())) or results.empty:
        raise ValueError("results: should be rows of the table that simulate returns")
    for column in (column for column in (of, *keep) if column not in results):
        raise ValueError(f"results: {unknown('column', column, map(str, results))}")
    results = results.reset_index(drop=True)
    others = [column for column in results if column not in (*STANDARD, of)]
    horizons = [c for c in others if results["t"].min() > 1 and results[c].equals(results["t"])]
    fixed = [column for column in others if column in ("problem", *keep, *horizons)]
    loose = [c for c in others if c not in fixed and _could_name_instances(results, c)]

    def identity(columns: list[str]) -> list[str]:
        return [*fixed, *columns, "policy", "run", "t"]

    # Six digits, so that a run which has been through a file is still the same run.
    alike = results[identity(loose)].assign(_value=results[of].astype("float32"))
    results = results[~alike.duplicated()]
    for _, row in results[results.duplicated(identity(loose))].iterrows():
        raise ValueError(
            f"results: run {row['run']} of {row['policy']} has two values in round {row['t']}. "
            "Before joining tables, tell them apart by a column, as in results.assign(K=5), or "
            "to pool two seeds give the second one's runs new numbers"
        )
    of_one_call = set(results["policy"]) <= set(results.attrs.get("algorithms", ()))
    marks = [column for column in loose if _is_a_mark(results[column], of_one_call)]
    for column in sorted(loose, key=lambda column: results[column].nunique())[::-1]:
        rest = [other for other in loose if other != column]
        loose = loose if results.duplicated(identity(rest)).any() else rest
    curves = results.groupby(identity(loose)[:-2], dropna=False)
    loose += [mark for mark in marks if mark not in loose and curves[mark].nunique().max() == 1]
    _require_values(results, identity(loose), of)
    _require_one_horizon(results, identity(loose)[:-2])
    return results[[c for c in results if c in (*STANDARD, of, *fixed, *loose)]]

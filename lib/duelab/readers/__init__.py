"""Reading a user's preference data. What is ambiguous is refused, with its place and its cure."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, Literal

import pandas as pd

from duelab.readers.ballots import PREFLIB_SUFFIXES, read_ballots
from duelab.readers.columns import (
    ClusterColumn,
    Column,
    Columns,
    CountColumn,
    Labels,
    ScoreColumns,
    TieColumns,
    WinColumns,
    WinnerColumns,
)
from duelab.readers.doubts import Doubt
from duelab.readers.features import with_features
from duelab.readers.logs import read_log, read_selection
from duelab.readers.matrices import read_array, read_matrix
from duelab.readers.preferences import Preferences
from duelab.readers.records import JSON_SUFFIXES, find_header, json_records, table_records
from duelab.readers.sources import opened, suffix_of
from duelab.selection.log import is_log
from duelab.validation import NonNegative, check, checked

EXAMPLE = Path(__file__).with_name("example.csv")  # An invented tasting of six teas.
Fill = Literal["bradley_terry"]
Unlisted = Literal["ignored", "last"]


@checked
def read_preferences(
    path: object,
    *,
    a: Column | None = None,
    b: Column | None = None,
    winner: WinnerColumns | None = None,
    scores: ScoreColumns | None = None,
    fill: Fill | None = None,
    outcome: Column | None = None,
    labels: Labels | None = None,
    tie: TieColumns | None = None,
    count: CountColumn | None = None,
    wins: WinColumns | None = None,
    prior: NonNegative | None = None,
    features: object = None,
    cluster: ClusterColumn | None = None,
    unlisted: Unlisted | None = None,
) -> Preferences:
    """A problem from a preference matrix, a log of duels, PrefLib ballots or a selection's log.

    ``.reading`` says in a sentence how the file was read, and ``.ranking()`` rates the items.
    ``.p[i, j]`` is the share of their duels that ``.names[i]`` won against ``.names[j]``, with a
    tie as half to each. A log needs no options if its columns are ``winner, loser``, or
    ``model_a, model_b, winner``, or ``left, right, winner``.

    :param path: A file, or a pandas DataFrame.
    :param a: The column of the first item.
    :param b: The column of the second.
    :param winner: The column that names the side or the item that won. With two columns, the
        second verdict is that with the seats swapped.
    :param labels: Further values of ``winner``, as a's share: ``{"H": 1, "D": 0.5, "A": 0}``.
    :param outcome: The column of a's share of the duel, from 0 to 1.
    :param scores: The columns of a's and b's scores in one duel; the higher wins.
    :param wins: The columns of a's and b's wins in all, and any of their ties.
    :param tie: One or more columns that flag a tie; False if one only looks so.
    :param count: A column of how many duels a row stands for; True if a matrix holds wins; False
        if each row is one duel.
    :param cluster: Rows that share a value of this column are not independent. By default it is
        one such as ``prompt_id``, if its values repeat; False says that there is none.
    :param unlisted: ``"last"`` ranks the items that a ballot leaves out below those that it lists.
    :param fill: ``"bradley_terry"`` estimates the pairs that never met, which are otherwise NaN.
    :param prior: With ``fill``: pseudo-wins and losses for each item, which make the fit finite.
    :param features: A file or DataFrame with a row for each item, for the contextual algorithms.
    """
    columns = Columns(a, b, winner, scores, outcome, wins, labels, tie, count, cluster)
    if prior and not fill:
        raise ValueError('prior: only a fit has one, so add fill="bradley_terry"')
    options = vars(columns) | {"fill": fill, "prior": prior, "features": features}
    with _naming("path", path, options) as source:
        found = _read(source, columns, unlisted)
        found = found.filled(prior or 0) if fill else found
    if features is not None:
        with _naming("features", features, options) as source, opened(source, True) as file:
            found = with_features(found, file)
    return replace(found, reading=f"{found.reading}.")


@contextlib.contextmanager
def _naming(argument: str, given: object, options: dict[str, Any]) -> Iterator[Path | pd.DataFrame]:
    """Every error inside starts with the name of the file."""
    given = given.to_frame() if isinstance(given, pd.Series) else given
    is_table = isinstance(given, pd.DataFrame)
    if not (is_table or isinstance(given, str | PathLike)):
        kind = type(given).__name__
        raise ValueError(f"{argument}: should be a path or a pandas DataFrame, not of type {kind}")
    source = given if is_table else check(argument, given, Path).expanduser()
    name = f"the DataFrame in {argument}, whose header is row 1" if is_table else str(given)
    try:
        yield source
        return
    except Doubt as doubt:
        cause = doubt.with_calls(given, options)
    except UnicodeDecodeError:
        cause = "not UTF-8 text; save it as UTF-8 (in Excel, CSV UTF-8)"
    except OSError as error:
        cause = str(error.strerror or error)
    except ValueError as error:
        cause = str(error).removeprefix(f"{name}: ")
    raise ValueError(f"{name}: {cause}")


def _read(source: Path | pd.DataFrame, columns: Columns, unlisted: Unlisted | None) -> Preferences:
    suffix = suffix_of(source)
    with opened(source) as file:
        is_selection = isinstance(source, Path) and is_log(source)
        if (is_selection or suffix in (".npy", *PREFLIB_SUFFIXES)) and columns.named:
            kind = "selection's log" if is_selection else f"{suffix} file"
            raise ValueError(f"a {kind} has no columns; leave out the options for them")
        if suffix in PREFLIB_SUFFIXES:
            return read_ballots(file, suffix.endswith("c"), unlisted == "last")
        if unlisted:
            raise ValueError("unlisted: only PrefLib's ballots leave items out")
        if suffix == ".npy":
            return read_array(source, columns.count is True)
        if is_selection:
            return read_selection(source)
        if suffix in JSON_SUFFIXES:
            return read_log(json_records(file, columns), columns)
        if header := find_header(file, columns):
            return read_log(table_records(file, header, columns), columns)
        return read_matrix(file, columns.count is True)

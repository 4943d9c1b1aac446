"""A table with a row of features for each item."""

from dataclasses import replace
from typing import TextIO

import numpy as np

from duelab.readers.preferences import Preferences
from duelab.readers.records import likely_header, table_rows
from duelab.readers.rows import Row
from duelab.readers.spelling import (
    TRUTH,
    amount,
    keyword,
    likeness,
    listed,
    normalised,
    number_in,
    quoted,
    sure_number,
)
from duelab.validation import naming


def with_features(found: Preferences, file: TextIO) -> Preferences:
    """The names may stand in any column. A column with no number in it is passed over."""
    header = likely_header(file)
    table, titles = list(table_rows(file, header)), list(map(normalised, header.cells))
    columns = range(min((len(cells) for _, cells in table), default=1))
    named = [k for k in columns if titles[k] and not titles[k].startswith("Unnamed: ")]
    # A matrix may have items that differ only in letter case.
    key = likeness if len(set(map(likeness, found.names))) == found.n_arms else normalised
    wanted = list(map(key, found.names))
    holds = [[key(cells[k]) for _, cells in table] for k in columns]
    is_label = [keyword(title) == "item" for title in titles]
    side = max(columns, key=lambda k: (len(set(holds[k]) & set(wanted)), is_label[k], k in named))
    for k in (k for k in columns if set(holds[k]) >= set(wanted) and holds[k] != holds[side]):
        if not is_label[side]:
            both = listed(titles[column] or "the index" for column in (side, k))
            raise ValueError(f"{both} hold the names in two orders; call the right column 'item'")
    rows: dict[str, Row] = {}
    for name, (place, cells) in zip(holds[side], table, strict=True):
        if rows.setdefault(name, (place, cells))[0] != place and name in wanted:
            raise ValueError(f"row {place}: {quoted(cells[side])} has a row already")
    if lacking := [name for name in found.names if key(name) not in rows]:
        raise ValueError(f"there is no row for {listed(lacking)}; a header must come first")

    own, others = [rows[name] for name in wanted], [k for k in named if k != side]
    used = [k for k in others if any(_is_value(cells[k]) for _, cells in own)]
    features = np.empty((len(own), len(used)))
    for values, (place, cells) in zip(features, own, strict=True):
        with naming(f"row {place}"):
            values[:] = [_value(cells[k], titles[k], header.separator) for k in used]
    if not np.ptp(features, axis=0).any():
        raise ValueError("no column holds numbers that differ between the items")

    reading = f"; took {listed(titles[k] for k in used)} for features, scaled to the unit ball"
    passed = [quoted(titles[k]) for k in others if k not in used]
    passed += [amount(len(table) - len(own), "other row")] * (len(table) > len(own))
    reading += f", but not {' or '.join(passed)}" if passed else ""
    return replace(found, features=features, reading=found.reading + reading)


def _is_value(cell: str) -> bool:
    return likeness(cell) in TRUTH or number_in(cell) is not None


def _value(cell: str, title: str, separator: str) -> float:
    truth = TRUTH.get(likeness(cell))
    return sure_number(cell, f"{quoted(title)} value", separator) if truth is None else truth

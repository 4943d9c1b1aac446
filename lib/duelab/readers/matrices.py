"""Preference matrices, as text or as .npy. A row's item beats a column's with the given chance."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TextIO

import numpy as np

from duelab.problems.matrix import balanced
from duelab.ratings import Counts
from duelab.readers.grid import LAYOUTS, find_grid, is_missing
from duelab.readers.preferences import Preferences, from_counts
from duelab.readers.records import likely_header
from duelab.readers.rows import SEPARATORS, Place, Row, head, rows, split
from duelab.readers.sources import MAX_ITEMS, require_few_items
from duelab.readers.spelling import THOUSANDS, is_grouped, listed, number_in, quoted


def read_array(path: Path, of_wins: bool) -> Preferences:
    try:
        p = np.lib.format.open_memmap(path, mode="r")
    except ValueError:
        raise ValueError("not a whole array of numbers, as numpy.save writes it") from None
    if p.dtype.kind not in "fiu" or p.ndim != 2 or not 2 <= len(p) == p.shape[1]:
        raise ValueError(f"should be a square of numbers, 2 by 2 or more, not {p.dtype} {p.shape}")
    require_few_items(len(p))
    return (_from_wins if of_wins else _from_chances)(np.array(p, float, order="C"), None, None)


def read_matrix(file: TextIO, of_wins: bool) -> Preferences:
    square, names = find_grid(*_table(file), of_wins)
    require_few_items(len(square))
    p = np.array([[_number(cell, place, of_wins) for cell in cells] for place, cells in square])
    return (_from_wins if of_wins else _from_chances)(p, names, [place for place, _ in square])


def _table(file: TextIO) -> tuple[list[Row], str]:
    """The rows, split by the separator that makes the most of them into numbers."""
    lines = head(file)
    numeric = {m: [c for line in lines if _is_numeric(c := split(line, m))] for m in SEPARATORS}
    separator = max(SEPARATORS, key=lambda mark: len(numeric[mark]))
    cells = numeric[separator][-1] if numeric[separator] else likely_header(file).cells
    require_few_items(len(cells) - 3)  # Less a name, and a blank at either end.
    if not numeric[separator]:
        raise ValueError(f"the columns are {listed(cells, len(cells))}. {LAYOUTS}")
    return list(islice(rows(file, separator), MAX_ITEMS + len(lines))), separator


def _is_numeric(cells: list[str]) -> bool:
    """Whether there are numbers and nothing else, but for a name."""
    values = [cell for cell in cells if cell.strip()] if len(cells) > 1 else []
    rest = [cell for cell in values[1:] if not is_missing(cell)] or values[:1]
    return bool(rest) and all(number_in(cell) is not None for cell in rest)


def _number(cell: str, place: Place, is_count: bool) -> float:
    if is_count and is_grouped(cell):
        raise ValueError(f"row {place}: {quoted(cell)} {THOUSANDS}")
    if (number := number_in(cell)) is not None:
        return number
    if is_missing(cell):
        return math.nan
    raise ValueError(f"row {place}: {quoted(cell)} is not a number")


def _from_wins(
    wins: np.ndarray, names: Sequence[str] | None, places: Sequence[Place] | None
) -> Preferences:
    faults = {
        "is no count": (wins < 0) | np.isinf(wins),
        "should be 0 or empty, as no item beats itself; leave out any totals": np.diag(
            wins.diagonal() > 0
        ),
        "is empty, but its mirror is not; write 0 for no wins": np.isnan(wins) & (wins.T > 0),
    }
    for cause, cells in faults.items():
        for i, j in np.argwhere(cells):
            raise ValueError(
                f"row {places[i] if places else i + 1}: the cell for item {j + 1} {cause}"
            )
    wins = np.nan_to_num(wins)
    found = from_counts(Counts(wins, wins), names)
    return replace(found, reading=f"Read a matrix of a row's wins over a column: {found.reading}")


def _from_chances(
    p: np.ndarray, names: Sequence[str] | None, places: Sequence[Place] | None
) -> Preferences:
    """One of two mirrored entries is enough, and the diagonal may be left empty."""
    with np.errstate(invalid="ignore"):
        p = np.where(np.isnan(p) & (abs(p.T - 0.5) <= 0.5), 1 - p.T, p)
    unplayed = np.isnan(p) & ~np.eye(len(p), dtype=bool)
    try:
        with np.errstate(invalid="ignore", over="ignore"):
            p = balanced(np.where(np.isnan(p), 0.5, p), names)
    except ValueError as error:
        cell = re.match(r"p\[(\d+)", str(error))
        place = f"row {places[int(cell[1])]}: " if places and cell else ""
        hint = "; a cell holds a chance, unless you say count=True for a table of wins"
        hint *= "outside" in str(error) or "= 0 " in str(error)
        raise ValueError(f"{place}{error}{hint}") from None
    shares = np.where(unplayed | np.eye(len(p), dtype=bool), 0, p)
    found = from_counts(Counts(shares, shares), names)
    reading = f"Read a matrix of the chances that a row beats a column: {len(p):,} items, no counts"
    return replace(found, p=np.where(unplayed, np.nan, p), wins=None, reading=reading)

"""Counting the duels of a log, in one pass over its rows."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice, zip_longest
from operator import itemgetter
from pathlib import Path

import numpy as np

from duelab.protocol import TIE
from duelab.ratings import Counts
from duelab.readers import doubts
from duelab.readers.clusters import Sums
from duelab.readers.columns import RESULTS, Columns
from duelab.readers.outcomes import Outcomes
from duelab.readers.preferences import Preferences, from_counts
from duelab.readers.records import Records
from duelab.readers.rows import Place, Row
from duelab.readers.sources import require_few_items
from duelab.readers.spelling import amount, is_unjudged, keyword, likeness, listed, name_in, quoted
from duelab.readers.winners import TIES
from duelab.selection.ledger import replayed
from duelab.selection.log import LogFile
from duelab.validation import naming

_TOTALS = ("total", "totals", "grand total", "sum")
_NO_NAMES = {"bye", "none", "-", "?", *TIES}
_BLOCK = 1000  # Rows that are held at a time, and different values that are noted of a column.


class _Items:
    """Numbers the names in the order in which they appear."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self.first_rows: list[Place] = []
        self._by_cell: dict[str, int] = {}
        self._by_likeness: dict[str, int] = {}

    def number(self, cell: str, place: Place) -> int:
        if cell not in self._by_cell:
            name = name_in(cell)
            number = self._by_likeness.setdefault(likeness(name), len(self.names))
            if number == len(self.names):
                require_few_items(number + 1)
                self.names.append(name)
                self.first_rows.append(place)
            elif name != self.names[number]:
                raise ValueError(
                    f"{quoted(name)} looks like {quoted(self.names[number])} of row "
                    f"{self.first_rows[number]}; spell them alike, or rename one if they are two"
                )
            self._by_cell[cell] = number
        return self._by_cell[cell]


def _without_headers(log: Records, passed: Counter[str]) -> Iterator[Row]:
    """Files that were joined repeat their header."""
    word_of, used = lru_cache(20_000)(keyword), log.used
    header = [keyword(log.header[k]) for k in used]
    titles = {word for word in map(keyword, log.header) if not word.isdecimal()}
    for place, row in log.rows:
        if word_of(row[used[0]]) not in titles or not set(header) <= set(map(word_of, row)):
            yield place, row
        elif [keyword(row[k]) for k in used] != header:
            raise ValueError(f"row {place}: repeats the header in another order; keep to one")
        else:
            passed["repeated header"] += 1


def _noting(rows: Iterator[Row], values: dict[int, Counter[str]]) -> Iterator[Row]:
    """The same rows, while the cells of some columns are counted."""
    while block := list(islice(rows, _BLOCK)):
        for k, cells in enumerate(zip_longest(*(row for _, row in block), fillvalue="")):
            if k in values and len(values[k]) < _BLOCK:
                values[k].update(cells)
        yield from block


def read_log(log: Records, columns: Columns) -> Preferences:
    outcomes, items = Outcomes(log.layout, columns.labels, log.separator), _Items()
    sums, read = Sums(log, columns), lru_cache(20_000)(outcomes.read)
    cells_of = itemgetter(*log.used)
    others: dict[int, Counter[str]] = {k: Counter() for k in log.others if k not in sums.shared}
    passed: Counter[str] = Counter()
    tied_rows = 0
    for place, row in _noting(_without_headers(log, passed), others):
        try:
            outcomes.winners.place = place
            if verdicts := read(*(cells := cells_of(row))):
                a, b = items.number(cells[0], place), items.number(cells[1], place)
                sums.add(a, b, row, verdicts)
                tied_rows += verdicts[0].ties > 0
            else:
                passed["row that nobody judged"] += 1
        except ValueError:
            with naming(f"row {place}"):  # Only now, since it would slow every row.
                raise
    if not items.names:
        raise ValueError(f"there are no {'judged ' if passed else ''}duels below the header")
    outcomes.require_sure_points()
    by_side = outcomes.winners.are_sides()
    with naming(f"row {log.header_row}"):
        is_summary = len(others) == 1 and not read.cache_info().hits  # No row came twice.
        _require_no_doubt(log, columns, outcomes, others, tied_rows, is_summary)
        counts, ties, alone, cluster = sums.counts(len(items.names), by_side)
    found = _seated(from_counts(counts, items.names), log, ties)
    _require_real_items(items, found, last_row=place)
    passed["duel of an item with itself"] = round(alone)
    unused = [log.header[k] for k in log.others if k != cluster]
    skipped = [amount(count, thing) for thing, count in passed.items() if count]
    skipped += [f"the column{'s' * (len(unused) > 1)} {listed(unused)}"] * bool(unused)
    reading = f"Read {outcomes.meanings()}: {found.reading}, with {amount(ties, 'tie')}"
    if cluster is not None and cluster in sums.shared:
        reading += f"; took rows that share {quoted(log.header[cluster])} as not independent"
    reading += f"; passed over {' and '.join(skipped)}" if skipped else ""
    if odd := [name for name in items.names if is_unjudged(name) or keyword(name) in _NO_NAMES]:
        reading += f"; took {listed(odd)} for an item, so mend those rows if they are byes or ties"
    is_unexplained = found.seats and not counts.clusters and columns.cluster is None
    if is_unexplained and _lists_both_sides(log, counts):
        reading += "; each result also stands with the sides swapped, so the ranking counts it once"
        halves = found.counts._replace(points=counts.points / 2, duels=counts.duels / 2)
        found = replace(found, counts=halves)
    return replace(found, reading=reading)


def _lists_both_sides(log: Records, counts: Counts) -> bool:
    """With few pairs, results may mirror each other by chance, so the header must agree."""
    unmatched = abs(counts.points - (counts.duels - counts.points).T).sum() / counts.duels.sum()
    is_by_side = keyword(log.layout["b"][0]) in ("opponent", "opp", "rival", "against")
    if is_by_side and TIE < unmatched < 0.05:
        cause = "nearly every result also stands with the sides swapped, so each may count twice"
        readings = {
            "If each match has two rows": "add the missing ones, or a column match_id",
            "If it has one": {"cluster": False},
        }
        raise doubts.Doubt(f"row {log.header_row}: {cause}", readings)
    return bool(unmatched <= TIE and (is_by_side or np.count_nonzero(counts.duels) > 4))


def _require_no_doubt(
    log: Records,
    columns: Columns,
    outcomes: Outcomes,
    others: dict[int, Counter[str]],
    tied_rows: int,
    is_summary: bool,
) -> None:
    layout = log.layout
    if "wins" in layout:
        doubts.of_wins(layout["wins"])
    if "scores" in layout:
        doubts.of_ranks(layout, log.places)
    if outcomes.scores and columns.count is None:
        doubts.of_scores(layout["scores"], outcomes.scores)
    for k, cells in others.items():
        if columns.tie is not False:
            doubts.of_ties(log.header[k], cells, layout, tied_rows)
        if columns.count is None and "wins" not in layout:
            doubts.of_count(log.header[k], cells, is_summary and not outcomes.scores)


def _seated(found: Preferences, log: Records, ties: float) -> Preferences:
    """With its seats, unless the columns hold the winners and the losers."""
    counts, layout = found.counts, log.layout
    [a], [b] = layout["a"], layout["b"]
    won, lost = counts.points.sum() - ties / 2, (counts.duels - counts.points).sum() - ties / 2
    if not layout.keys() & RESULTS or layout.get("winner") == [b]:
        return found
    for named, other, upsets in ((a, b, lost), (b, a, won)):
        if doubts.lists_winners(named, other) and upsets and "winner" in layout:
            cause = f"{quoted(named)} may list the winners, but {listed(layout['winner'])} differs"
            readings = {"If it does": {"winner": named, "labels": None}, "If not": "rename it"}
            raise doubts.Doubt(f"row {log.header_row}: {cause}", readings)
        if doubts.lists_winners(named, other):
            return found
    # Totals that list each pair in one order only are of both seats together.
    is_seated = "wins" not in layout or bool((counts.duels * counts.duels.T).any())
    seats = a, float(won), float(lost)
    return replace(found, counts=counts._replace(seated=is_seated), seats=seats)


def _require_real_items(items: _Items, found: Preferences, last_row: Place) -> None:
    """A row of units or of totals can pass for a duel."""
    rivals = (~found.unplayed).sum(axis=1) - 1
    for name, row, count in zip(items.names, items.first_rows, rivals, strict=True):
        if not count:
            raise ValueError(f"row {row}: {quoted(name)} meets no item but itself")
        if row == last_row and likeness(name).rstrip(":") in _TOTALS:
            raise ValueError(f"row {row}: looks like a row of totals; remove it")


def read_selection(path: Path) -> Preferences:
    """The log that a ``Selection`` writes. Its names are taken just as they are."""
    ledger = replayed(LogFile(path).read(), path)
    require_few_items(len(ledger.names))
    counts = ledger.contest.by_seat
    found = from_counts(counts, list(map(str, ledger.names)))
    won, judged = float(counts.points.sum()) - ledger.ties / 2, float(counts.duels.sum())
    reading = (
        f"Read the log of a selection: {found.reading}, with {amount(ledger.ties, 'tie')}; "
        f"passed over {amount(ledger.asked - judged, 'duel that nobody judged')}"
    )
    return replace(found, reading=reading, seats=("left", won, judged - ledger.ties - won))

"""What one row of a log says of its duels."""

from collections import defaultdict
from typing import NamedTuple

from duelab.readers import spelling
from duelab.readers.columns import RESULTS, Labels, Layout
from duelab.readers.doubts import FLAGS
from duelab.readers.rows import Place
from duelab.readers.spelling import TRUTH, is_unjudged, likeness, number_in, quoted, sure_number
from duelab.readers.winners import OTHER_VALUES, Winners


class Outcome(NamedTuple):
    is_swapped: bool  # Whether b sat first.
    as_side: float  # a's points, if a winner column names sides,
    as_item: float  # and if it names items.
    duels: float
    ties: float


class Outcomes:
    """Reads rows whose cells are in the order of the layout's columns."""

    def __init__(self, layout: Layout, labels: Labels | None, separator: str) -> None:
        self._layout, self._separator = layout, separator
        self._roles = [role for role, names in layout.items() for _ in names]
        self._has_both_orders = self._roles.count("winner") == 2
        self.winners = Winners(layout["a"][0], layout["b"][0], labels)
        self._spellings: dict[str, tuple[Place, str]] = {}  # The first number of each kind.
        self.scores: set[tuple[float, float]] = set()  # A sample of the different pairs.

    def read(self, *cells: str) -> list[Outcome]:
        """One for each verdict in the row; none if nobody judged it, or it counts for nothing."""
        row = defaultdict(list)
        for role, cell in zip(self._roles, cells, strict=True):
            row[role].append(cell)
        if row["wins"]:
            if all(map(is_unjudged, row["wins"])):
                return []
            won, lost = map(self._amount, row["wins"][:2])
            ties = sum(self._amount(cell.strip() or "0") for cell in row["wins"][2:])
            points, total = won + ties / 2, won + lost + ties
            return [Outcome(False, points, points, total, ties)] if total else []
        flags = [cell for cell in row["tie"] if not is_unjudged(cell)]
        for flag in (flag for flag in flags if likeness(flag) not in FLAGS):
            raise ValueError(f"the flag {quoted(flag)} should be 1 or 0, true or false, yes or no")
        is_tied, found = any(FLAGS[likeness(flag)] for flag in flags), []
        for nth, label in enumerate(row["winner"] or [""]):
            is_swapped = self._has_both_orders and nth == 1
            if row["winner"] and not is_tied:
                shares = self.winners.shares(label, cells[0], cells[1], is_swapped)
            else:
                share = 0.5 if is_tied else self._share(row)
                shares = None if share is None else (share, share)
            if shares and (n := self._amount(row["count"][0]) if row["count"] else 1):
                side, item = shares
                found.append(Outcome(is_swapped, n * side, n * item, n, n * (side == 0.5)))
        return found

    def _share(self, row: dict[str, list[str]]) -> float | None:
        cells = row["outcome"] + row["scores"]
        if all(map(is_unjudged, cells)) if cells else not "".join(row["a"] + row["b"]).strip():
            return None
        if row["outcome"]:
            share = TRUTH.get(likeness(cells[0]), number_in(cells[0]))
            if share is None or not 0 <= share <= 1:
                cause = f"the outcome {quoted(cells[0])} should be a number from 0 to 1"
                raise ValueError(f"{cause}, and 1 where a won. {OTHER_VALUES}")
            return share
        if not row["scores"]:
            return 1.0
        first, second = (self._number(cell, "score") for cell in cells)
        if len(self.scores) < 1000:
            self.scores.add((first, second))
        return (1 + (first > second) - (first < second)) / 2

    def _amount(self, cell: str) -> float:
        if not cell.strip():
            raise ValueError("a count is missing; write 0 for none")
        if not 0 <= (number := self._number(cell, "count")) <= 1e15:
            raise ValueError(f"the count {quoted(cell)} should be from 0 to 1e15")
        return number

    def _number(self, cell: str, what: str) -> float:
        kind = "grouped" if spelling.is_grouped(cell) else "decimal" if "." in cell else "whole"
        self._spellings.setdefault(kind, (self.winners.place, cell))
        return sure_number(cell, what, self._separator)

    def require_sure_points(self) -> None:
        """Unless commas part the cells, 1.234 among whole numbers alone may mean 1234."""
        if self._spellings.keys() == {"grouped", "whole"} and self._separator != ",":
            place, cell = self._spellings["grouped"]
            raise ValueError(f"row {place}: {quoted(cell)} {spelling.THOUSANDS}")

    def meanings(self) -> str:
        """What each column was taken for. A role's last meaning serves its further columns."""
        has_result, swapped = self._layout.keys() & RESULTS, ["the same with the seats swapped"]
        meanings = {
            "a": ["item a" if has_result else "the winner"],
            "b": ["item b" if has_result else "the loser"],
            "winner": [self.winners.meaning()] + swapped * self._has_both_orders,
            "outcome": ["a's share"],
            "scores": ["a's score", "b's score (the higher wins)"],
            "wins": ["a's wins", "b's wins", "ties"],
            "tie": ["the flag of a tie"],
            "count": ["the number of duels"],
        }
        return ", ".join(
            f"{quoted(name)} as {meanings[role][: nth + 1][-1]}"
            for role, names in self._layout.items()
            for nth, name in enumerate(names)
        )

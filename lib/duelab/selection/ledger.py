"""All that a selection knows. It follows from the lines of the log, and from nothing else."""

from collections.abc import Iterable
from numbers import Integral, Real
from typing import Annotated, Any, NamedTuple

import numpy as np
import pandas as pd
from pydantic import Field

from duelab.selection.contest import Bet, Contest
from duelab.selection.log import Line
from duelab.validation import Count, NonNegative, Risk, Whole, check, require_memory

Name = str | int
Margin = Annotated[NonNegative, Field(lt=0.5)]
KINDS = {"confidence": Risk, "margin": Margin, "budget": Count | None, "seed": Whole}
_WHOLE, _REAL = (int, Integral), (float, Real, np.bool_)  # The plain types are quicker to check.


class Duel(NamedTuple):
    id: int
    left: Name
    right: Name


def checked_names(given: Any) -> list[Name]:
    listed = np.iterable(given) and not isinstance(given, str | bytes | set | frozenset)
    names = [n.item() if isinstance(n, np.generic) else n for n in given] if listed else []
    if len(names) < 2 or not all(isinstance(name, str) or type(name) is int for name in names):
        raise ValueError("names: should list, in order, two or more texts or whole numbers")
    if (twice := pd.Index(map(str, names)).duplicated()).any():
        raise ValueError(f"names: {names[twice.argmax()]!r} is listed twice")
    require_memory(160.0 * len(names) ** 2, f"a selection among {len(names):,} items")
    return names


class Ledger:
    def __init__(self, settings: Line) -> None:
        if settings.get("version") != 1 or not {"names", *KINDS} <= set(settings):
            raise ValueError("not the settings of a log that this release can read")
        self.names = checked_names(settings["names"])
        values = (check(key, settings[key], kind) for key, kind in KINDS.items())
        self.confidence, self.margin, self.budget, self.seed = values
        self.contest = Contest(len(self.names), 1 - self.confidence, self.margin)
        self.open: dict[int, Duel] = {}
        self.asked = self.ties = 0
        self.best: int | None = None
        self.is_final = False  # An item is named, or all are out.
        self._number = {name: place for place, name in enumerate(self.names)}
        self._past = self._overdue = 0  # How many duels are long past, and how many of those open.
        self._bets: dict[int, list[Bet]] = {}

    def awaiting(self, id: Any, outcome: Any) -> Duel:
        """The open duel that can take this result."""
        if isinstance(id, bool) or not isinstance(id, _WHOLE) or not 0 <= int(id) < self.asked:
            raise ValueError(f"unknown id {id!r}: no such duel was handed out")
        if id not in self.open:
            raise ValueError(f"duel {id} has its result already")
        is_share = isinstance(outcome, _REAL) and 0 <= float(outcome) <= 1
        if outcome is not None and not is_share:
            raise ValueError(
                f"outcome: should be from 0 to 1, or None for a failure, not {outcome!r}"
            )
        return self.open[int(id)]

    def enter(self, event: Line) -> None:
        """A new budget, a duel that is handed out, or its result."""
        if "budget" in event:
            self.budget = check("budget", event["budget"], Count)
            return
        duel = Duel(event["id"], event["left"], event["right"])
        a, b = self._number.get(duel.left), self._number.get(duel.right)
        if a is None or b is None:
            raise ValueError(f"{duel[1 if a is None else 2]!r} is not among the names in line 1")
        if "outcome" not in event:
            if duel.id != self.asked or a == b:
                raise ValueError(f"duel {self.asked}, between two items, should come next")
            untold = self._overdue / max(self._past, 100)  # A few early losses say little.
            self.open[duel.id], self._bets[duel.id] = duel, self.contest.stake(a, b, untold)
            self.asked += 1
            return
        if self.awaiting(duel.id, event["outcome"]) != duel:
            raise ValueError(f"duel {duel.id} was handed out with other items")
        del self.open[duel.id]
        self._recount_overdue(told=duel.id)
        bets = self._bets.pop(duel.id)
        self.ties += event["outcome"] == 0.5
        # The rest of a batch may arrive after the decision, which stands.
        self.contest.record(a, b, [] if self.is_final else bets, event["outcome"])
        if not self.is_final:
            self.best = self.contest.winner()
            self.is_final = self.best is not None or not np.count_nonzero(self.contest.is_in)

    def _recount_overdue(self, told: int) -> None:
        """The first n duels are long past once 2n have results, so a batch under way is not."""
        self._overdue -= told < self._past
        if self._past < (self.asked - len(self.open)) // 2:
            self._overdue += self._past in self.open
            self._past += 1


def replayed(lines: Iterable[tuple[int, Line]], origin: object) -> Ledger:
    """From numbered lines. An error names the origin and the first line that is wrong."""
    ledger = None
    for number, line in lines:
        try:
            if ledger is None:
                ledger = Ledger(line)
            else:
                ledger.enter(line)
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            cause = error if isinstance(error, ValueError) else "not an event of this selection"
            raise ValueError(f"{origin}: line {number}: {cause}") from None
    if ledger is None:
        raise ValueError(f"{origin}: the log is empty")
    return ledger

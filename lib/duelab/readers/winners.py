"""What the values of a winner column mean.

They name either the side that won or the item, and only the whole file can tell. With items called
A and B, the row ``B, A, A`` is read one way if another row says ``C``, and the other way if another
says ``model_b``.
"""

import re

from duelab.readers.columns import Labels
from duelab.readers.doubts import Doubt
from duelab.readers.rows import Place
from duelab.readers.spelling import is_unjudged, keyword, likeness, listed, quoted

TIES = {"tie", "draw", "tiebothbad", "bothbad"}
_SIDES = [("a", "b"), ("modela", "modelb"), ("left", "right"), ("first", "second")]
OTHER_VALUES = (
    "For codes, name the column as winner and give labels, such as {1: 1, 2: 0}. For another "
    "scale, rescale it in pandas, as in table[column] = 2 - table[column], and name it as outcome"
)


class Winners:
    def __init__(self, a: str, b: str, labels: Labels | None) -> None:
        self._columns, self._given, self._are_items = (a, b), labels or {}, labels is False
        self._labels = {likeness(label): share for label, share in self._given.items()}
        self._words = first, second = _words(a), _words(b)
        self._sides = dict.fromkeys(first - second, 1.0) | dict.fromkeys(second - first, 0.0)
        swapped = any(self._sides.get(second) == 1 for _, second in _SIDES)
        self._usual = {w: float((w == pair[0]) != swapped) for pair in _SIDES for w in pair}
        self._readings = {"side", "item"}
        self._seen: dict[str, tuple[Place, str, float | None]] = {}  # Each word, taken as a side.
        self._differ: str | None = None  # The first word on which the two readings disagree.
        self.place: Place = 0

    def shares(self, label: str, a: str, b: str, is_swapped: bool) -> tuple[float, float] | None:
        """a's share if the column names sides, and if it names items."""
        word, by_item = keyword(label), {likeness(b): 0.0, likeness(a): 1.0}.get(likeness(label))
        if likeness(label) in self._labels:
            return None if (share := self._labels[likeness(label)]) is None else (share, share)
        if not label.strip() or (by_item is None and is_unjudged(label)):
            return None
        if word in TIES:
            if by_item is not None:
                raise ValueError(f"{quoted(label)} may be a tie or the item; rename the item")
            return 0.5, 0.5
        by_side = self._sides.get(word, self._usual.get(word) if by_item is None else None)
        by_side = None if self._are_items else by_side
        fits = {way for way, got in (("side", by_side), ("item", by_item)) if got is not None}
        if not fits:
            known = f"{listed([*self._columns, 'tie', *self._given])} or one of the row's names"
            raise ValueError(f"unknown winner {quoted(label)}; expected {known}. {OTHER_VALUES}")
        if not fits & self._readings:
            raise ValueError(
                f"the winner {quoted(label)} names the {fits.pop()}, "
                f"but earlier rows name the {self._readings.pop()} that won"
            )
        is_seat = word in self._usual.keys() - map(keyword, self._columns)
        if is_swapped and is_seat and by_item is None:
            cure = "replace it in pandas by the name of the winner's column"
            readings = {"If a column": self._labelled(label, by_side), "If a seat": cure}
            raise Doubt(f"the swapped verdict {quoted(label)} may be a column or a seat", readings)
        self._readings &= fits
        self._seen.setdefault(word, (self.place, label.strip(), by_side))
        self._differ = self._differ or (word if by_side != by_item else None)
        return by_side or 0.0, by_item or 0.0  # A reading that does not fit is never used.

    def are_sides(self) -> bool:
        """Once every row has been seen."""
        words, (a, b) = self._seen.keys(), map(quoted, self._columns)
        are_digits = (words <= {"0", "1"} or words <= {"1", "2"}) and not self._are_items
        for word, (place, label, share) in self._seen.items():
            if self._readings == {"side"}:
                is_doubtful = self._may_be_away(word) or (word, share) in (("0", 1), ("1", 0))
            else:
                is_doubtful = word == self._differ if "side" in self._readings else are_digits
            if is_doubtful:
                readings = {f"If it means {a}": self._labelled(label, 1)}
                readings |= {f"If {b}": self._labelled(label, 0)}
                readings |= {"If the item": {"labels": False}} if "item" in self._readings else {}
                cause = f"row {place}: the winner {quoted(label)} has more than one reading"
                raise Doubt(cause, readings)
        return "side" in self._readings

    def _may_be_away(self, word: str) -> bool:
        """Whether A might stand for Away, and so for the second side. Not if there is a B too."""
        if word != "a" or "a" in self._sides or "b" in self._seen:
            return False
        is_short = any(other.startswith("a") for other in self._words[1])
        return is_short or "h" in self._labels or not self._words[0].isdisjoint({"home", "host"})

    def _labelled(self, label: str, share: float | None) -> dict[str, object]:
        """The labels with one more, and with its opposite if that is known."""
        word, digits = keyword(label), ("1", "2") if "2" in self._seen else ("0", "1")
        pair = next((set(pair) for pair in (*_SIDES, digits) if word in pair), set())
        pair -= {"b"} if self._may_be_away(word) else set()
        more = {label: int(share or 0)} | dict.fromkeys(pair - {word}, 1 - int(share or 0))
        return {"labels": self._given | more}

    def meaning(self) -> str:
        labels = ", ".join(f"{quoted(label)}: {share}" for label, share in self._given.items())
        won = f"the {'item' if self._readings == {'item'} else 'side'} that won"
        return f"{won} (a's share for {labels})" if labels else won


def _words(column: str) -> set[str]:
    """A side goes by its column's name, or by a part of it such as "home" or "a"."""
    return {keyword(column), *re.findall(r"[^\W\d_]+|\d+", likeness(column))}

"""Signs that a log means something else than it was taken for. Each stops the reading."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any

import pandas as pd

from duelab.readers.spelling import TRUTH, is_unjudged, keyword, likeness, number_in, quoted, says

FLAGS = TRUTH | dict.fromkeys(["1", "t", "y", "x", "d", "tie", "tied", "draw", "drawn"], 1.0)
FLAGS |= dict.fromkeys(["0", "f", "n", "w", "win"], 0.0)
_COUNT = (
    r"n|cnt|counts?|freq\w*|weight\w*|wg?t|size|totals?|wins?|won|vote(r?s)|times|num|number|games"
    r"|matches|reps|repe\w+|qty|quantity|occurrences|respondents"
)
_NO_COUNT = (
    r"id|index|unnamed|row|year|season|week|day|date|time(stamp)?|round|turns?|trial|.*scores?|seed"
    r"|tokens?|words?|chars?|length|ms|seconds|minutes|age|rank|judge|worker|rater|annotator|user"
)
_SERIAL = r"(match|game|question|prompt|task|item)(num|number|no)?"
_TIE = r"ties?|tied|draws?|drawn|drew|equal|even|indifferent|bothbad|neither"
_LOW_WINS = r"rank\w*|place\w*|pos|position|finish|times?|seconds|ms|latency|errors?|cost|strokes"
_WON = r"winn\w+|won|victor|chosen|preferred|selected"


class Doubt(ValueError):
    """The file has several readings. Each is had by some options, or by what a text says."""

    def __init__(self, cause: str, readings: Mapping[str, Any]) -> None:
        super().__init__(cause)
        self.readings = readings

    def with_calls(self, source: object, options: Mapping[str, Any]) -> str:
        """The message, with the user's own call completed for each reading."""

        def typed(value: object) -> str:
            if isinstance(value, pd.DataFrame):
                return "table"
            return repr(str(value) if isinstance(value, PathLike) else value)

        def call(changes: Mapping[str, Any]) -> str:
            given = [f"{k}={typed(v)}" for k, v in {**options, **changes}.items() if v is not None]
            return f"duelab.read_preferences({', '.join([typed(source), *given])})"

        cures = (f"{k}: {v if isinstance(v, str) else call(v)}" for k, v in self.readings.items())
        return ". ".join([str(self), *cures])


def lists_winners(column: str, other: str) -> bool:
    """Whether the names of the two columns of items say that the first holds the winner."""
    won, other_won = (says(_WON, n) and not says("not|non", n) for n in (column, other))
    return won and not other_won


def of_count(name: str, cells: Counter[str], is_summary: bool) -> None:
    """In a summary no kind of duel has two rows, and this is the only other column."""
    numbers = {number_in(cell) for cell in cells if not is_unjudged(cell)}
    is_sure = keyword(name) in ("count", "counts", "n", "weight", "freq", "frequency")
    is_index = any(numbers == set(range(start, start + cells.total())) for start in (0, 1))
    is_summary &= all(likeness(cell).isdecimal() for cell in cells) and not is_index
    is_other = says(_NO_COUNT, name) or re.fullmatch(_SERIAL, keyword(name))
    are_amounts = numbers - {0, 1} and all(n is not None and n >= 0 for n in numbers)
    is_likely = are_amounts and not is_other and (is_summary or says(_COUNT, name))
    if is_likely or (is_sure and numbers - {1}):
        readings = {"If it does": {"count": name}, "If each row is one duel": {"count": False}}
        raise Doubt(f"the column {quoted(name)} may count duels", readings)


def of_ties(name: str, cells: Counter[str], layout: Mapping[str, list[str]], tied: int) -> None:
    """A column that marks just as many ties as ``tied``, the rows read as ties, adds nothing."""
    values = {likeness(cell) for cell in cells if not is_unjudged(cell)}
    marked = sum(count for cell, count in cells.items() if FLAGS.get(likeness(cell)))
    is_named = says(_TIE, name) or keyword(name) == "bothbad"
    cure: dict[str, Any] = {"tie": [*layout["tie"], name] if "tie" in layout else name}
    if "wins" in layout:
        is_likely = (is_named or says("d|t|no|same|both", name)) and any(map(number_in, values))
        cure = {"wins": (*layout["wins"], name)}
    elif values == {"1", "0.5"}:
        is_likely = layout.keys() <= {"a", "b", "count", "cluster"}
        cure = {"a": layout["a"][0], "b": layout["b"][0], "winner": None, "outcome": name}
    elif is_named:
        adds_ties = marked > 0 and (marked != tied or "tie" in layout)
        is_likely = adds_ties or (len(values) <= 3 and not values <= FLAGS.keys())
    else:
        is_marked = values & {"tie", "tied", "draw", "drawn"} or values in ({"w", "d"}, {"w", "t"})
        is_likely = bool(is_marked) and not tied
    if is_likely:
        dismissal = "drop that column" if "tie" in layout else {"tie": False}
        readings = {"If it does": cure, "If not": dismissal}
        raise Doubt(f"the column {quoted(name)} may mark ties", readings)


def of_wins(names: Sequence[str]) -> None:
    won, second = names[:2]
    if re.fullmatch(r"n|(n|num|total)?(totals?|games|matches|played|trials)", keyword(second)):
        lost = f"in pandas, table['lost'] = table[{second!r}] - table[{won!r}], and name that"
        readings = {"If it does": lost, "If it counts b's wins": "rename it"}
        raise Doubt(f"the column {quoted(second)} may count all duels, not b's wins", readings)


def of_ranks(layout: Mapping[str, list[str]], places: Mapping[str, list[int]]) -> None:
    """Ranks given as scores are right only if b's comes first: by name, or else by position."""
    names, items = layout["scores"], layout["a"] + layout["b"]
    a, b, first, second = (set(re.findall(r"[a-z]+|\d+", n.lower())) for n in (*items, *names))
    own, crossed = (a - b) & first or (b - a) & second, (a - b) & second or (b - a) & first
    in_order = (places["a"] < places["b"]) == (places["scores"][0] < places["scores"][1])
    if all(says(_LOW_WINS, name) for name in names) and (own or (in_order and not crossed)):
        readings = {"If the lower wins": {"scores": tuple(names[::-1])}, "If not": "rename them"}
        raise Doubt(f"{quoted(names[0])} and {quoted(names[1])} look like ranks or times", readings)


def of_scores(names: Sequence[str], pairs: set[tuple[float, float]]) -> None:
    sums = {round(x + y, 1) for x, y in pairs}
    are_shares = sums in ({1}, {100}) and any(x / (x + y) not in (0, 0.5, 1) for x, y in pairs)
    are_chances = all(says(r"p|pr|prob\w*|chances?|shares?", n) for n in names) and max(sums) <= 1
    are_totals = all(says(_COUNT + "|w|l|loss(es)?|lost", name) for name in names)
    readings: dict[str, Any] = {}
    if pairs == {(1, 2), (2, 1)}:
        readings["If they are ranks"] = {"scores": tuple(names[::-1]), "count": False}
    elif max(sums) <= 1 and (are_shares or are_chances):
        readings["If they are chances"] = {"scores": None, "outcome": names[0]}
    elif max(sums) > 1 and (are_shares or are_totals or len(sums) == 1 < len(pairs) / 2):
        readings["If they are totals"] = {"scores": None, "wins": tuple(names)}
    if readings:
        readings["If the higher wins one duel"] = {"count": False}
        raise Doubt(f"{quoted(names[0])} and {quoted(names[1])} may not be scores", readings)

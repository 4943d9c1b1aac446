"""Names and numbers as people spell them, and as messages quote them."""

import math
import re
import reprlib
import unicodedata
from collections.abc import Iterable
from itertools import islice

_INVISIBLE = dict.fromkeys(map(ord, "\N{ZERO WIDTH SPACE}\N{ZERO WIDTH NO-BREAK SPACE}\xad"))
_BRIEF = reprlib.Repr()
_BRIEF.maxstring = 70
TRUTH = {"true": 1.0, "false": 0.0, "yes": 1.0, "no": 0.0}
THOUSANDS = "may hold thousands or decimals; leave out a thousands mark, or add a decimal place"
UNJUDGED = {"", "na", "n/a", "#n/a", "nan", "null"}  # Not "none" or "-", which may mean a tie.


def quoted(text: str) -> str:
    return _BRIEF.repr(text)


def listed(texts: Iterable[str], most: int = 12) -> str:
    rest = iter(texts)
    shown = ", ".join(map(quoted, islice(rest, most)))
    return f"{shown} and {more:,} more" if (more := sum(1 for _ in rest)) else shown


def amount(number: float, thing: str) -> str:
    """The plural goes before any "that" or "of"."""
    things = thing if round(number, 2) == 1 else re.sub(" that | of |$", r"s\g<0>", thing, count=1)
    return f"{round(number, 2):,.15g} {things}"


def normalised(cell: str) -> str:
    """Without the differences that nobody can see: in spaces, and in how accents are stored."""
    return " ".join(unicodedata.normalize("NFC", cell).translate(_INVISIBLE).split())


def name_in(cell: str) -> str:
    if "\n" in cell.strip():
        raise ValueError(f"the name {quoted(cell)} runs over several lines; is a quote left open?")
    if not (name := normalised(cell)):
        raise ValueError("a name is missing")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise ValueError(f"the name {quoted(name)} holds a control character")
    return name


def likeness(text: str) -> str:
    """The same for texts that are probably one name, typed in two ways."""
    plain = unicodedata.normalize("NFKC", normalised(text)).casefold()
    return re.sub(r"(?<=\w)\.$", "", re.sub(r"^(-?\d+)\.0$", r"\1", plain))


def keyword(text: str) -> str:
    """The same for a column or a label, whatever its letter case, spaces and punctuation."""
    plain = likeness(text)
    return re.sub(r"(?!^-\d)[\W_]", "", plain) or plain


def says(pattern: str, name: str) -> bool:
    """Whether a word of a column's name, as in ``num_votes`` or ``numVotes``, fits the pattern."""
    words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)
    return any(re.fullmatch(f"(n|num|is)?({pattern})", word.lower()) for word in words)


def is_unjudged(cell: str) -> bool:
    return likeness(cell) in UNJUDGED


def number_in(cell: str) -> float | None:
    """A finite number, with a decimal point or comma and perhaps a % sign; or else None."""
    text = cell.strip().replace("\N{MINUS SIGN}", "-").replace(",", ".").replace("．", ".")
    try:
        number = float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        return None
    return number if math.isfinite(number) and "_" not in text and cell[-1] != "," else None


def is_grouped(cell: str, marks: str = ",.") -> bool:
    """Whether it is like 1,234, whose mark may set off thousands as well as decimals."""
    return bool(re.fullmatch(rf"\s*[-+]?[1-9]\d{{0,2}}[{marks}]\d{{3}}\s*", cell))


def sure_number(cell: str, what: str, separator: str = ",") -> float:
    """Between semicolons a point may group thousands, as a comma may anywhere."""
    if (number := number_in(cell)) is None:
        raise ValueError(f"the {what} {quoted(cell)} is not a number")
    if is_grouped(cell, ",." if separator == ";" else ","):
        raise ValueError(f"the {what} {quoted(cell)} {THOUSANDS}")
    return number

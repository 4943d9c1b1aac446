"""Splitting text into rows of cells, numbered as the user's editor numbers them.

``pandas.read_csv`` pads a short row without a word, so that a missing cell would shift the rest,
and it does not know on which line a row began. Hence the standard library's reader.
"""

import csv
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TextIO

from duelab.readers.sources import MAX_BYTES

Place = int | str  # A row's number, with its line where a spreadsheet and a text editor differ.
Row = tuple[Place, list[str]]
SPACES = " "
SEPARATORS = ("\t", ";", ",", "|", SPACES)
FENCE = "```"  # Comes along with text that is copied from Markdown.
HEAD_LINES = 50


def head(file: TextIO) -> list[str]:
    """The lines among which a table must start."""
    file.seek(0)
    lines = list(islice(file, HEAD_LINES))
    file.seek(0)
    if any(line.count("\0") > len(line) / 4 for line in lines[:1]):
        raise ValueError("not UTF-8 text; save it as UTF-8")
    return lines


def split(line: str, separator: str) -> list[str]:
    """The cells of one line; none if its quotes make no sense with this separator."""
    try:
        return next((cells for _, cells in rows([line], separator)), [])
    except ValueError:
        return []


def rows(lines: Iterable[str], separator: str, above: int = 0) -> Iterator[Row]:
    """The rows that hold anything. ``above`` lines of the file came before these."""
    if separator == SPACES:
        lines = (" ".join(line.split()) + "\n" for line in lines)
    else:  # The strict reader allows no space after a closing quote.
        lines = (line.rstrip(" \n") + "\n" if line[-2:-1] == " " else line for line in lines)
    csv.field_size_limit(max(csv.field_size_limit(), MAX_BYTES))  # A cell may hold a whole chat.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    row = line = above + 1
    try:
        for cells in reader:
            is_fence = len(cells) == 1 and cells[0].startswith(FENCE)
            if cells and (cells[0].strip() or "".join(cells).strip()) and not is_fence:
                yield (row if row == line else f"{row} (line {line})"), cells
            row, line = row + 1, above + reader.line_num + 1
    except csv.Error:
        place = row if row == line else f"{row} (line {line})"
        raise ValueError(f"row {place}: a quote is left open, or text follows it") from None

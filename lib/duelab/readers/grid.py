"""Finding the square of numbers, and its names, among the rows of a table.

The square ends at the bottom right. Its names stand in the row above it, in the column before it,
or in both. Anything further up is a title.
"""

import re

from duelab.readers.columns import HOW_TO_NAME
from duelab.readers.rows import SPACES, Place, Row
from duelab.readers.spelling import (
    is_unjudged,
    keyword,
    likeness,
    listed,
    name_in,
    number_in,
    quoted,
)
from duelab.validation import naming

LAYOUTS = f"A matrix has its names first, and no index, totals or remarks. {HOW_TO_NAME}"


def is_missing(cell: str) -> bool:
    return is_unjudged(cell) or likeness(cell) in ("none", "?", "-", "--", "–", "—")


def find_grid(
    table: list[Row], separator: str, of_wins: bool
) -> tuple[list[Row], list[str] | None]:
    """The square alone, with its columns in the order of its rows, and any names."""
    table = _without_frame(table)
    width = max(len(cells) for _, cells in table[-2:])
    margin = int(_has_names_beside(table, width, 0 if of_wins else 0.5))
    size = width - margin
    above, body = [(place, _written(cells)) for place, cells in table[:-size]], table[-size:]
    # Spaces cut a title into any number of cells.
    fits = range(size, width + 1) if separator == SPACES else range(min(size, 3), 2 * width)
    header = above.pop() if above and len(above[-1][1]) in fits else None
    strays = [cells for _, cells in above if len(cells) >= size and _is_data(cells[margin:])]
    if (
        header
        and _has_chances(header[1])
        and not (margin and _has_chances([c[0] for _, c in body]))
    ):
        strays.append(header[1])  # One row too many, for such names would stand at the side too.
    if strays or not 2 <= size == len(body) or not _is_data(body[0][1][margin:]):
        count = sum(
            len(cells) == width and all(map(_is_value, cells[margin:])) for _, cells in table
        )
        raise ValueError(
            f"a matrix must be square, but there are {size} columns and {count} rows of numbers "
            f"up to row {table[-1][0]}. {LAYOUTS}"
        )
    if header and not size <= len(header[1]) <= width:
        raise ValueError(
            f"row {header[0]}: {len(header[1])} cells in the header, but {width} below"
        )
    for place, cells in (row for row in body if len(row[1]) != width):
        raise ValueError(f"row {place}: {len(cells)} cell(s), but other rows have {width}")
    square = [(place, cells[margin:]) for place, cells in body]
    side = _names([(place, cells[0]) for place, cells in body]) if margin else None
    top = _names([(header[0], cell) for cell in header[1][-size:]]) if header else None
    if not (header and side and top):
        return square, side or top
    if len(header[1]) == width and keyword(header[1][0]) == "loser":
        raise ValueError(f"row {header[0]}: the rows are losers, but must be winners; transpose it")
    key = likeness if len(set(map(likeness, top))) == size else str
    column = {key(name): j for j, name in enumerate(top)}
    for (place, _), name in zip(body, side, strict=True):
        if key(name) not in column:
            raise ValueError(f"row {place}: {quoted(name)} is not among the columns {listed(top)}")
    return [(place, [cells[column[key(name)]] for name in side]) for place, cells in square], side


def _without_frame(table: list[Row]) -> list[Row]:
    """Without Markdown's rules, and without empty columns at either side."""
    table = [row for row in table if not all(re.fullmatch(r"\s*(:?---+:?)?\s*", c) for c in row[1])]
    wide = [cells for _, cells in table if len(cells) >= len(table[-1][1])]
    used = [k for cells in wide for k, cell in enumerate(cells) if cell.strip()]
    span = slice(min(used), max(used) + 1)
    return [(place, cells[span]) for place, cells in table]


def _written(cells: list[str]) -> list[str]:
    """Without blanks at the end, or the # that numpy.savetxt puts before a header."""
    last = max((k for k, cell in enumerate(cells) if cell.strip()), default=0)
    first, rest = cells[0].removeprefix("# "), cells[1 : last + 1]
    return rest if first == "#" else [first, *rest]


def _has_names_beside(table: list[Row], width: int, neutral: float) -> bool:
    """Names may be numbers too, and then only the diagonal shows where the square starts."""
    rows = [list(map(str.strip, cells)) for _, cells in table[-width:]]
    side, top = [cells[0] for cells in rows[1 - width :]], rows[0][1 - width :]
    if 2 * sum(map(_is_value, side)) < len(side):
        return True
    are_names = len(set(side)) == len(side) > 1
    if list(map(len, rows)) != [width] * width or not _is_data(top):
        return are_names and not _has_chances(side)
    corner, *others = (cells[k] for k, cells in enumerate(rows))
    if not corner:
        return any(others) or (are_names and top == side)
    is_diagonal = is_missing(corner) or number_in(corner) == neutral
    return are_names and not is_diagonal and (set(top) == set(side) or number_in(corner) is None)


def _has_chances(cells: list[str]) -> bool:
    return any(0 < (number_in(cell) or 0) < 1 for cell in cells)


def _is_value(cell: str) -> bool:
    return number_in(cell) is not None or is_missing(cell)


def _is_data(cells: list[str]) -> bool:
    """Whether most cells are numbers or missing, so that a slip in one is named as such."""
    return 2 * sum(map(_is_value, cells)) > len(cells)


def _names(cells: list[tuple[Place, str]]) -> list[str]:
    names: dict[str, None] = {}
    for place, cell in cells:
        with naming(f"row {place}"):
            if (name := name_in(cell)) in names:
                raise ValueError(f"the name {quoted(name)} is used twice")
        names[name] = None
    return list(names)

"""The records of a log, from a table or from JSON."""

import json
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice
from typing import Any, NamedTuple, TextIO

from duelab.readers.columns import Columns, Layout
from duelab.readers.rows import FENCE, SEPARATORS, SPACES, Place, Row, head, rows, split
from duelab.readers.sources import through_pandas
from duelab.readers.spelling import keyword, listed, quoted
from duelab.validation import naming

JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
MOST_KEYS = 1000
# Numbers stay text, so that a name such as 1.10 stays as it is written.
_JSON = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str)


class Records(NamedTuple):
    header_row: Place
    header: list[str]
    places: dict[str, list[int]]  # Of each role's columns.
    rows: Iterator[Row]
    separator: str

    @property
    def layout(self) -> Layout:
        """The columns that tell a row's outcome, with a and b first."""
        places = {role: own for role, own in self.places.items() if role != "cluster"}
        return {role: [self.header[k] for k in own] for role, own in places.items()}

    @property
    def used(self) -> list[int]:
        return [k for role in self.layout for k in self.places[role]]

    @property
    def others(self) -> list[int]:
        return sorted({k for k, name in enumerate(self.header) if name} - set(self.used))


class Header(NamedTuple):
    row: int
    separator: str
    cells: list[str]


def _candidates(file: TextIO) -> Iterator[Header]:
    for row, line in enumerate(head(file), 1):
        for separator in SEPARATORS:
            yield Header(row, separator, split(line.removeprefix("# "), separator))


def likely_header(file: TextIO) -> Header:
    """The first row of the usual width. Spaces count only if nothing else does."""
    if not (found := [header for header in _candidates(file) if header.cells]):
        raise ValueError("the file is empty")
    tables = [h for h in found if h.separator != SPACES and any(h.cells[1:])] or found
    widths = [(header.separator, len(header.cells)) for header in tables]
    return tables[widths.index(max(widths, key=widths.count))]


def find_header(file: TextIO, columns: Columns) -> Header | None:
    """The first row that names a log's columns. What stands above it is a title."""
    # A title may speak of winner and loser, so spaces count only if nothing else does.
    candidates = sorted(_candidates(file), key=lambda header: header.separator == SPACES)
    found = next((header for header in candidates if columns.are_in(header.cells)), None)
    if found is None and columns.named:
        raise columns.not_in(likely_header(file).cells)
    return found


def table_rows(file: TextIO, header: Header, needed: int | None = None) -> Iterator[Row]:
    """The rows below a header. They may stop after the ``needed`` cells."""
    named = max(place for place, cell in enumerate(header.cells) if cell.strip() or not place) + 1
    for place, cells in rows(islice(file, header.row, None), header.separator, header.row):
        if len(cells) != named and (
            len(cells) < (needed or named) or "".join(cells[named:]).strip()
        ):
            cure = "; put quotes round a cell that holds the separator" * (len(cells) > named)
            raise ValueError(
                f"row {place}: {len(cells)} cell(s), but the header names {named}{cure}"
            )
        yield place, cells


def _places(row: Place, header: list[str], columns: Columns) -> dict[str, list[int]]:
    with naming(f"row {row}"):
        return columns.positions(header)


def table_records(file: TextIO, header: Header, columns: Columns) -> Records:
    places = _places(header.row, header.cells, columns)
    # Rows may lack their last cells if the items and the result come first. Then a cell that is
    # missing among those leaves no valid result, and so cannot pass unseen.
    taken = set(chain(*places.values()))
    come_first = len(taken) > 2 and taken == set(range(len(taken)))
    below = table_rows(file, header, len(taken) if come_first else None)
    return Records(header.row, list(map(str.strip, header.cells)), places, below, header.separator)


def json_records(file: TextIO, columns: Columns) -> Records:
    """The keys of all records stand for a header, since any one may lack a result or a flag."""
    header: list[str] = []
    first: Place = 0

    @lru_cache(1000)
    def places_of(keys: tuple[str, ...]) -> list[str | None]:
        """The key for each column. Keys that no column stands for add theirs to the header."""
        known = set(map(keyword, header))
        header.extend(key for key in keys if keyword(key) not in known)
        alike = {keyword(key): key for key in keys}
        return [name if name in keys else alike.get(keyword(name)) for name in header]

    for place, record in _objects(file, columns):
        first = first or place
        if len(places_of(tuple(record))) > MOST_KEYS:
            raise ValueError(f"row {place}: there are more than {MOST_KEYS:,} different keys")
    if not first:
        raise ValueError("there are no records")
    places = _places(first, header, columns)
    places_of.cache_clear()

    def cell(place: Place, column: int, value: Any) -> str:
        if isinstance(value, list | dict) and column in chain(*places.values()):
            cause = f"{header[column]} should be text or a number, not {quoted(json.dumps(value))}"
            raise ValueError(f"row {place}: {cause}; {through_pandas('pandas.read_json(path)')}")
        return str(value) if isinstance(value, bool) else ""

    def records() -> Iterator[Row]:
        for place, record in _objects(file, columns):
            keys = places_of(tuple(record))
            for lacking in (header[k] for k in places["a"] + places["b"] if keys[k] is None):
                raise ValueError(f"row {place}: has the keys {listed(record)}, but not {lacking!r}")
            values = map(record.get, keys)  # type: ignore[arg-type]
            yield place, [v if type(v) is str else cell(place, k, v) for k, v in enumerate(values)]

    return Records(first, header, places, records(), ",")


def _objects(file: TextIO, columns: Columns) -> Iterator[tuple[Place, dict[str, Any]]]:
    """One to a line; or in one array, which may be the only array of objects inside an object."""
    start = list(islice(_lines(file), 2))
    values: Iterable[tuple[Place, Any]] = ((row, _decoded(text, row)) for row, text in _lines(file))
    if start and (len(start) == 1 or start[0][1].startswith("[") or start[0][1][-1] in "{[,"):
        row, line = start[0]
        file.seek(0)
        whole = _decoded("".join(islice(file, row - 1, None)) if start[1:] else line, row)
        if isinstance(whole, dict) and not columns.are_in(list(whole)):
            arrays = {
                k: v for k, v in whole.items() if type(v) is list and v and type(v[0]) is dict
            }
            if len(arrays) > 1:
                table = f"pandas.DataFrame(json.load(open(path))[{next(iter(arrays))!r}])"
                raise ValueError(
                    f"{listed(arrays)} hold records; choose, and {through_pandas(table)}"
                )
            whole = next(iter(arrays.values()), whole)
        if isinstance(whole, list):
            values = ((f"{number} of the array", value) for number, value in enumerate(whole, 1))
        else:
            values = [(row, whole)]
    for place, value in values:
        if not isinstance(value, dict):
            raise ValueError(f'row {place}: should be an object such as {{"winner": "A", ...}}')
        yield place, value


def _lines(file: TextIO) -> Iterator[tuple[int, str]]:
    file.seek(0)
    for row, text in enumerate(map(str.strip, file), 1):
        if text and not text.startswith((FENCE, "//", "#")):
            yield row, text


def _decoded(text: str, row: int) -> Any:
    try:
        return _JSON.decode(text.rstrip().removesuffix(FENCE))
    except json.JSONDecodeError as error:
        cause = f"not valid JSON at character {error.colno}: {error.msg}"
        raise ValueError(f"row {row + error.lineno - 1}: {cause}") from None
    except RecursionError:
        raise ValueError(f"row {row}: the JSON is nested too deeply") from None

"""Opening a file or a DataFrame as text, with its size checked before the work it would cost."""

import gzip
import io
import stat
import zlib
from pathlib import Path
from typing import Any, TextIO
from zipfile import BadZipFile

import pandas as pd

MAX_ITEMS = 2_000
MAX_ROWS = 10_000_000
MAX_BYTES = 10**9
_PANDAS = {"excel": ".xls .xlsm .ods", "pickle": ".pkl", "feather": ".feather .arrow"}
_PANDAS |= {"csv": ".zip .bz2 .xz", "stata": ".dta"}
_OTHERS = {
    ".numbers": "save it as CSV",
    ".npz": "save the matrix with numpy.save",
    ".cat": "PrefLib's categories are no rankings, so save them as ties in a .toi file",
    ".wmd": "PrefLib's weighted matchings hold no comparisons between items",
}


def through_pandas(table: str) -> str:
    """The way out for any file that is not read here."""
    return f"read it with pandas: table = {table}; duelab.read_preferences(table)"


def suffix_of(source: Path | pd.DataFrame) -> str:
    return Path(source.name.lower().removesuffix(".gz")).suffix if isinstance(source, Path) else ""


def opened(source: Path | pd.DataFrame, names: bool = False) -> TextIO:
    """A DataFrame becomes the text that it would save, with its index if that may hold names."""
    if isinstance(source, pd.DataFrame):
        index = source.index
        names |= any(index.names) or index.dtype.kind != "i" or set(index) == set(source.columns)
        return _as_text(source.convert_dtypes(), header=True, index=names)
    if not stat.S_ISREG((status := source.stat()).st_mode):
        raise ValueError("not a file")
    if not status.st_size:
        raise ValueError("the file is empty")
    _require_small(status.st_size, MAX_BYTES, "bytes")
    suffix = suffix_of(source)
    for reader in (reader for reader, own in _PANDAS.items() if suffix in own.split()):
        raise ValueError(through_pandas(f"pandas.read_{reader}({str(source)!r})"))
    if suffix in _OTHERS:
        raise ValueError(f"a {suffix} file cannot be read; {_OTHERS[suffix]}")
    try:
        if suffix == ".parquet":
            return opened(pd.read_parquet(source, engine="pyarrow"), names)
        if suffix == ".xlsx":
            return _as_text(_only_sheet(source), header=False, index=False)
        return _text_file(source)
    except ImportError:
        raise ValueError("a .parquet file needs pyarrow; run: pip install pyarrow") from None
    except (BadZipFile, EOFError, KeyError, SyntaxError, zlib.error) as error:
        raise ValueError(f"damaged, or not of the format that its name says: {error}") from None


def _text_file(path: Path) -> TextIO:
    open_: Any = gzip.open if path.suffix.lower() == ".gz" else open
    with open_(path, "rb") as file:
        lines = -1  # The header is not counted.
        while block := file.read(2**20):
            lines += block.count(b"\n") or block.count(b"\r")
            _require_small(file.tell(), MAX_BYTES, "bytes")
            _require_small(lines, MAX_ROWS, "lines")
    return open_(path, "rt", encoding="utf-8-sig")


def _only_sheet(path: Path) -> pd.DataFrame:
    book = pd.read_excel(path, None, header=None, dtype=object, na_filter=False, engine="openpyxl")
    if len(names := [name for name, sheet in book.items() if sheet.size]) > 1:
        cure = through_pandas(f"pandas.read_excel({str(path)!r}, {names[0]!r})")
        raise ValueError(f"there are the sheets {names}; choose one, and {cure}")
    return book[names[0]] if names else pd.DataFrame()


def _as_text(table: pd.DataFrame, header: bool, index: bool) -> TextIO:
    _require_small(len(table), MAX_ROWS, "rows")
    # With this line end, a cell is quoted if it holds either of its characters.
    text = table.to_csv(header=header, index=index, lineterminator="\r\n")
    return io.StringIO(text, newline=None)


def _require_small(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise ValueError(f"there are more {things} than the limit of {limit:,}")


def require_few_items(count: int) -> None:
    _require_small(count, MAX_ITEMS, "items")

"""Putting a notebook's results in place: all or none, and never over a file of the user's.

An executed notebook's metadata lists the files that were written with it, by their hashes. So
duelab knows its own files wherever they go, a fresh clone included.
"""

import contextlib
import itertools
import json
import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import psutil
from filelock import FileLock

from duelab.files import file_hash
from duelab.project import KEPT, Notebook, record_of
from duelab.staleness import digest
from duelab.text import as_csv

# For each file: the key of its rows in a notebook's record, and its columns after the first.
TABLES = {
    "claims.csv": ("rows", ["claim", "setting", "evidence", "verdict", "seed", "choices"]),
    "findings.csv": ("findings", ["claim", "finding", "decided_by", "sentence"]),
}
Records = dict[str, dict[str, Any]]  # By the name of the notebook.


def records(out: Path, names: list[str]) -> Records:
    made = [Notebook(out, name) for name in names]
    return {one.name: record_of(one.read()) for one in made if one.path.exists()}


def tables(found: Records) -> dict[str, str]:
    texts = {}
    for file, (key, columns) in TABLES.items():
        rows = [(name, row) for name, record in found.items() for row in record.get(key, [])]
        cells = [[name, *(row.get(column, "") for column in columns)] for name, row in rows]
        texts[file] = as_csv([["notebook", *columns], *cells])
    return texts


@contextlib.contextmanager
def staging(out: Path) -> Iterator[Path]:
    """A folder for drafts, on the same disk as their targets."""
    (out / ".duelab").mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(f".{os.getpid()}.staging", dir=out / ".duelab") as folder:
        yield Path(folder)


def _alone(out: Path) -> FileLock:
    """One thread or process at a time may change the results."""
    return FileLock(out / ".duelab" / "lock")


def remove_abandoned_staging(out: Path) -> None:
    """Clear up after this process, and after any that was killed."""
    with _alone(out):
        for folder in (out / ".duelab").glob("*.staging"):
            owner = int(folder.name.split(".")[-2])
            if owner == os.getpid() or not psutil.pid_exists(owner):
                shutil.rmtree(folder, ignore_errors=True)


def _set_aside(path: Path) -> Path:
    names = (path.with_name(f"{path.stem}{KEPT}{n}{path.suffix}") for n in itertools.count(1))
    return Path(shutil.copy2(path, next(name for name in names if not os.path.lexists(name))))


def _swap(drafts: Path, out: Path, ours: set[Path], gone: set[Path]) -> dict[Path, Path]:
    """Move the drafts into place and remove what is ``gone``. A failure undoes it all."""
    targets = {out / p.relative_to(drafts): p for p in sorted(drafts.rglob("*")) if p.is_file()}
    kept = {}
    with contextlib.ExitStack() as undo:
        for place, target in enumerate([*targets, *gone.difference(targets)]):
            draft, existed = targets.get(target), target.exists()
            if draft and file_hash(draft) == file_hash(target):
                continue
            if existed and target not in ours:
                kept[target] = _set_aside(target)
                undo.callback(kept[target].unlink)
            earlier = shutil.copy2(target, drafts / f"{place}.earlier") if existed else None
            target.parent.mkdir(parents=True, exist_ok=True)
            draft.replace(target) if draft else target.unlink()
            undo.callback(os.replace, earlier, target) if earlier else undo.callback(target.unlink)
        undo.pop_all()
    return kept


def _is_as_written(notebook: Notebook) -> bool:
    content = json.loads(notebook.path.read_bytes())
    return record_of(content).get("cells") == digest(content["cells"])


def publish(
    drafts: Path, out: Path, names: list[str], name: str | None = None, replaceable: bool = False
) -> dict[Path, Path]:
    """Publish one notebook's drafts, if any, with the tables of all ``names``.

    Returns the files that were set aside. A ``replaceable`` notebook loses nothing by it.
    """
    with _alone(out):
        others = records(out, [other for other in names if other != name])
        before, after, ours = dict(others), dict(others), set[Path]()
        if name:
            with contextlib.suppress(ValueError, OSError):  # Whatever lies there is not ours.
                before |= records(out, [name])
                made = Notebook(out, name)
                ours |= {made.path} if replaceable or _is_as_written(made) else set()
            after |= records(drafts, [name])
        listed = before.get(name or "", {}).get("files", {})
        figures = {out / file for file, was in listed.items() if file_hash(out / file) == was}
        figures = {path for path in figures if path.resolve().is_relative_to(out / "figures")}
        old, new = (tables({n: found[n] for n in names if n in found}) for found in (before, after))
        (drafts / "figures").mkdir(exist_ok=True)
        for file, text in new.items():
            (drafts / "figures" / file).write_text(text, encoding="utf-8")
            path = out / "figures" / file
            ours |= {path} if path.is_file() and path.read_bytes() == old[file].encode() else set()
        return _swap(drafts, out, ours | figures, figures)


def said_of(kept: dict[Path, Path]) -> list[str]:
    return [f"{path} was not as duelab left it, and is kept as {kept[path].name}" for path in kept]

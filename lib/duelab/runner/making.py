"""Making one notebook: executing it among drafts, publishing those, and stamping the result."""

import json
import os
import re
from pathlib import Path
from typing import Any, NamedTuple

from duelab.files import file_hash
from duelab.parameters.cell import literals
from duelab.parameters.plan import Plan, parameters_cell
from duelab.project import Notebook, record_of
from duelab.runner.kernels import NotebookFailed, execute
from duelab.runner.publish import publish, staging
from duelab.runner.stamps import Stamp, published_names
from duelab.staleness import digest


class Made(NamedTuple):
    figures: list[Path]
    kept: dict[Path, Path]
    warnings: list[str]
    left_out: list[str]


def _texts(value: Any) -> list[str]:
    if isinstance(value, dict | list):
        parts = value.values() if isinstance(value, dict) else value
        return [text for part in parts for text in _texts(part)]
    return [value] if isinstance(value, str) else []


def _named_files(plan: Plan) -> dict[str, str | None] | None:
    """The hash of each file that a parameter names; None if one names a user's algorithm."""
    texts = _texts(plan.values)
    if any(re.fullmatch(r"(?!__main__:|duelab\.)[\w.]+:\w+", text) for text in texts):
        return None
    folder = plan.notebook.root if plan.notebook.is_users else Path.cwd()
    paths = [folder / os.path.expanduser(text) for text in texts]
    return {str(path): file_hash(path) for path in paths if os.path.isfile(path)}


def _values(notebook: dict[str, Any]) -> str:
    return digest(repr(literals(parameters_cell(notebook))))


def make(plan: Plan, inputs: str, out: Path, variables: dict[str, str]) -> Made:
    """A notebook that had to leave something out will be run again next time."""
    notebook, name = plan.notebook, plan.notebook.name
    source, sources, named = notebook.read(), notebook.sources(), _named_files(plan)
    with staging(out) as drafts:
        figures, draft = drafts / "figures" / name, Notebook(drafts, name).path
        for path in (figures, draft):
            path.parent.mkdir(parents=True)
        ignored = drafts, notebook.path, notebook.parameter_file
        executed, read = execute(plan, variables | {"DUELAB_FIGURES": str(figures)}, ignored)
        files = [path.relative_to(drafts) for path in sorted(drafts.rglob("*")) if path.is_file()]
        record: dict[str, Any] = record_of(executed) | {
            "cells": digest(executed["cells"]),
            "parameters": _values(executed),
            "files": {file.as_posix(): file_hash(drafts / file) for file in files},
        }
        executed["metadata"]["duelab"] = record
        text = json.dumps(executed, indent=1, sort_keys=True, ensure_ascii=False)
        draft.write_text(text + "\n", encoding="utf-8")

        in_place = Notebook(out, name).path == notebook.path
        if in_place and notebook.sources() != sources:
            raise NotebookFailed("it was edited while it ran, and is left as edited; run it again")
        # In place, all its cells are kept but for the values in its parameters cell.
        unedited = _values(source) in (record["parameters"], record_of(source).get("parameters"))
        kept = publish(drafts, out, published_names(out, name), name, in_place and unedited)
    is_whole = not record.get("left_out") and named is not None and read is not None
    outputs = [*(out / file for file in files), Notebook(out, name).path]
    Stamp(out, notebook).write(inputs, named | read if is_whole else None, outputs)  # type: ignore[operator]
    pictures = [path for path in outputs if path.suffix == ".png"]
    return Made(pictures, kept, record.get("warnings", []), record.get("left_out", []))

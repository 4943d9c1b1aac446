"""Settling a notebook's parameters: its cell, then its YAML file, ``--quick`` and ``--set``."""

import ast
import contextlib
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from duelab.parameters import Quick
from duelab.parameters.cell import MARK, Declared, declarations, rewritten
from duelab.parameters.choices import check_choices, with_part
from duelab.parameters.files import parse, read_parameters
from duelab.project import Notebook, has_tag
from duelab.validation import check, naming, unknown


@dataclass(frozen=True)
class Plan:
    notebook: Notebook
    values: dict[str, Any]
    changed: dict[str, Any]  # Only these are injected, so the parameters cell stays in charge.
    cell: dict[str, Any]  # The values that the parameters cell is to hold.

    def source(self) -> dict[str, Any]:
        """The notebook to execute."""
        notebook = self.notebook.read()
        for cell in (cell for cell in notebook["cells"] if has_tag(cell, "parameters")):
            if _follows_its_file(self.notebook):
                cell["source"] = rewritten(cell["source"], self.cell)
            if self.notebook.is_users:
                unmarked = re.sub(f"^{MARK}.*\n?", "", cell["source"])
                cell["source"] = f"{MARK}{self.notebook.parameter_file.name}.\n{unmarked}"
        return notebook


def parameters_cell(notebook: dict[str, Any]) -> str:
    sources = (cell["source"] for cell in notebook["cells"] if has_tag(cell, "parameters"))
    return "".join(next(sources, ""))


def _follows_its_file(notebook: Notebook) -> bool:
    return notebook.is_users or parameters_cell(notebook.read()).startswith(MARK)


def declared(notebook: Notebook) -> dict[str, Declared]:
    """The parameters cell, whose types are looked up through the imports above it."""
    cells, scope = notebook.read()["cells"], dict[str, Any]()
    source = parameters_cell({"cells": cells})
    try:
        used = {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)}
        for cell in (cell for cell in cells if cell["cell_type"] == "code"):
            with contextlib.suppress(SyntaxError):  # A magic, or a fault for the kernel to report.
                for node in ast.parse(cell["source"]).body:
                    names = node.names if isinstance(node, ast.Import | ast.ImportFrom) else []
                    if {name.asname or name.name for name in names} & {*used, "*"}:
                        exec(ast.unparse(node), scope)
        return declarations(source, scope)
    except (ValueError, SyntaxError, NameError, ImportError, AttributeError) as error:
        raise ValueError(f"{notebook.path}: parameters cell: {error}") from None


def _checked(origin: object, given: Mapping[str, Any], known: Mapping[str, Declared]) -> dict:
    with naming(origin):
        for name in (name for name in given if name not in known):
            raise ValueError(unknown("parameter", name, known))
        return {name: check(name, value, known[name].kind) for name, value in given.items()}


def file_values(notebook: Notebook, known: Mapping[str, Declared]) -> dict[str, Any]:
    """The main setting: what the YAML file gives, and for any other key the cell's value."""
    file = notebook.parameter_file
    given = read_parameters(file)
    if "choices" in known and file.exists() and not notebook.is_users:
        given.setdefault("choices", None)  # Its one setting is then the user's.
    defaults = {name: entry.default for name, entry in known.items()}
    values = _checked(notebook.path, defaults, known) | _checked(file, given, known)
    with naming(file):
        check_choices(values, {name: known[name].kind for name in known})
    return values


def quickened(value: Any, kind: Any) -> Any:
    notes = [note for note in getattr(kind, "__metadata__", ()) if isinstance(note, Quick)]
    return notes[0].shrink(value) if notes else value


def _setting(key: str, text: str, current: Any, kind: Any) -> Any:
    """A parameter after ``--set key=text``; a dotted key reaches into a mapping."""
    name = key.partition(".")[0]
    if name == key:
        try:
            return check(name, parse(text, key), kind)
        except ValueError as as_yaml:
            try:  # A file or a column may be called 2024, or have a colon in its name.
                return check(name, text, kind)
            except ValueError:
                raise as_yaml from None
    return check(name, with_part(current, key, parse(text, key)), kind)


def plan(notebook: Notebook, settings: dict[str, str], quick: bool) -> Plan:
    known = declared(notebook)
    cell = file_values(notebook, known)
    values = {n: quickened(v, known[n].kind) if quick else v for n, v in cell.items()}
    if not _follows_its_file(notebook):
        cell = _checked(notebook.path, {name: known[name].default for name in known}, known)
    for key, text in settings.items():
        if (name := key.partition(".")[0]) in known:
            with naming(f"--set for {notebook.name}"):
                values[name] = _setting(key, text, values[name], known[name].kind)
    # By repr, because the order of the policies matters too.
    changed = {name: value for name, value in values.items() if repr(value) != repr(cell[name])}
    return Plan(notebook, values, changed, cell)


def require_known(settings: dict[str, str], notebooks: list[Notebook]) -> None:
    """A setting applies to the notebooks that have it, and at least one must."""
    known = sorted({name for notebook in notebooks for name in declared(notebook)})
    for key in settings:
        if (name := key.partition(".")[0]) not in known:
            raise ValueError(f"--set: {unknown('parameter', name, known)}")

"""A user's code: loading ``module:name`` as its files stand now, and finding what it reaches."""

import contextlib
import dis
import importlib
import inspect
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from duelab.staleness import is_installed, is_users, users_modules

_loaded: dict[str, bytes] = {}  # The text of each file when we last compiled it.


def _package(name: str | None) -> str:
    return str(name).partition(".")[0]


class _FromSource(SourceFileLoader):
    """Passes bytecode by, since that misses an edit made within the same second."""

    @classmethod
    def find_spec(cls, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path, target)
        if spec and is_users(name, spec.origin):
            spec.loader = cls(name, str(spec.origin))
        return spec

    def get_code(self, name: str) -> CodeType:
        _loaded[self.path] = self.get_data(self.path)
        return self.source_to_code(_loaded[self.path], self.path)


def _is_edited(path: str) -> bool:
    with contextlib.suppress(OSError):
        return Path(path).read_bytes() != _loaded[path]
    return True


def _import_afresh(name: str) -> ModuleType:
    """After any edit all the user's files are read again, as any may hold parts of another."""
    if not {"", os.getcwd()} & set(sys.path):
        sys.path.append("")  # The working directory, wherever that is at the time.
    if _FromSource not in sys.meta_path:
        sys.meta_path.insert(sys.meta_path.index(PathFinder), _FromSource)
    importlib.invalidate_caches()
    if any(map(_is_edited, _loaded)):
        _loaded.clear()
    # A package that we did not load may be older than its files, so it too makes way.
    modules = users_modules()
    current = {_package(n) for n, m in modules.items() if vars(m).get("__file__") in _loaded}
    aside = {n: sys.modules.pop(n) for n in modules if _package(n) not in current}
    try:
        return importlib.import_module(name)
    finally:
        sys.modules.update({n: m for n, m in aside.items() if _package(n) not in sys.modules})


def load_algorithm(reference: str) -> Callable[..., Any]:
    module_name, _, name = reference.partition(":")
    if module_name.endswith(".py") or not re.fullmatch(r"[\w.-]+:\w+", reference):
        raise ValueError(
            f"cannot load {reference!r}: write my_module:my_policy for the function my_policy "
            "of the file my_module.py in the working directory"
        )
    try:
        module = _import_afresh(module_name)
    except Exception as error:
        raise ValueError(f"cannot load {reference!r}: {type(error).__name__}: {error}") from error
    if not callable(getattr(module, name, None)):
        file = getattr(module, "__file__", None) or module_name
        raise ValueError(f"cannot load {reference!r}: {file} has no function {name!r}")
    return getattr(module, name)


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        yield from _names(inner) if isinstance(inner, CodeType) else ()


def _mentioned(function: FunctionType) -> list[Any]:
    """What a function might call or read, among its globals, its closure and their modules."""
    names = set(_names(function.__code__))
    found = [function.__globals__[name] for name in names & set(function.__globals__)]
    imports = (s.argval for s in dis.get_instructions(function) if s.opname == "IMPORT_NAME")
    found += filter(None, map(sys.modules.get, imports))
    for cell in function.__closure__ or ():
        with contextlib.suppress(ValueError):  # Not assigned yet.
            found.append(cell.cell_contents)
    for module in (thing for thing in found if isinstance(thing, ModuleType)):
        members = [vars(module)[name] for name in names & set(vars(module))]
        found += [member for member in members if not any(member is f for f in found)]
    return found


def methods(kind: type) -> list[FunctionType]:
    found = inspect.getmembers_static(kind, inspect.isfunction)
    return [method for name, method in found if name == "__init__" or not name.startswith("__")]


def reached(roots: Iterable[Any]) -> list[Any]:
    """These classes and functions, and all that they lead to, short of other packages' code."""
    found = list(roots)
    packages = {"duelab", *(_package(root.__module__) for root in found)}

    def is_foreign(thing: Any) -> bool:
        elsewhere = isinstance(thing, FunctionType) and is_installed(thing.__code__.co_filename)
        return elsewhere and _package(thing.__module__) not in packages

    seen = set(map(id, found))
    for thing in found:
        code = getattr(thing, "py_func", thing)  # A function that its author compiled.
        further = methods(code) if isinstance(code, type) else []
        for new in _mentioned(code) if isinstance(code, FunctionType) else further:
            found += [] if id(new) in seen or is_foreign(new) else [new]
            seen.add(id(new))
    return found

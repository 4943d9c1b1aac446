"""The parameters that a running notebook has declared, and the notebook that they belong to.

From Python 3.14 a notebook's globals keep no annotations, so they are read from its cells' text.
"""

import ast
import contextlib
from typing import Any

from IPython import get_ipython

from duelab.parameters.cell import Declared, declarations, marked_notebook
from duelab.project import Notebook

# Both are kept among the globals, so that a reset clears them.
_LINES, _NOTEBOOK = "__duelab_declarations__", "__duelab_notebook__"


def _note(cell: str) -> None:
    if notebook := marked_notebook(cell):
        _shell.user_ns[_NOTEBOOK] = notebook
    with contextlib.suppress(SyntaxError):  # The kernel will report it.
        for node in ast.parse(_shell.transform_cell(cell)).body:
            if isinstance(node, ast.AnnAssign) and isinstance(node.target, ast.Name) and node.value:
                with contextlib.suppress(ValueError):  # Only a literal makes a parameter.
                    ast.literal_eval(node.value)
                    _shell.user_ns.setdefault(_LINES, {})[node.target.id] = ast.unparse(node)


if _shell := get_ipython():  # The history has the cells so far, but nbval keeps none.
    for _earlier in _shell.user_ns.get("In", []):
        _note(_earlier)
    _shell.events.register("pre_run_cell", lambda cell: _note(cell.raw_cell))


def declared_in(namespace: dict[str, Any]) -> tuple[dict[str, Declared], Notebook | None]:
    if _LINES in namespace:
        lines = [line for name, line in namespace[_LINES].items() if name in namespace]
        return declarations("\n".join(lines), namespace), namespace.get(_NOTEBOOK)
    annotate = namespace.get("__annotate__")  # In a script.
    kinds = annotate(1) if annotate else namespace.get("__annotations__", {})
    return {name: Declared(kind, namespace[name]) for name, kind in kinds.items()}, None

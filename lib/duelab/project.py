"""Where a notebook and its parameters are: in a checkout, in a wheel, or in a user's folder."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from duelab.staleness import PACKAGE

CLAIMS_TYPE = "application/vnd.duelab.claims+json"  # Of the output with a notebook's verdicts.
KEPT = ".kept-"  # In the name of a file that was set aside, before its number.


@dataclass(frozen=True)
class Notebook:
    root: Path
    name: str  # Such as versatile/fig1_stochastic.
    is_users: bool = False  # Then it lies in ``root`` itself, beside its parameter file.

    @property
    def path(self) -> Path:
        return self.root / ("" if self.is_users else "notebooks") / f"{self.name}.ipynb"

    @property
    def parameter_file(self) -> Path:
        return self.root / ("" if self.is_users else "params") / f"{self.name}.yml"

    def read(self) -> dict[str, Any]:
        """The notebook, less any parameters that an earlier run injected."""
        try:
            notebook = json.loads(self.path.read_bytes())
            cells = notebook["cells"]
        except (ValueError, KeyError, TypeError) as error:
            raise ValueError(f"{self.path}: not a notebook: {error}") from None
        notebook["cells"] = [
            {**cell, "source": "".join(cell["source"])}
            for cell in cells
            if not has_tag(cell, "injected-parameters")
        ]
        return notebook

    def sources(self) -> list[str]:
        return [cell["source"] for cell in self.read()["cells"]]


def has_tag(cell: dict[str, Any], tag: str) -> bool:
    return tag in cell["metadata"].get("tags", [])


def record_of(notebook: dict[str, Any]) -> dict[str, Any]:
    """What an executed notebook concluded. A copy in its metadata outlives cleared outputs."""
    outputs = [output for cell in notebook["cells"] for output in cell.get("outputs", [])]
    shown = [o["data"][CLAIMS_TYPE] for o in outputs if CLAIMS_TYPE in o.get("data", {})]
    return notebook["metadata"].get("duelab") or (shown[-1] if shown else {})


def is_checkout(root: Path) -> bool:
    return (root / "notebooks").is_dir() and (root / "params").is_dir() and (root / "lib").is_dir()


def content_root() -> Path:
    """The checkout that this package lies in, or else the copy that the wheel brought."""
    checkout = PACKAGE.parents[1]
    return checkout if is_checkout(checkout) else PACKAGE.parent / "duelab_content"


def listing(root: Path) -> dict[str, Any]:
    """The notebooks in reading order, with the ``seconds`` of each, and those to make ``first``."""
    path = root / "params" / "notebooks.json"
    return json.loads(path.read_bytes()) if path.exists() else {"first": [], "seconds": {}}


def all_names(root: Path) -> list[str]:
    """Every notebook's name, in reading order. Those that are not listed come last."""
    paths = [path.relative_to(root / "notebooks") for path in root.glob("notebooks/**/*.ipynb")]
    names = {path.with_suffix("").as_posix() for path in paths}
    names = {name for name in names if "/." not in f"/{name}" and KEPT not in name}
    listed = [name for name in listing(root)["seconds"] if name in names]
    return [*listed, *sorted(names.difference(listed))]


def select(root: Path, wanted: list[str]) -> list[Notebook]:
    """The notebooks asked for by name, by group, or by path; all of the project's if none is."""
    ours = [Notebook(root, name) for name in all_names(root)]
    chosen, theirs = set() if wanted else set(ours), dict[str, Notebook]()
    for request in wanted:
        key, path = (
            request.removeprefix("notebooks/").removesuffix(".ipynb"),
            Path(request).resolve(),
        )
        if path.suffix == ".ipynb" and path.is_file():
            matches = [notebook for notebook in ours if notebook.path == path]
            own = Notebook(path.parent, path.stem, is_users=True)
            if not matches and theirs.setdefault(own.name, own) != own:
                raise ValueError(f"two notebooks are called {path.name}; rename one")
            if not matches and own.name in ("claims", "findings"):
                raise ValueError(
                    f"{request}: {own.name}.csv holds the verdicts; rename the notebook"
                )
            if not own.parameter_file.exists() and (other := path.with_suffix(".yaml")).exists():
                raise ValueError(f"{other}: should be called {own.parameter_file.name}")
        else:
            matches = [n for n in ours if key.strip("/") in (n.name, *n.name.split("/"))]
            if not matches:
                from duelab.validation import unknown  # Imports pydantic.

                names = [notebook.name for notebook in ours]
                missing = f"{request}: there is no such file" if path.suffix == ".ipynb" else ""
                raise ValueError(missing or unknown("notebook", request, names))
        chosen.update(matches)
    return [*(notebook for notebook in ours if notebook in chosen), *theirs.values()]

"""What went into each notebook's last good run, and what came of it. Nothing heavy is imported."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from duelab.files import file_hash, replacing
from duelab.project import Notebook, all_names, content_root
from duelab.staleness import are_unchanged, digest, installation


def inputs_hash(notebook: Notebook, settings: dict[str, str], quick: bool, out: Path) -> str:
    """All that goes into a run, but for the files that it reads.

    A run in place rewrites the parameters cell, so there the notebook is checked as an output.
    """
    sources = None if Notebook(out, notebook.name).path == notebook.path else notebook.sources()
    place = str(notebook.root) if notebook.is_users else None
    parameters = file_hash(notebook.parameter_file), list(settings.items()), quick
    return digest([installation(), sources, place, parameters])


def published_names(out: Path, *further: str) -> list[str]:
    """The project's notebooks, and then any of the user's that were made under ``out``."""
    stamped = [path.stem for path in (out / ".duelab").glob("*.json")]
    return list(dict.fromkeys([*all_names(content_root()), *sorted([*stamped, *further])]))


class Stamp:
    def __init__(self, out: Path, notebook: Notebook) -> None:
        self._out, self._source = out, notebook.path
        self._path = out / ".duelab" / f"{notebook.name}.json"

    def _read(self) -> dict[str, Any]:
        try:
            return json.loads(self._path.read_bytes())
        except (OSError, ValueError):
            return {}

    def namesake(self) -> Path | None:
        """Another notebook of this name, if the results here are that one's."""
        source = Path(self._read().get("source", self._source))
        return source if source != self._source and source.exists() else None

    def is_current(self, inputs: str) -> bool:
        record = self._read()
        files = (are_unchanged(record[kind], self._out) for kind in ("files", "outputs"))
        return record.get("inputs") == inputs and all(files)

    def write(
        self, inputs: str, files: dict[str, str | None] | None, outputs: Iterable[Path]
    ) -> None:
        made = {path.relative_to(self._out).as_posix(): file_hash(path) for path in outputs}
        record = {"source": str(self._source), "inputs": inputs, "files": files, "outputs": made}
        with replacing(self._path) as draft:
            draft.write_text(json.dumps(record))

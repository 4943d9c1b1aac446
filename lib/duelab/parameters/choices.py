"""The settings that a paper leaves open: the main one, and what each listed choice makes of it."""

import copy
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import pandas as pd

from duelab.engine.simulation import simulate
from duelab.validation import check, naming, unknown

FRESH_SEED = 1000  # Added to the seed when a setting is played again.


def part_of(values: Any, key: str) -> Any:
    """What a dotted key reaches; None if nothing."""
    for step in key.split("."):
        values = values.get(step) if isinstance(values, Mapping) else None
    return values


def with_part(whole: Any, key: str, value: Any) -> Any:
    """A parameter with the part that a dotted key reaches replaced or, by None, taken out."""
    name, *steps = key.split(".")
    if not steps:
        return value
    whole = part = copy.deepcopy(whole) if whole is not None else {}
    for step in steps[:-1]:
        if isinstance(part, dict):
            part = part.get(step, {}) if value is None else part.setdefault(step, {})
    if not isinstance(part, dict):
        raise ValueError(f"{key}: {name} has no such part")
    part[steps[-1]] = value
    if value is None:
        del part[steps[-1]]
    return whole


def differences(own: Any, used: Any, key: str) -> list[str]:
    """The dotted keys at which a value has been changed."""
    if isinstance(own, dict) and isinstance(used, dict):
        parts = {**own, **used}
        if all(isinstance(part, str) and not {".", "="} & set(part) for part in parts):
            return [k for p in parts for k in differences(own.get(p), used.get(p), f"{key}.{p}")]
    return [] if own == used else [key]


def written(values: Mapping[str, Any], keys: Iterable[str]) -> str:
    """Those parts of the parameters, in the form that ``--set`` takes."""
    texts = {k: json.dumps(part_of(values, k), ensure_ascii=False, default=repr) for k in keys}
    return "; ".join(f"{key}={text}" for key, text in texts.items())


def _changed(
    values: Mapping[str, Any], changes: Mapping[str, Any], kinds: Mapping[str, Any]
) -> dict[str, Any]:
    after = dict(values)
    for key, value in changes.items():
        if (name := key.partition(".")[0]) not in kinds:
            raise ValueError(unknown("parameter", name, kinds))
        after[name] = check(name, with_part(after[name], key, value), kinds[name])
    return after


def check_choices(values: Mapping[str, Any], kinds: Mapping[str, Any]) -> None:
    for choice, options in (values.get("choices") or {}).items():
        for option, changes in options.items():
            with naming(f"choices: {choice}: {option}"):
                _changed(values, changes, kinds)


@dataclass(frozen=True, eq=False)
class Setting:
    """A notebook's parameters, as attributes. ``picks`` holds the choices that were changed."""

    values: Mapping[str, Any]
    picks: Mapping[str, str]

    def __getattr__(self, name: str) -> Any:
        if name == "values" or name not in self.values:
            raise AttributeError(f"there is no parameter {name!r}")
        return self.values[name]

    @property
    def label(self) -> str:
        return ", ".join(self.picks.values())

    def on_fresh_seeds(self) -> "Setting":
        return replace(self, values={**self.values, "seed": self.seed + FRESH_SEED})

    def simulate(
        self,
        problems: Mapping[Any, Any],
        only: Iterable[str] | None = None,
        names: Iterable[str] = ("problem",),
        **others: Any,
    ) -> pd.DataFrame:
        """``simulate`` with this setting's horizon, runs, seed and policies, or ``only`` some.

        The problems' keys go into the columns ``names``, and are tuples if there are several.
        """
        names_used = ("policies", "horizon", "runs", "seed")
        given: Any = {name: self.values.get(name) for name in names_used} | others
        wanted = set(given["policies"] if only is None else only)
        # With none of them at hand, any others let the judge name what is missing.
        present = {label: p for label, p in given["policies"].items() if label in wanted}
        given["policies"] = present or given["policies"]
        results, names = simulate(problems, **given), list(names)
        places, keys = pd.factorize(results.pop("problem"))
        for column, name in enumerate(names):
            values = pd.Index([key[column] if len(names) > 1 else key for key in keys])
            results.insert(column, name, values[places])
        return results


def settings(
    values: Mapping[str, Any],
    kinds: Mapping[str, Any],
    own: Mapping[str, Any],
    crossed: Sequence[str] | bool,
) -> list[Setting]:
    """The main setting, then one choice changed at a time, and every combination of ``crossed``.

    ``own`` holds the notebook's own values. Whatever a user has changed from those stays as set.
    """

    def is_free(key: str) -> bool:
        return key.partition(".")[0] not in own or part_of(own, key) == part_of(values, key)

    listed = {
        choice: {name: changes for name, changes in options.items() if all(map(is_free, changes))}
        for choice, options in (values.get("choices") or {}).items()
    }
    check_choices({**values, "choices": listed}, kinds)
    found = []
    for names in product(*([None, *options] for options in reversed(listed.values()))):
        picks = {c: name for c, name in zip(listed, names[::-1], strict=True) if name is not None}
        if len(picks) < 2 or crossed is True or set(picks) <= set(crossed or ()):
            changes = {k: v for c, name in picks.items() for k, v in listed[c][name].items()}
            found.append(Setting(_changed(values, changes, kinds), picks))
    return sorted(found, key=lambda setting: len(setting.picks))

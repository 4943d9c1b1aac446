"""From a specification such as ``{"algorithm": "rucb", "alpha": 0.6}`` to a policy.

An algorithm is a function that builds a fresh policy. It is given those of ``SETTING`` that it
names; its other arguments are the user's options, checked by their annotations.
"""

import contextlib
import inspect
import uuid
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from importlib import import_module
from numbers import Integral
from typing import Any

import numpy as np
from numpy.random import Generator

from duelab.engine.state import copied
from duelab.engine.user_code import load_algorithm
from duelab.models.options import ModelOptions
from duelab.protocol import Policy
from duelab.staleness import is_ours
from duelab.validation import Count, check, naming, unknown

# Each name is a function in the module of that name in policies/, and a class in reference/.
ALGORITHMS = {
    "versatile_db": "Versatile-DB",
    "round_robin": "RR-DB",
    "rucb": "RUCB",
    "rmed1": "RMED1",
    "rmed2": "RMED2",
    "double_thompson": "Double TS",
    "rex3": "REX3",
    "self_sparring": "Self-Sparring",
    "uniform": "Uniform",
    "maxinp": "MaxInP",
    "stad": "Sta'D",
    "gonzalez_thompson": "González DTS",
    "laplace_thompson": "Laplace TS",
    "colstim": "CoLSTIM",
    "max_pair_ucb": "MaxPairUCB",
    "rcdb": "RCDB",
    "vacdb": "VACDB",
    "forgetful_db": "Forgetful-DB",
    "guarded_db": "Guarded-DB",
    "anytime_maxinp": "Anytime MaxInP",
}
SETTING = ("n_arms", "dim", "fixed_arms", "horizon", "rng")
_OF_MODELS = inspect.signature(ModelOptions).parameters


def pair_fault(pair: Any) -> str | None:
    arms = list(pair) if np.iterable(pair) else []
    is_pair = len(arms) == 2 and all(isinstance(a, Integral) and type(a) is not bool for a in arms)
    return None if is_pair else f"choose should return a pair of integers, not {pair!r}"


class CheckedPolicy:
    """A policy run as plain Python, where no compiler makes sure that its arms are integers."""

    def __init__(self, policy: Policy) -> None:
        self.learner = policy

    def learn(self, a: int, b: int, outcome: float, arms: np.ndarray) -> None:
        self.learner.learn(a, b, outcome, arms)

    def choose(self, rng: Generator, t: int, arms: np.ndarray) -> tuple[int, int]:
        pair = self.learner.choose(rng, t, arms)
        pair = tuple(pair) if isinstance(pair, Iterator) else pair
        if fault := pair_fault(pair):
            raise ValueError(f"{fault} (round {t})")
        a, b = pair
        return int(a), int(b)


@dataclass(frozen=True)
class Recipe:
    """A checked specification. Workers are sent this, never a built policy."""

    algorithm: Callable[..., Policy]
    options: dict[str, Any]
    needs: dict[str, bool]  # Which of SETTING it takes, and whether it must have each.
    compiled: bool
    restart: int | None  # The policy is built afresh after every so many rounds.
    request: str = field(default_factory=lambda: uuid.uuid4().hex)  # The call that asked for it.

    def build(self, **setting: Any) -> Policy:
        """A fresh policy, with its own copy of the options. None in the setting means unknown."""
        if self.restart:
            setting["horizon"] = min(self.restart, setting["horizon"] or self.restart)
        given = {name: setting[name] for name in self.needs if setting[name] is not None}
        for name, required in self.needs.items():
            if required and name not in given:
                what = "arms with features (dim)" if name == "dim" else name
                raise ValueError(f"{self.algorithm.__name__} needs {what}")
        given |= {name: copied(value) for name, value in self.options.items()}
        if has_model(self.algorithm):
            own = self.algorithm.__annotations__
            shared = {name: given[name] for name in _OF_MODELS if name in given}
            given = {n: given[n] for n in own if n in given} | {"options": ModelOptions(**shared)}
        policy = self.algorithm(**given)
        if not (hasattr(policy, "choose") and hasattr(policy, "learn")):
            raise ValueError(
                f"{self.algorithm.__name__} should return a policy with the methods choose and "
                f"learn, not {type(policy).__name__}"
            )
        return policy if self.compiled or is_ours(type(policy)) else CheckedPolicy(policy)


def find_algorithm(name: object) -> Callable[..., Any]:
    if inspect.isfunction(name) or inspect.isclass(name):
        return name
    if isinstance(name, str) and ":" in name:
        return load_algorithm(name)
    if not isinstance(name, str) or name not in ALGORITHMS:
        raise ValueError(unknown("algorithm", name, ALGORITHMS))
    return getattr(import_module(f"duelab.policies.{name}"), str(name))


def has_model(algorithm: Callable[..., Any]) -> bool:
    return getattr(algorithm, "__annotations__", {}).get("options") is ModelOptions


def arguments_of(algorithm: Callable[..., Any]) -> dict[str, inspect.Parameter]:
    """All that it can be given by name. ``options: ModelOptions`` stands for its fields."""
    own = inspect.signature(algorithm, eval_str=True).parameters
    named = {n: a for n, a in own.items() if a.kind not in (a.VAR_POSITIONAL, a.VAR_KEYWORD)}
    if has_model(algorithm):
        del named["options"]
        return {**_OF_MODELS, **named}
    return named


def recipe(specification: Mapping[str, Any]) -> Recipe:
    if not isinstance(specification, Mapping) or "algorithm" not in specification:
        raise ValueError(
            f"should be a mapping such as {{'algorithm': 'rucb'}}, not {specification!r}"
        )
    given = dict(specification)
    algorithm = find_algorithm(given.pop("algorithm"))
    compiled = check("compiled", given.pop("compiled", True), bool)
    arguments = arguments_of(algorithm)
    required = {name: argument.default is argument.empty for name, argument in arguments.items()}
    settable = [name for name in arguments if name not in SETTING]
    # An algorithm that has an option of this name keeps it.
    restart = None if "restart" in settable else given.pop("restart", None)
    restart = None if restart is None else check("restart", restart, Count)
    for name in given:
        if name not in settable:
            raise ValueError(unknown("option", name, settable))
    options = {}
    for name in settable:
        kind = arguments[name].annotation
        kind = Any if kind is inspect.Parameter.empty else kind
        if name in given:
            options[name] = check(name, given[name], kind)
        elif required[name]:
            raise ValueError(f"{algorithm.__name__} needs the option {name}")
        elif not is_ours(algorithm):  # So that a default of 1 for a float is 1.0.
            with contextlib.suppress(ValueError):
                options[name] = check(name, arguments[name].default, kind)
    needs = {name: required[name] for name in SETTING if name in arguments}
    return Recipe(algorithm, options, needs, compiled, restart)


def recipes(policies: Mapping[Any, Any]) -> dict[str, Recipe]:
    """A recipe for each label, unless it has one already. An error names the label."""
    if not isinstance(policies, Mapping) or not policies:
        raise ValueError("should map labels to algorithms, such as {'RUCB': {'algorithm': 'rucb'}}")
    found, request = {}, uuid.uuid4().hex
    for label, specification in policies.items():
        with naming(label):
            ready = isinstance(specification, Recipe)
            found[label] = (
                specification if ready else replace(recipe(specification), request=request)
            )
    return found

"""The problems and the players of the contextual paper's Section 5."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from pydantic import AfterValidator

from duelab.engine.catalogue import find_algorithm, has_model
from duelab.parameters import Policies, Positive, Several
from duelab.problems.linear import Difficulty, LinearProblem, linear_problem, paper_norm
from duelab.validation import unknown

PROPOSED = ["MaxInP", "Sta'D"]
BASELINES = ["González DTS", "Self-Sparring", "RUCB"]
# The option that decides how much each algorithm explores.
TUNED_OPTION = {
    "maxinp": "eta",
    "stad": "eta",
    "gonzalez_thompson": "ridge",
    "laplace_thompson": "ridge",
    "self_sparring": "step",
    "rucb": "alpha",
}


def _of_tunable_algorithms(grids: dict[str, list[float]]) -> dict[str, list[float]]:
    for name in grids:
        if name not in TUNED_OPTION:
            raise ValueError(unknown("algorithm to tune", name, TUNED_OPTION))
    return grids


TuningValues = Annotated[dict[str, Several[Positive]], AfterValidator(_of_tunable_algorithms)]


def by_label(grids: Mapping[str, list[float]], policies: Policies) -> dict[str, Any]:
    """From values for each algorithm's main option, the grids that ``tune`` takes."""
    names = {label: policy["algorithm"] for label, policy in policies.items()}
    return {label: {TUNED_OPTION[n]: grids[n]} for label, n in names.items() if n in grids}


def linear_problems(
    difficulties: Iterable[Difficulty], n_arms: int, dim: int, redraw: bool = False
) -> dict[str, LinearProblem]:
    return {
        d.title(): linear_problem(n_arms, dim, paper_norm(d, dim), redraw) for d in difficulties
    }


def with_options(policies: Policies, labels: Iterable[str], **options: Any) -> dict[str, Any]:
    """The policies, with these options in those of the labels that are present."""
    return dict(policies) | {n: {**policies[n], **options} for n in labels if n in policies}


def with_models(policies: Policies) -> dict[str, Any]:
    """Those of the policies that fit a model of the scores."""
    return {n: p for n, p in policies.items() if has_model(find_algorithm(p["algorithm"]))}


def with_fit(policies: Policies, fit: str) -> dict[str, Any]:
    """The policies, with this fit in those that have a model."""
    return with_options(policies, with_models(policies), fit=fit)

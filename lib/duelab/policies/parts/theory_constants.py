"""The radius eta and the warm-up t0 that the contextual paper's theorems prescribe.

``norm`` bounds the length of theta, and ``delta`` is the chance of failure. The paper leaves its
constants C1 and C2 open; we take 1. Arms are taken to be uniform in the unit ball.
"""

import math
from typing import Annotated, Literal

from pydantic import Field

from duelab.validation import NonNegative, Whole

Radius = NonNegative | Literal["theory"]
WarmUpLength = Annotated[Whole, Field(le=10**15)]
WarmUp = WarmUpLength | Literal["theory"] | None
NormBound = Annotated[NonNegative, Field(le=50)]  # Not far beyond, kappa^4 underflows.


def kappa(norm: float) -> float:
    """The logistic function's least slope, for arms 2 apart and an estimate within 1 of theta."""
    odds = math.exp(-2 * (norm + 1))
    return odds / (1 + odds) ** 2


def maxinp_eta(horizon: float, dim: int, norm: float, delta: float) -> float:
    """Theorem 3."""
    return math.sqrt(dim / 2 * math.log1p(2 * horizon / dim) - math.log(delta)) / (2 * kappa(norm))


def stad_eta(horizon: float, n_arms: int, norm: float, delta: float) -> float:
    """Lemma 5."""
    return 3 / (2 * kappa(norm)) * math.sqrt(2 * math.log(3 * horizon * n_arms / delta))


def duels_to_reach(eigenvalue: float, dim: int, delta: float) -> int:
    """Lemma 12: after so many random duels, the design's least eigenvalue is at least this."""
    least = 2 / (dim + 2)  # Of B, the covariance of the difference between two arms.
    margin = math.sqrt(dim) + math.sqrt(-math.log(delta))
    return math.ceil(2 * (margin / least) ** 2 + 4 * eigenvalue / least)


def maxinp_t0(dim: int, delta: float) -> int:
    """Theorem 3."""
    return duels_to_reach(1, dim, delta)


def stad_t0(dim: int, norm: float, delta: float) -> int:
    """Lemma 5."""
    return duels_to_reach(8 / kappa(norm) ** 4 * (dim**2 + math.log(3 / delta)), dim, delta / 2)


def practical_t0(dim: int) -> int:
    """Ours: enough duels that they are seldom separable."""
    return 5 * dim


def require_linear(model: str, *constants: object) -> None:
    if model != "linear" and "theory" in constants:
        raise ValueError("the theorems give eta and t0 for the linear model only")

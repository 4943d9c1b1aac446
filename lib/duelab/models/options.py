"""The options that every contextual algorithm has for its model, and the model that they make."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from duelab.models.duels import no_duels
from duelab.models.gaussian_process import LENGTHSCALE, require_fixed_arms
from duelab.models.logistic import unfitted
from duelab.models.scores import SCORED, ScoreModel, Settings
from duelab.models.spread import unmeasured
from duelab.validation import Positive, require_memory

FitName = Literal["exact", "online"]

FAINT_RIDGE = 1e-6
SETTLED, NEARLY_SETTLED = 1e-16, 1e-2  # Where an exact fit stops, and an online one.
RECALL = 1000  # On changing arms an online fit holds so many duels, and then absorbs them.


@dataclass(frozen=True)
class ModelOptions:
    """An algorithm with an argument of this type takes these fields as arguments of its own."""

    n_arms: int
    dim: int
    fixed_arms: bool | None = None
    horizon: int | None = None
    model: Literal["linear", "gp"] = "linear"
    lengthscale: Positive | None = None
    fit: FitName | None = None

    def build(
        self,
        ridge: float | None = None,
        widths: Literal["design", "posterior", "none"] = "design",
        warm_up: int = 0,
        layers: int | None = None,
        settled: float = SETTLED,
    ) -> ScoreModel:
        """A model that has seen no duel, or a stack of ``layers`` of them.

        ``widths`` says where the linear model's variances come from; a Gaussian process takes them
        from its posterior. An online fit has room for ``warm_up`` more duels than usual, and an
        exact one stops at a step of length ``settled``.
        """
        n_arms, dim, horizon, is_gp = self.n_arms, self.dim, self.horizon, self.model == "gp"
        if is_gp:
            require_fixed_arms(self.fixed_arms)
            widths = "posterior" if widths == "design" else widths
            settled = SETTLED  # These widths come from the fit, and their ties must be exact.
        elif self.lengthscale is not None:
            raise ValueError("lengthscale: only the gp model has one")
        same_arms = bool(self.fixed_arms) or is_gp
        online = self.fit == "online" or (self.fit is None and not same_arms and horizon is None)
        if same_arms:
            points, pairs = n_arms, min(n_arms * (n_arms - 1) // 2, horizon or n_arms**2) + 1
        elif online:
            pairs = min(warm_up, horizon or warm_up) + max(RECALL, 50 * dim)
            points = 2 * pairs
        elif horizon is None:
            raise ValueError("fit: an exact fit keeps every duel, so it needs the horizon")
        else:
            points, pairs = 2 * horizon, horizon
        size = n_arms if is_gp else dim
        numbers = points * (3 * size + 3) + 4 * pairs + 4 * (n_arms + size) ** 2
        advice = "" if same_arms or online else ' (fit "online" needs less)'
        require_memory(8.0 * (layers or 1) * numbers, f"a model of {pairs:,} pairs{advice}")

        stack = () if layers is None else (layers,)
        duels = no_duels(n_arms, size, points, pairs, stack)
        logistic = unfitted(duels, ridge or (FAINT_RIDGE if widths == "design" else 1.0))
        return ScoreModel(
            settings=Settings(
                lengthscale=(self.lengthscale or LENGTHSCALE) if is_gp else 0.0,
                fixed_arms=bool(self.fixed_arms),
                online=online,
                settled=NEARLY_SETTLED if online else settled,
                by_design=widths == "design",
                by_posterior=widths == "posterior",
                exact_curvature=online or widths != "design",
            ),
            scores=np.zeros((*stack, n_arms)),
            design=logistic.prior_precision.copy(),
            logistic=logistic,
            duels=duels,
            spread=unmeasured(n_arms, size, stack),
            features=np.zeros((*stack, size, n_arms)),
            seen_arms=np.full((*stack, n_arms, dim), math.nan),
            last_difference=np.zeros((*stack, size)),
            design_factor=np.zeros((*stack, size, size)),
            ledger=np.zeros((*stack, SCORED + 1)),
        )

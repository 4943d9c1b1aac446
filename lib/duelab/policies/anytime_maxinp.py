"""Anytime MaxInP (ours): MaxInP with a radius that grows as ln t.

On fixed arms MaxInP's lone candidate meets itself, which teaches nothing, so a wrong choice is
final. A growing radius sooner or later readmits every arm that has not been beaten again since.
A real ridge takes the place of the random warm-up, and pays for the extra duels.
"""

from duelab.models.options import ModelOptions
from duelab.policies.maxinp import MaxInP, maxinp
from duelab.policies.parts.theory_constants import WarmUpLength
from duelab.validation import Positive

RIDGE = 4.0  # Of the linear model; a Gaussian process keeps its own prior.


def anytime_maxinp(
    options: ModelOptions,
    growth: Positive = 0.55,
    t0: WarmUpLength = 0,
    ridge: Positive | None = None,
) -> MaxInP:
    """The radius in round t is ``growth`` ln t. The other options are MaxInP's."""
    ridge = ridge or (RIDGE if options.model == "linear" else None)
    return maxinp(options, eta=0.0, t0=t0, ridge=ridge)._replace(growth=growth)

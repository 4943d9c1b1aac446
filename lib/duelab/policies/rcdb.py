"""RCDB (Di, He and Gu 2024), after a third party's code, youngmin0oh/rcdp-public.

It is MaxPairUCB in which a duel counts min(1, alpha / its width) times, in the fit and in the
widths, so that no false outcome can move the estimate far.
"""

from duelab.models.options import ModelOptions
from duelab.policies.max_pair_ucb import MaxPairUcb, max_pair_ucb
from duelab.validation import NonNegative, Positive


def rcdb(
    options: ModelOptions, beta: NonNegative = 3.0, alpha: Positive = 0.1, ridge: Positive = 1.0
) -> MaxPairUcb:
    """The more outcomes may be false, the smaller ``alpha`` should be."""
    return max_pair_ucb(options, beta, ridge)._replace(alpha=alpha)

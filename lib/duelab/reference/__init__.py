"""Each algorithm as its pseudo-code, in plain NumPy: every round works everything out afresh.

The notebooks show these, and the tests hold the fast forms to them. They spend random numbers as
the fast forms do, apart from Double TS and Self-Sparring, so that both can be run side by side.
"""

from duelab.reference import contextual, k_armed, reductions


def of(algorithm: str) -> type:
    """The reference for a name in the catalogue: ``RoundRobin`` for round_robin, and so on."""
    classes = vars(k_armed) | vars(reductions) | vars(contextual)
    return next(classes[n] for n in classes if n.lower() == algorithm.replace("_", ""))

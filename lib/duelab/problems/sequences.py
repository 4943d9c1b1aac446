"""Adversarial problems: a few matrices take turns, on a schedule that is fixed in advance."""

from dataclasses import dataclass, field
from typing import Annotated, NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike
from pydantic import Field

from duelab.problems.corruption import Matrix, condorcet_winner
from duelab.problems.matrix import PreferenceMatrix, arm_names
from duelab.validation import ArmCount, Count, Gap, Number, checked, require_memory

Growth = Annotated[Number, Field(ge=1, le=1e6)]


class SequenceWorld(NamedTuple):
    p: np.ndarray  # [matrix, i, j]
    costs: np.ndarray  # [matrix, arm, comparator]: the regret of a round in that arm's self-duel.
    lengths: np.ndarray  # Of each matrix's next phase, before rounding down.
    growth: float
    phase: np.ndarray  # The matrix in play, and its last round.
    arms: np.ndarray
    labels: np.ndarray  # The problem's index of each shuffled arm.

    def advance(self, rng: Generator, t: int) -> None:
        if t > self.phase[1]:
            m = self.phase[0] + 1 if self.phase[0] + 1 < len(self.lengths) else 0
            self.phase[0] = m
            self.phase[1] += int(min(self.lengths[m], 1e18))
            self.lengths[m] *= self.growth

    def chance(self, a: int, b: int) -> float:
        return self.p[self.phase[0], a, b]

    def duel(self, rng: Generator, a: int, b: int) -> float:
        return 1.0 if rng.random() < self.chance(a, b) else 0.0

    def charge(self, a: int, b: int, regret: np.ndarray) -> None:
        m = self.phase[0]
        for k in range(len(regret)):
            regret[k] += (self.costs[m, a, k] + self.costs[m, b, k]) / 2


@dataclass(frozen=True, eq=False)
class MatrixSequence:
    p: np.ndarray = field(repr=False)  # [matrix, i, j]
    lengths: tuple[int, ...]
    growth: float
    regret_kind: str

    dim = 0
    fixed_arms = True

    @property
    def n_arms(self) -> int:
        return self.p.shape[1]

    def instance(self, rng: Generator, horizon: int) -> SequenceWorld:
        order = rng.permutation(self.n_arms)
        if self.regret_kind == "dynamic":
            costs = np.array([PreferenceMatrix(p, []).gaps[:, None] for p in self.p])
        else:
            costs = self.p.transpose(0, 2, 1) - 0.5
        return SequenceWorld(
            p=np.ascontiguousarray(self.p[:, order][:, :, order]),
            costs=np.ascontiguousarray(costs[:, order]),  # Comparators keep their labels.
            lengths=np.array(self.lengths, dtype=float),
            growth=self.growth,
            phase=np.array([-1, 0]),
            arms=np.empty((self.n_arms, 0)),
            labels=order,
        )


def _in_order(matrix: PreferenceMatrix, names: list[str]) -> np.ndarray:
    """Its chances, with the arms matched by name. Where none can be, they go by their places."""
    if set(matrix.names) == set(names):
        order = list(map(matrix.names.index, names))
        return matrix.p[np.ix_(order, order)]
    moved = [own for k, own in enumerate(matrix.names) if own in names and own != names[k]]
    if moved and arm_names(None, len(names)) not in (names, matrix.names):
        raise ValueError(f"matrices: they name different arms, and list {moved[0]!r} in two places")
    return matrix.p


@checked
def matrix_sequence(
    matrices: Annotated[list[Matrix], Field(min_length=1)],
    lengths: list[Count],
    growth: Growth = 1.0,
    dynamic: bool = False,
) -> MatrixSequence:
    """Each matrix lasts for its length in rounds; then all come again, ``growth`` times as long.

    Regret is against the best fixed arm in hindsight or, if ``dynamic``, against the winner of
    the matrix in play.
    """
    if len(lengths) != len(matrices):
        raise ValueError(f"lengths: there are {len(lengths)} for {len(matrices)} matrices")
    n_arms = matrices[0].n_arms
    for place, matrix in enumerate(matrices):
        if matrix.n_arms != n_arms:
            raise ValueError(f"matrices[{place}]: has {matrix.n_arms} arms, the first {n_arms}")
        if dynamic and not matrix.unbeaten.size:
            raise ValueError(f"matrices[{place}]: dynamic regret needs an arm that never loses")
    p = np.array([_in_order(matrix, matrices[0].names) for matrix in matrices])
    return MatrixSequence(p, tuple(lengths), growth, "dynamic" if dynamic else "hindsight")


def _ranked(ranks: ArrayLike, gap: float) -> np.ndarray:
    """An arm beats every arm of a later rank by ``gap``, and ties with those of its own."""
    rank = np.asarray(ranks)
    require_memory(100.0 * len(rank) ** 2, f"a sequence on {len(rank):,} arms")
    return 0.5 + gap * np.sign(rank - rank[:, None])


@checked
def alternating_winners(
    n_arms: ArmCount = 10, gap: Gap = 0.25, growth: Growth = 1.6, dynamic: bool = False
) -> MatrixSequence:
    """Arms 0 and 1 take turns to beat all others, each phase ``growth`` times the one before."""
    arm = np.arange(n_arms)
    matrices = [_ranked(1 * (arm != winner), gap) for winner in (0, 1)]
    return matrix_sequence(matrices, [10, round(10 * growth)], growth * growth, dynamic)


@checked
def false_start(n_arms: ArmCount = 10, length: Count = 1000, gap: Gap = 0.25) -> MatrixSequence:
    """Arm 0 loses every duel for ``length`` rounds, and then beats all others for good.

    Among the others, arm 1 always leads.
    """
    rank = np.minimum(np.arange(n_arms), 2)
    late = _ranked(rank, gap)
    early = late.copy()
    early[0, 1:], early[1:, 0] = 0.0, 1.0
    return matrix_sequence([early, late], [length, 10**15])


@checked
def passing_cycle(
    n_arms: Annotated[ArmCount, Field(ge=3)] = 10, length: Count = 1000
) -> MatrixSequence:
    """Arms 0, 1 and 2 form a cycle for ``length`` rounds, and then rank in that order for good.

    The cycle leaves much evidence against arm 0 and less against arm 1, which is therefore the
    first to look like a winner afterwards. These three always beat the other arms.
    """
    late = _ranked(np.minimum(np.arange(n_arms), 3), 0.5)
    late[0, 2], late[2, 0] = 0.75, 0.25
    early = late.copy()
    early[:3, :3] = [[0.5, 0.0, 1.0], [1.0, 0.5, 0.25], [0.0, 0.75, 0.5]]
    return matrix_sequence([early, late], [length, 10**15])


@checked
def voting_paradox(n_arms: Annotated[ArmCount, Field(ge=3)] = 10, gap: Gap = 0.5) -> MatrixSequence:
    """Three strict rankings take turns, for 2, 3 and 4 rounds. Their average has a cycle.

    With arm 0 as A, the last arm as C and all between as B, they are ABC, BCA and CAB. On average
    A beats most arms, yet loses to C.
    """
    arm = np.arange(n_arms)
    matrices = [_ranked((arm - leader) % n_arms, gap) for leader in (0, 1, n_arms - 1)]
    return matrix_sequence(matrices, [2, 3, 4])


@checked
def steady_winner(matrix: Matrix, growth: Growth = 1.6) -> MatrixSequence:
    """The winner keeps its gaps, while the others follow a strict ranking that keeps reversing.

    Each phase is ``growth`` times the one before.
    """
    winner = condorcet_winner(matrix)
    matrices = [_ranked(sign * np.arange(matrix.n_arms), 0.5) for sign in (1, -1)]
    for p in matrices:
        p[winner], p[:, winner] = matrix.p[winner], matrix.p[:, winner]
    return matrix_sequence(matrices, [10, round(10 * growth)], growth * growth)

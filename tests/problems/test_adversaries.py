"""Corrupted problems and sequences of matrices, against their definitions."""

import itertools

import numpy as np
import pandas as pd
import pytest

import duelab
from duelab.engine.watching import observe
from duelab.problems.corruption import attacked, condorcet_winner, flipped, rigged_losers
from duelab.problems.instances import equal_losers, paper_instance
from duelab.problems.sequences import (
    alternating_winners,
    false_start,
    matrix_sequence,
    passing_cycle,
    steady_winner,
    voting_paradox,
)

HARD = paper_instance("hard", 4)
SURE = equal_losers([0.5, 0.5, 0.5])  # The winner never loses, so each loss is a corruption.
FIRST, SECOND = [[0.5, 0.9], [0.1, 0.5]], [[0.5, 0.3], [0.7, 0.5]]
CYCLE = [[0.5, 1, 0], [0, 0.5, 1], [1, 0, 0.5]]
UNIFORM = {"algorithm": "uniform", "compiled": False}


class Diary(list):
    """Each round's pair in the problem's own labels, and the outcome."""

    def see(self, t, a, b, outcome, policy, world):
        labels = getattr(world, "clean", world).labels
        self.append((labels[a], labels[b], outcome))


def played(problem, horizon, runs=1):
    def probe(run):
        run.watcher = Diary()
        run.play_until(horizon)
        return run

    return observe(problem, UNIFORM, probe, horizon, runs, seed=0)


def winner_losses(run):
    return [
        t
        for t, (a, b, outcome) in enumerate(run.watcher, 1)
        if a != b and ((a, outcome) == (0, 0) or (b, outcome) == (0, 1))
    ]


def matrices_in_play(sequence, horizon):
    world = sequence.instance(np.random.default_rng(0), horizon)
    schedule = []
    for t in range(1, horizon + 1):
        world.advance(None, t)
        schedule.append(int(world.phase[0]))
    return schedule


@pytest.mark.parametrize(("rate", "chance"), [(0, 0.9), (0.2, 0.74), (0.5, 0.5), (1, 0.1)])
def test_flips_reverse_that_share_of_outcomes(rate, chance):
    (run,) = played(flipped(FIRST, rate), 8000)
    wins = [won if a == 0 else 1 - won for a, b, won in run.watcher if a != b]
    assert np.mean(wins) == pytest.approx(chance, abs=0.025)


@pytest.mark.parametrize(
    "problem",
    [flipped(HARD, 0.4), attacked(HARD, 50), attacked(HARD, 50, True), rigged_losers(HARD)],
)
def test_regret_is_that_of_the_clean_matrix(problem):
    (run,) = played(problem, 200)
    clean = sum((HARD.p[0, a] + HARD.p[0, b] - 1) / 2 for a, b, _ in run.watcher)
    assert (problem.regret_kind, run.regret[0]) == ("condorcet", pytest.approx(clean))


def test_a_blind_adversary_pays_for_every_rival_in_every_round():
    for run in played(attacked(SURE, budget=60), 100, runs=3):
        duels = [t for t, (a, b, _) in enumerate(run.watcher, 1) if (a == 0) != (b == 0)]
        assert winner_losses(run) == [t for t in duels if t <= 60 / 3]
        assert run.world.spent[0] == 60


def test_a_seeing_adversary_pays_only_for_duels_that_are_played():
    for run in played(attacked(SURE, budget=20, sees_pair=True), 200, runs=3):
        duels = [t for t, (a, b, _) in enumerate(run.watcher, 1) if (a == 0) != (b == 0)]
        assert winner_losses(run) == duels[:20]


def test_an_honest_loss_costs_the_adversary_nothing():
    (run,) = played(attacked(equal_losers([0.1, 0.1]), budget=10**9), 3000)
    assert run.world.spent[0] == pytest.approx(3000 * 2 * 0.6, rel=0.04)


@pytest.mark.parametrize("sees_pair", [False, True])
@pytest.mark.parametrize("budget", [0, 1, 7])
def test_the_budget_is_never_exceeded(budget, sees_pair):
    for run in played(attacked(SURE, budget, sees_pair), 100, runs=4):
        assert len(winner_losses(run)) <= run.world.spent[0] == budget


def test_rigging_the_losers_leaves_the_winners_duels_alone():
    told = rigged_losers(HARD).told
    assert told[0].tolist() == HARD.p[0].tolist()
    assert told[1, 2:].tolist() == [1, 1]
    assert told + told.T == pytest.approx(1)


def test_phases_take_turns_and_grow():
    schedule = matrices_in_play(matrix_sequence([FIRST, SECOND], [2, 3], growth=1.5), 22)
    phases = [(m, len(list(rounds))) for m, rounds in itertools.groupby(schedule)]
    assert phases == [(0, 2), (1, 3), (0, 3), (1, 4), (0, 4), (1, 6)]


def test_hindsight_regret_is_equation_1_for_every_arm_in_its_own_label():
    sequence = voting_paradox(4, gap=0.3)
    p = sequence.p[matrices_in_play(sequence, 100)]
    for run in played(sequence, 100, runs=4):
        rounds = [(p[t, :, a] + p[t, :, b] - 1) / 2 for t, (a, b, _) in enumerate(run.watcher)]
        assert run.regret == pytest.approx(np.sum(rounds, axis=0))


def test_outcomes_follow_the_matrix_in_play():
    sequence = voting_paradox(4)
    p = sequence.p[matrices_in_play(sequence, 100)]
    for run in played(sequence, 100, runs=4):
        assert all(outcome == p[t, a, b] for t, (a, b, outcome) in enumerate(run.watcher))


def test_pseudo_regret_takes_the_mean_before_the_maximum():
    sequence = matrix_sequence([CYCLE], [1])
    each = np.array([run.regret for run in played(sequence, 50, runs=12)])
    table = duelab.simulate(sequence, {"U": UNIFORM}, 50, 12, checkpoints=[])
    assert table["regret"].mean() == pytest.approx(each.mean(axis=0).max())
    assert table["regret"].mean() < each.max(axis=1).mean() - 0.5


def test_dynamic_regret_follows_the_winner():
    (run,) = played(matrix_sequence([FIRST, SECOND], [5, 5], dynamic=True), 10)
    gaps = [[0, 0.4]] * 5 + [[0.2, 0]] * 5
    costs = [(gap[a] + gap[b]) / 2 for gap, (a, b, _) in zip(gaps, run.watcher, strict=True)]
    assert run.regret == pytest.approx([sum(costs)])


def test_a_sequence_takes_the_same_room_at_any_horizon():
    worlds = [alternating_winners().instance(np.random.default_rng(0), t) for t in (10, 10**12)]
    short, long = (sum(np.asarray(part).nbytes for part in world) for world in worlds)
    assert short == long


@pytest.mark.parametrize("problem", [attacked(HARD, 40), alternating_winners(4)])
def test_compiled_and_plain_runs_agree(problem):
    policies = {"compiled": {"algorithm": "uniform"}, "plain": UNIFORM}
    compiled, plain = duelab.simulate(problem, policies, 300, 2)["regret"].to_numpy().reshape(2, -1)
    assert compiled.tolist() == plain.tolist()


def winners(sequence):
    return [duelab.preference_matrix(p).unbeaten.tolist() for p in sequence.p]


@pytest.mark.parametrize("n_arms", [3, 10])
def test_the_named_sequences_have_the_winners_they_promise(n_arms):
    assert winners(alternating_winners(n_arms)) == [[0], [1]]
    assert winners(false_start(n_arms)) == [[1], [0]]
    assert winners(passing_cycle(n_arms)) == [[], [0]]
    paradox = voting_paradox(n_arms)
    assert winners(paradox) == [[0], [1], [n_arms - 1]]
    average = np.average(paradox.p, axis=0, weights=paradox.lengths)
    assert duelab.preference_matrix(average).regret_kind == "copeland"


def test_a_steady_winner_keeps_its_gaps_while_the_rest_reverse():
    first, second = steady_winner(HARD).p
    assert first[0].tolist() == second[0].tolist() == HARD.p[0].tolist()
    assert (first[1, 2], second[1, 2]) == (1, 0)


def test_equal_losers():
    expected = [[0.5, 0.6, 0.8], [0.4, 0.5, 0.5], [0.2, 0.5, 0.5]]
    assert equal_losers([0.1, 0.3]).p == pytest.approx(np.array(expected))
    assert condorcet_winner(duelab.bradley_terry([1, 3, 2])) == 1


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: flipped(HARD, 1.2), "rate: should be less than or equal to 1, not 1.2"),
        (lambda: flipped(HARD, -0.1), "rate: should be greater than or equal to 0"),
        (lambda: flipped(HARD, float("nan")), "rate: "),
        (lambda: attacked(HARD, -1), "budget: should be greater than or equal to 0, not -1"),
        (lambda: attacked(HARD, 2.5), "budget: should be a whole number"),
        (lambda: attacked(CYCLE, 5), "matrix: needs a Condorcet winner"),
        (lambda: steady_winner(paper_instance("easy")), "matrix: needs a Condorcet winner"),
        (lambda: matrix_sequence([], []), "matrices: .*at least 1"),
        (lambda: matrix_sequence([FIRST, SECOND], [3]), "lengths: there are 1 for 2 matrices"),
        (lambda: matrix_sequence([FIRST, SECOND], [3, 0]), r"lengths\[1\]: should be greater"),
        (lambda: matrix_sequence([FIRST, CYCLE], [3, 3]), r"matrices\[1\]: has 3 arms"),
        (lambda: matrix_sequence([FIRST, [[0.5, 1], [1, 0.5]]], [1, 1]), r"matrices\[1\]: p\[0, 1"),
        (lambda: matrix_sequence([FIRST], [3], growth=0.5), "growth: should be greater"),
        (lambda: matrix_sequence([CYCLE], [3], dynamic=True), "needs an arm that never loses"),
        (lambda: passing_cycle(2), "n_arms: should be greater than or equal to 3"),
        (lambda: false_start(10**7), "GB of memory"),
        (lambda: equal_losers([0.1, 0.6]), r"gaps\[1\]: should be less than or equal to 0.5"),
    ],
)
def test_bad_input_is_named(build, message):
    with pytest.raises(ValueError, match=message):
        build()


def test_the_matrices_of_a_sequence_are_matched_by_their_names():
    p = [[0.5, 0.9, 0.8], [0.1, 0.5, 0.7], [0.2, 0.3, 0.5]]
    named = pd.DataFrame(p, list("ABC"), list("ABC"))
    turned = named.loc[list("CAB"), list("CAB")]
    assert matrix_sequence([named, turned], [1, 1]).p.tolist() == [p, p]
    assert matrix_sequence([p, named], [1, 1]).p.tolist() == [p, p]
    with pytest.raises(ValueError, match="name different arms, and list 'A' in two places"):
        matrix_sequence([named, turned.rename(index={"C": "D"}, columns={"C": "D"})], [1, 1])

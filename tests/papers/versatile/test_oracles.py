"""The instruments that read the true matrix, against literal transcriptions."""

import math

import numpy as np
import pytest

from duelab.engine.watching import observe
from duelab.papers.versatile.oracles import ExactLosses, WorstError
from duelab.problems.instances import equal_losers, paper_instance
from duelab.reference.reductions import tsallis_weights


def test_worst_error_is_lemma_4_over_all_pairs_and_rounds():
    horizon, delta, problem = 400, 0.3, equal_losers([0.1, 0.45])

    def probe(run):
        run.watcher, worst = WorstError(np.zeros(1)), 0.0
        for t in range(1, horizon + 1):
            run.play_until(t)
            wins = run.policy.wins
            for i, j in np.argwhere(wins + wins.T > 0):
                duels = wins[i, j] + wins[j, i]
                error = abs(wins[i, j] / duels - run.world.p[i, j])
                worst = max(worst, error / math.sqrt(math.log(3 * t / delta) / duels))
        return run.watcher.radii[0], worst

    policy = {"algorithm": "round_robin", "delta": delta, "compiled": False}
    for watched, worst in observe(problem, policy, probe, horizon, 3, 0):
        assert watched == pytest.approx(worst)


def test_exact_losses_play_tsallis_inf_on_the_true_chances_of_losing():
    def probe(run):
        run.policy = policy = ExactLosses(run.policy.first, run.policy.second, run.world.p)
        losses = np.zeros((2, 5))
        for t in range(1, 201):
            run.play_until(t)
            for player, totals in zip(policy[:2], losses, strict=True):
                chances = [player.chance(arm) for arm in range(5)]
                assert chances == pytest.approx(tsallis_weights(totals, 4 / math.sqrt(t)))
            a, b = run.pair
            losses += 1 - run.world.p[:, [b, a]].T
        return run.t

    policy = {"algorithm": "versatile_db", "compiled": False}
    assert observe(paper_instance("hard", 5), policy, probe, 200, 2, 0) == [200, 200]

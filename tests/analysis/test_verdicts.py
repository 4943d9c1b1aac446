"""Each rule for a verdict, on both sides of its edge."""

from itertools import product

import numpy as np
import pytest
from scipy import stats

from duelab.analysis import Judgement, never, rarely
from duelab.analysis.claims.verdicts import (
    Verdict,
    all_hold,
    is_within,
    most_hold,
    some_hold,
)
from duelab.analysis.statistics.intervals import Interval
from duelab.protocol import TIE
from tests.analysis.made_up import LETTERS, NO, OPEN, YES


def between(low, high):
    return Interval((low + high) / 2, low, high)


def test_the_words_that_claims_csv_holds():
    words = ["replicated", "contradicted", "inconclusive", "vacuous", "illustrated", "not testable"]
    assert list(Verdict) == list(LETTERS.values()) == words


@pytest.mark.parametrize(
    ("low", "high", "below", "above"),
    [
        (1, 1.999999, YES, NO),
        (1, 2 - 1e-13, OPEN, OPEN),  # The last bits differ between processors.
        (1, 2 - TIE, OPEN, OPEN),
        (2 + TIE, 3, OPEN, OPEN),
        (0, TIE, OPEN, OPEN),
        (1, 2, OPEN, OPEN),
        (1, 2.000001, OPEN, OPEN),
        (1.999999, 3, OPEN, OPEN),
        (2, 3, OPEN, OPEN),
        (2 + 1e-13, 3, OPEN, OPEN),
        (2.000001, 3, NO, YES),
        (-3, -1, YES, NO),
        (-np.inf, np.inf, OPEN, OPEN),
        (np.nan, np.nan, OPEN, OPEN),
    ],
)
def test_the_whole_interval_must_lie_on_one_side(low, high, below, above):
    assert (is_within(between(low, high), high=2), is_within(between(low, high), low=2)) == (
        below,
        above,
    )


@pytest.mark.parametrize(("at", "verdict"), [(1, YES), (3, NO)])
def test_an_interval_of_zero_width_decides_nothing(at, verdict):
    found = [is_within(between(at, at + width), high=2) for width in (0, 1e-13, 1e-6)]
    assert found == [OPEN, OPEN, verdict]


@pytest.mark.parametrize(
    ("low", "high", "verdict"),
    [
        (0.667, 1.499, YES),
        (0.666, 1.499, OPEN),
        (0.667, 1.501, OPEN),
        (0.5, 0.667, OPEN),
        (0.5, 0.666, NO),
        (1.499, 2, OPEN),
        (1.501, 2, NO),
    ],
)
def test_independent_means_within_two_thirds_and_three_halves(low, high, verdict):
    assert is_within(between(low, high), 2 / 3, 3 / 2) == verdict
    assert is_within(between(6 * low, 6 * high), 4, 9) == verdict


@pytest.mark.parametrize(
    ("quantifier", "is_true"),
    [(all_hold, all), (some_hold, any), (most_hold, lambda parts: np.mean(parts) > 1 / 2)],
)
@pytest.mark.parametrize("size", range(1, 6))
def test_a_quantifier_decides_when_the_open_parts_cannot_change_its_truth(
    quantifier, is_true, size
):
    for parts in product([YES, NO, OPEN], repeat=size):
        at_worst, at_best = is_true([p == YES for p in parts]), is_true([p != NO for p in parts])
        assert quantifier(iter(parts)) == (YES if at_worst else OPEN if at_best else NO), parts


@pytest.mark.parametrize("quantifier", [all_hold, most_hold, some_hold])
@pytest.mark.parametrize("parts", ["", "V", "L", "N"])
def test_nothing_follows_from_no_decisive_part(quantifier, parts):
    assert quantifier(LETTERS[part] for part in parts) == OPEN


def test_one_failure_refutes_never():
    cases = [[], [False], [0, 0, 0], [False, True, False], [0, 3], True, False]
    assert [never(case, "duels").verdict for case in cases] == [OPEN, YES, YES, NO, NO, NO, YES]


@pytest.mark.parametrize(("runs", "verdict"), [(0, OPEN), (1, OPEN), (71, OPEN), (72, YES)])
def test_a_risk_below_one_in_twenty_takes_72_clean_runs(runs, verdict):
    assert 0.95**72 < 0.025 < 0.95**71
    assert rarely([False] * runs, 0.05).verdict == verdict


def test_rarely_is_the_exact_binomial_test():
    for failures in range(101):
        fewer, more = stats.binom.cdf(failures, 100, 0.2), stats.binom.sf(failures - 1, 100, 0.2)
        expected = YES if fewer < 0.025 else NO if more < 0.025 else OPEN
        assert rarely(np.arange(100) < failures, 0.2).verdict == expected
    assert rarely([True], 0.01).verdict == NO


def test_outside_its_hypotheses_a_result_cannot_be_contradicted():
    found = [Judgement("", verdict).outside_hypotheses().verdict for verdict in Verdict]
    assert found == [LETTERS[x] for x in "RIIVLN"]

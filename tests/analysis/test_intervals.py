"""Intervals against SciPy, against closed forms, and against their own coverage."""

import math

import numpy as np
import pytest
from scipy import stats

from duelab.analysis.claims.verdicts import is_within
from duelab.analysis.statistics.intervals import (
    Interval,
    frequency_interval,
    jackknife,
    mean_interval,
    ratio_interval,
)
from tests.analysis.made_up import OPEN, noise

A, B, C = np.random.default_rng(0).gamma(4, size=(3, 12))


@pytest.mark.parametrize("size", [2, 12])
@pytest.mark.parametrize(("more", "level"), [((), 0.95), ((5,), 0.99)])
def test_a_mean_has_students_interval(size, more, level):
    ends = stats.ttest_1samp(A[:size], 0).confidence_interval(level)
    assert mean_interval(A[:size], *more) == pytest.approx((A[:size].mean(), *ends))


@pytest.mark.parametrize("events", [0, 1, 3, 19, 20])
@pytest.mark.parametrize(("more", "level"), [((), 0.95), ((5,), 0.99)])
def test_a_frequency_has_the_exact_binomial_interval(events, more, level):
    ends = stats.binomtest(events, 20).proportion_ci(level)
    assert frequency_interval(events, 20, *more) == pytest.approx((events / 20, *ends))


@pytest.mark.parametrize("size", [2, 12])
@pytest.mark.parametrize("more", [(), (5,)])
def test_the_jackknife_of_a_mean_is_students_interval(size, more):
    found = jackknife(lambda means: means[0], A[:size, None], *more)
    assert found == pytest.approx(mean_interval(A[:size], *more))


@pytest.mark.parametrize(("more", "level"), [((), 0.95), ((5,), 0.99)])
def test_a_ratio_with_little_noise_has_the_interval_of_the_delta_method(more, level):
    top, bottom = 3 + 0.003 * noise(0), 2 + 0.004 * noise(1)
    ends = stats.ttest_1samp(top / 3 - bottom / 2, 0).confidence_interval(level)
    found = np.log(np.array(ratio_interval(top, bottom, *more)) / 1.5)
    assert found == pytest.approx([0, *ends], rel=1e-3)


def test_the_means_of_several_columns_multiply():
    found = ratio_interval(np.column_stack([A, B]), C)
    assert found.estimate == pytest.approx(A.mean() * B.mean() / C.mean())


def test_ratios_cover_the_truth_nineteen_times_in_twenty():
    samples = np.random.default_rng(1).gamma(4, size=(600, 2, 20))
    found = [ratio_interval(2 * top, bottom) for top, bottom in samples]
    assert np.mean([low < 2 < high for _, low, high in found]) == pytest.approx(0.95, abs=0.025)


def test_pairing_takes_out_the_luck_that_both_sides_share():
    top = 0.9 * A * (1 + 0.01 * noise(0))
    assert ratio_interval(top, A).high < 1 < ratio_interval(top[::-1], A).high


@pytest.mark.parametrize("sample", [[1.0], [1.0, 2.0, math.nan]])
def test_one_run_or_a_lost_number_bounds_nothing(sample):
    assert mean_interval(sample)[1:] == (-math.inf, math.inf)
    assert ratio_interval(sample, sample)[1:] == (0, math.inf)
    assert jackknife(np.sum, np.transpose([sample]))[1:] == (-math.inf, math.inf)
    assert is_within(ratio_interval(sample, sample), 2 / 3, 3 / 2) == OPEN


@pytest.mark.parametrize(("top", "bottom"), [(-10, -5), (-10, 5), (10, -5), (0, 5), (5, 0)])
def test_a_ratio_of_means_that_are_not_positive_decides_nothing(top, bottom):
    found = ratio_interval(top * (1 + 0.01 * noise(0)), bottom * (1 + 0.01 * noise(1)))
    assert is_within(found, high=1) == is_within(found, low=1) == OPEN


def test_an_interval_in_words():
    assert str(Interval(1234.6, 0.012345, math.inf)) == "1,235 [0.0123, inf]"

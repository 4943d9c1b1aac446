"""The verdicts, and the rules that turn intervals into them."""

import math
from collections.abc import Iterable
from enum import StrEnum

from duelab.analysis.statistics.intervals import Interval
from duelab.protocol import TIE


class Verdict(StrEnum):
    REPLICATED = "replicated"
    CONTRADICTED = "contradicted"
    INCONCLUSIVE = "inconclusive"
    VACUOUS = "vacuous"
    ILLUSTRATED = "illustrated"
    NOT_TESTABLE = "not testable"


def decide(shown: bool, refuted: bool) -> Verdict:
    return (
        Verdict.REPLICATED if shown else Verdict.CONTRADICTED if refuted else Verdict.INCONCLUSIVE
    )


DECISIVE = (Verdict.REPLICATED, Verdict.CONTRADICTED)


def is_within(interval: Interval, low: float = -math.inf, high: float = math.inf) -> Verdict:
    """An interval of zero width decides nothing: its runs never met what makes them differ."""
    wide = interval.high - interval.low > TIE
    inside = low + TIE < interval.low and interval.high < high - TIE
    outside = interval.high < low - TIE or high + TIE < interval.low
    return decide(wide and inside, wide and outside)


def all_hold(verdicts: Iterable[Verdict]) -> Verdict:
    """The verdict on a claim that has several parts. With no parts, nothing has been shown."""
    found = set(verdicts)
    return decide(found == {Verdict.REPLICATED}, Verdict.CONTRADICTED in found)


def most_hold(verdicts: Iterable[Verdict]) -> Verdict:
    """For "in general" and "often": more than half of the parts."""
    found = list(verdicts)
    refuted = 2 * found.count(Verdict.CONTRADICTED) >= len(found) > 0
    return decide(2 * found.count(Verdict.REPLICATED) > len(found), refuted)


def some_hold(verdicts: Iterable[Verdict]) -> Verdict:
    found = set(verdicts)
    return decide(Verdict.REPLICATED in found, found == {Verdict.CONTRADICTED})

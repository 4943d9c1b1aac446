"""From runs to a verdict on one claim in one setting, with its evidence in words."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from duelab.analysis.claims.verdicts import (
    Verdict,
    all_hold,
    decide,
    is_within,
    most_hold,
    some_hold,
)
from duelab.analysis.statistics.intervals import Interval, frequency_interval, mean_interval
from duelab.protocol import TIE
from duelab.text import in_words, rounded

Quantifier = Callable[[Iterable[Verdict]], Verdict]


class Judgement(NamedTuple):
    evidence: str
    verdict: Verdict
    of_theorem: bool = False  # Then a contradiction is a counterexample.
    basis: tuple[float, ...] = ()  # Every estimate behind it, of which the evidence quotes one.

    def adding(self, text: str) -> "Judgement":
        return self._replace(evidence=f"{self.evidence}; {text}")

    def _unless(self, earned: bool, was: Verdict, instead: Verdict) -> "Judgement":
        """The verdict ``was`` gives way to ``instead``, unless it is earned. Any other stands."""
        return self._replace(verdict=instead) if self.verdict == was and not earned else self

    def controlled(self, name: str, control: "Judgement") -> "Judgement":
        """As the check of a theorem, which counts only if the same check rejects the control."""
        rejected = control.verdict == Verdict.CONTRADICTED
        judged = self._unless(rejected, Verdict.REPLICATED, Verdict.INCONCLUSIVE)
        said = f"the control, {name}, is {'' if rejected else 'not '}rejected"
        return judged.adding(said)._replace(of_theorem=True)

    def against_uniform(self, uniform: "Judgement") -> "Judgement":
        """For a bound on regret, which says nothing if uniform play meets it too."""
        telling = uniform.verdict != Verdict.REPLICATED
        return self.vacuous_unless(telling).controlled("uniform play", uniform)

    def vacuous_unless(self, telling: bool) -> "Judgement":
        """For a test that random play might pass as well."""
        return self._unless(telling, Verdict.REPLICATED, Verdict.VACUOUS)

    def as_illustration(self) -> "Judgement":
        """For a statement that examples can show, but neither prove nor refute."""
        shown = self.verdict == Verdict.REPLICATED
        return Judgement(self.evidence, Verdict.ILLUSTRATED if shown else Verdict.INCONCLUSIVE)

    def outside_hypotheses(self, outside: bool = True) -> "Judgement":
        """A failure in a setting that a result does not cover says nothing against the result."""
        return self._unless(not outside, Verdict.CONTRADICTED, Verdict.INCONCLUSIVE)


def all_of(parts: Iterable[Judgement]) -> Judgement:
    """One judgement from several, with the evidence of the first that decides it."""
    found = list(parts)
    verdict = all_hold(part.verdict for part in found)
    quoted = next((part.evidence for part in found if part.verdict == verdict), "nothing was run")
    holding = sum(part.verdict == Verdict.REPLICATED for part in found)
    of_theorem = any(part.of_theorem for part in found if part.verdict == verdict)
    evidence = f"{holding} of {len(found)} checks pass; in one, {quoted}"
    return Judgement(evidence, verdict, of_theorem, tuple(x for part in found for x in part.basis))


def _share_of_runs(flags: ArrayLike) -> Interval:
    runs = np.size(flags)
    return frequency_interval(int(np.count_nonzero(flags)), runs) if runs else Interval(0, 0, 1)


def share(flags: ArrayLike) -> str:
    """How many runs are flagged, with the exact binomial interval for their share."""
    _, low, high = _share_of_runs(flags)
    counted = f"{np.count_nonzero(flags):,} of {np.size(flags):,} runs"
    return f"{counted} [{low:.1%}, {high:.1%}]" if np.size(flags) else counted


def never(failed: ArrayLike, cases: str) -> Judgement:
    """For a statement that allows no exception. No cases show nothing."""
    failures, size = np.count_nonzero(failed), np.size(failed)
    verdict = decide(shown=size > 0 and not failures, refuted=bool(failures))
    return Judgement(f"it fails in {failures:,} of {size:,} {cases}", verdict, True)


def rarely(failed: ArrayLike, risk: float) -> Judgement:
    """For a statement that may fail with the chance ``risk``."""
    evidence = f"it fails in {share(failed)}, where {100 * risk:g}% may"
    return Judgement(evidence, is_within(_share_of_runs(failed), high=risk), True)


class Measure(NamedTuple):
    """An interval, and the words that stand before and after it in a sentence."""

    instance: Any
    before: str
    interval: Interval
    after: str


class Measures(NamedTuple):
    """Intervals that hold together. A claim holds in an instance if all its measures agree."""

    found: list[Measure]
    missing: Sequence[str] = ()
    aside: str = ""

    @property
    def estimates(self) -> tuple[float, ...]:
        return tuple(measure.interval.estimate for measure in self.found)

    def without_constants(self) -> "Measures":
        """Set aside, and name, those whose runs all give one value: they can decide nothing."""
        fixed = [m for m in self.found if m.interval.high - m.interval.low <= TIE]
        values = in_words(dict.fromkeys(rounded(m.interval.estimate) for m in fixed))
        aside = f"; in {len(fixed)} more, every run gives {values}" if fixed else ""
        return self._replace(found=[m for m in self.found if m not in fixed], aside=aside)

    def below(self, limit: float, quantifier: Quantifier = all_hold) -> Judgement:
        return self.within(-math.inf, limit, quantifier)

    def above(self, limit: float, quantifier: Quantifier = all_hold) -> Judgement:
        return self.within(limit, math.inf, quantifier)

    def within(self, low: float, high: float, quantifier: Quantifier = all_hold) -> Judgement:
        left_out = f"; {in_words(self.missing)} could not be run" if self.missing else ""
        left_out += self.aside
        if not self.found:
            return Judgement(f"there is nothing to compare{left_out}", Verdict.INCONCLUSIVE)
        rule = partial(is_within, low=low, high=high)

        def room(measure: Measure) -> float:
            return round(min(measure.interval.estimate - low, high - measure.interval.estimate), 9)

        cases = {
            instance: all_hold(rule(m.interval) for m in self.found if m.instance == instance)
            for instance in {m.instance for m in self.found}
        }
        verdict, counts = quantifier(cases.values()), list(cases.values())
        # Each instance is quoted by its worst measure, among those with the instance's verdict.
        worst: dict[Any, Measure] = {}
        for measure in sorted(self.found, key=room):
            if rule(measure.interval) == cases[measure.instance] == verdict:
                worst.setdefault(measure.instance, measure)
        quotes = list(worst.values())
        place, lead = 0, "at worst"
        if quantifier is some_hold:
            place, lead = -1, "at best"
        elif quantifier is most_hold:
            place, lead = len(quotes) // 2, "typically" if len(set(counts)) == 1 else "for example"
        _, before, interval, after = quotes[place]
        tally = (
            f"it holds in {counts.count(Verdict.REPLICATED)} and fails in "
            f"{counts.count(Verdict.CONTRADICTED)} of {len(counts)} cases; "
        )
        opening = f"{tally if len(counts) > 1 else ''}{lead}, " if len(self.found) > 1 else ""
        evidence = f"{opening}{before} {interval} {after}".strip() + left_out
        return Judgement(evidence, verdict, basis=self.estimates)


def means(samples: Mapping[str, ArrayLike], what: str, unit: str = "") -> Measures:
    """The mean of each named sample of runs."""
    return Measures(
        [
            Measure(
                name, f"{what} is", mean_interval(sample, len(samples)), f"{unit} ({name})".strip()
            )
            for name, sample in samples.items()
        ]
    )

"""Summing up a claim's verdicts, one for each setting, as a finding."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations
from typing import NamedTuple

from duelab.analysis.claims.evidence import Judgement
from duelab.analysis.claims.verdicts import DECISIVE, Verdict
from duelab.parameters.choices import Setting
from duelab.text import in_words

DEPENDS = "depends"
OURS = "Ours"  # How a claim starts if it is not a paper's.
Rule = Callable[[Setting], Judgement]
Trial = tuple[Setting, Judgement]  # In a list of these, the main setting comes first.


class Finding(NamedTuple):
    finding: str
    decided_by: str
    sentence: str

    @property
    def in_words(self) -> str:
        choices = self.decided_by.split("; ")
        return f"depends on {in_words(choices)}" if self.decided_by else self.finding


def _confirmed(rule: Rule, setting: Setting, first: Judgement) -> Judgement:
    fresh = setting.on_fresh_seeds()
    if rule(fresh).verdict == first.verdict:
        return first.adding("fresh runs confirm it")
    unconfirmed = first.adding(f"fresh runs, on seed {fresh.seed}, do not confirm it")
    return unconfirmed._replace(verdict=Verdict.INCONCLUSIVE)


def try_settings(rule: Rule, settings: Sequence[Setting]) -> list[Trial]:
    """The verdict in each setting, but for those that only repeat one with fewer changes.

    Among many settings one may be lucky, so each that would decide the finding is played again.
    Those are the main one, and any whose decisive verdict differs from it.
    """
    distinct: list[Trial] = []
    for setting in settings:
        judged = rule(setting)
        if not any(s.picks.items() < setting.picks.items() and j == judged for s, j in distinct):
            distinct.append((setting, judged))
    trials: list[Trial] = []
    for setting, judged in distinct:
        is_news = not (trials and judged.verdict == trials[0][1].verdict)
        decides = len(distinct) > 1 and judged.verdict in DECISIVE and is_news
        trials.append((setting, _confirmed(rule, setting, judged) if decides else judged))
    return trials


def finding_of(judgements: Sequence[Judgement]) -> str:
    main, decisive = judgements[0], {j.verdict for j in judgements} & set(DECISIVE)
    if main.of_theorem and main.verdict == Verdict.CONTRADICTED:
        return main.verdict
    return DEPENDS if decisive - {main.verdict} else main.verdict


def deciding_choices(trials: Sequence[Trial]) -> list[str]:
    """Those that alone reverse the verdict or, if none does, turn it from or to inconclusive."""
    turning, moving = [], []
    for (one, first), (other, second) in combinations(trials, 2):
        differing = [
            c for c in {*one.picks, *other.picks} if one.picks.get(c) != other.picks.get(c)
        ]
        decisive = {first.verdict, second.verdict} & set(DECISIVE)
        if len(differing) == 1 and first.verdict != second.verdict:
            turning += differing if len(decisive) == 2 else []
            moving += differing if decisive else []
    return list(dict.fromkeys(turning or moving))


def exceptions(trials: Sequence[Trial]) -> str:
    """Where a decisive verdict differs from the main one, by the fewest changes that give it."""
    parts = []
    for verdict in (v for v in DECISIVE if v != trials[0][1].verdict):
        found = [setting for setting, judged in trials if judged.verdict == verdict]
        least = [s for s in found if not any(o.picks.items() < s.picks.items() for o in found)]
        parts += [f"{verdict} with {', or with '.join(s.label for s in least)}"] if least else []
    return "; it is ".join(parts)


def sum_up(trials: Sequence[Trial], where: str) -> Finding:
    """``where`` describes the main setting."""
    judgements = [judged for _, judged in trials]
    finding, main = str(finding_of(judgements)), judgements[0]
    sentence = f"In {where} this is {main.verdict}: {main.evidence}."
    if len(trials) > 1:
        counts = Counter(judged.verdict for judged in judgements).most_common()
        tally = in_words(f"{verdict} in {count}" for verdict, count in counts)
        sentence += f" Of {len(trials)} settings, it is {tally}."
    if others := exceptions(trials):
        sentence += f" It is {others}."
    return Finding(
        finding, "; ".join(deciding_choices(trials)) if finding == DEPENDS else "", sentence
    )

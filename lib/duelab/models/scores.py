"""What a contextual policy believes about the arms' scores, whether linear or a Gaussian process.

A policy calls ``refit`` before it chooses and ``record`` after the duel. In between it may read
``scores``, and call ``measure_from`` and ``sample_scores``. One that seldom reads the scores calls
``remeasure`` in place of ``refit``, and ``rescore`` when it does.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from duelab.models.algebra import add, back_substitute, combine, copy, factorise, fill
from duelab.models.duels import UNSTORED, Duels, tally
from duelab.models.gaussian_process import (
    copy_if_new,
    kernel_features,
)
from duelab.models.logistic import Logistic, absorb, maximise, step_for
from duelab.models.spread import Spread, measure_row, narrow, whiten

GROWTH = 1.1  # An online fit is done afresh whenever the duels have grown by this factor.

# The places in ``ledger``:
RECORDED, FITTED, SOLVED, MEASURED = range(4)  # How many duels have come so far through each step.
FIRST, SECOND, OUTCOME, WEIGHT = range(4, 8)  # The last duel, and its weight in the variances.
OUTDATED, SCORED = range(8, 10)  # Whether variances must start afresh, and whether scores hold.


class Settings(NamedTuple):
    lengthscale: float  # 0 for the linear model.
    fixed_arms: bool
    online: bool
    settled: float  # A fit stops at a step this short.
    by_design: bool  # Variances come from the design matrix,
    by_posterior: bool  # or from the Laplace approximation, or are not wanted.
    exact_curvature: bool


class ScoreModel(NamedTuple):
    settings: Settings
    scores: np.ndarray  # The estimate for each arm on offer.
    design: np.ndarray  # The paper's V: the ridge, plus each duel's weight zz'. If ``by_design``.
    logistic: Logistic
    duels: Duels
    spread: Spread
    features: np.ndarray  # A column for each arm.
    seen_arms: np.ndarray
    last_difference: np.ndarray
    design_factor: np.ndarray
    ledger: np.ndarray

    def record(self, a: int, b: int, outcome: float, arms: np.ndarray, weight: float = 1.0) -> None:
        """Note a duel among these arms, to count ``weight`` times. A self-duel teaches nothing."""
        if a == b:
            return
        if _is_full(self):  # Late outcomes may come with no fit between them.
            _fit(self)
        _meet(self, arms)
        tally(self.duels, self.features, a, b, weight * outcome, weight * (1 - outcome))
        z, ledger = self.last_difference, self.ledger
        for k in range(len(z)):
            z[k] = self.features[k, a] - self.features[k, b]
        for k in range(len(z) if self.settings.by_design else 0):
            add(self.design[k], weight * z[k], z)
        ledger[RECORDED] += 1
        ledger[FIRST], ledger[SECOND], ledger[OUTCOME], ledger[WEIGHT] = a, b, outcome, weight

    def refit(self, arms: np.ndarray) -> None:
        """Bring the scores and variances up to date with the duels so far and these arms."""
        self.remeasure(arms)
        self.rescore()

    def remeasure(self, arms: np.ndarray) -> None:
        """Bring the variances up to date. They seldom need the fit, which costs far more."""
        _meet(self, arms)
        settings, ledger = self.settings, self.ledger
        if settings.online or settings.by_posterior:  # An online fit must see each duel by itself.
            _fit(self)
        waiting = ledger[RECORDED] - ledger[MEASURED]
        if settings.by_design or settings.by_posterior:
            if ledger[OUTDATED] or waiting > 1:
                _measure_afresh(self)
            elif waiting == 1:
                narrow(self.spread, int(ledger[FIRST]), int(ledger[SECOND]), ledger[WEIGHT])
        ledger[MEASURED], ledger[OUTDATED] = ledger[RECORDED], False

    def rescore(self) -> None:
        """Bring the scores up to date, for the arms last seen."""
        _fit(self)
        if not self.ledger[SCORED]:
            combine(self.scores, self.logistic.theta, self.features)
            self.ledger[SCORED] = True

    def measure_from(self, i: int) -> None:
        """Set ``spread.variances[i]``: the squared width of each arm's difference from arm i."""
        measure_row(self.spread, i)

    def sample_scores(self, rng: Generator, sample: np.ndarray) -> None:
        """One joint draw of all the scores from the Laplace approximation."""
        theta = self.logistic.vectors[0]
        for k in range(len(theta)):
            theta[k] = rng.standard_normal()
        back_substitute(self.logistic.factor, theta)
        add(theta, 1.0, self.logistic.theta)
        combine(sample, theta, self.features)


def _meet(model: ScoreModel, arms: np.ndarray) -> None:
    lengthscale = model.settings.lengthscale
    if model.settings.fixed_arms and not math.isnan(model.seen_arms[0, 0]):
        return
    if copy_if_new(model.seen_arms, arms, lengthscale == 0):
        if lengthscale > 0:
            kernel_features(arms, lengthscale, model.features)
        else:
            for k in range(len(model.features)):
                copy(model.features[k], arms[:, k])
        fill(model.duels.point_of, UNSTORED)
        model.ledger[OUTDATED], model.ledger[SCORED] = True, False


def _is_full(model: ScoreModel) -> bool:
    absorbs = model.settings.online and not model.settings.fixed_arms
    return absorbs and model.duels.used[1] == len(model.duels.pairs)


def _fit(model: ScoreModel) -> None:
    settings, ledger, fit = model.settings, model.ledger, model.logistic
    waiting = ledger[RECORDED] - ledger[FITTED]
    if waiting == 0:
        return
    slope = length = 0.0
    if waiting == 1:
        slope, length = step_for(fit, model.last_difference, ledger[OUTCOME], ledger[WEIGHT])
    full, grown = _is_full(model), ledger[RECORDED] >= GROWTH * ledger[SOLVED]
    solving = not settings.online or full or grown or length == 0
    if solving:
        if settings.online:
            length = 0.0  # Which asks for a new curvature.
        maximise(fit, model.duels, length, settings.settled, settings.exact_curvature)
        ledger[SOLVED] = ledger[RECORDED]
        if full:
            absorb(fit, model.duels)
    if settings.by_posterior:
        ledger[WEIGHT] = slope  # In the posterior's variances, a duel counts by its slope.
        ledger[OUTDATED] += solving  # After a whole fit, they start afresh.
    ledger[FITTED], ledger[SCORED] = ledger[RECORDED], False


def _measure_afresh(model: ScoreModel) -> None:
    factor = model.logistic.factor
    if model.settings.by_design:
        factor = model.design_factor
        for k in range(len(factor)):
            copy(factor[k], model.design[k])
        factorise(factor)
    whiten(model.spread, factor, model.features)


def layer(stack: ScoreModel, s: int) -> ScoreModel:
    """A live view of one model in a stack, whose arrays all have one more axis in front."""
    fit, duels, spread = stack.logistic, stack.duels, stack.spread
    return ScoreModel(
        stack.settings,
        stack.scores[s],
        stack.design[s],
        Logistic(
            fit.theta[s],
            fit.factor[s],
            fit.prior_mean[s],
            fit.prior_precision[s],
            fit.vectors[s],
            fit.by_point[s],
            fit.slopes[s],
            fit.pulls[s],
        ),
        Duels(
            duels.points[s],
            duels.columns[s],
            duels.pairs[s],
            duels.wins[s],
            duels.used[s],
            duels.point_of[s],
            duels.pair_of[s],
        ),
        Spread(
            spread.loadings[s],
            spread.variances[s],
            spread.row_states[s],
            spread.direction[s],
            spread.covariances[s],
        ),
        stack.features[s],
        stack.seen_arms[s],
        stack.last_difference[s],
        stack.design_factor[s],
        stack.ledger[s],
    )

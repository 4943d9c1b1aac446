"""A user's compiled code gives the numbers that Python gives, or an error that names the cause."""

from typing import NamedTuple

import numpy as np
import pytest

import duelab
from tests.engine.examples import HARD, PROBLEM

pytestmark = pytest.mark.slow  # Each compiles.
SOURCE = """
import math, random
from typing import NamedTuple
import numba, numpy as np

@numba.njit
def beyond(points): points[len(points) + 2] = 1.0

@numba.njit
def inverse(t): return t**-1

class Mine(NamedTuple):
    decay: float
    points: np.ndarray
    def choose(self, rng, t, arms):
        best = np.argmax(self.points)
        return best, (rng.integers(0, len(arms)) if rng.random() < {chance} else best)
    def learn(self, a, b, outcome, arms):
        self.points[a] += outcome - 0.5
        self.points[b] -= outcome - 0.5
        {more}

def mine(n_arms, decay: float = 1):
    return Mine(decay, np.zeros(n_arms))
"""


def final(cells, chance="t**-0.3", more="", horizon=500, **options):
    exec(SOURCE.format(chance=chance, more=more), cells)
    policies = {"Mine": {"algorithm": cells["mine"], **options}}
    return duelab.simulate(HARD, policies, horizon, 2, checkpoints=[])["regret"].tolist()


def test_a_whole_default_for_a_float_is_a_float(cells):
    chance = "100 * t**-self.decay"
    assert final(cells, chance) == final(cells, chance, compiled=False)


@pytest.mark.parametrize(
    ("chance", "cause"),
    [
        ("100 * t**-1", "line 17: a whole number is taken to a negative whole power"),
        ("100 * pow(t, -1)", "negative whole power"),
        ("100 * inverse(t)", "line 10: .* negative whole power"),
        ("1 / math.log(len(arms) * t**4)", r"the result of \* is a whole number beyond 64 bits"),
        ("1 / (1 << (t // 900))", "the result of << is a whole number beyond 64 bits"),
        ("1 / math.log(abs(t - 777))", "math.log has no finite value"),
        ("np.random.random()", "a generator that the seed does not reach"),
        ("random.random()", "a generator that the seed does not reach"),
        ("np.power(t, -1)", "in round 1 it fails as plain Python, with ValueError"),
    ],
)
def test_where_the_machine_would_part_from_python_the_cause_is_named(cells, chance, cause):
    with pytest.raises(ValueError, match=f"^Mine: .*{cause}"):
        final(cells, chance.replace("1 / math.log(abs", "math.log(abs"), horizon=60_000)


@pytest.mark.parametrize("start", [0, 9000], ids=["early", "late"])
def test_any_other_difference_is_found_by_playing_both_forms(cells, start):
    """For NumPy the sum of two true booleans is true, and for numba it is 2."""
    chance = f"((self.points[0] < 1e9) + (self.points[1] < 1e9 * (t > {start}) - 1e8)) - 1"
    with pytest.raises(ValueError, match="compiled code and plain Python differ in"):
        final(cells, chance, horizon=10_000)


@pytest.mark.parametrize("compiled", [True, False])
def test_a_helper_under_njit_cannot_write_out_of_bounds(cells, compiled):
    with pytest.raises(ValueError, match=r"^Mine: .*out of bounds"):
        final(cells, more="beyond(self.points)", compiled=compiled)


@pytest.mark.parametrize(
    ("more", "compiled", "words"),
    [
        ("self.decay += 1", True, r"learn assigns to the field decay.*self.decay\[0\]"),
        ("self.decay += 1", False, "learn assigns to the field decay"),
        ("self.points = self.points * 0.9", True, r"field points.*self.points\[:\]"),
    ],
)
def test_an_assignment_to_a_field_is_named_with_its_cure(cells, more, compiled, words):
    with pytest.raises(ValueError, match=words):
        final(cells, more=more, compiled=compiled)


class Listing(NamedTuple):
    history: list

    def choose(self, rng, t, arms):
        return 0, 1

    def learn(self, a, b, outcome, arms):
        self.history.append(outcome)


def test_a_list_as_a_field_is_named_with_its_cure():
    with pytest.raises(ValueError, match=r"field Listing.history is a list.*NumPy array"):
        duelab.simulate(PROBLEM, {"Mine": {"algorithm": lambda: Listing([0.0])}}, 10, 1)


class Borda(NamedTuple):
    """Its sums tie all the time, and NumPy and numba add them up in different orders."""

    wins: np.ndarray

    def choose(self, rng, t, arms):
        shares = ((self.wins + 1) / (self.wins + self.wins.T + 3)).sum(axis=1)
        return np.argmax(shares), rng.integers(0, len(arms))

    def learn(self, a, b, outcome, arms):
        self.wins[a, b] += outcome == 1
        self.wins[b, a] += outcome == 0


@pytest.mark.parametrize("kind", [float, int])
def test_rounding_raises_no_alarm_and_the_checks_change_no_number(kind):
    from duelab.engine.catalogue import recipe
    from duelab.engine.run import Run

    policy = {"algorithm": lambda n_arms: Borda(np.zeros((n_arms, n_arms), dtype=kind))}
    problems = {k: duelab.paper_instance("easy", k) for k in range(30, 40)}
    results = duelab.simulate(problems, {"Mine": policy}, 60, 1, checkpoints=[])
    unchecked = Run(problems[39], recipe(policy), 60, 0, 0)
    assert unchecked.play_through([60])[0, 0] == results["regret"].iloc[-1]


def test_a_world_is_checked_too(cells):
    from tests.engine.test_own_problem import SOURCE, simulate

    with pytest.raises(ValueError, match="negative whole power"):
        simulate(cells, SOURCE.replace("self.now[0] = t", "self.now[0] = t**-1"))
    with pytest.raises(ValueError, match="charged a regret of NaN"):
        simulate(cells, SOURCE.replace("RATE = 1", "RATE = np.nan"))


@pytest.mark.parametrize(
    "order", ["np.argsort(self.points)", "self.points.argsort()", "np.argpartition(self.points, 2)"]
)
def test_ties_fall_in_numpys_order_even_in_rounds_that_are_not_compared(cells, order):
    source = SOURCE.format(chance=1, more="")
    best = f"{order}[20] if t % 97 == 50 else t % 40"
    exec(source.replace("np.argmax(self.points)", best), cells)
    policies = {str(c): {"algorithm": cells["mine"], "compiled": c} for c in (True, False)}
    results = duelab.simulate(duelab.paper_instance("hard", 40), policies, 1000, 4)
    compiled, plain = results["regret"].to_numpy().reshape(2, -1)
    assert compiled.tolist() == plain.tolist()

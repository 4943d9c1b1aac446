"""Runs share nothing that changes, and every random number comes from the seed."""

import random
from typing import NamedTuple

import numpy as np
import pytest

import duelab
from tests.engine.examples import PROBLEM


class Points(NamedTuple):
    points: np.ndarray

    def choose(self, rng, t, arms):
        return np.argmax(self.points), rng.integers(0, len(arms))

    def learn(self, a, b, outcome, arms):
        self.points[a] += outcome - 0.5
        self.points[b] -= outcome - 0.5


def regret(algorithm, problem=PROBLEM, runs=4, **options):
    policies = {"Mine": {"algorithm": algorithm, "compiled": False, **options}}
    return duelab.simulate(problem, policies, 60, runs)["regret"].tolist()


def fresh():
    return Points(np.zeros(4))


def test_each_run_and_each_learner_has_its_own_copy_of_an_option():
    start = np.zeros(4)
    assert regret(Points, points=start) == regret(lambda x=start: Points(x)) == regret(fresh)
    learner = duelab.Learner({"algorithm": Points, "points": start}, 4)
    for _ in range(9):
        learner.tell(*learner.ask(), 1)
    assert not start.any()


def test_the_builder_is_called_once_for_each_run():
    calls = []
    regret(lambda: calls.append(1) or fresh(), runs=5)
    assert len(calls) == 5


def the_same_learner():
    learner = fresh()
    return lambda: learner


def views_of_one_array():
    table = np.zeros((2, 4))
    return lambda: Points(table[1])


def a_list_on_the_class():
    class Mine:
        points = [0.0] * 4
        choose, learn = Points.choose, Points.learn

    return Mine


def a_generator_outside():
    own = np.random.default_rng(0)

    class Mine(Points):
        def choose(self, rng, t, arms):
            return own.integers(0, 4, 2)

    return lambda: Mine(np.zeros(4))


def scoring_in(points):
    class Mine:
        def choose(self, rng, t, arms):
            return max(range(4), key=points.__getitem__), rng.integers(4)

        def learn(self, a, b, outcome, arms):
            points[a] += outcome

    return Mine


def a_list_outside():
    return scoring_in([0.0] * 4)


def a_dictionary_outside():
    return scoring_in(dict.fromkeys(range(4), 0.0))


def an_enclosed_number():
    wins = 0.0

    class Mine(Points):
        def learn(self, a, b, outcome, arms):
            nonlocal wins
            wins += outcome

    return lambda: Mine(np.zeros(4))


def a_global_number():
    source = "def learn(self, a, b, outcome, arms):\n    global wins\n    wins += outcome"
    exec(source, scope := {"wins": 0.0})
    return type("Mine", (), {"choose": lambda *_: (0, 1), "learn": scope["learn"]})


@pytest.mark.parametrize(
    "case",
    [
        the_same_learner,
        views_of_one_array,
        a_list_on_the_class,
        a_generator_outside,
        a_list_outside,
        a_dictionary_outside,
        an_enclosed_number,
        a_global_number,
    ],
)
def test_what_two_runs_change_is_refused(case):
    with pytest.raises(ValueError, match=r"^Mine: .* is changed by one run and seen by another"):
        regret(case())


def test_so_is_what_an_earlier_call_has_changed():
    regret(build := the_same_learner(), runs=1)
    with pytest.raises(ValueError, match=r"Points\.points .* changed by one run"):
        regret(build, runs=1)


def test_and_what_a_world_shares():
    from tests.engine.test_own_problem import SOURCE

    exec(SOURCE.replace("np.zeros(1))", "NOW)") + "NOW = np.zeros(1)", scope := {})
    with pytest.raises(ValueError, match="changed by one run and seen by another"):
        regret("uniform", scope["Mine"]())


def test_under_a_delay_the_state_must_be_in_fields():
    def build():
        return scoring_in(np.zeros(4))()

    assert len(regret(build)) > 1
    with pytest.raises(ValueError, match=r"enclosed variable .* late outcome\. Make it a field"):
        regret(build, duelab.delayed(PROBLEM, 5))


def test_each_run_may_rebind_a_number_of_its_own_and_all_may_make_one_table():
    table = None

    def build():
        duels = 0

        class Mine(Points):
            def learn(self, a, b, outcome, arms):
                nonlocal duels, table
                duels, table = duels + 1, table or (1, 2)
                Points.learn(self, a, b, outcome, arms)

        return Mine(np.zeros(4))

    assert regret(build) == regret(fresh)


def test_runs_may_add_to_one_log():
    log = []

    class Noting(Points):
        def learn(self, a, b, outcome, arms):
            log.append(outcome)
            Points.learn(self, a, b, outcome, arms)

    assert regret(lambda: Noting(np.zeros(4))) == regret(fresh) and log


def test_runs_may_share_what_they_only_read():
    table = np.arange(4.0)

    class Reader:
        def __init__(self, rng):
            self.table, self.rng, self.inner = table, rng, fresh()
            self.choose, self.learn = self.inner.choose, self.inner.learn

    assert regret(Reader) == regret(fresh)
    assert regret(Reader, restart=20) == regret(fresh, restart=20)


class FromNumpy(Points):
    def choose(self, rng, t, arms):
        return np.random.choice(4), 0


class FromPython(Points):
    def choose(self, rng, t, arms):
        return random.randrange(4), 0


class ImportsLate(Points):
    def choose(self, rng, t, arms):
        from random import randrange

        return randrange(4), 0


class FromTheSystem:
    def __init__(self):
        self.rng, self.points = np.random.default_rng(), np.zeros(4)

    choose, learn = Points.choose, Points.learn


@pytest.mark.parametrize(
    "algorithm",
    [
        lambda: FromNumpy(np.zeros(4)),
        lambda: FromPython(np.zeros(4)),
        lambda: ImportsLate(np.zeros(4)),
        lambda: Points(np.random.normal(size=4)),
        FromTheSystem,
    ],
    ids=["np.random", "random", "a local import", "in the builder", "an unseeded generator"],
)
def test_random_numbers_from_elsewhere_are_refused(algorithm):
    with pytest.raises(ValueError, match=r"^Mine: it draws from a generator that the seed does"):
        regret(algorithm)

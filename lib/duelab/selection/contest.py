"""The evidence against each item, and which duel would add most to it.

Against each item a gambler starts with 1, and in each of its duels bets that it will lose, at even
odds. If no item beats it the bets are fair or worse, so by Ville's inequality the gambler ever
holds 1 / risk with a chance of at most that risk. Then the item is out. How much is staked, and who
meets whom, affects only how long this takes. docs/live.md has the whole argument.
"""

import math
from array import array
from collections import defaultdict
from functools import partial

import numpy as np

from duelab.ratings import Counts

PRIOR_DUELS = 24.0  # What Elo's rule counts for, beside a pair's own duels.
BOLDEST = 0.8  # The largest share of its wealth that a gambler can lose in one duel.
OPENING_EDGE = 0.25  # Assumed while results are awaited, or a first batch would carry no stakes.
LEAST_MEETINGS = 6  # Of the item that is named, with each rival.
LEAD = 0.25  # By how many roots of their duels it must lead each rival, in points above half.
SPREAD = 0.33  # The spread of a Thompson draw after one duel; a full posterior has 0.5.


class Gambler:
    """Bets that an item's share stays below a line, and wins once its wealth reaches a goal."""

    def __init__(self, line: float, goal: float) -> None:
        self.line, self.log_goal, self.has_won = line, math.log(goal), False
        self.log_returns = array("d")  # In the order of the bets. An open one counts as lost.
        self.log_settled = 0.0  # The wealth from the settled bets alone, which proves nothing.

    def bet(self, guess: float, variance: float) -> "Bet":
        """By Kelly's rule, which makes wealth grow fastest if the guess of the share is right."""
        edge = max(self.line - guess, 0.0)
        stake = min(edge / (variance + (self.line - 0.5) * edge), BOLDEST / (1 - self.line))
        self.log_returns.append(math.log1p(stake * (self.line - 1)))
        return self, len(self.log_returns) - 1, stake

    def settle(self, number: int, stake: float, share: float | None) -> None:
        """A failure returns the stake."""
        self.log_returns[number] = 0 if share is None else math.log1p(stake * (self.line - share))
        self.log_settled += self.log_returns[number]
        if self.log_settled >= self.log_goal and not self.has_won:  # Seldom, which saves time.
            self.has_won = bool(np.array(self.log_returns).cumsum().max() >= self.log_goal)


Bet = tuple[Gambler, int, float]  # With its number among that gambler's bets, and its stake.


class Contest:
    def __init__(self, n_items: int, risk: float, margin: float) -> None:
        self.margin = margin
        self.duels, self.points, self.waiting = np.zeros((3, n_items, n_items))
        self.by_seat = Counts(np.zeros_like(self.duels), np.zeros_like(self.duels), seated=True)
        self.elo, self.played = np.zeros((2, n_items))  # In log-odds, and only for guesses.
        self.squares, self.outcomes = 1.0, 4  # Ties make outcomes vary less, and allow bolder bets.
        self.against = [Gambler(0.5, (2 if margin else 1) / risk) for _ in range(n_items)]
        self.is_in = np.ones(n_items, dtype=bool)
        # With a margin, (i, j) bets against "i beats j by more than that", for half of the risk.
        gambler = partial(Gambler, 0.5 + margin, 2 * (n_items - 1) / risk)
        self.near: dict[tuple[int, int], Gambler] = defaultdict(gambler)
        self.nearness = np.zeros((n_items, n_items))  # How far each has come; 1 once it has won.

    def stake(self, a: int, b: int, untold: float = 0.0) -> list[Bet]:
        """The bets against a and against b in turn, fixed as their duel is handed out.

        With the chance ``untold`` it will stay open, and so count as lost for every gambler.
        """
        duels, waiting = self.duels.item(a, b), self.waiting.item(a, b)
        guess = (self.points.item(a, b) + PRIOR_DUELS * self._rated(a, b)) / (duels + PRIOR_DUELS)
        hope = OPENING_EDGE * waiting / (duels + waiting + 4) ** 1.5  # It fades as results come in.
        self.waiting[a, b] = self.waiting[b, a] = waiting + 1
        gamblers = [self.against[a], self.against[b]]
        gamblers += [self.near[a, b], self.near[b, a]] if self.margin else []
        guesses = [(1 - untold) * (share - hope) + untold for share in (guess, 1 - guess)]
        variance = self.squares / self.outcomes
        return [gambler.bet(guesses[k % 2], variance) for k, gambler in enumerate(gamblers)]

    def record(self, a: int, b: int, bets: list[Bet], outcome: float | None) -> None:
        """Settle the bets of a duel in which a sat first, and learn from it unless it failed."""
        self.waiting[a, b] = self.waiting[b, a] = self.waiting.item(a, b) - 1
        for k, (gambler, number, stake) in enumerate(bets):
            gambler.settle(number, stake, 1 - outcome if k % 2 and outcome is not None else outcome)
        for i, j in ((a, b), (b, a)):
            self.is_in[i] = not self.against[i].has_won
            if self.margin:
                near = self.near[i, j]
                self.nearness[i, j] = near.has_won or min(near.log_settled / near.log_goal, 0.99)
        if outcome is not None:
            self._learn(a, b, outcome)

    def _learn(self, a: int, b: int, outcome: float) -> None:
        surprise = outcome - self._rated(a, b)
        for i, j, share, gain in ((a, b, outcome, surprise), (b, a, 1 - outcome, -surprise)):
            self.duels[i, j] += 1
            self.points[i, j] += share
            self.played[i] += 1
            self.elo[i] += 5 * gain / (self.played.item(i) + 8)  # Elo's rule, slowing down.
        self.by_seat.duels[a, b] += 1
        self.by_seat.points[a, b] += outcome
        self.squares, self.outcomes = self.squares + (outcome - 0.5) ** 2, self.outcomes + 1

    def _rated(self, a: int, b: int) -> float:
        return (1 + math.tanh((self.elo.item(a) - self.elo.item(b)) / 2)) / 2

    def unchallenged(self) -> np.ndarray:
        """The items still in that no other such item can beat by more than the margin."""
        left = np.flatnonzero(self.is_in)
        if not self.margin:
            return left if len(left) == 1 else left[:0]
        return left[(self.nearness[np.ix_(left, left)] == 1).sum(axis=0) == len(left) - 1]

    def suspects(self, item: int) -> np.ndarray:
        """The rivals that it has seldom met or that seem to beat it, as one would in a cycle."""
        duels = self.duels[item]
        needed = (0.5 - self.margin) * duels + LEAD * np.sqrt(duels)
        doubtful = (self.points[item] < needed) | (duels < LEAST_MEETINGS)
        doubtful[item] = False
        return np.flatnonzero(doubtful)

    def winner(self) -> int | None:
        if not self.margin and np.count_nonzero(self.is_in) > 1:  # It is asked after every duel.
            return None
        return next((int(i) for i in self.unchallenged() if not self.suspects(i).size), None)

    def next_pairs(self, rng: np.random.Generator, count: int) -> list[tuple[int, int]]:
        """A random contender meets whichever rival does best against it in a Thompson draw."""
        if (found := self.unchallenged()).size:
            rivals = np.resize(rng.permutation(self.suspects(found[0])), count)
            return [(int(found[0]), int(rival)) for rival in rivals]
        left = np.flatnonzero(self.is_in)
        items = left[rng.integers(len(left), size=count)]
        rated = (1 + np.tanh((self.elo[items, None] - self.elo) / 2)) / 2
        guess = (self.points[items] + PRIOR_DUELS * rated) / (self.duels[items] + PRIOR_DUELS)
        draws = guess + SPREAD * rng.standard_normal(guess.shape) / np.sqrt(self.duels[items] + 4)
        draws[np.arange(count), items] = np.inf
        rivals = draws.argmin(axis=1)
        if self.margin:  # Near ties never end, so half the duels go to clearing one item.
            nearest = left[self.nearness[np.ix_(left, left)].sum(axis=0).argmax()]
            open_ = left[(self.nearness[left, nearest] < 1) & (left != nearest)]
            clearing = rng.random(count) < 0.5
            items[clearing], rivals[clearing] = rng.choice(open_, clearing.sum()), nearest
        return list(zip(items.tolist(), rivals.tolist(), strict=True))

"""PrefLib's rankings. The duels of one ballot form a cluster."""

import re
from dataclasses import replace
from typing import TextIO

import numpy as np

from duelab.ratings import Counts
from duelab.readers.clusters import BallotClusters
from duelab.readers.preferences import Preferences, from_counts
from duelab.readers.rows import FENCE
from duelab.readers.sources import require_few_items
from duelab.readers.spelling import amount, name_in, quoted
from duelab.validation import naming, require_memory

PREFLIB_SUFFIXES = (".soc", ".soi", ".toc", ".toi")
# preflibtools skips what it does not understand, so each line is checked before it is parsed.
_RANK = r"\s*(\d+|\{\s*(\d+\s*(,\s*\d+\s*)*)?\})\s*"
_BALLOT = re.compile(rf"\d{{1,15}}\s*:({_RANK}(,{_RANK})*,?)?")


def read_ballots(file: TextIO, complete: bool, last: bool) -> Preferences:
    from preflibtools.instances import OrdinalInstance  # Slow to import.

    header = OrdinalInstance()
    names: dict[int, str] = {}
    ranks: list[np.ndarray] = []
    voters: list[int] = []
    for row, text in enumerate(map(str.strip, file), 1):
        with naming(f"row {row}"):
            if text.startswith("#") and not voters:
                header.alternatives_name.clear()
                header.parse_metadata(text.replace("\N{NO-BREAK SPACE}", " "))
                for number, name in header.alternatives_name.items():
                    if number in names:
                        raise ValueError(f"alternative {number} is named twice")
                    names[number] = name_in(name)
                require_few_items(max(header.num_alternatives, len(names)))
            elif text and not text.startswith(("#", FENCE)):
                if not voters:
                    _require_names(len(names), header.num_alternatives)
                    index = {number: place for place, number in enumerate(names)}
                if not _BALLOT.fullmatch(text):
                    raise ValueError(
                        f"should be a ballot such as '2: 3,{{1,4}},2', not {quoted(text)}"
                    )
                ballot = OrdinalInstance()
                ballot.parse([text])
                [(order, count)] = ballot.multiplicity.items()
                require_memory(50.0 * len(voters) * len(names), "so many different ballots")
                ranks.append(_ranks(order, index, complete))
                voters.append(count)
    if not voters:
        raise ValueError("there are no ballots")
    if header.num_voters not in (0, total := sum(voters)):
        raise ValueError(f"NUMBER VOTERS is {header.num_voters:,}, but there are {total:,} ballots")
    return _counted(np.array(ranks), np.array(voters, float), list(names.values()), last)


def _require_names(named: int, declared: int) -> None:
    if not named:
        raise ValueError("should come after lines such as '# ALTERNATIVE NAME 1: Paris'")
    if declared and named != declared:
        raise ValueError(f"NUMBER ALTERNATIVES is {declared}, but {named} are named above this row")


def _ranks(order: tuple[tuple[int, ...], ...], index: dict[int, int], complete: bool) -> np.ndarray:
    """Each item's rank on the ballot; infinite if it is left out."""
    ranks = np.full(len(index), np.inf)
    for rank, tied in enumerate(order):
        for number in tied:
            if number not in index:
                raise ValueError(f"there is no alternative {number}")
            if ranks[index[number]] < np.inf:
                raise ValueError(f"alternative {number} is ranked twice")
            ranks[index[number]] = rank
    if complete and (listed := np.isfinite(ranks).sum()) < len(index):
        raise ValueError(
            f"ranks {listed} of {len(index)} alternatives; only .soi and .toi may leave any out"
        )
    return ranks


def _counted(ranks: np.ndarray, voters: np.ndarray, names: list[str], last: bool) -> Preferences:
    """With ``last``, a listed item beats those left out. Two of those are never compared."""
    is_listed, points = np.isfinite(ranks), np.zeros(ranks.shape)
    wins, ties = np.zeros((len(names), len(names))), 0
    for rank, listed, own, count in zip(ranks, is_listed, points, voters, strict=True):
        items, rivals = np.flatnonzero(listed), np.flatnonzero(listed | last)
        shares = (1 + np.sign(rank[rivals] - rank[items, None])) / 2
        wins[items[:, None], rivals] += count * shares
        own[items] = shares.sum(axis=1) - 0.5  # Less its tie with itself.
        ties += count * ((shares == 0.5).sum() - len(items)) / 2
    np.fill_diagonal(wins, 0)
    clusters = BallotClusters(voters, points, is_listed, last)
    found = from_counts(Counts(wins, wins, clusters=clusters), names)
    ballots = amount(voters.sum(), "ballot")
    reading = f"Read {ballots}, each as a duel between every two items that it lists"
    reading += ", and a win for those over the rest" if last else ""
    reading += f": {found.reading}, with {amount(ties, 'tie')}"
    if idle := voters[is_listed.sum(axis=1) < (1 if last else 2)].sum():
        reading += f"; {amount(idle, 'ballot')} compared nothing"
    if not (last or is_listed.all()):
        reading += '; say unlisted="last" if the items that a ballot leaves out rank below the rest'
    return replace(found, reading=reading)

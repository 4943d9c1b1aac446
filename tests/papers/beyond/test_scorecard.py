"""The scorecard's tables and figures, from regrets worked by hand."""

import pytest

from duelab.papers.beyond.scorecard import draw, safest, scorecard
from tests.papers.tables import finals

CARD = scorecard(
    finals("z", bold=[9, 11], steady=[19, 21], poor=[299, 301]),
    finals("y", bold=[49, 51], steady=[9, 11], poor=[29, 31]),
    finals("x", "copeland", steady=[4, 6]),
)


def test_multiples_are_of_the_least_in_each_regime():
    assert CARD["regime"].tolist() == list("zzzyyyx")
    assert CARD["multiple"].tolist() == pytest.approx([1, 2, 30, 5, 1, 3, 1])


def test_the_safest_have_the_least_worst_multiple():
    found = safest(CARD, {"both": "zy", "one": "y"})
    assert found.loc["both"].tolist() == ["steady: 2", "bold: 5"]
    assert found.loc["one"].tolist() == ["steady: 1", "poor: 3"]


def test_the_map_keeps_the_order_stars_the_best_and_parts_the_kinds_of_regret():
    ax = draw(CARD, "").axes[0]
    cells = ["1.0*", "5.0", "2.0", "1.0*", "1.0*", "30", "3.0"]
    assert [text.get_text() for text in ax.texts] == cells
    assert [label.get_text() for label in ax.get_xticklabels()] == list("zyx")
    assert [line.get_xdata()[0] for line in ax.lines] == [2]

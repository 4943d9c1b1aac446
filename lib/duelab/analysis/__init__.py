"""From runs to intervals, verdicts, findings and figures: all that any paper's notebook needs."""

from duelab.analysis.charts.lines import chart
from duelab.analysis.claims.comparisons import bounded, growth, ratios, under_bound
from duelab.analysis.claims.evidence import (
    Judgement,
    Measure,
    Measures,
    all_of,
    means,
    never,
    rarely,
    share,
)
from duelab.analysis.claims.report import Report
from duelab.analysis.claims.verdicts import Verdict, most_hold, some_hold
from duelab.analysis.statistics.intervals import Interval, frequency_interval, ratio_interval
from duelab.analysis.statistics.results import (
    UNIFORM,
    at_horizon,
    final_regret,
    log_spaced,
    summarise,
)
from duelab.analysis.statistics.standings import leaders, over_best, standings
from duelab.analysis.statistics.tuning import best_options
from duelab.engine.run import Run
from duelab.engine.watching import observe
from duelab.parameters.choices import Setting
from duelab.protocol import TIE
from duelab.text import escaped, in_markdown, in_words, rounded

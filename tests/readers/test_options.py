"""What a user says a file means is what is read."""

import re

import pandas as pd
import papermill.translators
import pytest

import duelab
from duelab.parameters.plan import plan
from duelab.project import Notebook
from publishing import ROOT
from tests.readers.files import KINDS, LOGS, SAVES, head_to_head, refusal


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"a": "left"}, "name both columns"),
        ({"a": "left", "b": "left"}, "both name the column"),
        ({"a": "left", "b": "rihgt"}, "no column 'rihgt' among 'left', 'right', 'winner'"),
        ({"winner": "w", "scores": ["s", "t"]}, "one or the other"),
        ({"scores": "s"}, "scores: should name two columns"),
        ({"fill": "half"}, "fill: should be 'bradley_terry'"),
        ({"name": "my.npy", "winner": "w"}, "has no columns"),
        ({"unlisted": "last"}, "only PrefLib's ballots"),
        ({"cluster": "prompt"}, "no column 'prompt' among"),
        ({"winner": ["winner", "winner"]}, "both name the column"),
        ({"name": "my.cat"}, "PrefLib's categories"),
        ({"name": "my.wmd"}, "PrefLib's weighted matchings"),
        ({"outcome": "p", "labels": {"H": 1}}, "outcome: give one or the other"),
        ({"wins": "x,y", "count": "n"}, "wins and count: give one or the other"),
        ({"wins": "x"}, "wins: should name two columns"),
        ({"scores": "winner,winner"}, "both name the column 'winner'"),
        ({"tie": "Winner"}, "winner and tie: both name the column 'winner'"),
        ({"count": True}, "this is a log, so name the column"),
        ({"labels": {"left": 2}}, "labels: should be less than or equal to 1"),
        ({"labels": {"left": 1, "LEFT": 0}}, "differs from another label only in case"),
        ({"labels": ["left", "right"]}, "should give a's share for each value"),
        ({"prior": 0.5}, "add fill"),
        ({"features": [[1, 2]]}, "features: should be a path or a pandas DataFrame"),
    ],
)
def test_bad_options(read, options, message):
    with pytest.raises(ValueError, match=message):
        read(LOGS["sides"], **options)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("save", ["clean", "semicolons and decimal commas"])
@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_file(read, kind, save):
    text, options, won, lost = KINDS[kind]
    found = read(SAVES[save](text + "\n"), **options)
    assert head_to_head(found) == (won, lost)
    assert f"2 items and {won + lost:g} duels" in found.reading


@pytest.mark.parametrize(
    ("kind", "old", "new", "message"),
    [
        ("totals", "7,2", "7,", "row 2: a count is missing; write 0"),
        ("totals", "7,2", "7,-2", "row 2: the count '-2' should be from 0"),
        ("counts", "8", '"1,200"', "row 2: the count '1,200' may hold thousands"),
        ("tie flag", "TRUE", "2", "row 3: the flag '2' should be"),
        ("shares", "0.75", "75", "row 2: the outcome '75' should be a number from 0 to 1"),
        ("shares", "left,right", "x,y", "name the columns of the two items with a and b"),
        ("football", ",D", ",X", "row 4: unknown winner 'X'; expected .* 'H', 'D', 'A'"),
    ],
)
def test_bad_cells(read, kind, old, new, message):
    text, options, _, _ = KINDS[kind]
    assert re.search(message, refusal(read, text.replace(old, new), **options))


@pytest.mark.parametrize(
    ("kind", "settings"),
    [
        ("totals and ties", "a=x b=y wins=w,l,d"),
        ("totals", "a=x b=y wins=[xw,yw]"),
        ("counted ties", "tie=tied count=n"),
        ("both orders", "a=x b=y winner=[v,w]"),
        ("both orders", "a=x b=y winner=v,w"),
        ("two flags of ties", "a=x b=y outcome=won tie=[d,e]"),
        ("prompts", "cluster=q"),
        ("prompts", "cluster=false count=false"),
        ("sides and a code", "labels={skip:_null}"),
        ("no tie flag", "tie=false"),
        ("no counts", "count=False"),
        ("matrix of wins", "count=true"),
        ("counted shares", "a=x b=y outcome=p count=n fill=bradley_terry prior=0.5"),
        ("football", "a=Home b=Away winner=FTR labels={H:_1,_D:_0.5,_A:_0}"),
        ("football", "a=Home b=Away winner=FTR labels={H:1,D:0.5,A:0}"),
        ("football", "a=Home b=Away winner=FTR labels=H=1,D=0.5,A=0"),
        ("football", "a=Home b=Away winner=FTR labels.H=1 labels.D=0.5 labels.A=0"),
        ("chess", "a=x b=y labels={1-0:_1,_0-1:_0,_1/2-1/2:_0.5,_'*':_null}"),
        ("signs", "a=x b=y labels={-1:_1,_0:_.5,_1:_0}"),
        ("signs", "a=x b=y labels=-1=1,0=0.5,1=0"),
    ],
)
def test_options_pass_from_the_command_line_into_the_notebook(read, kind, settings):
    """In these settings an underscore after a colon or a comma stands for a space."""
    pairs = (re.sub("(?<=[:,])_", " ", setting).split("=", 1) for setting in settings.split())
    changed = plan(Notebook(ROOT, "beyond/own_data"), dict(pairs), False).changed
    injected = {}
    exec(papermill.translators.PythonTranslator.codify(changed), {}, injected)
    text, _, *wins = KINDS[kind]
    assert head_to_head(read(text, **injected)) == tuple(wins)


def test_the_reading_accounts_for_every_row_and_column(read):
    header = "day,left,right,winner\n"
    found = read(f"{header}1,A,B,left\n1,A,B,\n2,A,A,left\n{header}2,B,A,tie\n3,B,A,right")
    assert found.reading == (
        "Read 'left' as item a, 'right' as item b, 'winner' as the side that won: 2 items and "
        "3 duels, with 1 tie; passed over 1 repeated header and 1 row that nobody judged and "
        "1 duel of an item with itself and the column 'day'."
    )


def test_the_winner_may_be_the_second_item(read):
    text, options, _, _ = KINDS["the winner second"]
    found = read(text, **options)
    assert (found.names, found.seats) == (["Bo", "Ann"], None)
    assert "'x' as item a, 'y' as item b, 'y' as the item that won" in found.reading


def test_the_first_seat_has_its_wins_and_losses_without_ties(read):
    text = "left,right,winner,n\nA,B,A,5\nB,A,B,2\nB,A,A,1\nA,B,tie,9"
    assert read(text, count="n").seats == ("left", 7, 1)
    assert read("winner,loser\nA,B").seats is None
    assert read("winner,loser,s,t\nA,B,2,1", a="winner", b="loser", scores="s,t").seats is None


@pytest.mark.parametrize("option", ["winner", "outcome"])
def test_another_scale_is_told_how_to_rescale(read, option):
    table = pd.DataFrame({"left": "Ann", "right": "Bo", "preference": [1, 1.5]})
    message = refusal(read, table.to_csv(), **{option: "preference"})
    exec(re.search("as in (.*?), ", message)[1], {"table": table, "column": "preference"})
    assert duelab.read_preferences(table, outcome="preference").p[0, 1] == 0.75


@pytest.mark.parametrize("separator", ["\t", "|", " ", ";"])
@pytest.mark.parametrize("options", [{"wins": ("p", "q")}, {"scores": ("p", "q"), "count": False}])
def test_a_point_among_whole_numbers_may_set_off_thousands(read, separator, options):
    text = "x,y,p,q\nA,B,900,800\nA,B,1.234,900".replace(",", separator)
    with pytest.raises(ValueError, match=r"row 3: .*'1.234' may hold thousands"):
        read(text, a="x", b="y", **options)


def test_it_is_a_decimal_point_between_commas_beside_other_decimals_and_in_a_dataframe(read):
    table = pd.DataFrame({"winner": ["A", "B"], "loser": ["B", "A"], "n": [1.125, 3]}, dtype=object)
    found = [read(table.to_csv(index=False), count="n"), duelab.read_preferences(table, count="n")]
    found.append(read("winner\tloser\tn\nA\tB\t1.125\nB\tA\t2.5\nB\tA\t0.5", count="n"))
    assert [one.wins.tolist() for one in found] == [[[0, 1.125], [3, 0]]] * 3


def test_a_selections_log_takes_no_options_for_columns(tmp_path):
    selection = duelab.Selection(["a", "b"], log=tmp_path / "log.jsonl")
    selection.tell(selection.ask()[0].id, 1)
    with pytest.raises(ValueError, match="a selection's log has no columns"):
        duelab.read_preferences(tmp_path / "log.jsonl", cluster="prompt")

"""``duelab figures`` with real kernels, on a tiny project."""

import csv
import signal

import psutil
import pytest

from duelab.parameters.cell import MARK
from duelab.project import Notebook
from tests.projects import (
    PARAMETERS,
    SAVE,
    figures,
    finish,
    results,
    start_figures,
    terminal,
    wait_for,
    write_notebook,
)

pytestmark = pytest.mark.slow
FOLLOWING = f"{MARK}params/g/one.yml\n{PARAMETERS}"


def test_only_what_changed_is_run_and_results_repeat_to_the_byte(root):
    (root / "data.txt").write_text("first")
    write_notebook(root, "g/one", SAVE, "print(runs)", yaml="runs: 7\ntitle: data.txt")
    write_notebook(root, "g/two", SAVE)
    assert figures(root)[0] == 0
    made = results(root)
    assert "2 notebook(s) up to date" in figures(root)[1]

    (root / "data.txt").write_text("second")
    _, output = figures(root)
    assert "made g/one" in output and "g/two" not in output
    (root / "figures/g/two.csv").unlink()
    assert "made g/two" in figures(root)[1]
    assert results(root) == made

    assert figures(root, "g/two", "--set", "horizon=5")[0] == 0
    assert (root / "duelab-results/figures/g/two.csv").read_text() == "5"
    assert results(root) == made

    # A value taken out of the file no longer applies.
    (root / "params/g/one.yml").write_text("")
    figures(root)
    assert b'"20\\n"' in results(root)["notebooks/g/one.ipynb"]


def test_the_file_is_written_into_its_cell_and_then_all_is_up_to_date(root):
    write_notebook(root, "g/one", "print(runs)", parameters=FOLLOWING, yaml="runs: 7")
    assert figures(root)[0] == 0
    assert Notebook(root, "g/one").sources()[1] == FOLLOWING.replace("= 20", "= 7")
    made = results(root)["notebooks/g/one.ipynb"]
    assert b'"7\\n"' in made and b"injected" not in made
    assert "1 notebook(s) up to date" in figures(root)[1]
    (root / "notebooks/g/one.ipynb").write_bytes(made.replace(b"print(runs)", b"print(-runs)"))
    figures(root)
    assert b'"-7\\n"' in results(root)["notebooks/g/one.ipynb"]


def test_a_kernel_that_is_handed_on_carries_nothing_over(root):
    """The second also imports a user's file, so it is run again and its kernel is not kept."""
    (root / "helper.py").write_text("VALUE = 'first'")
    look = "import os, sys\nprint(os.getpid(), 'left' in dir(), 'helper' in sys.modules)\nleft = 1"
    for name, cell in [("a", "pass"), ("b", "import helper\nhelper.VALUE"), ("c", "pass")]:
        write_notebook(root, f"g/{name}", look, cell, SAVE, parameters=FOLLOWING)
    assert figures(root, "--jobs", "1")[0] == 0
    a, b, c = (
        "".join(Notebook(root, f"g/{name}").read()["cells"][2]["outputs"][0]["text"]).split()
        for name in "abc"
    )
    assert a == b != c and a[1:] == c[1:] == ["False", "False"]
    assert {f"figures/g/{name}.csv" for name in "abc"} < set(results(root))
    (root / "helper.py").write_text("VALUE = 'the second'")
    assert "2 notebook(s) up to date" in figures(root)[1]
    assert b"'the second'" in results(root)["notebooks/g/b.ipynb"]


def test_a_real_kernel_gives_the_parameters_and_the_tables_their_columns(root):
    imports = """from duelab.analysis import Report
from duelab.analysis.claims.evidence import Judgement
from duelab.analysis.claims.verdicts import Verdict
from duelab.parameters import Choices, Maybe, Runs, Seed
report = Report()"""
    cell = "runs: Runs = 2\nseed: Seed = 0\ndata: Maybe[str] = None\nchoices: Choices = {}"
    judging = """globals().pop("__annotations__", None)  # Python 3.14 has none.
main = report.use(globals())
report.judge("=Many", lambda s: Judgement(
    f"{s.runs} of {s.data}", Verdict.REPLICATED if s.runs > 5 else Verdict.CONTRADICTED
))
report.conclude()"""
    yaml = "choices: {size: {large: {runs: 1e1}}}"
    write_notebook(root, "g/one", judging, imports=imports, parameters=f"{MARK}\n{cell}", yaml=yaml)
    status, output = figures(root, "--out", "out", "--set", "seed=4")
    assert status == 0 and "unknown" not in output, output
    claims, findings = (
        list(csv.reader((root / "out/figures" / name).read_text().splitlines()))
        for name in ("claims.csv", "findings.csv")
    )
    for row in claims:
        row[3] = row[3].partition(";")[0]  # The evidence goes on to speak of fresh runs.
    assert claims == [
        ["notebook", "claim", "setting", "evidence", "verdict", "seed", "choices"],
        ["g/one", "'=Many", "the main setting", "2 of None", "contradicted", "4", "runs=2; seed=4"],
        ["g/one", "'=Many", "large", "10 of None", "replicated", "4", "runs=10; seed=4"],
    ]
    assert findings[0] == ["notebook", "claim", "finding", "decided_by", "sentence"]
    assert [row[:4] for row in findings[1:]] == [["g/one", "'=Many", "depends", "size"]]


def test_a_failure_is_named_and_harms_nothing(root):
    write_notebook(root, "g/bad", SAVE, "assert horizon > 5, 'too short'")
    write_notebook(root, "g/dead", "import os\nif horizon == 5: os._exit(1)")
    write_notebook(root, "g/good", SAVE)
    write_notebook(root, "g/quits", SAVE, "raise SystemExit", "print(1)")
    figures(root, "g/bad")
    before = results(root)
    for name in ("bad", "dead"):
        (root / f"params/g/{name}.yml").write_text("horizon: 5")
    status, output = figures(root)
    assert status == 1
    assert "FAILED g/bad: cell In [5] (assert horizon > 5" in output and "too short" in output
    assert "FAILED g/dead: the kernel died" in output
    assert "made g/good" in output and "Traceback" not in output
    after = results(root)
    assert all(after[name] == before[name] for name in before if "bad" in name)
    assert "FAILED g/quits: it stopped before its last cell" in output
    assert "figures/g/quits.csv" not in after
    assert output.splitlines()[-1].startswith("failed: ") and "figures and verdicts" not in output

    assert figures(root, "g/bad", "--out", "out")[1].splitlines()[-1] == "failed: g/bad"
    assert results(root / "out") == {}


def test_a_wrong_checksum_fails_its_notebook_alone(root):
    (root / "pref_arxiv.txt").write_text("0.5")
    cell = "from duelab.readers.datasets import load_dataset\nload_dataset(datasets[0])"
    write_notebook(root, "g/real", cell, parameters='datasets: Several[DatasetName] = ["arxiv"]')
    write_notebook(root, "g/good", SAVE)
    status, output = figures(root, DUELAB_DATA=str(root))
    assert status == 1 and "made g/good" in output
    assert "FAILED g/real" in output and "pref_arxiv.txt: the checksum is wrong" in output


def test_two_jobs_at_once_leave_whole_results(root):
    write_notebook(root, "g/one", SAVE)
    jobs = [start_figures(root, "--out", "both") for _ in range(2)]
    assert [finish(job)[0] for job in jobs] == [0, 0]
    figures(root, "--out", "alone")
    assert results(root / "both") == results(root / "alone")


@pytest.mark.parametrize("blow", [signal.SIGINT, signal.SIGKILL], ids=["ctrl-c", "kill"])
def test_an_interrupted_job_leaves_no_kernel_and_no_partial_result(root, blow):
    write_notebook(root, "g/one", SAVE, "pathlib.Path('running').touch()\nwhile True: pass")
    before = results(root)
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)  # As in a background job.
    with start_figures(root) as job:
        signal.signal(signal.SIGINT, usual)
        wait_for((root / "running").exists)
        children = psutil.Process(job.pid).children()
        [kernel] = [child for child in children if "ipykernel_launcher" in child.cmdline()]
        job.send_signal(blow)
        job.wait(60)
        status, output = finish(job)
    wait_for(lambda: not kernel.is_running() or kernel.status() == psutil.STATUS_ZOMBIE)
    assert status != 0 and "Traceback" not in output
    assert results(root) == before


def test_progress_is_shown_on_a_terminal_and_kept_out_of_logs_and_notebooks(root):
    cell = """import os, time
from duelab.engine import progress
progress.PATIENCE = 0
with progress.counting(9) as advance:
    advance(4)
    while not os.path.exists("seen"): time.sleep(0.05)"""
    write_notebook(root, "g/one", cell)
    with terminal() as (file, shown), start_figures(root, "--out", "a", stderr=file) as job:
        wait_for(lambda: b"g/one: 4 of 9 runs" in shown)
        (root / "seen").touch()
        assert finish(job)[0] == 0
    assert b"0 of 1 notebooks" in shown and b" left" in shown
    running, made, place = figures(root, "--out", "b")[1].splitlines()
    assert running.startswith("running 1") and made.startswith("[1/1] made")
    assert place == f"figures and verdicts: {root / 'b/figures'}"
    assert results(root / "a") == results(root / "b")
    assert Notebook(root / "a", "g/one").read()["cells"][-1]["outputs"] == []


def test_a_file_that_no_parameter_names_is_watched_too(root):
    (root / "data").mkdir()
    (root / "data/a.csv").write_text("x\n1")
    cell = "import glob, pandas\n[pandas.read_csv(f).x[0] for f in sorted(glob.glob('data/*'))]"
    write_notebook(root, "g/one", cell, parameters=FOLLOWING)
    figures(root)
    assert "1 notebook(s) up to date" in figures(root)[1]
    for file in ("a.csv", "b.csv"):
        (root / "data" / file).write_text("x\n2")
        assert "made g/one" in figures(root)[1]


def test_a_notebook_of_ones_own_runs_in_its_folder_with_its_yaml(root):
    """It is left as it was, and an edit to the copy that duelab made is set aside."""
    imports = """import duelab
from duelab import analysis
from duelab.parameters import *
report = analysis.Report()"""
    cell = """main = report.use(globals())
results = main.simulate({open("name.txt").read(): duelab.bradley_terry([9, 1])})
report.show(duelab.plot(results), "It learns.")
report.judge("It beats chance", analysis.ratios(results, ["A"]).below(1))
report.conclude()"""
    policies = "{A: {algorithm: rucb}, B: {algorithm: uniform}}"
    yaml, cell_0 = f"horizon: 500\npolicies: {policies}", PARAMETERS + "\nseed: Seed = 0"
    write_notebook(root, "mine", cell, imports=imports, parameters=cell_0, yaml=yaml)
    (third := root / "third paper").mkdir()
    (root / "params/mine.yml").rename(third / "mine.yml")
    source = (root / "notebooks/mine.ipynb").rename(third / "mine.ipynb").read_bytes()
    (third / "name.txt").write_text("Two arms")

    status, output = figures(root, "third paper/mine.ipynb")
    assert status == 0 and "\n  duelab-results/figures/mine.png\n" in output, output
    findings = (root / "duelab-results/figures/findings.csv").read_text()
    assert "mine,It beats chance,replicated" in findings and "In the main setting" in findings
    assert "Two arms,500,A" in (root / "duelab-results/figures/mine.csv").read_text()
    assert (third / "mine.ipynb").read_bytes() == source
    assert "1 notebook(s) up to date" in figures(root, "third paper/mine.ipynb")[1]

    copy = root / "duelab-results/notebooks/mine.ipynb"
    copy.write_text(copy.read_text().replace("It beats chance", "My edit"))
    assert "is kept as mine.kept-1.ipynb" in figures(root, "third paper/mine.ipynb")[1]
    assert "My edit" in copy.with_name("mine.kept-1.ipynb").read_text()


def test_a_namesake_in_another_folder_replaces_no_results(root):
    for folder, horizon in {"one": 300, "two": 400}.items():
        write_notebook(root, "mine", SAVE)
        (root / folder).mkdir()
        (root / "notebooks/mine.ipynb").rename(root / folder / "mine.ipynb")
        (root / folder / "mine.yml").write_text(f"horizon: {horizon}")
    assert figures(root, "one/mine.ipynb")[0] == 0
    status, output = figures(root, "two/mine.ipynb")
    assert status == 2 and "would replace the results of" in output and "one/mine" in output
    assert (root / "duelab-results/figures/mine.csv").read_text() == "300"

    (root / "one").rename(root / "moved")
    assert figures(root, "moved/mine.ipynb")[0] == 0

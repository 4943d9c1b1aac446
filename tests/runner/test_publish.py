"""Publishing a notebook's results, with the kernel left out."""

import errno
import json
import shutil
from pathlib import Path

import pytest

from duelab.parameters.cell import MARK
from duelab.parameters.plan import plan
from duelab.project import CLAIMS_TYPE, Notebook
from duelab.runner import making, stamps
from duelab.runner.kernels import NotebookFailed
from duelab.runner.stamps import Stamp
from tests.projects import PARAMETERS, results, write_notebook

CELL = f"{MARK}params/g/one.yml\n{PARAMETERS}"


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Makes a notebook that has one figure and one finding, and gives the files set aside."""
    monkeypatch.setattr(stamps, "content_root", lambda: tmp_path)
    for name in ("g/one", "g/two"):
        write_notebook(tmp_path, name, "pass", parameters=CELL)

    def made(figure="old", name="g/one", out=".", meanwhile=None, settings=None, read=()):
        def execute(plan, variables, ignored):
            Path(f"{variables['DUELAB_FIGURES']}.png").write_text(figure)
            Path(f"{variables['DUELAB_FIGURES']}_{figure}.png").write_text(figure)
            notebook = plan.source()
            record = {"findings": [{"claim": figure}], "rows": [{"claim": figure}]}
            notebook["cells"][-1]["outputs"] = [{"data": {CLAIMS_TYPE: record}}]
            notebook["metadata"].pop("duelab", None)
            meanwhile and meanwhile()
            return notebook, None if read is None else dict(read)

        monkeypatch.setattr(making, "execute", execute)
        settled = plan(Notebook(tmp_path, name), settings or {}, False)
        kept = making.make(settled, "inputs", (tmp_path / out).resolve(), {}).kept
        return {path.name: copy.read_text() for path, copy in kept.items()}

    return made


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))
    return path.read_text()


@pytest.mark.parametrize("out", [".", "paper"])
def test_its_own_files_are_replaced_or_removed_even_in_a_fresh_clone(run, tmp_path, out):
    run("old", out=out)
    shutil.rmtree(tmp_path / out / ".duelab")
    assert run("new", out=out) == {}
    assert {name for name in results(tmp_path / out) if name.startswith("figures")} == {
        *("figures/g/one.png", "figures/g/one_new.png"),
        *("figures/claims.csv", "figures/findings.csv"),
    }


def test_files_that_it_did_not_write_are_set_aside(run, tmp_path):
    mine = ["figures/findings.csv", "figures/g/one.png", "notebooks/g/one.ipynb"]
    for file in mine:
        (tmp_path / "paper" / file).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "paper" / file).write_text(file)
    assert sorted(run(out="paper").values()) == mine
    assert run("new", out="paper") == {}
    assert (tmp_path / "paper/figures/findings.kept-1.csv").read_text() == mine[0]


@pytest.mark.parametrize(
    "file", ["notebooks/g/one.ipynb", "figures/g/one.png", "figures/claims.csv"]
)
def test_files_that_have_changed_since_are_set_aside_each_time(run, tmp_path, file):
    run(out="out")
    for mine in ("first", "second"):
        edited = edit(tmp_path / "out" / file, "pass" if "ipynb" in file else "old", mine)
        assert run(out="out") == {Path(file).name: edited}
    assert len(list((tmp_path / "out").rglob("*.kept-*"))) == 2


def test_a_figure_that_is_no_longer_made_stays_if_it_was_edited(run, tmp_path):
    run()
    edit(tmp_path / "figures/g/one_old.png", "old", "mine")
    run("new")
    assert (tmp_path / "figures/g/one_old.png").read_text() == "mine"


def test_in_place_only_an_edit_to_the_parameters_cell_needs_a_copy(run, tmp_path):
    run()
    path = tmp_path / "notebooks/g/one.ipynb"
    edit(path, '"pass"', '"my_cell"')
    (tmp_path / "params/g/one.yml").write_text("runs: 7")
    assert run() == {} and "my_cell" in path.read_text()
    edited = edit(path, "Runs = 7", "Runs = 8")
    assert run() == {"one.ipynb": edited} and "Runs = 7" in path.read_text()


def test_clearing_a_notebooks_outputs_drops_none_of_its_rows(run, tmp_path):
    run("first")
    notebook = json.loads((path := tmp_path / "notebooks/g/one.ipynb").read_text())
    notebook["cells"][-1]["outputs"] = []
    path.write_text(json.dumps(notebook))
    assert run("second", "g/two") == {}
    rows = (tmp_path / "figures/findings.csv").read_text().splitlines()[1:]
    assert rows == ["g/one,first,,,", "g/two,second,,,"]


@pytest.mark.parametrize("fatal", ["one.png", "findings.csv", "one.ipynb"])
def test_a_failure_while_publishing_leaves_earlier_results_whole(run, tmp_path, monkeypatch, fatal):
    def replace(draft, target, usual=Path.replace):
        if target.name == fatal:
            raise OSError(errno.EACCES, "Permission denied")
        return usual(draft, target)

    run()
    edit(tmp_path / "figures/claims.csv", "old", "mine")
    before = results(tmp_path)
    monkeypatch.setattr(Path, "replace", replace)
    with pytest.raises(OSError, match="Permission denied"):
        run("new")
    assert results(tmp_path) == before


def test_an_edit_made_during_the_run_is_kept(run, tmp_path):
    with pytest.raises(NotebookFailed, match="edited while it ran"):
        run(meanwhile=lambda: write_notebook(tmp_path, "g/one", "my_edit"))
    assert b"my_edit" in results(tmp_path)["notebooks/g/one.ipynb"]


def test_a_notebook_with_a_users_code_is_never_up_to_date(run, tmp_path, monkeypatch):
    run()
    assert Stamp(tmp_path, Notebook(tmp_path, "g/one")).is_current("inputs")
    assert not Stamp(tmp_path, Notebook(tmp_path, "g/one")).is_current("other inputs")
    (tmp_path / "stamped_policy.py").write_text("def build(): ...")
    monkeypatch.syspath_prepend(tmp_path)
    for way in ({"settings": {"policies.A.algorithm": "stamped_policy:build"}}, {"read": None}):
        run(**way)
        assert not Stamp(tmp_path, Notebook(tmp_path, "g/one")).is_current("inputs")

"""Starting and ending kernels."""

import pytest

from tests.projects import figures, finish, start, write_notebook

pytestmark = pytest.mark.slow


def test_a_kernel_that_dies_at_start_shows_its_own_error(root):
    (root / "ipykernel_launcher.py").write_text("import appnope_or_the_like")
    write_notebook(root, "g/one")
    status, output = figures(root)
    assert status == 1 and "FAILED g/one: no kernel started" in output
    assert "No module named 'appnope_or_the_like'" in output


def test_only_kernels_are_ended(root):
    """Where multiprocessing spawns, its resource tracker is a child too."""
    script = """
import multiprocessing, psutil
from duelab.cli import main

lock = multiprocessing.get_context("spawn").Lock()
[tracker] = psutil.Process().children()
assert main(["figures"]) == 0
alive = [c for c in psutil.Process().children() if c.status() != psutil.STATUS_ZOMBIE]
assert alive == [tracker], alive"""
    write_notebook(root, "g/one", parameters="# Written from params/\nruns: Runs = 1")
    status, output = finish(start(root, "-c", script))
    assert status == 0 and "resource_tracker" not in output, output


@pytest.mark.slow
def test_a_bare_annotation_hides_no_later_parameter(tmp_path):
    script = """from IPython import InteractiveShell
shell = InteractiveShell.instance()
from duelab.parameters.kernel import declared_in
shell.run_cell("early: int = 1\\nbare: int\\nlate: int = 2")
print(*declared_in(shell.user_ns)[0])"""
    assert finish(start(tmp_path, "-c", script, IPYTHONDIR=str(tmp_path))) == (0, "early late\n")

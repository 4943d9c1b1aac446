"""The ``duelab figures`` command."""

from pathlib import Path

from duelab.project import Notebook, content_root, is_checkout, select
from duelab.runner.publish import publish, said_of, staging
from duelab.runner.stamps import Stamp, inputs_hash, published_names

SCRATCH = "duelab-results"
ELSEWHERE = "give another --out"


def output_folder(root: Path, out: Path | None, altered: bool, any_users: bool) -> Path:
    """Only a plain run of a checkout's own notebooks writes over the committed results."""
    if out is None:
        return root if is_checkout(root) and not (altered or any_users) else Path(SCRATCH).resolve()
    if altered and is_checkout(out):
        raise ValueError(f"--out {out}: a --quick or --set run may not replace committed results")
    return out.resolve()


def make_figures(
    names: list[str],
    settings: dict[str, str],
    quick: bool,
    out: Path | None,
    jobs: int | None,
    scheduler: str | None,
) -> bool:
    """Whether every notebook is now up to date, or was skipped for want of a download."""
    root = content_root()
    notebooks = select(root, names)
    out = output_folder(root, out, quick or bool(settings), any(n.is_users for n in notebooks))
    for own in (notebook for notebook in notebooks if notebook.is_users):
        if own.path == Notebook(out, own.name).path:
            raise ValueError(f"{own.path} would be replaced by its executed copy; {ELSEWHERE}")
        if other := Stamp(out, own).namesake():
            raise ValueError(f"{own.path} would replace the results of {other}; {ELSEWHERE}")
    inputs = {notebook.name: inputs_hash(notebook, settings, quick, out) for notebook in notebooks}
    stale = [n for n in notebooks if not Stamp(out, n).is_current(inputs[n.name])]
    if len(stale) < len(notebooks):
        print(f"{len(notebooks) - len(stale)} notebook(s) up to date", flush=True)

    failed = []
    if stale:
        # Imported only now, so that a run with nothing to do is quick.
        from duelab.parameters.plan import plan, require_known
        from duelab.runner.batch import run_batch

        require_known(settings, notebooks)
        plans = [plan(notebook, settings, quick) for notebook in stale]
        if scheduler:
            from duelab.engine.cluster import connect

            connect(scheduler).close()
        failed = run_batch(plans, inputs, out, jobs, scheduler)
    else:  # The tables may be missing.
        with staging(out) as drafts:
            for line in said_of(publish(drafts, out, published_names(out))):
                print(line)
    if failed:
        print(f"failed: {', '.join(failed)}")
    else:
        print(f"figures and verdicts: {out / 'figures'}")
    return not failed

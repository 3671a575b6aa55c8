"""``rolescope reproduce``: both papers' tables and figures, in one report."""

from pathlib import Path
from typing import Annotated

from typer import Option

from rolescope.cli.output import progress_bar, say
from rolescope.errors import InputError


def run(
    out: Annotated[Path, Option("--out", "-o", help="A new or empty folder.")] = Path(
        "reproduction"
    ),
    quick: Annotated[bool, Option("--quick", help="Only the smallest graphs: minutes.")] = False,
    full: Annotated[bool, Option("--full", help="The papers' own sizes: many hours.")] = False,
    only: Annotated[
        list[str] | None,
        Option(help="chapter3, chapter4, chapter5 or walks. Repeat for several."),
    ] = None,
) -> None:
    """Make the tables and figures of both papers again, as CSV files and one HTML report.

    The real graphs are downloaded once, or read from the folder that ROLESCOPE_DATA names.
    """
    from rolescope.reproduce.plan import FULL, QUICK, STANDARD, Exhibit
    from rolescope.reproduce.report import PARTS, reproduce, write_report

    if quick and full:
        raise InputError("Give either --quick or --full, not both.")
    if out.exists() and any(out.iterdir()):
        raise InputError(f"The folder {str(out)!r} is not empty. Name a new one with --out.")
    out.mkdir(parents=True, exist_ok=True)
    plan = QUICK if quick else FULL if full else STANDARD
    done: list[tuple[str, Exhibit]] = []
    complete = False
    try:
        with progress_bar("Reproducing") as progress:
            done.extend(reproduce(plan, only or list(PARTS), progress=progress))
        complete = True
    finally:  # After Ctrl-C too.
        if done:
            say(f"Saved {write_report(out, plan, done, complete=complete)}.")

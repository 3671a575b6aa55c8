"""What the commands for long experiments share: several methods, and keeping finished work."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from rolescope.cli.method_options import MethodChoice, Seed, Sequences
from rolescope.cli.output import output, progress_bar, save_figure, say
from rolescope.core.progress import Progress

if TYPE_CHECKING:
    from rolescope.analysis.experiments.experiment import Experiment
    from rolescope.methods.base import Method


@dataclass(frozen=True)
class MethodList(Sequences):
    """Several methods. Each setting goes to those that have it."""

    method: Annotated[
        list[str] | None,
        Option(
            "--method",
            "-m",
            help="An embedding method: `rolescope methods` lists them. Repeat for several.",
            rich_help_panel="Method",
        ),
    ] = None
    assignments: Annotated[
        list[str] | None,
        Option(
            "--set",
            help="A setting of every method that has it. Repeat for several.",
            metavar="NAME=VALUE",
            rich_help_panel="Method",
        ),
    ] = None
    seed: Seed = 0

    def make(self, usual: Sequence[str]) -> list["Method"]:
        """Return the methods asked for, or else the ``usual`` ones."""
        from rolescope.methods.registry import make_methods

        given = MethodChoice(assignments=self.assignments).settings()
        settings = {"seed": self.seed, **self.settings(), **given}
        return list(make_methods(self.method or usual, **settings).values())


def run_experiment(
    label: str,
    start: Callable[[Progress], "Experiment[Any]"],
    out: Path | None,
    plot: Path | None,
    **look: Any,
) -> None:
    """Run an experiment under a progress bar, and save it even if Ctrl-C cuts it short.

    ``look`` holds the options of its figure.
    """
    result = None
    try:
        with progress_bar(label) as progress:
            result = start(progress)
            result.finish()
    except KeyboardInterrupt:
        say("Stopped early. Keeping what had finished.")
        raise
    finally:
        if result and result.done:
            output(result.table, out)
            if plot:
                save_figure(result.plot(**look), plot)

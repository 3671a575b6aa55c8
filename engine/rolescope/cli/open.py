"""``rolescope [FILE]``: the app."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option


def run(
    file: Annotated[
        Path | None,
        Argument(metavar="[FILE]", exists=True, dir_okay=False, help="The graph to open."),
    ] = None,
    port: Annotated[int | None, Option(min=1, max=65535, help="The port to serve on.")] = None,
    browser: Annotated[bool, Option(help="Open a browser window.")] = True,
) -> None:
    """Open the app, on FILE if one is given. This is what runs when no command is named."""
    from rolescope.cli.launch import launch

    launch(file, port, browser)

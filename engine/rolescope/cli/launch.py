"""Starting the app, from a checkout or an installed wheel."""

import os
from contextlib import suppress
from pathlib import Path

from rolescope.core.limits import MAX_FILE_BYTES, check_limit


def app_folder() -> Path:
    """Return the folder that holds ``app.py``: inside the package, or else the checkout's root."""
    package = Path(__file__).resolve().parents[1]
    return package / "_app" if (package / "_app").is_dir() else package.parents[1]


def launch(file: Path | None, port: int | None, browser: bool) -> None:
    """Serve the app until it is interrupted, opening on ``file`` if one is given."""
    import click
    from streamlit.web import cli

    if file is not None:
        check_limit("The file's size in bytes", file.stat().st_size, MAX_FILE_BYTES, "Use a part.")
        os.environ["ROLESCOPE_OPEN"] = str(file.resolve())
    options = [f"--server.port={port}"] * bool(port) + ["--server.headless=true"] * (not browser)
    with suppress(click.Abort):  # Ctrl-C is how a server is meant to end.
        cli.main(["run", str(app_folder() / "app.py"), *options], standalone_mode=False)

"""The command line: one module a command, with what they share in :mod:`rolescope.cli.shared`.

Commands call the library as ``rs``, whose names load on first use, and import anything else of it
inside their functions. So ``rolescope --help`` is instant.
"""

import sys
from importlib import import_module
from pathlib import Path

import typer

from rolescope import __version__
from rolescope.cli.flags import as_flag
from rolescope.cli.output import say, whole_output
from rolescope.core.wording import naming_options
from rolescope.errors import InputError

COMMANDS = [
    "open",
    "info",
    "embed",
    "methods",
    "mirror",
    "roles",
    "groups",
    "report",
    "alike",
    "whatif",
    "propose",
    "compare",
    "align",
    "classify",
    "consistency",
    "shapes",
    "reproduce",
]


def build(names: list[str] = COMMANDS) -> typer.Typer:
    """Return the Typer app. Each command is the function ``run`` of the module of its name."""
    from rolescope.cli.shared import expand

    app = typer.Typer(
        help="See the roles that nodes play in a network.\n\n"
        "`rolescope` opens the app, and `rolescope FILE` opens it on that graph.",
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode="markdown",
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(lambda: None)  # Or else Typer would take a lone command for the whole app.
    for name in names:
        app.command(name)(expand(import_module(f"rolescope.cli.{name}").run))
    return app


@naming_options(as_flag)
def main(arguments: list[str] | None = None) -> int:
    """Run a command and return its exit status: 1 for bad input, 2 for bad usage."""
    arguments = sys.argv[1:] if arguments is None else arguments
    if arguments == ["--version"]:
        print(__version__)
        return 0
    if not arguments or arguments[0] not in [*COMMANDS, "-h", "--help"]:
        if arguments and not (arguments[0].startswith("-") or Path(arguments[0]).exists()):
            return _fail(f"{arguments[0]!r} is neither a file nor a command. See --help.", 2)
        arguments = ["open", *arguments]
    needed = arguments[:1] if arguments[0] in COMMANDS else COMMANDS
    try:
        with whole_output():
            return int(build(needed)(arguments, prog_name="rolescope", standalone_mode=False) or 0)
    except (InputError, OSError) as error:
        return _fail(str(error), 1)
    except MemoryError:
        return _fail("There is not enough memory for this. Try a smaller graph or setting.", 1)
    except typer.TyperException as error:
        return _fail(f"{error.format_message().rstrip('.')}. See --help.", 2)


def _fail(message: str, status: int) -> int:
    say(f"Error: {message}")
    return status

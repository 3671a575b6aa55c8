"""What commands share: the graph argument, the options for reading it, and groups of options.

A group is a dataclass whose fields are options. A command takes one as a parameter, as in
``def run(file: GraphFile, reading: Reading, saving: Saving)``.
"""

import inspect
import sys
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import wraps
from typing import Annotated, Any

from typer import Argument

import rolescope as rs
from rolescope.cli import flags
from rolescope.cli.output import Output, Plot, check_outputs, forget_notes, say_notes
from rolescope.core import reading

GraphFile = Annotated[
    str, Argument(metavar="FILE", help="A graph in any supported format, or - for standard input.")
]


class Reading(reading.Reading):
    """The options of :func:`rolescope.read_graph`, as a command's flags gave them."""

    def read(self, file: str, *, quiet: bool = False) -> "rs.Graph":
        """Read the graph, and say on standard error what was assumed, merged or dropped."""
        graph = rs.read_graph(sys.stdin.buffer if file == "-" else file, **self.options())
        say_notes([] if quiet else graph.notes)
        return graph


def expand(command: Callable[..., None]) -> Callable[..., None]:
    """Return ``command`` with each group of options replaced by its fields, as Typer needs."""
    flat: list[inspect.Parameter] = []
    groups: dict[str, Any] = {}
    for name, parameter in inspect.signature(command).parameters.items():
        if isinstance(group := parameter.annotation, type) and is_dataclass(group):
            groups[name] = group
            own = inspect.signature(group).parameters.values()
            flat += flags.parameters() if group is Reading else own
        else:
            flat.append(parameter)
    flat.sort(key=lambda parameter: parameter.annotation in (Output, Plot))  # Last in the help.

    def built(group: Any, values: dict[str, Any]) -> Any:
        if group is Reading:
            return Reading(**flags.take_options(values))
        return group(**{item.name: values.pop(item.name) for item in fields(group)})

    @wraps(command)
    def expanded(**values: Any) -> None:
        forget_notes()
        check_outputs(values, flat)
        given = {name: built(group, values) for name, group in groups.items()}
        command(**values, **given)

    keywords = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in flat]
    expanded.__signature__ = inspect.Signature(keywords)  # type: ignore[attr-defined]
    expanded.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
    return expanded

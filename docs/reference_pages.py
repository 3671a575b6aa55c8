"""A Sphinx extension that writes ``reference/`` from the public names, methods and commands.

It keeps no list of names: each goes to the page of the package that defines it.
"""

import inspect
import re
from collections.abc import Iterator
from dataclasses import fields
from pathlib import Path
from typing import Any

import typer
from sphinx.application import Sphinx
from sphinx.util import logging

import rolescope as rs
from rolescope import cli
from rolescope.analysis.roles.traits import TRAITS
from rolescope.datasets.catalogue import CATALOGUE
from rolescope.datasets.generators import GENERATORS
from rolescope.datasets.samples import SAMPLES
from rolescope.io.read.preview import Preview
from rolescope.methods.base import Method
from rolescope.methods.registry import METHODS
from rolescope.methods.skipgram import SkipGram
from rolescope.methods.walking import WalkMethod
from rolescope.ppr.estimate import Estimate

# A page's title and its packages. The longest package that holds a name decides.
TOPICS = {
    "graphs": ("Graphs", ["core", "io.read", "datasets", "analysis.summary"]),
    "roles": ("Roles", ["analysis.roles"]),
    "groups": ("Groups", ["analysis.groups"]),
    "change": ("Change", ["analysis.change", "io.read.snapshots"]),
    "alignment": ("Alignment", ["analysis.alignment"]),
    "embeddings": ("Embeddings and walks", ["methods", "ppr", "analysis.maps"]),
    "experiments": ("Experiments", ["analysis.experiments"]),
    "figures": ("Figures", ["plots"]),
    "saving": ("Saving and sharing", ["io.write", "standalone"]),
    "results": ("Results and errors", ["core.result", "errors"]),
}
# Members that the library's own modules call on one another.
MACHINERY = "drawn_by, population_of, as_learnt, check, learn, method_with, uses, given_names"
FETCHED = re.compile(r"<(?:script|link|img|iframe)\b[^>]*\b(?:src|href)=\"(?:https?:)?//[^\"]*")


def heading(text: str, line: str) -> str:
    return f"{text}\n{line * len(text)}\n"


def table(headings: list[str], rows: list[list[str]]) -> str:
    cells = ("   * - " + "\n     - ".join(row) for row in [headings, *rows])
    return ".. list-table::\n   :header-rows: 1\n\n" + "\n".join(cells) + "\n"


def plain(text: str) -> str:
    """Turn a command's help, which is Markdown with at most code spans, into reStructuredText."""
    return re.sub(r"([-*|_\\])(?=[^`]*(?:`[^`]*`[^`]*)*$)", r"\\\1", text).replace("`", "``")


def descendants(parent: Any) -> Iterator[type]:
    for child in parent.__subclasses__():
        yield child
        yield from descendants(child)


def documented() -> dict[Any, str]:
    """Return each public function and class, and each kind of result, with its module's name."""
    public = {
        getattr(module, name): module.__name__
        for module in (rs, rs.plots)
        for name in vars(module)["__all__"]
        if name != "plots"
    }
    kinds = (kind for kind in descendants(rs.Result) if rs.Embedding not in kind.__bases__)
    return {kind: kind.__module__ for kind in (*kinds, Preview, Estimate)} | public


def topic_of(item: Any) -> str:
    return max(
        (len(package), page)
        for page, (_, packages) in TOPICS.items()
        for package in packages
        if item.__module__.startswith(f"rolescope.{package}")
    )[1]


def entry(item: Any, module: str) -> str:
    """Return the directive for a function, or for a class with all that it inherits."""
    start = f".. currentmodule:: {module}\n\n"
    if not isinstance(item, type):
        return f"{start}.. autofunction:: {item.__name__}\n"
    if issubclass(item, Exception):
        return f"{start}.. autoexception:: {item.__name__}\n"
    text = f"{start}.. autoclass:: {item.__name__}\n   :members:\n"
    text += "   :inherited-members: ndarray, tuple\n"
    text += f"   :exclude-members: {MACHINERY}"
    if figure := getattr(item, "drawn_by", None):
        text += f", plot\n\n   ``plot()`` takes the options of :func:`rolescope.plots.{figure}`."
    return text + "\n"


def library_page(page: str, items: dict[Any, str]) -> Iterator[str]:
    """Yield a topic's functions, then its classes."""
    yield heading(TOPICS[page][0], "=")
    own = [item for item in items if topic_of(item) == page]
    for item in sorted(own, key=lambda item: (isinstance(item, type), items[item], item.__name__)):
        yield entry(item, items[item])


def names_page() -> Iterator[str]:
    """Yield the traits, and the graphs that can be had by name."""
    yield heading("Traits and ready graphs", "=")
    yield heading("Traits", "-")
    yield "The measures that describe nodes and roles, and that rules are written in.\n"
    yield table(["Trait", "Meaning"], [[f"``{trait.name}``", trait.meaning] for trait in TRAITS])
    ready: dict[str, Any] = {"sample": SAMPLES, "load": CATALOGUE}
    for call, graphs in ready.items():
        yield heading(f"Graphs for rs.{call}", "-")
        yield table(["Name", "What"], [[f"``{name}``", g.about] for name, g in graphs.items()])
    yield heading("Graphs for rs.generate", "-")
    rows = []
    for name, generator in GENERATORS.items():
        given = (f"``{key}={p.default}`` ({p.title})" for key, p in generator.parameters.items())
        rows.append([f"``{name}``", generator.title, ", ".join(given)])
    yield table(["Name", "What", "Parameters"], rows)


def methods_page() -> Iterator[str]:
    """Yield each embedding method's definition and settings, then what they share."""
    yield heading("Each method", "=")
    for name, method in METHODS.items():
        yield heading(name, "-")
        yield f"{method.summary} {method.citation}\n"
        yield f".. autoclass:: {method.__module__}.{method.__name__}\n   :members:"
        yield f"   :exclude-members: {', '.join(dir(WalkMethod))}\n"
        settings = [item for item in fields(method) if "help" in item.metadata]
        rows = [
            [f"``{item.name}={item.default}``", "{help} {low} to {high}.".format(**item.metadata)]
            for item in settings
            if item.name != "seed"
        ]
        if rows:
            yield table(["Setting and default", "Meaning and range"], rows)
    yield heading("What they share", "-")
    for base in (WalkMethod, SkipGram):
        yield f".. autoclass:: {base.__module__}.{base.__name__}\n"
    yield f".. autoclass:: {Method.__module__}.Method\n   :members:\n"


def commands_page() -> Iterator[str]:
    """Yield each command's help. A panel of options that several share is given once."""
    group: Any = typer.main.get_command(cli.build())
    panels: dict[str, dict[str, str]] = {}
    yield heading("Commands", "=")
    yield plain(group.help) + "\n"
    for name, command in group.commands.items():
        context = command.make_context(name, [], resilient_parsing=True)
        usage = " ".join(command.collect_usage_pieces(context))
        own, shared = {}, {}
        for parameter in command.params:
            if record := parameter.get_help_record(context):
                if panel := parameter.rich_help_panel:
                    panels.setdefault(panel, {}).setdefault(*record)
                    shared[panel] = f"`{panel}`_"
                else:
                    own[record[0]] = record[1]
        yield heading(name, "-")
        yield f".. code-block:: text\n\n   rolescope {name} {usage}\n\n{plain(command.help)}\n"
        yield from options(own)
        if shared:
            yield f"It also takes the options under {' and '.join(shared.values())}.\n"
    for panel, records in panels.items():
        yield heading(panel, "-")
        yield from options(records)


def options(records: dict[str, str]) -> Iterator[str]:
    for flag, text in records.items():
        yield f"``{flag}``\n   {plain(text)}\n"


def write_pages(app: Sphinx) -> None:
    items, folder = documented(), Path(app.srcdir, "reference")
    pages = {page: library_page(page, items) for page in TOPICS}
    pages |= {"names": names_page(), "methods": methods_page(), "commands": commands_page()}
    folder.mkdir(exist_ok=True)
    for page, parts in pages.items():
        (folder / f"{page}.rst").write_text("\n".join(parts), "utf-8")


def short_signature(
    app: Sphinx, what: str, name: str, item: Any, settings: Any, given: str, returns: str
) -> tuple[str, str] | None:
    """Leave out the parameters' types, and the constructors of what only the library makes."""
    if what == "class" and issubclass(item, (rs.Result, rs.Graph, Method, Preview, Estimate)):
        return "", ""
    if not given or not callable(item):
        return None
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(item).parameters.values()
        if parameter.name != "self"
    ]
    return re.sub(r"<function (\w+).*?>", r"\1", str(inspect.Signature(parameters))), returns


def no_type_before_colon(
    app: Sphinx, what: str, name: str, item: Any, settings: Any, lines: list[str]
) -> None:
    """Give a property an empty type, as Napoleon takes all before its first colon for one."""
    if what in ("property", "attribute") and lines and lines[0]:
        lines[0] = f": {lines[0]}"


def check_offline(app: Sphinx, failure: Exception | None) -> None:
    """Warn of a page that would fetch anything from another host."""
    for page in Path(app.outdir).rglob("*.html"):
        for tag in FETCHED.findall(page.read_text("utf-8")):
            logging.getLogger(__name__).warning("%s contacts another host: %s", page.name, tag)


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", write_pages)
    app.connect("autodoc-process-signature", short_signature)
    app.connect("autodoc-process-docstring", no_type_before_colon, priority=400)
    app.connect("build-finished", check_offline)

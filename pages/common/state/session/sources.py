"""Where a graph comes from, and how it is read."""

import hashlib
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from rolescope.core.graph import Graph
from rolescope.core.reading import OPTIONS, Reading
from rolescope.core.wording import naming_options
from rolescope.datasets.catalogue import CATALOGUE, load
from rolescope.datasets.generators import GENERATORS, generate
from rolescope.datasets.samples import SAMPLES, sample
from rolescope.io.read.attributes import join_attributes
from rolescope.io.read.graphs import finished_graph, read_graph, read_listing

GENERATED = "generate-"
BUILT_IN = {
    **{name: entry.title for name, entry in SAMPLES.items()},
    **{name: f"Real: {entry.title}" for name, entry in CATALOGUE.items()},
    **{GENERATED + name: f"Generate: {entry.title}" for name, entry in GENERATORS.items()},
}
"""The names of the graphs that every visitor has, with their titles in a list."""
LABEL_OPTIONS = ("key", "keep_na")
"""The options that are about the table of labels, and not the graph's own file."""
_CUTTING = {"every": "Period", "by": "Cut by", "time": "Cut by", "order": "From first to last"}


@dataclass(frozen=True)
class File:
    """A visitor's file, as bytes: nothing that a visitor sends is ever taken for a path."""

    name: str
    data: bytes = field(repr=False)

    @cached_property
    def digest(self) -> str:
        """Enough of a checksum for a link to know its file again."""
        return hashlib.sha256(self.data).hexdigest()[:8]


@dataclass(frozen=True)
class Given:
    """A graph that a page made, such as one period, and the Python expression that makes it."""

    graph: Graph
    code: str
    about: str = ""


@dataclass(frozen=True)
class BuiltIn:
    """One of :data:`BUILT_IN`, with its parameters if it is generated."""

    name: str
    parameters: tuple[tuple[str, float], ...] = ()

    @property
    def title(self) -> str:
        """What the graph is called."""
        if self.name.startswith(GENERATED):
            return GENERATORS[self.name.removeprefix(GENERATED)].title
        return (SAMPLES if self.name in SAMPLES else CATALOGUE)[self.name].title


@dataclass(frozen=True)
class Source:
    """All that is needed to read a graph.

    Attributes:
        title: What the graph is called. It may be a visitor's text.
        origin: The file, or the graph, to start from.
        options: The fields of its ``Reading`` that differ from their defaults.
        labels: A table of node attributes to join.
    """

    title: str
    origin: File | Given | BuiltIn
    options: Mapping[str, Any] = field(default_factory=dict)
    labels: File | None = None


@dataclass(frozen=True, eq=False)
class NamedGraph:
    """A graph of the session, what it was read from, and the Python expression that reads it."""

    name: str
    source: Source
    graph: Graph
    code: str
    about: str = ""
    relations: list[str] = field(default_factory=list)
    """All the relations of its source, also those that are switched off."""
    may_be_directed: bool = False
    """Whether its headings suggest a direction that the file does not declare."""
    serial: str = field(default_factory=lambda: secrets.token_hex(4))
    """Tells this reading from every other, for the keys of widgets."""

    @property
    def title(self) -> str:
        """What the graph is called."""
        return self.source.title


def build(wanted: BuiltIn) -> Given:
    """Return a built-in graph. It holds nobody's data, so visitors can share it."""
    name = wanted.name
    if name in SAMPLES:
        return Given(sample(name), f'rs.sample("{name}")', SAMPLES[name][1])
    if name in CATALOGUE:
        return Given(load(name), f'rs.load("{name}")', CATALOGUE[name][1])
    kind, parameters = name.removeprefix(GENERATED), dict(wanted.parameters)
    return Given(generate(kind, **parameters), f'rs.generate("{kind}"{keywords(parameters)})')


def keywords(values: Mapping[str, Any]) -> str:
    """Return further arguments to a call, in Python.

    >>> keywords({"directed": True})
    ', directed=True'
    """
    return "".join(f", {name}={value!r}" for name, value in values.items())


def naming_controls() -> Any:
    """Return a context, or a decorator, in which messages name options as the app's controls."""
    return naming_options(_as_control)


def _as_control(name: str, value: Any) -> str:
    title = OPTIONS[name].title if name in OPTIONS else _CUTTING.get(name, name)
    choices = OPTIONS[name].choices if name in OPTIONS else {}
    if value is ... or (value is True and not choices):
        return f"“{title}”"
    values = value if isinstance(value, tuple | list) else [choices.get(value, value)]
    return f"“{title}: {' and '.join(map(str, values))}”"


@naming_controls()
def read(name: str, source: Source, build: Callable[[BuiltIn], Given] = build) -> NamedGraph:
    """Read a source, or raise ``InputError``."""
    origin, options = source.origin, dict(source.options)
    of_labels = {key: options.pop(key) for key in LABEL_OPTIONS if key in options}
    if isinstance(origin, File):
        listing = read_listing(origin.data, name=origin.name, **options)
        code = f"rs.read_graph({origin.name!r}{keywords(options)})"
        graph = finished_graph(listing, Reading(**options))
        named = NamedGraph(
            name, source, graph, code, "", listing.all_relations, listing.may_be_directed
        )
    else:
        given = build(origin) if isinstance(origin, BuiltIn) else origin
        graph = read_graph(given.graph, **options) if options else given.graph
        code = f"rs.read_graph({given.code}{keywords(options)})" if options else given.code
        named = NamedGraph(name, source, graph, code, given.about, list(given.graph.relations))
    if labels := source.labels:
        graph = join_attributes(graph, labels.data, name=labels.name, **of_labels)
        code = f"rs.join_attributes({code}, {labels.name!r}{keywords(of_labels)})"
    return replace(named, graph=graph, code=code)

"""Where a graph comes from, and how it is read."""

import hashlib
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import rolescope as rs
from pages.session.values import Values
from rolescope.core.reading import OPTIONS
from rolescope.core.wording import naming_options
from rolescope.datasets.catalogue import CATALOGUE
from rolescope.datasets.generators import GENERATORS
from rolescope.datasets.samples import SAMPLES
from rolescope.io.read.graphs import finished_graph, read_listing

GENERATED = "generate-"
BUILT_IN = {
    **{name: entry.title for name, entry in SAMPLES.items()},
    **{name: f"Real: {entry.title}" for name, entry in CATALOGUE.items()},
    **{GENERATED + name: f"Generate: {entry.title}" for name, entry in GENERATORS.items()},
}
"""The names of the graphs that every visitor has, with their titles in a list."""
FILE_OPTIONS = [name for name in OPTIONS if name not in ("attributes", "key", "keep_na")]
"""The options that are about a graph's own file, and not its table of labels."""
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

    graph: rs.Graph
    code: str
    about: str = ""


class BuiltIn(NamedTuple):
    """One of :data:`BUILT_IN`, with its parameters if it is generated."""

    name: str
    parameters: tuple[tuple[str, float], ...] = ()


@dataclass(frozen=True)
class Source:
    """All that is needed to read a graph.

    Attributes:
        title: What the graph is called. It may be a visitor's text.
        origin: The file, or the graph, to start from.
        options: The fields of its ``Reading`` that differ from their defaults.
        labels, label_options: A table of node attributes to join, and how to read it.
    """

    title: str
    origin: File | Given | BuiltIn
    options: Mapping[str, Any] = field(default_factory=dict)
    labels: File | None = None
    label_options: Mapping[str, Any] = field(default_factory=dict)

    @property
    def identity(self) -> str:
        """What another visit would know this source by, however it is read."""
        return self.origin.digest if isinstance(self.origin, File) else self.title


@dataclass(frozen=True, eq=False)
class NamedGraph:
    """A graph of the session, what it was read from, and the Python expression that reads it."""

    name: str
    source: Source
    graph: rs.Graph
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


def built_in(name: str, values: Values) -> Source:
    """Return the source of a built-in graph, with a generator's parameters as they are set."""
    if not name.startswith(GENERATED):
        return Source((SAMPLES if name in SAMPLES else CATALOGUE)[name].title, BuiltIn(name))
    generator = GENERATORS[kind := name.removeprefix(GENERATED)]
    chosen = {
        key: values.number(f"{kind}.{key}", known.default, known.low, known.high)
        for key, known in generator.parameters.items()
    }
    return Source(generator.title, BuiltIn(name, tuple(chosen.items())))


def build(wanted: BuiltIn) -> Given:
    """Return a built-in graph. It holds nobody's data, so visitors can share it."""
    if (name := wanted.name) in SAMPLES:
        return Given(rs.sample(name), f'rs.sample("{name}")', SAMPLES[name][1])
    if name in CATALOGUE:
        return Given(rs.load(name), f'rs.load("{name}")', CATALOGUE[name][1])
    kind, parameters = name.removeprefix(GENERATED), dict(wanted.parameters)
    return Given(rs.generate(kind, **parameters), f'rs.generate("{kind}"{keywords(parameters)})')


def keywords(values: Mapping[str, Any]) -> str:
    """Return further arguments to a call, in Python.

    >>> keywords({"directed": True})
    ', directed=True'
    """
    return "".join(f", {name}={value!r}" for name, value in values.items())


def as_control(name: str, value: Any) -> str:
    """Name an option in a message as the app's control for it."""
    title = OPTIONS[name].title if name in OPTIONS else _CUTTING.get(name, name)
    choices = OPTIONS[name].choices if name in OPTIONS else {}
    if value is ... or (value is True and not choices):
        return f"“{title}”"
    values = value if isinstance(value, tuple | list) else [choices.get(value, value)]
    return f"“{title}: {' and '.join(map(str, values))}”"


@naming_options(as_control)
def read(name: str, source: Source, build: Callable[[BuiltIn], Given] = build) -> NamedGraph:
    """Read a source, or raise ``InputError``."""
    origin, options, of_labels = source.origin, source.options, source.label_options
    if isinstance(origin, File):
        listing = read_listing(origin.data, name=origin.name, **options)
        code = f"rs.read_graph({origin.name!r}{keywords(options)})"
        graph = finished_graph(listing, rs.Reading(**options))
        facts = "", listing.all_relations, listing.may_be_directed
    else:
        given = build(origin) if isinstance(origin, BuiltIn) else origin
        graph = rs.read_graph(given.graph, **options) if options else given.graph
        code = f"rs.read_graph({given.code}{keywords(options)})" if options else given.code
        facts = given.about, list(given.graph.relations), False
    if labels := source.labels:
        graph = rs.join_attributes(graph, labels.data, name=labels.name, **of_labels)
        code = f"rs.join_attributes({code}, {labels.name!r}{keywords(of_labels)})"
    return NamedGraph(name, source, graph, code, *facts)

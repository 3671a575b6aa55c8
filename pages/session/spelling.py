"""How a link writes what belongs to one graph: reading options, selected rows and edits.

Nodes are written as row numbers, which keeps links short and visitors' names out of them.
"""

import json
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

import rolescope as rs
from pages.session.sources import FILE_OPTIONS
from pages.session.values import Values
from rolescope.analysis.roles.edits import Edit, edit_graph
from rolescope.core.reading import AUTO

_SHORT = {"directed": "direction", "weight": "weights", "self_loops": "loops"}
_SHORT |= {"largest_component": "largest"}
_KEYS = {name: _SHORT.get(name, name) for name in FILE_OPTIONS}
_WORDS: dict[str, dict[str, Any]] = {
    "directed": {"directed": True, "undirected": False, "auto": None},
    "weight": {"false": None, "true": AUTO},
}
OF_ONE_GRAPH = (*_KEYS.values(), "file", "select", "edits")
"""The parts of a link that mean something only for the graph that it was made on."""


def spell_options(options: Mapping[str, Any]) -> dict[str, str]:
    """Return the keywords for ``read_graph`` as parts of a link: a usual word, or else JSON.

    >>> spell_options({"directed": True, "weight": "km"})
    {'weights': '"km"', 'direction': 'directed'}
    """

    def spell(name: str, value: Any) -> str:
        words = (word for word, meaning in _WORDS.get(name, {}).items() if meaning is value)
        return next(words, json.dumps(value, separators=(",", ":"), default=str))

    return {key: spell(name, options[name]) for name, key in _KEYS.items() if name in options}


def options_in(values: Values) -> dict[str, Any]:
    """Take the keywords for ``read_graph`` out of an opening link."""

    def parse(name: str, text: str) -> dict[str, Any]:
        words = _WORDS.get(name, {})
        reading = rs.Reading(**{name: words[text] if text in words else json.loads(text)})
        hash(reading)  # Refuses a value that is a list or a mapping.
        return reading.options()

    found = (values.take(key, partial(parse, name)) or {} for name, key in _KEYS.items())
    return {name: value for options in found for name, value in options.items()}


def spell_rows(rows: ArrayLike) -> str:
    """Write rows in their order, with rising runs shortened.

    >>> spell_rows([7, 0, 1, 2])
    '7,0-2'
    """
    chosen = np.asarray(rows)
    if not len(chosen):
        return ""
    ends = np.flatnonzero(np.diff(chosen) != 1)
    runs = zip(chosen[[0, *(ends + 1)]].tolist(), chosen[[*ends, -1]].tolist(), strict=True)
    return ",".join(f"{first}-{last}" if first < last else f"{first}" for first, last in runs)


def parse_rows(text: str, graph: rs.Graph) -> list[int]:
    """Undo :func:`spell_rows`, or raise ``ValueError``."""
    runs = [[int(end) for end in run.split("-")] for run in text.split(",") if run]
    inside = all(0 <= run[0] <= run[-1] < len(graph) for run in runs)
    if not inside or sum(run[-1] - run[0] for run in runs) >= len(graph):
        raise ValueError(text)
    return [row for run in runs for row in range(run[0], run[-1] + 1)]


def spell_edits(edits: Iterable[Edit], graph: rs.Graph) -> str:
    """Write edits as JSON, in which a number is a row and a text is an added node's name."""

    def node(name: Any) -> int | str | None:
        return int(graph.index.get_loc(name)) if name in graph.index else name

    listed = [[edit.action, node(edit.node), node(edit.other), edit.weight] for edit in edits]
    return json.dumps(listed, separators=(",", ":")) if listed else ""


def parse_edits(text: str, graph: rs.Graph) -> tuple[Edit, ...]:
    """Undo :func:`spell_edits`, and check that the edits can be made."""

    def name(node: int | str | None) -> Any:
        return graph.nodes[node] if isinstance(node, int) else node

    edits = tuple(Edit(a, name(u), name(v), w) for a, u, v, w in json.loads(text or "[]"))
    edit_graph(graph, edits)
    return edits

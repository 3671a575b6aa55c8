"""Users' labels, checked once and turned into class numbers."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from rolescope.analysis.attributes import known_values
from rolescope.core.arrays import Ints
from rolescope.core.graph import Graph
from rolescope.core.limits import MAX_CLASSES, check_limit
from rolescope.errors import InputError

FEW = 5
"""A class with fewer nodes is rare, and a graph with fewer labels cannot be split 80/20."""

LabelsLike = Any
"""An attribute's name, a mapping or Series from node name to class, or a class for each node."""


@dataclass(frozen=True, eq=False)
class Labels:
    """The labelled nodes, sorted by name so that splits do not depend on the order of a file.

    Attributes:
        rows: Their row numbers in the graph.
        codes: Their classes, as positions in ``classes``.
        classes: The names of the classes, sorted.
        notes: What a reader of the scores should know, as plain sentences.
    """

    rows: Ints
    codes: Ints
    classes: list[Any]
    notes: list[str]

    def against_rest(self, code: int) -> "Labels":
        """Return the two-class problem of telling one class from all the others."""
        codes = (self.codes == code).astype(np.int64)
        return replace(self, codes=codes, classes=["the rest", self.classes[code]])


def as_labels(graph: Graph, labels: LabelsLike = "label") -> Labels:
    """Return ``labels`` as :class:`Labels`. A missing or empty value leaves a node unlabelled.

    >>> graph = Graph.from_edges(["10", "9", "8", "7", "6", "5"], [0], [1])
    >>> found = as_labels(graph, ["a", "b", "a", "b", "a", None])
    >>> found.rows.tolist(), found.codes.tolist(), found.classes
    ([4, 3, 2, 1, 0], [0, 1, 0, 1, 0], ['a', 'b'])
    """
    if isinstance(labels, Labels):
        return labels
    if not isinstance(labels, str | Mapping | pd.Series):
        if isinstance(labels, pd.DataFrame) or len(labels) != len(graph):
            raise InputError(
                f"The labels do not give one class for each of {len(graph):,} nodes. "
                "Give a list in node order, or a mapping from node name to class."
            )
        labels = pd.Series(list(labels), graph.index, object)
    values = known_values(graph, labels, strict=False).astype(object)
    rows = values.index[values != ""].to_numpy()
    if len(rows) < FEW:
        raise InputError(
            f"Only {len(rows)} nodes have a label, and classification needs {FEW}. "
            f"Check that the labels name the graph's nodes, such as {graph.nodes[0]!r}."
        )
    rows = rows[_by_name(graph.index[rows])]
    found, names = pd.factorize(values.loc[rows])
    order = _by_name(names)
    codes, classes = np.argsort(order)[found], names[order].tolist()
    if len(classes) == 1:
        raise InputError(f"Every labelled node is in the class {classes[0]!r}. Give two or more.")
    remedy = "Choose labels that group nodes, not names or measurements."
    if len(classes) == len(rows):
        raise InputError(f"Each of the {len(rows):,} labelled nodes has its own class. {remedy}")
    check_limit("The number of classes", len(classes), MAX_CLASSES, remedy)
    return Labels(rows, codes, classes, _notes(len(graph), np.bincount(codes)))


def usual_attribute(graph: Graph) -> str:
    """Return the attribute likeliest to hold classes: ``label``, else that of fewest values."""
    sizes = graph.attributes.nunique()
    if not (sizes > 1).any():
        raise InputError(
            "This graph has no labels to predict. Add a table with a node and its class on each "
            "line, or choose a labelled graph such as the Brazil airports."
        )
    grouping = "label" in sizes and 1 < sizes["label"] < graph.attributes["label"].count()
    return "label" if grouping else str(sizes[sizes > 1].idxmin())


def _by_name(names: pd.Index) -> Ints:
    """Return the order that sorts names: numbers by value, then the others as text."""
    text = pd.Series([str(name) for name in names])
    keys = pd.DataFrame({"number": pd.to_numeric(text, errors="coerce"), "text": text})
    return keys.sort_values(["number", "text"]).index.to_numpy(np.int64)


def _notes(nodes: int, sizes: Ints) -> list[str]:
    notes = []
    if sizes.sum() < nodes:
        notes.append(
            f"{sizes.sum():,} of {nodes:,} nodes have a label. "
            "The others shape the embedding, but are not scored."
        )
    if rare := int((sizes < FEW).sum()):
        notes.append(
            f"Rare classes, with fewer than {FEW} nodes: {rare} of {len(sizes)}. A split that "
            "leaves one out of training gets its nodes wrong, which lowers macro F1 most."
        )
    return notes

"""Which node here is which node there?

1. :mod:`.pair` describes each node by return probabilities, its own and those around it, and
   :mod:`.gains` says what a kept edge is worth.
2. :mod:`.beliefs` turns similar descriptions into a match that preserves many edges.
3. :mod:`.chains` improves that by annealing.
4. :mod:`.search` does so from four starts, and twice more in search of a rival. :mod:`.fusion`
   joins the best parts.
5. :mod:`.confidence` resamples the edges and draws matches that are about as good. What the draws
   agree on is the result, and how often they agree is its confidence.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from rolescope.analysis.alignment.known import KnownPairs, known_rows
from rolescope.analysis.alignment.pair import Pair, arcs, describe
from rolescope.analysis.maps.projection import Projection, project
from rolescope.analysis.source_notes import notes_by_graph
from rolescope.core.arrays import Bools, Floats, Ints
from rolescope.core.graph import Graph
from rolescope.core.limits import MAX_ALIGNED_EDGES, MAX_ALIGNED_NODES, check_limit, check_seed
from rolescope.core.notes import merge_notes, with_notes
from rolescope.core.progress import Progress, part, silent
from rolescope.core.result import Result, as_frame
from rolescope.core.wording import count
from rolescope.errors import InputError
from rolescope.io.convert import GraphLike, as_graph

UNRELATED_NOTE = (
    "These graphs seem unrelated, or too different for structure to match them: separate searches "
    "find different matches. Rely on none, or give some pairs that you know."
)
AMBIGUOUS_NOTE = (
    "A second, very different match is nearly as good, such as a mirror image. The confidence "
    "allows for that: many pairs are right or wrong together. A few known pairs settle it."
)


@dataclass(frozen=True, eq=False, repr=False)
class Alignment(Result):
    """The matches behind the table of :func:`rolescope.align`, which has this as its ``result``.

    Row ``rows_a[i]`` of the graph ``a`` is matched to row ``rows_b[i]`` of ``b``.

    Attributes:
        confidence: The chance that each match is right.
        known: Whether each match was given.
        unrelated: Whether the graphs seem unrelated.
        ambiguous: Whether a very different match is nearly as good.
    """

    drawn_by = "matches_figure"

    a: Graph
    b: Graph
    rows_a: Ints
    rows_b: Ints
    confidence: Floats
    known: Bools
    unrelated: bool
    ambiguous: bool

    @cached_property
    def projection(self) -> Projection:
        """The nodes of ``a`` and then of ``b`` on one map, by their structure alone."""
        return project(self.features)

    @classmethod
    def from_table(cls, a: Graph, b: Graph, table: pd.DataFrame) -> Self:
        """Return the alignment that :func:`align` gave as this table."""
        known = table["known"].to_numpy() if "known" in table else np.zeros(len(table), bool)
        matches = a.rows(table.a), b.rows(table.b), table.confidence.to_numpy(), known
        unrelated, ambiguous = (bool(table.attrs.get(key)) for key in ("unrelated", "ambiguous"))
        return cls(a, b, *matches, unrelated, ambiguous)

    def __repr__(self) -> str:
        verdict = "seem unrelated" if self.unrelated else f"confidence {self.mean_confidence:.2f}"
        return f"Alignment({count(len(self.rows_a), 'pair')}, {verdict})"

    @property
    def features(self) -> Floats:
        """What the nodes are compared by: the rows of ``a``, then those of ``b``."""
        uses = _uses(self.a, self.b)
        sides = (describe(graph, graph.rows([]), *uses, silent) for graph in (self.a, self.b))
        return np.vstack([side.features for side in sides], dtype=np.float64)

    @property
    def ignored(self) -> list[str]:
        """What played no part because only one graph has it."""
        return [
            f"{what} ignored, since only graph {'A' if in_a else 'B'} has {them}."
            for what, them, in_a, in_b in (
                ("Weights are", "them", self.a.weighted, self.b.weighted),
                ("Direction is", "it", self.a.directed, self.b.directed),
            )
            if in_a != in_b
        ]

    @property
    def doubts(self) -> list[str]:
        """Why the match as a whole may be wrong."""
        return [UNRELATED_NOTE] * self.unrelated + [AMBIGUOUS_NOTE] * self.ambiguous

    @property
    def notes(self) -> list[str]:
        """The doubts, what was ignored, and how the graphs were read."""
        read = notes_by_graph({"A": self.a.notes, "B": self.b.notes})
        return merge_notes(self.doubts, self.ignored, read)

    @property
    def table(self) -> pd.DataFrame:
        """The table of :func:`align`."""
        names = {"a": self.a.index[self.rows_a], "b": self.b.index[self.rows_b]}
        table = pd.DataFrame({**names, "confidence": self.confidence})
        if self.known.any():
            table["known"] = self.known
        table.attrs.update(unrelated=self.unrelated, ambiguous=self.ambiguous)
        return with_notes(table, self.notes)

    @property
    def mean_confidence(self) -> float:
        """The share of the matches that is expected to be right, known pairs aside."""
        return 1.0 if self.known.all() else float(self.confidence[~self.known].mean())

    @property
    def edges_preserved(self) -> float:
        """The share of the sparser graph's edges that land on an edge, self-loops aside."""
        directed = self.a.directed and self.b.directed
        a, b = (arcs(graph, directed) for graph in (self.a, self.b))
        shared = a[self.rows_a][:, self.rows_a].multiply(b[self.rows_b][:, self.rows_b])
        return float(shared.nnz / min(a.nnz, b.nnz))

    @property
    def same_name(self) -> Bools:
        """Whether each match joins equal names: if names are the truth, whether it is right."""
        return np.asarray(self.b.index.get_indexer(self.a.index)[self.rows_a] == self.rows_b)

    @property
    def accuracy(self) -> float | None:
        """The share of the names in both graphs that are matched to themselves, if any are.

        Known pairs do not count.
        """
        given = self.a.index[self.rows_a[self.known]]
        shared = len(set(self.a.nodes).intersection(self.b.nodes).difference(given))
        return float(self.same_name[~self.known].sum() / shared) if shared else None


def _uses(a: Graph, b: Graph) -> tuple[bool, bool]:
    """Return whether direction counts, and whether weights do."""
    return a.directed and b.directed, a.weighted and b.weighted


def check_alignable(graph: Graph) -> None:
    """Refuse a graph that has nothing to match by, or is too large."""
    remedy = "Align a part, such as one component or the best-connected nodes."
    check_limit("The number of nodes to align", len(graph), MAX_ALIGNED_NODES, remedy)
    check_limit("The number of edges to align", graph.edge_count, MAX_ALIGNED_EDGES, remedy)
    if graph.edge_count == graph.loop_count:
        raise InputError(
            "A graph has no edge between two nodes, so nothing to align by. Add edges."
        )


def expected_seconds(a: Graph, b: Graph) -> float:
    """Return a rough forecast of the running time on two cores."""
    return 1 + 1.8e-7 * len(a) * len(b) + 6e-5 * (a.edge_count + b.edge_count)


def align_graphs(
    a: Graph, b: Graph, *, known: KnownPairs = None, seed: int = 0, progress: Progress = silent
) -> Alignment:
    """Do the work of :func:`align`, and keep what is needed to judge and draw the result."""
    check_seed(seed)
    check_alignable(a)
    check_alignable(b)
    known_a, known_b = known_rows(a, b, known)
    from rolescope.analysis.alignment.confidence import judge
    from rolescope.analysis.alignment.search import search

    rng = np.random.default_rng([seed, 1])
    order_a, order_b = rng.permutation(len(a)), rng.permutation(len(b))  # File order breaks no tie.
    place_a, place_b = np.argsort(order_a), np.argsort(order_b)
    uses = _uses(a, b)
    side_a = describe(a.subgraph(order_a), place_a[known_a], *uses, part(progress, 0, 0.05))
    side_b = describe(b.subgraph(order_b), place_b[known_b], *uses, part(progress, 0.05, 0.1))
    turned = (len(a), b.edge_count) > (len(b), a.edge_count)
    first, second = (side_b, side_a) if turned else (side_a, side_b)
    pair = Pair(first, second, *uses)
    found = search(pair, rng, part(progress, 0.1, 0.8))
    verdict = judge(pair, found, rng, part(progress, 0.8, 1))
    match, confidence = verdict.partners, verdict.confidence
    rows_a, rows_b = (order_a[match], order_b) if turned else (order_a, order_b[match])
    by_a = np.argsort(rows_a)
    matches = rows_a[by_a], rows_b[by_a], confidence[by_a], first.known[by_a]
    return Alignment(a, b, *matches, verdict.unrelated, verdict.ambiguous)


def align(
    graph_a: GraphLike,
    graph_b: GraphLike,
    *,
    known: KnownPairs = None,
    seed: int = 0,
    progress: Progress = silent,
) -> pd.DataFrame:
    """Match the nodes of two graphs one to one, from their edges alone.

    Names, node order and self-loops play no part. Direction and weights do if both graphs have
    them. Time grows with the product of the sizes, and memory by a byte for each two nodes of the
    larger graph.

    Args:
        graph_a: A graph, or anything that converts to one.
        graph_b: Another, of any size.
        known: Pairs that are already known, which are kept and guide the rest: a dict from nodes
            of ``graph_a`` to their partners, a list of pairs, or a table or its file, with the
            pairs in the first two columns.
        seed: The seed of the search.
        progress: Called with the share of the work that is done.

    Returns:
        A row for every node of the smaller graph, with the columns ``a``, ``b``, ``confidence``
        and, if any pair was given, ``known``. The confidence is the chance that a match is right:
        at most ``1 / k`` for one of ``k`` symmetric nodes. ``attrs["unrelated"]`` tells whether
        the graphs seem unrelated, ``attrs["ambiguous"]`` whether a very different match is nearly
        as good, and ``attrs["notes"]`` says so in words.

    >>> import networkx as nx
    >>> align(nx.Graph(["ab", "bc"]), nx.Graph(["xy", "xz"]), known={"a": "z"}).b.tolist()
    ['z', 'x', 'y']
    """
    a, b = as_graph(graph_a), as_graph(graph_b)
    return as_frame(align_graphs(a, b, known=known, seed=seed, progress=progress))

"""The way in for a sequence of graphs."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from rolescope.core.graph import Graph
from rolescope.core.notes import Routine, merge_notes
from rolescope.core.wording import count, some
from rolescope.errors import InputError
from rolescope.io.read.attributes import join_attributes
from rolescope.io.read.formats.gexf import ALL_TIMES
from rolescope.io.read.graphs import largest_component_of
from rolescope.io.read.listing import Listing, build, with_weight
from rolescope.io.read.snapshots import cuts
from rolescope.io.read.snapshots.columns import (
    category_columns,
    choose_time,
    edge_column,
    time_columns,
)
from rolescope.io.read.snapshots.files import naming_file, pooled, read_listings
from rolescope.io.read.snapshots.periods import fitting_lengths, suggested_length
from rolescope.io.read.snapshots.spans import spans_of
from rolescope.io.read.values import parse_numbers

_REPEATS = "repeats"


def read_snapshots(
    source: Any,
    *,
    every: str | float | None = None,
    by: str | int | None = None,
    order: Sequence[Any] | None = None,
    time: str | int | tuple[Any, Any] | None = None,
    day_first: bool | None = None,
    count_repeats: bool = False,
    directed: bool | None = None,
    weight: str | int | None = "auto",
    self_loops: bool = True,
    largest_component: bool = False,
    attributes: Any = None,
    key: str | int | None = None,
    **options: Any,
) -> dict[str, Graph]:
    r"""Read one graph for each period of time, each value of a column, or each file.

    Args:
        source: Anything that :func:`read_graph` takes, or a list of those, or a dict of them by
            name. Several files give one graph each, unless ``every``, ``by`` or ``time`` is
            given: then their edges are pooled and cut.
        every: The length of a period, such as ``"day"``, ``"month"``, ``"30D"`` or ``"2 weeks"``,
            or a number in the times' own unit. By default it gives up to 24 periods.
        by: A column of categories to cut by, in place of times.
        time: The column of times, or the columns of each edge's start and end. By default it is
            the one column that plainly holds times, or the times of a dynamic GEXF.
        day_first: Whether 01/02/2024 is in February. It is needed only if no date shows it.
        count_repeats: Whether an edge weighs as much as the times it is listed in its period.
        directed, weight, self_loops, attributes, key, options: As for :func:`read_graph`.
        largest_component: Whether to keep only the largest component of each graph.

    Returns:
        The graphs by name, in order. Each has the nodes that are active in it, so a period
        without edges is a graph without nodes. Either all are directed or none is.

    >>> months = read_snapshots(b"from,to,date\na,b,2024-01-31\nb,c,2024-03-01", every="month")
    >>> {month: graph.nodes for month, graph in months.items()}
    {'2024-01': ['a', 'b'], '2024-02': [], '2024-03': ['b', 'c']}
    """
    if by is not None and (every is not None or time is not None):
        raise InputError("Cut by a column of categories (by=…) or by time (every=…), not by both.")
    if day_first not in (None, True, False) or directed not in (None, True, False):
        raise InputError("The options day_first and directed take True, False or None.")
    uncut = every is None and by is None and time is None
    listings = read_listings(source, weight, options, uncut=uncut, day_first=day_first)
    notes: list[str] = []
    if len(listings) > 1 and uncut:
        graphs = {}
        for name, listing in listings.items():
            with naming_file(name):
                graphs[name] = build(_weighed(listing, weight, count_repeats), directed, self_loops)
        graphs = _same_direction(graphs)
        notes.append(Routine(f"The order is {some(list(graphs), 12)}."))
    else:
        listing = pooled(listings)
        cut, listing = _cut(listing, every, by, order, time, day_first, notes)
        graphs = _graphs(_weighed(listing, weight, count_repeats), cut, directed, self_loops)
    if empty := [name for name, graph in graphs.items() if not graph.edge_count]:
        notes.append(f"Found no edges in {count(len(empty), 'period')}: {some(empty)}.")
    if attributes is not None:
        graphs = _with_attributes(graphs, attributes, key, notes)
    if largest_component:
        graphs = {name: largest_component_of(g) if len(g) else g for name, g in graphs.items()}
    return {name: replace(g, notes=merge_notes(g.notes, notes)) for name, g in graphs.items()}


@dataclass(frozen=True)
class CutChoices:
    """The ways in which a file can be cut, as values for :func:`read_snapshots`.

    Attributes:
        times: The columns that may hold times. A dynamic GEXF needs none.
        categories: The columns that have few enough values to cut ``by``.
        every: The lengths of period that suit the times. It is empty if there are no times.
        suggested: The length that is taken when none is given.
    """

    times: list[str]
    categories: list[str]
    every: list[str]
    suggested: str | None


def cut_choices(
    source: Any, *, time: Any = None, day_first: bool | None = None, **options: Any
) -> CutChoices:
    r"""Return the ways in which :func:`read_snapshots` can cut ``source``.

    ``options`` are those of :func:`read_graph` that say how to read the file.

    >>> cut_choices(b"from,to,year\na,b,2001\nb,c,2002\na,c,2012").every
    ['year', '5 years', '10 years']
    """
    listing = pooled(read_listings(source, options.pop("weight", "auto"), options, uncut=False))
    names, every, suggested = time_columns(listing), [], None
    with suppress(InputError):  # Cutting will say what is wrong with the times.
        times = spans_of(listing, choose_time(listing, time), day_first, []).times
        every, suggested = list(fitting_lengths(times)), suggested_length(times)
    return CutChoices(names, category_columns(listing), every, suggested)


def _weighed(listing: Listing, weight: Any, count_repeats: bool) -> Listing:
    listing = with_weight(listing, None) if weight is None else listing
    if not count_repeats or listing.weight:
        return listing
    ones = partial(pa.repeat, 1.0, len(listing.sources))
    return replace(listing, columns=listing.columns | {_REPEATS: ones}, weight=_REPEATS)


def _same_direction(graphs: dict[str, Graph]) -> dict[str, Graph]:
    if len({graph.directed for graph in graphs.values()}) == 1:
        return graphs
    undirected = [name for name, graph in graphs.items() if not graph.directed]
    note = f"Other files are directed, so the edges of {some(undirected)} count once each way."
    return {name: replace(g, directed=True, notes=[*g.notes, note]) for name, g in graphs.items()}


def _cut(
    listing: Listing,
    every: Any,
    by: Any,
    order: Any,
    time: Any,
    day_first: bool | None,
    notes: list[str],
) -> tuple[cuts.Cut, Listing]:
    """Return the cut, and the listing without the columns that made it."""
    if by is not None:
        used = [edge_column(listing, by)]
        cut = cuts.by_category(listing, used[0], order, day_first, notes)
    else:
        used = choose_time(listing, time)
        listing = replace(listing, notes=[note for note in listing.notes if note != ALL_TIMES])
        if used and time is None:
            notes.append(Routine(f"Took the times from {some(used)}."))
        cut = cuts.by_time(listing, used, every, day_first, notes)
    columns = {name: cells for name, cells in listing.columns.items() if name not in used}
    return cut, replace(
        listing, columns=columns, weight=None if listing.weight in used else listing.weight
    )


def _graphs(
    listing: Listing, cut: cuts.Cut, directed: bool | None, self_loops: bool
) -> dict[str, Graph]:
    """Build all periods side by side as one graph, so that one reading holds for all of them."""
    size = len(listing.nodes)
    starts = cut.periods.astype(np.int64) * size
    ends = [starts + listing.sources[cut.edges], starts + listing.targets[cut.edges]]
    keys, places = np.unique(
        np.concatenate([*ends, cut.nodes[0] * size + cut.nodes[1]]), return_inverse=True
    )
    rows, edges = keys % size, len(cut.edges)
    stacked = replace(
        listing,
        nodes=[listing.nodes[row] for row in rows.tolist()],
        sources=places[:edges],
        targets=places[edges : 2 * edges],
        where=lambda edge: listing.where(int(cut.edges[edge])),
        columns={name: partial(_taken, listing, name, cut) for name in listing.columns},
        mutual=None if listing.mutual is None else listing.mutual[cut.edges],
        attributes=pd.DataFrame(),
        spells=None,
    )
    whole = build(stacked, directed, self_loops)
    bounds = np.searchsorted(keys, np.arange(len(cut.labels) + 1) * size).tolist()
    attributes = listing.attributes.reset_index(drop=True)
    return {
        label: Graph(
            whole.nodes[start:stop],
            whole.adjacency[start:stop, start:stop],
            whole.directed,
            whole.notes,
            attributes.reindex(rows[start:stop]).reset_index(drop=True),
        )
        for label, start, stop in zip(cut.labels, bounds, bounds[1:], strict=False)
    }


def _taken(listing: Listing, name: str, cut: cuts.Cut) -> pa.Array:
    cells = listing.columns[name]().take(cut.edges)
    if name != listing.weight or cut.weights is None or np.isnan(cut.weights).all():
        return cells
    usual = parse_numbers(cells.fill_null(pa.scalar(1).cast(cells.type)))
    return pa.array(np.where(np.isnan(cut.weights), usual, cut.weights))


def _with_attributes(
    graphs: dict[str, Graph], attributes: Any, key: Any, notes: list[str]
) -> dict[str, Graph]:
    """Join the table once, to the nodes of all the graphs."""
    ids = pd.concat([graph.attributes.filter(["id"]) for graph in graphs.values()])
    ids = ids[~ids.index.duplicated()]
    everyone = replace(Graph.from_edges(ids.index, [], []), attributes=ids)
    everyone = join_attributes(everyone, attributes, key=key)
    notes += everyone.notes
    table = everyone.attributes.drop(columns=ids.columns)
    return {
        name: replace(graph, attributes=graph.attributes.assign(**table.reindex(graph.index)))
        for name, graph in graphs.items()
    }

"""The way in for a sequence of graphs."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from rolescope.core.graph import Graph
from rolescope.core.notes import Routine, merge_notes
from rolescope.core.reading import Reading
from rolescope.core.wording import count, option, some
from rolescope.errors import InputError
from rolescope.io.read.attributes import join_attributes
from rolescope.io.read.formats.gexf import ALL_TIMES
from rolescope.io.read.graphs import largest_component_of, read_listing
from rolescope.io.read.listing import Listing, build
from rolescope.io.read.snapshots import cuts
from rolescope.io.read.snapshots.columns import choose_time, with_ignored_weights
from rolescope.io.read.snapshots.files import named_files, naming_file, pooled


def read_snapshots(
    source: Any,
    *,
    every: str | float | None = None,
    time: str | int | tuple[Any, Any] | None = None,
    by: str | int | None = None,
    order: Sequence[Any] | None = None,
    name: str | None = None,
    **options: Any,
) -> dict[str, Graph]:
    r"""Read one graph for each period of time, each value of a column, or each file.

    Args:
        source: Anything that :func:`read_graph` takes, or a list of those, or a dict of them by
            name. Several files give one graph each, unless ``every``, ``by`` or ``time`` is
            given: then their edges are pooled and cut. A list in alphabetical order, as a shell
            gives it, is put in order of time if the names are times or are numbered.
        every: The length of a period, such as ``"day"``, ``"month"``, ``"30D"`` or ``"2 weeks"``,
            or a number in the times' own unit. By default it gives up to 24 periods. Weeks start
            on Monday.
        time: The column of times, or the columns of each edge's start and end. Both are included,
            except for an end headed ``terminus``. By default they are the columns that plainly
            hold times, or the times of a dynamic GEXF.
        by: A column of categories to cut by, in place of times.
        order: The values of ``by`` to keep, from first to last. It is needed unless they are
            numbers, times, months, weekdays, or numbered names such as ``wave 10``.
        name: The file name that goes with bytes or a stream.
        options: Any fields of :class:`rolescope.Reading`. ``filters`` apply before the cut, and
            ``count_repeats`` and ``largest_component`` to each graph.

    Returns:
        The graphs by name, in order. Each has the nodes that are active in it, so a period
        without edges is a graph without nodes. Either all are directed or none is.

    >>> months = read_snapshots(b"from,to,date\na,b,2024-01-31\nb,c,2024-03-01", every="month")
    >>> {month: graph.nodes for month, graph in months.items()}
    {'2024-01': ['a', 'b'], '2024-02': [], '2024-03': ['b', 'c']}
    """
    if by is not None and (every is not None or time is not None):
        raise InputError(f"Cut with {option(by=...)} or with {option(every=...)}, not by both.")
    if order and by is None:
        raise InputError(f"An order is for a column of categories. Name it with {option(by=...)}.")
    reading = Reading(**options)
    files = named_files(source, name, reading.day_first)
    notes: list[str] = []
    if len(files) > 1 and every is None and by is None and time is None:
        graphs = {}
        for label, (file_name, file) in files.items():
            with naming_file(file_name):
                listing = read_listing(file, name=file_name, **options)
                graphs[label] = build(listing, reading.directed, reading.self_loops)
        graphs = _same_direction(graphs)
        notes.append(Routine(f"The order is {some(list(graphs), 12)}."))
    else:
        listing = pooled(files, reading)
        whole = with_ignored_weights(listing)
        if by is not None:
            used = [whole.find(by)]
            cut = cuts.by_category(whole, used[0], order, reading.day_first, notes)
        else:
            if (used := choose_time(whole, time)) and time is None:
                notes.append(Routine(f"Took the times from {some(used)}."))
            cut = cuts.by_time(whole, used, every, reading.day_first, notes)
        graphs = _graphs(listing, cut, used, reading)
        if listing.weight not in (None, *used):  # It tells that a period of ones has weights too.
            reading = replace(reading, weight=listing.weight)
    if empty := [label for label, graph in graphs.items() if not graph.edge_count]:
        notes.append(f"Found no edges in {count(len(empty), 'period')}: {some(empty)}.")
    if reading.attributes is not None:
        graphs = _with_attributes(graphs, reading, notes)
    if reading.largest_component:
        graphs = {label: largest_component_of(g) if len(g) else g for label, g in graphs.items()}
    return {
        label: replace(graph, notes=merge_notes(graph.notes, notes), reading=reading)
        for label, graph in graphs.items()
    }


def _same_direction(graphs: dict[str, Graph]) -> dict[str, Graph]:
    if len({graph.directed for graph in graphs.values()}) == 1:
        return graphs
    undirected = [name for name, graph in graphs.items() if not graph.directed]
    note = f"Other files are directed, so the edges of {some(undirected)} count once each way."
    return {name: replace(g, directed=True, notes=[*g.notes, note]) for name, g in graphs.items()}


def _graphs(listing: Listing, cut: cuts.Cut, used: list[str], reading: Reading) -> dict[str, Graph]:
    """Build all periods side by side as one graph, so that one reading holds for all of them."""
    size = len(listing.nodes)
    starts = cut.periods.astype(np.int64) * size
    ends = [starts + listing.sources[cut.edges], starts + listing.targets[cut.edges]]
    keys, places = np.unique(
        np.concatenate([*ends, cut.nodes[0] * size + cut.nodes[1]]), return_inverse=True
    )
    stacked = replace(listing, spells=None).take(cut.edges)
    stacked = stacked.among(keys % size, *places[: 2 * len(cut.edges)].reshape(2, -1))
    stacked.columns = {name: made for name, made in stacked.columns.items() if name not in used}
    stacked.notes = [note for note in listing.notes if note != ALL_TIMES]
    stacked.weight = None if listing.weight in used else listing.weight
    stacked.relation = None if listing.relation in used else listing.relation
    if stacked.weight and cut.weights is not None:
        changing = pa.array(cut.weights, from_pandas=True).cast(pa.string())
        weights = pc.coalesce(changing, stacked.columns[stacked.weight]())
        stacked.columns[stacked.weight] = lambda: weights
    whole = build(stacked, reading.directed, reading.self_loops)
    bounds = np.searchsorted(keys, np.arange(len(cut.labels) + 1) * size)
    return {
        label: whole.subgraph(np.arange(start, stop))
        for label, start, stop in zip(cut.labels, bounds, bounds[1:], strict=False)
    }


def _with_attributes(
    graphs: dict[str, Graph], reading: Reading, notes: list[str]
) -> dict[str, Graph]:
    """Join the table once, to the nodes of all the graphs."""
    ids = pd.concat([graph.attributes.filter(["id"]) for graph in graphs.values()])
    ids = ids[~ids.index.duplicated()]
    everyone = replace(Graph.from_edges(ids.index, [], []), attributes=ids)
    everyone = join_attributes(
        everyone, reading.attributes, key=reading.key, keep_na=reading.keep_na
    )
    notes += everyone.notes
    table = everyone.attributes.drop(columns=ids.columns)
    return {
        name: replace(graph, attributes=graph.attributes.assign(**table.reindex(graph.index)))
        for name, graph in graphs.items()
    }

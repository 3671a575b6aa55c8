"""How likely each node is to keep its role when 5 % of the edges go.

A node loses its role in two ways: it moves across a border, or the borders move because the roles
are found anew. Thinned copies of the graph show how far nodes of each degree and role move. That
gives the first chance directly. For the second, roles are found anew on those copies or, if there
are too few, after such moves. Of a large graph only a piece is thinned, to keep the cost small.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from scipy.linalg import orthogonal_procrustes

from rolescope.analysis.roles.altered import REMOVED, embed_altered, node_ranks, thinned
from rolescope.analysis.roles.assignment import Assignment
from rolescope.analysis.roles.partition import Search, kept_roles
from rolescope.analysis.roles.population import ISOLATED, Population
from rolescope.core.arrays import Bools, Floats, Ints
from rolescope.core.blas import one_blas_thread
from rolescope.core.graph import Graph
from rolescope.core.structure import isolated
from rolescope.core.ties import identical_groups

PIECE = 400
"""The number of nodes that stand for a graph of more than twice as many."""
MEASURED = 1_200
"""About how many moves are measured: a smaller graph is thinned more often."""
BAND_LIMITS = np.arange(1, 6) / 6
"""The quantiles that part the degrees into bands of nodes that move alike."""
PRIOR = 3
"""How many observations a first guess counts for."""
REFITS = 8
REFIT_NODES = 1_200


def confidence(report: Assignment) -> Floats:
    """Return a chance for each embedded node. An applied model's borders never move."""
    if not report.graph.skeleton.nnz:
        return np.ones(len(report.own))
    with one_blas_thread():
        return _chances(report).round(3)


def _chances(report: Assignment) -> Floats:
    result, linked = np.ones(len(report.own)), report.population.modes != ISOLATED
    graph, before, copies = _thinned_copies(report)
    seen = np.flatnonzero(before.modes != ISOLATED)
    seen = seen[np.argsort(node_ranks(graph)[seen])]
    first, *later = (report.partition.distances(nodes)[seen] for nodes in (before, *copies))
    seen_roles, roles = first.argmin(axis=1), report.own[linked]
    margins = _margins(report.distances[linked], roles)
    losses = _margins(first, seen_roles) - np.array([_margins(each, seen_roles) for each in later])

    # A node is as fragile as the worst of its groups: its degree, its role, and its twins.
    degrees = graph.degrees[seen]
    limits = np.unique(np.quantile(degrees, BAND_LIMITS, method="lower"))
    limits = limits[limits < degrees.max()]
    bands = limits.searchsorted(report.graph.degrees[report.embedding.rows])
    seen_bands, guess = limits.searchsorted(degrees), np.full(len(roles), 0.9)
    chances = _share_withstood(margins, bands[linked], losses, seen_bands, guess)
    groupings = [(roles, seen_roles)]
    if whole := graph is report.graph:
        twins = identical_groups(report.population.points)[0]
        groupings.append((twins[linked], twins[seen]))
    for groups, seen_groups in groupings:
        withstood = _share_withstood(margins, groups, losses, seen_groups, chances)
        chances = np.minimum(chances, withstood)
    result[linked] = chances

    if report.applied:
        return result
    if whole and len(copies) >= REFITS:
        anew = (Search(copy).fit(report.partition.counts)[1] for copy in copies)
        kept = np.mean([kept_roles(report.own, labels) for labels in anew], axis=0)
        return np.minimum(result, (np.bincount(twins, kept) / np.bincount(twins))[twins])
    moves = np.array([copy.points[seen] - before.points[seen] for copy in copies])
    pools = [np.concatenate(moves[:, seen_bands == band]) for band in range(len(limits) + 1)]
    return result * np.mean(list(_kept_after_moves(report, pools, bands)), axis=0)


def _share_withstood(
    margins: Floats, groups: Ints, losses: Floats, seen_groups: Ints, prior: Floats
) -> Floats:
    """Return the share of the losses seen in each node's group that its margin would withstand."""
    result = prior.copy()
    for group in np.unique(seen_groups):
        seen, members = np.sort(losses[:, seen_groups == group], axis=None), groups == group
        withstood = np.searchsorted(seen, margins[members])
        result[members] = (withstood + PRIOR * prior[members]) / (len(seen) + PRIOR)
    return result


def _margins(distances: Floats, roles: Ints) -> Floats:
    """Return how much nearer each row is to its role than to any other, if there is one."""
    own = np.arange(distances.shape[1]) == roles[:, None]
    others = np.where(own, np.inf, distances).min(axis=1)
    return others.clip(max=1e9) - distances[own].clip(max=1e10)


def _thinned_copies(report: Assignment) -> tuple[Graph, Population, list[Population]]:
    """Return the graph or a piece of it, its nodes, and the same nodes in thinned copies."""
    embedding, graph, nodes = report.embedding, report.graph, report.population
    if not embedding.method.comparable:  # Each run has axes of its own, to be turned into these.
        before = nodes.points - nodes.points.mean(axis=0)
        copy = Population.of(embed_altered(embedding, thinned(graph, 0)))
        after = np.pad(copy.points - copy.points.mean(axis=0), [(0, 0), (0, before.shape[1])])
        after = after[:, : before.shape[1]]
        turned = after @ orthogonal_procrustes(after, before)[0]
        return graph, nodes, [replace(copy, points=nodes.points + turned - before)]
    whole = len(graph) <= 2 * PIECE and len(embedding) == len(graph) and embedding.basis == "exact"
    if not whole:
        graph = graph.subgraph(_piece(graph))
        embedding = embed_altered(embedding, graph, exact=True)
    embed = embedding.method.embed if whole else partial(embed_altered, embedding)
    times = int(np.clip(MEASURED // len(graph), 1, 1 / REMOVED))
    copies = [embed(thinned(graph, number)) for number in range(times)]
    return graph, report.population_of(embedding), list(map(report.population_of, copies))


def _piece(graph: Graph) -> Ints:
    """Grow a piece from nodes of all degrees, taking first the nodes with most links into it."""
    ranks = node_ranks(graph)
    linked = np.flatnonzero(~isolated(graph))
    rows = linked[np.argsort(ranks[linked])][:: len(linked) // 24 + 1]
    while len(rows) < PIECE:
        around, links = np.unique(graph.skeleton[rows].indices, return_counts=True)
        outside = ~np.isin(around, rows)
        around, links = around[outside], links[outside]
        if not len(around):
            break
        share = links / np.sqrt(graph.degrees[around])
        rows = np.append(rows, around[np.lexsort((ranks[around], -share))[: len(rows) // 3 + 1]])
    return rows


def _kept_after_moves(report: Assignment, pools: list[Floats], bands: Ints) -> Iterator[Bools]:
    """Yield which nodes keep their role among roles found on a sample, each moved at random."""
    rng, rows = np.random.default_rng(0), report.embedding.rows
    axes = np.linalg.qr(np.hstack([own.axes for own in report.partition.clusters.values()])).Q
    nodes = replace(report.population, points=report.population.points @ axes, links=())
    order, stride = np.argsort(node_ranks(report.graph)[rows]), len(rows) // REFIT_NODES + 1
    before = report.partition.assign(replace(report.population, links=()))
    for refit in range(REFITS):
        sample = order[refit % stride :: stride]
        moved = nodes.take(sample)
        for band, pool in enumerate(pools):
            members = bands[sample] == band
            moved.points[members] += pool[rng.integers(len(pool), size=members.sum())] @ axes
        yield kept_roles(before, Search(moved).fit(report.partition.counts)[0].assign(nodes))

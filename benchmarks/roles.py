"""The time of roles and look-alikes, and how close estimated roles are to exact ones.

RoleWalk is timed too if it is installed: ``pip install --no-deps rolewalk``.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from unittest.mock import patch

import numpy as np
from scipy import sparse

import rolescope as rs
from benchmarks.estimate import random_graph
from benchmarks.measure import best_time, isolated, megabytes, print_table, seconds, timed
from rolescope.analysis.roles.fitting import roles_of
from rolescope.analysis.roles.lookalikes import most_unusual, nearest
from rolescope.methods.ppr_context import PPRContext
from rolescope.ppr.returns import warm_up

METHOD = PPRContext()
RANDOM = {"a million": 10**6, "five million": 5 * 10**6}


def from_scratch(name: str) -> list[str]:
    """Time the default roles of a graph, once, and then their table of nodes."""
    graph = random_graph(RANDOM[name], directed=True) if name in RANDOM else rs.load(name)
    warm_up()
    took, roles = timed(partial(rs.find_roles, graph))
    table, _ = timed(lambda: roles.nodes)
    sizes = f"{len(graph):,}", f"{graph.edge_count:,}"
    return [name, *sizes, roles.embedding.basis, seconds(took), seconds(table)]


def steps(name: str) -> list[str]:
    """Time each step that follows the walk."""
    graph = rs.load(name)
    returns = METHOD.measure(graph, graph.rows(None))
    signature = METHOD.from_returns(graph, returns)
    calls: list[Callable[[], object]] = [
        partial(METHOD.with_params(alphas=rs.alpha_grid(-3, -1)).from_returns, graph, returns),
        partial(roles_of, signature),
        partial(nearest, signature, 0, 10),
        partial(most_unusual, signature, 10),
        partial(rs.propose_settings, graph),
    ]
    return [name, *(seconds(best_time(call, budget=1)) for call in calls)]


def agreement(name: str) -> list[str]:
    """Return the share of nodes whose estimated role is their exact one."""
    graph = rs.load(name)
    exact, rough = rs.find_roles(graph, exact=True), rs.find_roles(graph, estimate=True)
    return [name, f"{np.mean(exact.codes == rough.codes):.1%}"]


def against_rolewalk() -> Iterator[list[str]]:
    """Yield the time of RoleWalk with all its columns and k-means, and of :func:`find_roles`."""
    import networkx as nx
    from rolewalk import RoleWalk
    from sklearn.cluster import KMeans

    def matrix(graph: nx.Graph) -> sparse.csr_matrix:
        return sparse.csr_matrix(nx.to_scipy_sparse_array(graph, dtype=float))

    def theirs(graph: nx.Graph) -> None:
        with patch.object(nx, "to_scipy_sparse_matrix", matrix, create=True):  # Gone in NetworkX 3.
            KMeans(6, random_state=0).fit(RoleWalk(embedding_dim=None).fit_transform(graph))

    def ours(graph: rs.Graph, count: int | None) -> None:
        rs.find_roles(replace(graph), count)  # A copy, so that nothing is kept from the last call.

    for name in ("europe", "usa", "proteins"):
        graph = rs.load(name)
        slow = best_time(partial(theirs, graph.to_networkx()))
        times = [best_time(partial(ours, graph, count)) for count in (None, 6)]
        yield [name, seconds(slow), *(f"{seconds(fast)}, {slow / fast:.1f}×" for fast in times)]


def main() -> None:
    """Print the tables."""
    header = ["graph", "nodes", "edges", "basis", "roles", "table of nodes", "peak memory"]
    runs = (isolated(from_scratch, name) for name in ("proteins-string", "routers", *RANDOM))
    print_table("find_roles", header, ([*row, megabytes(peak)] for row, peak in runs))
    header = ["graph", "another α", "clustering", "look-alikes", "unusual nodes", "proposal"]
    print_table("After the walk", header, map(steps, ("usa", "proteins-string", "routers")))
    names = ("proteins", "actors", "proteins-string")
    print_table("Estimated roles", ["graph", "same as exact"], map(agreement, names))
    if find_spec("rolewalk"):
        header = ["graph", "RoleWalk, six roles", "Rolescope, choosing", "Rolescope, six roles"]
        print_table("Against RoleWalk", header, against_rolewalk())


if __name__ == "__main__":
    main()

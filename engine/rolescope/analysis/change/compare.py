"""Who changed role?"""

from typing import Any

from rolescope.analysis.change.comparison import RoleComparison
from rolescope.analysis.change.series import Graphs, Series, embed_series
from rolescope.analysis.roles.fitting import ROLE_METHOD, shared_roles
from rolescope.analysis.roles.partition import check_count
from rolescope.core.progress import Progress, silent
from rolescope.methods.registry import MethodLike, make_method


def compare_roles(
    graphs: Graphs,
    count: int | None = None,
    method: MethodLike = ROLE_METHOD,
    *,
    progress: Progress = silent,
    **settings: Any,
) -> RoleComparison:
    """Fit one set of roles to several graphs, and find who changed from each to the next.

    Nodes of equal name are the same node. The cost is linear in the number of graphs.

    Args:
        graphs: A dict of graphs in order, as from :func:`rolescope.read_snapshots`, or a list.
        count: The number of roles. By default it is chosen from the graphs. The scores and the
            ``changed`` flags do not depend on it.
        method: The name of a method that can compare graphs, or one from
            :func:`rolescope.make_method`.
        progress: Called with the share of the work that is done.
        **settings: The method's settings, such as ``alphas``, ``horizon`` and ``exact``.

    Returns:
        A :class:`.RoleComparison`, with the tables ``roles``, ``changes``, ``arrivals``,
        ``departures``, ``shares`` and ``flows``.

    >>> import networkx as nx
    >>> star = nx.star_graph(30)
    >>> changes = compare_roles([star, nx.relabel_nodes(star, {0: 7, 7: 0})]).changes
    >>> changes[changes.changed].set_index("node").trend.sort_index().to_dict()
    {0: 'fell', 7: 'rose'}
    """
    check_count(count)
    return comparison_of(embed_series(graphs, make_method(method, **settings), progress), count)


def comparison_of(series: Series, count: int | None = None) -> RoleComparison:
    """Fit ``count`` roles, or the suggested number, to graphs that are already embedded."""
    reports = shared_roles(list(series.embeddings.values()), count)
    return RoleComparison(series, dict(zip(series.embeddings, reports, strict=True)))

"""The one list of methods, which feeds the library, the command line and the app."""

from collections.abc import Hashable, Iterable
from typing import Any

import pandas as pd

from rolescope.core.limits import check_choice
from rolescope.core.progress import Progress, silent
from rolescope.core.result import as_frame
from rolescope.io.convert import GraphLike
from rolescope.methods.awe import AWE
from rolescope.methods.base import Method
from rolescope.methods.degree import Degree
from rolescope.methods.eigenmaps import LaplacianEigenmaps
from rolescope.methods.factorization import GraphFactorization
from rolescope.methods.graphsage import GraphSAGE
from rolescope.methods.graphwave import GraphWave
from rolescope.methods.node2vec import DeepWalk, Node2Vec
from rolescope.methods.ppr import PPR, LogPPR
from rolescope.methods.ppr_context import PPRContext
from rolescope.methods.rolx import RolX
from rolescope.methods.set2vec import AWESet2Vec
from rolescope.methods.stacked import Stacked
from rolescope.methods.struc2vec import Struc2Vec

_CLASSES: list[type[Method]] = [
    PPR,
    LogPPR,
    PPRContext,
    Degree,
    AWE,
    Struc2Vec,
    Node2Vec,
    DeepWalk,
    GraphSAGE,
    AWESet2Vec,
    Stacked,
    GraphWave,
    RolX,
    LaplacianEigenmaps,
    GraphFactorization,
]
METHODS = {method.name: method for method in _CLASSES}


MethodLike = str | Method
"""A method's name, or a method from :func:`make_method`."""


def make_method(method: MethodLike, **settings: Any) -> Method:
    """Return a method with its settings checked, to pass wherever a method is taken.

    Args:
        method: A name from ``rolescope methods``, or a method, which is copied and not changed.
        **settings: Settings that replace the defaults, or the given method's own.

    >>> make_method(make_method("ppr-log", horizon=3), seed=1).label
    'ppr-log (seed=1, horizon=3)'
    """
    if not isinstance(method, Method):
        check_choice("method", method, METHODS)
        method = METHODS[method]()
    return method.with_params(**settings)


def make_methods(methods: Iterable[MethodLike] | MethodLike, **settings: Any) -> dict[str, Method]:
    """Return several methods, each once, under titles that name their settings.

    A setting goes to every method that has it, and is refused if none does.

    >>> list(make_methods(["degree", "ppr", make_method("ppr", horizon=1)]))
    ['degree', 'ppr', 'ppr (horizon=1)']
    """
    given = [make_method(m) for m in ([methods] if isinstance(methods, MethodLike) else methods)]
    for name, value in settings.items():
        if given and not any(name in method.get_params() for method in given):
            given[0].with_params(**{name: value})
    chosen = [
        method.with_params(**{k: v for k, v in settings.items() if k in method.get_params()})
        for method in given
    ]
    distinct, titled = list({method.key: method for method in chosen}.values()), {}
    for number, method in enumerate(distinct, 1):
        title = method.label
        titled[f"{title} #{number}" if title in titled else title] = method
    return titled


def embed(
    graph: GraphLike,
    method: MethodLike = "ppr-log",
    seed: int | None = None,
    *,
    nodes: Iterable[Hashable] | None = None,
    progress: Progress = silent,
    **settings: Any,
) -> pd.DataFrame:
    """Return a table of numbers with one row a node, indexed by name.

    Args:
        graph: A graph, or anything that converts to one.
        method: A method's name, or a method from :func:`make_method`.
        seed: The method's seed, which is 0 unless the method has its own.
        nodes: The names of the nodes to embed. All are, by default. That saves time only with
            ``ppr``, ``ppr-log``, ``awe`` and ``graphwave``.
        progress: Called with the share of the work that is done.
        **settings: The method's settings, such as ``alphas`` and ``horizon``.

    >>> import networkx as nx
    >>> embed(nx.path_graph(3), "ppr", alphas=[0.5], horizon=2).to_numpy().tolist()
    [[0.5, 0.625], [0.5, 0.75], [0.5, 0.625]]
    """
    chosen = make_method(method, **settings, **({} if seed is None else {"seed": seed}))
    table = chosen.fit_transform(graph, nodes=nodes, progress=progress)
    return as_frame(chosen.embedding_, table)

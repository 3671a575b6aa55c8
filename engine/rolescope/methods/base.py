"""What every embedding method has in common."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field, fields, replace
from functools import cache
from importlib import import_module
from threading import Lock
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd

from rolescope.core.arrays import Floats, Ints
from rolescope.core.extras import require
from rolescope.core.graph import Graph
from rolescope.core.limits import MAX_METHOD_MEGABYTES, check_limit, check_number
from rolescope.core.progress import Progress, silent
from rolescope.errors import InputError
from rolescope.io.convert import GraphLike, as_graph
from rolescope.methods.embedding import Embedding

_IMPORTING = Lock()


@cache
def load(*libraries: str) -> None:
    """Import modules under one lock, because two threads' first imports can deadlock."""
    for library in libraries:
        with _IMPORTING:
            import_module(library)


def setting(default: float, low: float, high: float, text: str) -> Any:
    """Declare a numeric setting, whole if its default is. Checks and controls come from this."""
    return field(default=default, metadata={"low": low, "high": high, "help": text})


@dataclass(kw_only=True)
class Method(ABC):
    """A way to turn nodes into numbers. Settings go into the constructor.

    The library calls :meth:`embed`, which changes nothing. :meth:`fit`, :meth:`transform` and
    their kin follow scikit-learn, so a method can begin a ``Pipeline`` whose input is a graph.
    """

    name = ""
    summary: ClassVar[str]
    citation: ClassVar[str] = ""
    """The paper that introduced the method, for a report's list of references."""
    uses_direction: ClassVar[bool] = False
    uses_weights: ClassVar[bool] = False
    uses_relations: ClassVar[bool] = False
    uses_chance: ClassVar[bool] = True
    """Whether another seed gives another result."""
    comparable: ClassVar[bool] = False
    """Whether a column means the same on every graph, so that two graphs can share one map."""
    per_node: ClassVar[bool] = False
    """Whether a few nodes cost only their share of the work."""
    has_steps: ClassVar[bool] = False
    """Whether the columns are the steps of PPR sequences."""
    needs_neural: ClassVar[bool] = False
    libraries: ClassVar[tuple[str, ...]] = ()
    """The heavy modules that the method imports when it runs."""

    seed: int = setting(0, 0, 2**31 - 1, "Equal seeds give equal results.")

    def __post_init__(self) -> None:
        for item in fields(self):
            what, value = f"The setting {item.name} of {self.name}", getattr(self, item.name)
            if "low" in item.metadata:
                low, high = item.metadata["low"], item.metadata["high"]
                check_number(what, value, low, high, whole=isinstance(item.default, int))
            elif isinstance(item.default, bool) and not isinstance(value, bool | np.bool_):
                raise InputError(f"{what} is {value!r}. Give true or false.")

    @property
    def label(self) -> str:
        """The name, with any settings that are not at their defaults."""
        defaults = type(self)().get_params()
        changed = {k: v for k, v in self.get_params().items() if v != defaults[k]}
        shown = ", ".join(f"{name}={_brief(value)}" for name, value in changed.items())
        return f"{self.name} ({shown})" if shown else self.name

    @property
    def key(self) -> Hashable:
        """Equal for methods that give equal results: a key for caches."""
        return self.name, *self.get_params().items()

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Return the settings, as keywords for the constructor."""
        return {item.name: getattr(self, item.name) for item in fields(self) if item.init}

    def with_params(self, **settings: Any) -> Self:
        """Return an unfitted copy with these settings changed, refusing any that it lacks."""
        known = self.get_params()
        for name in settings:
            if name not in known:
                listed = ", ".join(known)
                raise InputError(f"{self.name} has no setting {name!r}. It has: {listed}.")
        return replace(self, **settings)

    def set_params(self, **settings: Any) -> Self:
        """Change settings in place, and forget any fit. A bad one leaves all as it was."""
        self.__dict__ = vars(self.with_params(**settings))
        return self

    def embed(
        self, graph: GraphLike, *, rows: Ints | None = None, progress: Progress = silent
    ) -> Embedding:
        """Return the embedding of these row numbers, or of all nodes."""
        graph = as_graph(graph)
        self._prepare(graph)
        rows = graph.rows(None) if rows is None else rows
        return Embedding(graph, replace(self), rows, self._embed_rows(graph, rows, progress))

    def fit(self, graph: GraphLike, y: object = None, *, progress: Progress = silent) -> Self:
        """Embed the graph and keep the result as ``embedding_``. ``y`` is for pipelines, unused."""
        self.embedding_ = self.embed(graph, progress=progress)
        return self

    def fit_transform(
        self,
        graph: GraphLike,
        y: object = None,
        *,
        nodes: Iterable[Hashable] | None = None,
        progress: Progress = silent,
    ) -> pd.DataFrame:
        """Fit, and return one row for each of ``nodes``, or for all, indexed by name."""
        graph = as_graph(graph)
        rows = graph.rows(nodes)
        self._check_table(len(rows))
        self.embedding_ = self.embed(graph, rows=rows, progress=progress)
        return self.embedding_.table

    def transform(
        self,
        graph: GraphLike,
        *,
        nodes: Iterable[Hashable] | None = None,
        progress: Progress = silent,
    ) -> pd.DataFrame:
        """Return rows for the fitted graph or, if the method is ``comparable``, for any other."""
        graph, fitted = as_graph(graph), self._fitted_embedding()
        rows = graph.rows(nodes)
        if graph.fingerprint != fitted.graph.fingerprint:
            self.check_comparable()
        elif np.array_equal(fitted.rows, graph.rows(None)):
            return replace(fitted, graph=graph).take(rows).table
        return self.embed(graph, rows=rows, progress=progress).table

    def get_feature_names_out(self, input_features: object = None) -> np.ndarray:
        """Return the headings of the fitted method's columns."""
        return self._fitted_embedding().take(np.arange(1)).table.columns.to_numpy(object)

    def set_output(self, *, transform: str | None = None) -> Self:
        """Accept ``default`` or ``pandas``: the output is always a pandas DataFrame."""
        if transform not in (None, "default", "pandas"):
            raise InputError(f"Methods give pandas tables, not {transform!r}. Ask for 'pandas'.")
        return self

    def _fitted_embedding(self) -> Embedding:
        if not self.__sklearn_is_fitted__():
            raise InputError(f"{self.name} is not fitted yet. Call fit(graph) first.")
        return self.embedding_

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "embedding_")

    def __sklearn_clone__(self) -> Self:
        return replace(self)

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import InputTags, Tags, TargetTags, TransformerTags

        graphs = InputTags(two_d_array=False)
        return Tags(None, TargetTags(required=False), TransformerTags(), input_tags=graphs)

    def check_comparable(self) -> None:
        """Refuse to relate two graphs by a method whose columns hold for one graph only."""
        if not self.comparable:
            raise InputError(
                f"{self.name} chooses its columns anew for each graph, so it cannot compare two "
                "graphs. Use ppr-context."
            )

    def check(self, graph: Graph) -> None:
        """Refuse at once if the method is not installed or the graph is too large for it."""
        neural = ("torch", "torch_geometric") if self.needs_neural else ()
        require(self.name, *neural, *(["gensim"] if "gensim" in self.libraries else []))
        check_limit(
            f"The memory that {self.name} needs, in megabytes,",
            self._bytes(graph) / 1e6,
            MAX_METHOD_MEGABYTES,
            "Lower its settings, or use a smaller graph or another method.",
        )

    def notes(self, graph: Graph) -> list[str]:
        """Say what this graph has that the method cannot use."""
        ignored = ["direction"] * (graph.directed and not self.uses_direction)
        ignored += ["weights"] * (graph.weighted and not self.uses_weights)
        merged = bool(graph.several_relations) and not self.uses_relations
        notes = [f"{self.name} ignores edge {' and '.join(ignored)}."] if ignored else []
        return notes + [f"{self.name} merges the relations."] * merged

    def column_names(self, graph: Graph, count: int) -> list[str]:
        """Return the headings of this graph's ``count`` columns."""
        return [f"x{column}" for column in range(1, count + 1)]

    @abstractmethod
    def expected_seconds(self, graph: Graph) -> float:
        """Return a rough forecast of the running time on two cores."""

    @abstractmethod
    def _embed(self, graph: Graph, progress: Progress) -> Floats:
        """Embed all nodes."""

    def _embed_rows(self, graph: Graph, rows: Ints, progress: Progress) -> Floats:
        return self._embed(graph, progress)[rows]

    def _check_table(self, rows: int) -> None:  # noqa: B027
        """Refuse, before any work, a table of this many rows that would be too large."""

    def _prepare(self, graph: Graph) -> None:
        self.check(graph)
        load(*self.libraries)

    def _bytes(self, graph: Graph) -> float:
        """Forecast the peak memory, where it can be far more than the graph's own."""
        return 0


def _brief(value: Any) -> str:
    if not isinstance(value, tuple):
        return f"{value:g}" if isinstance(value, float) else str(value)
    if len(value) > 3:
        return f"{len(value)} from {value[0]:g} to {value[-1]:g}"
    return " ".join(map(_brief, value))

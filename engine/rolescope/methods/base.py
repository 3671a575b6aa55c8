"""What every embedding method has in common."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field, fields
from numbers import Integral, Real
from typing import Any, ClassVar

import pandas as pd

from rolescope.arrays import Floats, Ints
from rolescope.errors import InputError
from rolescope.graph import Graph
from rolescope.io.convert import GraphLike, as_graph
from rolescope.progress import Progress, silent
from rolescope.ties import snap


def setting(default: float, low: float, high: float, text: str) -> Any:
    """Declare a numeric setting, whole if its default is. Checks and controls come from this."""
    return field(default=default, metadata={"low": low, "high": high, "help": text})


@dataclass(kw_only=True)
class Method(ABC):
    """Settings go into the constructor and the graph into :meth:`fit_transform`."""

    name: ClassVar[str]
    summary: ClassVar[str]
    uses_direction: ClassVar[bool] = False
    uses_weights: ClassVar[bool] = False
    needs_neural: ClassVar[bool] = False

    seed: int = setting(0, 0, 2**31 - 1, "Equal seeds give equal results.")

    def __post_init__(self) -> None:
        for item in fields(self):
            if "low" not in item.metadata:
                continue
            value, low, high = getattr(self, item.name), item.metadata["low"], item.metadata["high"]
            whole = isinstance(item.default, int)
            if not (isinstance(value, Integral if whole else Real) and low <= value <= high):
                raise InputError(
                    f"The setting {item.name} of {self.name} is {value!r}. "
                    f"Give a {'whole ' * whole}number from {low:,} to {high:,}."
                )

    def get_params(self) -> dict[str, Any]:
        """Return the settings, as keywords for the constructor."""
        return {item.name: getattr(self, item.name) for item in fields(self) if item.init}

    def fit_transform(
        self,
        graph: GraphLike,
        *,
        nodes: Iterable[Hashable] | None = None,
        progress: Progress = silent,
    ) -> pd.DataFrame:
        """Return one row a node, indexed by name."""
        graph = as_graph(graph)
        rows = graph.rows(nodes)
        values = self._embed_rows(graph, rows, progress)
        columns = self._columns(values.shape[1])
        return pd.DataFrame(values, index=graph.index[rows], columns=columns, copy=False)

    def coordinates(self, graph: Graph, progress: Progress = silent) -> Floats:
        """Return rows at the embedding's distances, with identical nodes exactly equal.

        Analyses that depend only on distances use this, since it may have far fewer columns.
        """
        return snap(self._embed(graph, progress))

    @abstractmethod
    def expected_seconds(self, graph: Graph) -> float:
        """Return a rough forecast of the running time on two cores."""

    @abstractmethod
    def _embed(self, graph: Graph, progress: Progress) -> Floats:
        """Embed all nodes."""

    def _embed_rows(self, graph: Graph, rows: Ints, progress: Progress) -> Floats:
        return self._embed(graph, progress)[rows]

    def _columns(self, count: int) -> list[str]:
        return [f"x{column}" for column in range(1, count + 1)]

"""Where every node lies in every graph, on one pair of axes."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from rolescope.analysis.change.comparison import RoleComparison
from rolescope.analysis.change.series import Series
from rolescope.analysis.maps.emphasis import traits_along
from rolescope.analysis.maps.projection import Projection, project
from rolescope.analysis.roles.traits import node_traits, telling_traits
from rolescope.core.arrays import Floats, Ints
from rolescope.core.notes import with_notes


@dataclass(frozen=True, eq=False, repr=False)
class Tracks:
    """One map of all the graphs of a series.

    Attributes:
        projection: The points of all the graphs, one graph after another.
        ends: For each axis, the traits that grow toward its low and its high end.
        rows: For each graph that is not empty, where its nodes are in :attr:`.Series.nodes`.
    """

    projection: Projection
    ends: list[tuple[str, str]]
    rows: dict[Hashable, Ints]

    @cached_property
    def points(self) -> dict[Hashable, Floats]:
        """For each graph that is not empty, the place of each of its nodes."""
        ends = np.cumsum([len(rows) for rows in self.rows.values()])[:-1]
        return dict(zip(self.rows, np.split(self.projection.points, ends), strict=True))

    def table(self, result: RoleComparison) -> pd.DataFrame:
        """Return a row for each node in each graph, with its role and its place."""
        tables = {
            name: pd.DataFrame(points, result.series.nodes[self.rows[name]], ["x", "y"]).assign(
                role=result.reports[name].labels
            )
            for name, points in self.points.items()
        }
        return with_notes(pd.concat(tables, names=["graph", "node"]).reset_index(), result.notes)


def tracks_of(series: Series) -> Tracks:
    """Map all the graphs on the principal axes of all their nodes."""
    embeddings = series.embeddings
    directions = max(embeddings.values(), key=len).directions
    projection = project(np.vstack([each.along(directions) for each in embeddings.values()]))
    graphs = [each.graph for each in embeddings.values()]
    traits = pd.concat([node_traits(g)[telling_traits(g)] for g in graphs], join="inner")
    return Tracks(
        projection,
        traits_along(projection.points, traits, np.arange(len(traits))),
        {name: series.nodes.get_indexer(each.names) for name, each in embeddings.items()},
    )

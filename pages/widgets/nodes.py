"""The two charts of nodes that many pages show: the drawing and the map."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st

import rolescope as rs
from pages.common import embeddings, link, remember, roles, selection, session
from pages.widgets.charts import MAIN, chart
from rolescope.analysis.maps import crowds
from rolescope.analysis.maps.layout_kinds import LAYOUTS, layout_kinds
from rolescope.analysis.maps.projection import Projection
from rolescope.core.arrays import Floats
from rolescope.core.notes import with_notes
from rolescope.plots import choices
from rolescope.plots.colouring import Colouring
from rolescope.plots.node_matrix import placed
from rolescope.plots.style import sentences


def size_choice() -> str:
    """Return the measure that the areas of nodes follow."""
    return link.value("size", "degree", lambda name: name == "degree" or name in _sizes())


def layout_choice() -> str:
    """Return how the drawing places its nodes."""
    return link.value("layout", "auto", _layouts().__contains__)


def _look(colouring: Colouring) -> dict[str, Any]:
    selected = selection.among(session().graph.index)
    return {"colour_by": colouring, "size_by": size_choice(), "select": selected}


def _layouts() -> dict[str, str]:
    kinds = layout_kinds(session().graph)
    return {"auto": "As suits the graph"} | {kind: LAYOUTS[kind] for kind in kinds}


def _sizes() -> dict[str, str]:
    graph = session().graph
    titles = {str(name): str(name).capitalize() for name in choices.traits_of(graph)}
    numbers = graph.attributes.select_dtypes("number")
    return titles | {f"@{name}": f"{name} (attribute)" for name in numbers}


def _look_menu() -> None:
    menu = st.popover(
        "Look", icon=":material/tune:", type="tertiary", key="save-look", on_change="rerun"
    )
    body = menu.container(height=150, width=260, border=False, gap="xsmall")
    if menu.open:
        with body:
            link.choice("Size nodes by", "size", _sizes())
            link.choice("Draw nodes", "layout", _layouts())


def show_drawing(colouring: Colouring, note: str = "", legend: bool = True) -> None:
    """Show the drawing of the current graph. ``note`` is what its colours rest on."""
    graph = session().graph
    places = choices.layout_of(graph, selection.focus(), layout_choice())
    size, part = choices.size_of(graph, size_choice()), choices.about_part(graph, places)
    figure = rs.plots.graph_figure(graph, layout=places.kind, **_look(colouring))

    def table() -> pd.DataFrame:
        points = placed(places, colouring).points
        result = pd.DataFrame(points, graph.index[places.rows], ["x", "y"])
        colours = [colouring.describe(row) for row in places.rows]
        return with_notes(result.assign(colour=colours), [part], graph.notes)

    usual = f"Area shows {size.name}; click or lasso nodes to select them."
    unknown = colouring.is_role and (colouring.codes == len(colouring.names) - 1).any()
    chart(
        figure,
        "drawing",
        sentences(places.about, part or usual * (places.kind != "matrix"))
        + " Grey ones are not in the sample." * bool(unknown),
        table,
        height=MAIN,
        nodes=graph.index,
        view=(places.rows[0], places.kind),
        note=note * colouring.is_role,
        legend=legend,
        controls=_look_menu,
    )


def projection(
    embedding: rs.Embedding, kind: str, dimensions: int, name: str, meanwhile: Callable = len
) -> Projection:
    """Project an embedding, with its axes pointing as they did in the last map of this name.

    ``meanwhile`` is other work on the embedding, which is done on this thread at the same time.
    """

    def compute(embedding: rs.Embedding, kind: str, dimensions: int) -> Projection:
        last: dict[str, Floats] = remember(lambda _: {}, embedding.method.name, slot=name)
        like = last["points"][embedding.rows] if "points" in last else None
        with ThreadPoolExecutor(1) as pool:
            projecting = pool.submit(rs.project, embedding, kind, dimensions, like=like)
            meanwhile(embedding)
        result = projecting.result()
        last["points"] = np.zeros((len(embedding.graph), dimensions))
        last["points"][embedding.rows] = result.points
        return result

    return remember(compute, embedding, kind, dimensions, slot=name)


def map_chart(
    figure: go.Figure, mapped: Projection, embedding: rs.Embedding, *given: Any, **options: Any
) -> None:
    """Show the map of an embedding, linked to the selection. The rest goes to :func:`chart`."""
    graph, about = embedding.graph, f"Embedded by {embedding.method.label}"
    groups = partial(crowds.marker_groups, mapped, len(graph), embedding.rows)
    chart(figure, *given, nodes=graph.index, groups=groups, about=about, **options)


def show_map(found: rs.RoleReport, mapped: Projection, colouring: Colouring) -> None:
    """Show a projection of the roles' embedding."""
    meaning = "×n marks n nodes that the method cannot tell apart"
    if crowds.is_crowded(mapped):
        meaning = "one marker stands for all the nodes near it"
    map_chart(
        rs.plots.map_figure(mapped, **_look(colouring)),
        mapped,
        found.embedding,
        "role-map",
        f"Nodes that lie close play similar roles; {meaning}.",
        lambda: with_notes(pd.concat([mapped.table, roles.table(found)], axis=1), mapped.notes),
        height=MAIN,
        view=(found.embedding.method.name, mapped.kind, mapped.points.shape[1]),
        note=embeddings.caveat(found.embedding),
    )

"""The two charts of nodes that many pages show: the drawing and the map."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from pages.common.state import embeddings, link, roles, selection, source
from pages.common.state.memory import remember
from pages.common.widgets.chart import MAIN, chart
from rolescope.analysis.maps import crowds
from rolescope.analysis.maps.layout import Layout
from rolescope.analysis.maps.layout_kinds import LAYOUTS, layout_kinds
from rolescope.analysis.maps.projection import Projection, project
from rolescope.analysis.roles.report import RoleReport
from rolescope.core.arrays import Floats, Ints
from rolescope.core.notes import with_notes
from rolescope.methods.embedding import Embedding
from rolescope.plots import choices, nodes
from rolescope.plots.colouring import Colouring
from rolescope.plots.of_graphs import graph_figure, map_figure
from rolescope.plots.style import sentences


def layout(kind: str | None = None) -> Layout:
    """Return the places of all nodes or, in a large graph, of those around the selected one."""
    return choices.layout_of(source.graph(), selection.focus(), kind)


def about_layout(places: Layout) -> str:
    """Return what part of the graph is drawn, if it is not all."""
    return choices.about_part(source.graph(), places)


def size_choice() -> str:
    """Return the measure that the areas of nodes follow."""
    return link.value("size", "degree", lambda name: name == "degree" or name in _sizes())


def layout_choice() -> str:
    """Return how the drawing places its nodes."""
    return link.value("layout", "auto", _layouts().__contains__)


def _layouts() -> dict[str, str]:
    kinds = layout_kinds(source.graph())
    return {"auto": "As suits the graph"} | {kind: LAYOUTS[kind] for kind in kinds}


def _sizes() -> dict[str, str]:
    graph = source.graph()
    titles = {str(name): str(name).capitalize() for name in choices.traits_of(graph)}
    numbers = graph.attributes.select_dtypes("number")
    return titles | {f"@{name}": f"{name} (attribute)" for name in numbers}


def _look(colouring: Colouring) -> dict[str, Any]:
    selected = source.graph().index[selection.rows()]
    return {"colour_by": colouring, "size_by": size_choice(), "select": selected}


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
    graph = source.graph()
    places, size = layout(layout_choice()), choices.size_of(graph, size_choice())
    figure = graph_figure(graph, layout=places.kind, **_look(colouring))

    def table() -> pd.DataFrame:
        result = pd.DataFrame(
            nodes.placed(places, colouring).points, graph.index[places.rows], ["x", "y"]
        )
        colours = [colouring.describe(row) for row in places.rows]
        return with_notes(result.assign(colour=colours), [about_layout(places)], graph.notes)

    usual = f"Area shows {size.name}; click or lasso nodes to select them."
    unknown = colouring.is_role and (colouring.codes == len(colouring.names) - 1).any()
    chart(
        figure,
        "drawing",
        sentences(places.about, about_layout(places) or usual * (places.kind != "matrix"))
        + " Grey ones are not in the sample." * bool(unknown),
        table,
        height=MAIN,
        selectable=True,
        view=(places.rows[0], places.kind),
        note=note * colouring.is_role,
        legend=legend,
        controls=_look_menu,
    )


def projection(
    embedding: Embedding,
    kind: str = "pca",
    dimensions: int = 2,
    name: str = "map",
    meanwhile: Callable[[Embedding], object] = len,
) -> Projection:
    """Project an embedding, with its axes pointing as they did in the last map of this name.

    ``meanwhile`` is other work on the embedding, which is done on this thread at the same time.
    """

    def compute() -> Projection:
        last: dict[str, Floats] = remember(f"{name}:last", embedding.method.name, dict)
        before = last.get("points")
        like = None if before is None else before[embedding.rows]
        with ThreadPoolExecutor(1) as pool:
            projecting = pool.submit(project, embedding, kind, dimensions, like=like)
            meanwhile(embedding)
        result = projecting.result()
        last["points"] = np.zeros((len(embedding.graph), dimensions))
        last["points"][embedding.rows] = result.points
        return result

    return remember(name, (embedding, kind, dimensions), compute)


def marker_groups(embedding: Embedding, mapped: Projection) -> Callable[[], Ints]:
    """Return what gives, for every row of the graph, a number shared by the nodes of one marker."""
    return partial(crowds.marker_groups, mapped, len(embedding.graph), embedding.rows)


def show_map(found: RoleReport, mapped: Projection, colouring: Colouring) -> None:
    """Show a projection of the roles' embedding, linked to the selection."""
    embedding = found.embedding
    meaning = (
        "one marker stands for all the nodes near it"
        if crowds.is_crowded(mapped)
        else "×n marks n nodes that the method cannot tell apart"
    )

    def table() -> pd.DataFrame:
        return with_notes(pd.concat([mapped.table, roles.table(found)], axis=1), mapped.notes)

    chart(
        map_figure(mapped, **_look(colouring)),
        "role-map",
        f"Nodes that lie close play similar roles; {meaning}.",
        table,
        height=MAIN,
        selectable=True,
        groups=marker_groups(embedding, mapped),
        view=(embedding.method.name, mapped.kind, mapped.points.shape[1]),
        note=embeddings.caveat(embedding),
        about=f"Embedded by {embedding.method.label}",
    )

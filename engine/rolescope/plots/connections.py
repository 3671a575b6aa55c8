"""How roles connect: their blocks, the graph of the roles, and the adjacency matrix by role.

Each takes the ``blocks`` of one relation or of the merged edges, and the roles' colouring.
"""

import textwrap
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from plotly.colors import get_colorscale

from rolescope.analysis.maps.blocks import main_links, ordered_matrix
from rolescope.core.arrays import Floats
from rolescope.core.graph import Graph
from rolescope.plots.colouring import Colouring
from rolescope.plots.heat import (
    bar_on_top,
    column_axis,
    heat_map,
    height_of_rows,
    named_axis,
    row_names,
)
from rolescope.plots.markers import Trace, legend_layout, legend_traces
from rolescope.plots.style import (
    HEAT,
    INK,
    caption,
    figure,
    hint,
    number,
    percent,
    plain,
    shorten,
    translucent,
)

RATIO_TITLE = "Edges ÷ expected from degrees"
RATIO_TICKS: dict[str, Any] = {
    "tickvals": [-2, -1, 0, 1, 2],
    "ticktext": ["≤ ¼×", "½×", "1×", "2×", "≥ 4×"],
}
EXPECTED = "Expected edges are those of random wiring with the same degrees"
SHADES = {
    "ratio": (RATIO_TITLE, "Above 1×, two roles share more edges than their degrees would give."),
    "density": ("Pairs that are linked", "The share of the possible edges that exist."),
    "weight": ("Share of all weight", "The share of the graph's whole weight that runs here."),
}
"""What a block can show, with the title of its colour bar and how to read it."""
LINKS = {"More edges than degrees would give": (INK, 0.8), "No more": (INK, 0.2)}
MOST_NAMED = 10


def block_figure(
    blocks: pd.DataFrame, colouring: Colouring, directed: bool, shade: str = "ratio"
) -> go.Figure:
    """Plot the edges between each two roles, shaded by one of the :data:`SHADES`."""
    count = len(colouring.names) - 1
    if shade == "ratio":
        values, limits, ticks = _shades(blocks), (-2.0, 2.0), RATIO_TICKS
        texts = blocks["ratio"].map(lambda ratio: number(ratio, 1 + (ratio >= 0.1))) + "×"
    else:
        weights = _square(blocks["weight"])
        total = (weights if directed else np.triu(weights)).sum()
        possible = blocks["possible"].where(blocks["possible"] > 0)
        shares = (
            blocks["edges"] / possible if shade == "density" else blocks["weight"] / (total or 1)
        )
        values, limits, ticks = _square(shares), (0, shares.max() or 1), {"tickformat": ".0%"}
        texts = shares.map(percent).mask(shares.between(0, 0.001, "neither"), "&lt;0.1%")
    texts = texts.where(np.isfinite(values.ravel()), "")
    if count <= 7:
        texts = "<b>" + texts + blocks["edges"].map("</b><br>{:,}".format)
    title, meaning = SHADES[shade]
    result = heat_map(
        values,
        _square(texts),
        range(1, count + 1),
        colouring.names[:-1],
        x_title="To role" if directed else "Role",
        y_title="From role" * directed,
        bar_title=title,
        limits=limits,
        hover=_sentences(blocks),
        **ticks,
    )
    return caption(result, meaning + " Under each figure is the number of edges." * (count <= 7))


def role_graph(blocks: pd.DataFrame, colouring: Colouring, directed: bool) -> go.Figure:
    """Draw the roles on a circle, sized by their nodes, with lines as wide as their edges."""
    count = len(colouring.names) - 1
    edges, dense = _square(blocks["edges"]), _square(blocks["ratio"]) > 1
    members = np.bincount(colouring.codes, minlength=count)[:count]
    places = 1j * np.exp(-2j * np.pi * (np.arange(count) - 0.5) / count)
    largest = min(44, 700 / count)
    sizes = np.maximum(largest * np.sqrt(members / members.max()), min(largest, 19))
    widths = np.maximum(min(11, largest / 3) * np.sqrt(edges / max(edges.max(), 1)), 0.6)
    shown = main_links(edges) & (directed | np.tri(count, dtype=bool).T)
    sentences, looks = _sentences(blocks), list(LINKS.values())[::-1]
    traces: list[Trace] = [
        {"x": [None], "y": [None], "mode": "lines", "name": name, "opacity": opacity}
        | {"line": {"color": tint, "width": 4}}
        for name, (tint, opacity) in LINKS.items()
    ]
    for source, target in sorted(np.argwhere(shown).tolist(), key=lambda pair: dense[*pair]):
        width, (tint, opacity) = widths[source, target], looks[int(dense[source, target])]
        if source == target:
            link = _ring(places[source], sizes[source] + 4 + width, width, tint)
        else:
            link = _arc(places[source], places[target], width, tint, directed)
        words = f"Role {source + 1} to role {target + 1}<br>{sentences[source, target]}"
        traces.append(
            link
            | {"opacity": opacity, "hovertext": words, "hoverinfo": "text", "showlegend": False}
        )
    named = count <= MOST_NAMED
    reach = np.array([2.1, 1.55] if named else [1.15, 1.15])
    x, y = ({"visible": False, "range": [-each, each]} for each in reach)
    result = figure(xaxis=x, yaxis=y | {"scaleanchor": "x"}, legend=legend_layout(colouring))
    if not named:
        traces += legend_traces(colouring, np.flatnonzero(colouring.codes < count))
    result.add_traces([{"type": "scatter"} | trace for trace in traces])
    result.add_scatter(
        x=places.real,
        y=places.imag,
        mode="markers+text",
        marker={"size": sizes, "color": colouring.colours[:count], "opacity": 1, "line_width": 0},
        text=np.arange(1, count + 1).astype(str),
        textfont={"color": "#FFFFFF", "weight": "bold", "shadow": "0 0 2px #000"},
        hovertext=shorten(colouring.names[:count], 60),
        hoverinfo="text",
        showlegend=False,
    )
    if named:
        names = zip(
            colouring.names, members, places, sizes / 2 + 4 + widths.diagonal(), strict=False
        )
        result.layout.annotations = [_name(*each) for each in names]
    left_out = " Only the fullest links are drawn." * bool((main_links(edges) != (edges > 0)).any())
    words = (
        "Area shows a role's nodes, line width the edges between roles, a ring those within one."
    )
    return hint(caption(result, words + left_out), aspect=0.75 if named else 1)


def matrix_by_role(graph: Graph, blocks: pd.DataFrame, colouring: Colouring) -> go.Figure:
    """Plot the adjacency matrix ordered by role and degree, over the shades of its blocks."""
    count = len(colouring.names) - 1
    labels = np.where(colouring.codes < count, colouring.codes, -1)
    borders, linked = ordered_matrix(graph, labels, count)
    filled = np.flatnonzero(np.diff(borders))
    centres, limits = (borders[filled] + borders[filled + 1]) / 2, np.unique(borders)
    result = figure(
        "To role" if graph.directed else "Role",
        "From role" * graph.directed,
        xaxis=column_axis([str(role + 1) for role in filled], centres),
        yaxis=named_axis(row_names([colouring.names[role] for role in filled]), centres),
        margin={"t": 4, "b": 48},
    )
    result.add_heatmap(
        x=limits,
        y=limits,
        z=_shades(blocks)[np.ix_(filled, filled)],
        zmin=-2,
        zmax=2,
        colorscale=[[at, translucent(tint, 0.55)] for at, tint in get_colorscale(HEAT)],
        colorbar=bar_on_top(RATIO_TITLE, **RATIO_TICKS),
        hovertext=_sentences(blocks)[np.ix_(filled, filled)],
        hoverinfo="text",
        xgap=1,
        ygap=1,
    )
    ink = np.where(linked > 0, 90 + 165 * np.sqrt(linked / (linked.max() or 1)), 0)
    result.add_heatmap(
        z=ink.astype(np.uint8),
        x0=0.5,
        y0=0.5,
        zmin=0,
        zmax=255,
        colorscale=[[0, "rgba(128, 128, 128, 0)"], [1, INK]],
        showscale=False,
        hoverinfo="skip",
    )
    result.update_yaxes(autorange="reversed")
    words = "Marks are edges. Nodes are ordered by role, then by degree; small roles are widened"
    return hint(caption(result, f"{words}. {EXPECTED}"), aspect=max(0.7, height_of_rows(count)))


def _square(column: pd.Series) -> np.ndarray:
    return column.to_numpy().reshape(round(len(column) ** 0.5), -1)


def _shades(blocks: pd.DataFrame) -> Floats:
    return np.log2(np.clip(_square(blocks["ratio"]), 1 / 4, 4))


def _sentences(blocks: pd.DataFrame) -> np.ndarray:
    texts = [
        f"Edges: {row.edges:,} of {row.possible:,}, where degrees would give {number(row.expected)}"
        for row in blocks.itertuples()
    ]
    return _square(pd.Series(texts, dtype=object))


def _ring(place: complex, size: float, width: float, tint: str) -> Trace:
    marker = {"symbol": "circle-open", "size": [size], "color": tint, "line": {"width": width}}
    return {
        "x": [place.real],
        "y": [place.imag],
        "mode": "markers",
        "marker": marker | {"opacity": 1},
    }


def _arc(start: complex, end: complex, width: float, tint: str, directed: bool) -> Trace:
    """Return a line that bends to the left if directed, so that the two ways stay apart."""
    along = np.linspace(0, 1, 13)
    path = start + (end - start) * (along + 0.35j * directed * along * (1 - along))
    arrow = (np.arange(len(path)) == 8) * (9 + 1.8 * width) * directed
    angle = np.degrees(np.pi / 2 - np.angle(path[8] - path[7]))
    marker = {"symbol": "arrow-wide", "size": arrow, "angle": angle, "color": tint, "opacity": 1}
    look = {"line": {"color": tint, "width": width}, "marker": marker | {"line": {"width": 0}}}
    return {"x": path.real, "y": path.imag, "mode": "lines+markers", **look}


def _name(name: str, members: int, place: complex, gap: float) -> dict[str, object]:
    """Return a role's name and size, outside the circle."""
    words = f"{name.partition(' ')[2][:48]}, n\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}{members:,}"
    side = abs(place.real) > 0.8
    lines = textwrap.wrap(words, 11 if side else 17, break_long_words=False)
    note = {"text": "<br>".join(map(plain, lines)), "x": place.real, "y": place.imag}
    if side:
        note |= {
            "xanchor": "left" if place.real > 0 else "right",
            "xshift": gap * np.sign(place.real),
        }
    else:
        note |= {
            "yanchor": "bottom" if place.imag > 0 else "top",
            "yshift": gap * np.sign(place.imag),
        }
        note |= {"xshift": 24 * place.real}
    return note | {"showarrow": False}

"""How roles connect: their blocks, the graph of the roles, and the adjacency matrix by role.

Each shows one ``relation``, or else the merged edges.
"""

import textwrap

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from plotly.colors import get_colorscale

from rolescope.analysis.maps.blocks import main_links, ordered_matrix
from rolescope.analysis.roles.report import RoleReport
from rolescope.core.limits import check_choice
from rolescope.plots import heat
from rolescope.plots.choices import role_colouring
from rolescope.plots.markers import legend_layout, legend_traces
from rolescope.plots.style import (
    HEAT,
    INK,
    caption,
    hint,
    number,
    percent,
    plain,
    shorten,
    translucent,
)
from rolescope.plots.traces import Trace, figure, key, label, scatter

RATIO_TITLE = "Edges ÷ expected from degrees"
EXPECTED = "Expected edges are those of random wiring with the same degrees"
SHADES = {
    "ratio": (RATIO_TITLE, "Above 1×, two roles share more edges than their degrees would give."),
    "density": ("Pairs that are linked", "The share of the possible edges that exist."),
    "weight": ("Share of all weight", "The share of the graph's whole weight that runs here."),
}
"""What a block can show, with the title of its colour bar and how to read it."""
LINKS = {True: ("More edges than degrees would give", 0.8), False: ("No more", 0.2)}
"""The legend and the opacity of a link, by whether its ratio is over 1."""
MOST_NAMED = 10


def block_figure(roles: RoleReport, shade: str = "ratio", relation: str | None = None) -> go.Figure:
    """Plot the edges between each two roles, shaded by one of the :data:`SHADES`."""
    check_choice("shade", shade, SHADES)
    blocks, directed = roles.blocks_of(relation), roles.graph.directed
    edges, (title, meaning) = _square(blocks["edges"]), SHADES[shade]
    if shade == "ratio":
        ratios = _square(blocks["ratio"])
        shades, scale = heat.ratio_shades(ratios), heat.RATIOS
        texts = ratios.map(lambda ratio: number(ratio, 1 + (ratio >= 0.1))) + "×"
    else:
        weights, possible = _square(blocks["weight"]), _square(blocks["possible"])
        total = (weights.to_numpy() if directed else np.triu(weights)).sum() or 1
        shades = edges / possible.where(possible > 0) if shade == "density" else weights / total
        scale = {"limits": (0, shades.max(axis=None) or 1)}
        texts = shades.map(percent).mask((shades > 0) & (shades < 0.001), "&lt;0.1%")
    texts = texts.where(shades.notna(), "")
    if len(edges) <= 7:
        texts = "<b>" + texts + edges.map("</b><br>{:,}".format)
        meaning += " Under each figure is the number of edges."
    shades = shades.set_axis(role_colouring(roles).names[:-1])
    hover = _sentences(blocks)
    result = heat.heat_map(shades, texts, title, *_titles(directed), hover=hover, **scale)
    return caption(result, meaning)


def role_graph(roles: RoleReport, relation: str | None = None) -> go.Figure:
    """Draw the roles on a circle, sized by their nodes, with lines as wide as their edges."""
    blocks, colouring = roles.blocks_of(relation), role_colouring(roles)
    count, directed = len(roles.names), roles.graph.directed
    edges, ratios = (_square(blocks[column]).to_numpy() for column in ("edges", "ratio"))
    members = np.bincount(colouring.codes, minlength=count)[:count]
    places = 1j * np.exp(-2j * np.pi * (np.arange(count) - 0.5) / count)
    largest = min(44, 700 / count)
    sizes = np.maximum(largest * np.sqrt(members / members.max()), min(largest, 19))
    widths = np.maximum(min(11, largest / 3) * np.sqrt(edges / max(edges.max(), 1)), 0.6)
    rims = sizes + 4 + widths.diagonal()
    shown = main_links(edges) & (directed | np.tri(count, dtype=bool).T)
    sentences, line = _sentences(blocks), {"color": INK, "width": 4}
    traces = [key(name, "lines", opacity=opacity, line=line) for name, opacity in LINKS.values()]
    for source, target in sorted(np.argwhere(shown).tolist(), key=lambda pair: ratios[*pair] > 1):
        width, opacity = widths[source, target], LINKS[ratios[source, target] > 1][1]
        if source == target:
            link = _ring(places[source], rims[source], width)
        else:
            link = _arc(places[source], places[target], width, directed)
        words = f"Role {source + 1} to role {target + 1}<br>{sentences[source, target]}"
        traces.append(link | {"opacity": opacity, "hovertext": words, "hoverinfo": "text"})
    named, gaps = count <= MOST_NAMED, rims - sizes / 2
    names = list(map(_name, roles.names, members, places, gaps)) if named else []
    traces += [] if named else legend_traces(colouring, np.flatnonzero(colouring.codes < count))
    discs = {
        "marker": {"size": sizes, "color": colouring.colours[:-1], "opacity": 1, "line_width": 0},
        "text": np.arange(1, count + 1).astype(str),
        "textfont": {"color": "#FFFFFF", "weight": "bold", "shadow": "0 0 2px #000"},
        "hovertext": shorten(colouring.names[:count], 60),
    }
    traces.append(scatter(places.real, places.imag, "markers+text", **discs))
    reach = (2.1, 1.55) if named else (1.15, 1.15)
    x, y = ({"visible": False, "range": [-each, each]} for each in reach)
    y["scaleanchor"] = "x"
    result = figure(traces, xaxis=x, yaxis=y, legend=legend_layout(colouring), annotations=names)
    words = "Area shows a role's nodes, line width the edges between roles, a ring those within one"
    left_out = "Only the fullest links are drawn" * bool((main_links(edges) != (edges > 0)).any())
    return hint(caption(result, words, left_out), aspect=0.75 if named else 1)


def matrix_by_role(roles: RoleReport, relation: str | None = None) -> go.Figure:
    """Plot the adjacency matrix ordered by role and degree, over the shades of its blocks."""
    blocks, colouring, count = roles.blocks_of(relation), role_colouring(roles), len(roles.names)
    graph = roles.graph.relations.get(relation or "", roles.graph)
    labels = np.where(colouring.codes < count, colouring.codes, -1)
    borders, linked = ordered_matrix(graph, labels, count)
    filled = np.flatnonzero(np.diff(borders))
    centres, limits = (borders[filled] + borders[filled + 1]) / 2, np.unique(borders)
    shades, shown = heat.ratio_shades(_square(blocks["ratio"])).to_numpy(), np.ix_(filled, filled)
    behind = heat.cells(shades[shown], _sentences(blocks)[shown], title=RATIO_TITLE, **heat.RATIOS)
    pale = [[at, translucent(tint, 0.55)] for at, tint in get_colorscale(HEAT)]
    behind |= {"x": limits, "y": limits, "colorscale": pale, "hoverongaps": True}
    ink = np.where(linked > 0, 90 + 165 * np.sqrt(linked / (linked.max() or 1)), 0).astype(np.uint8)
    marks = {"type": "heatmap", "z": ink, "x0": 0.5, "y0": 0.5, "hoverinfo": "skip"}
    scale = [[0, "rgba(128, 128, 128, 0)"], [1, INK]]
    marks |= {"zmin": 0, "zmax": 255, "colorscale": scale, "showscale": False}
    x = heat.column_axis([str(role + 1) for role in filled], centres)
    y = heat.row_axis([colouring.names[role] for role in filled], centres)
    result = figure([behind, marks], *_titles(graph.directed), xaxis=x, yaxis=y, margin=heat.MARGIN)
    words = "Marks are edges. Nodes are ordered by role, then by degree; small roles are widened"
    return hint(caption(result, words, EXPECTED), aspect=max(0.7, heat.height_of_rows(count)))


def _square(column: pd.Series) -> pd.DataFrame:
    return pd.DataFrame(column.to_numpy().reshape(column.index.levshape), *column.index.levels)


def _titles(directed: bool) -> tuple[str, str]:
    return ("To role", "From role") if directed else ("Role", "")


def _sentences(blocks: pd.DataFrame) -> np.ndarray:
    texts = [
        f"Edges: {row.edges:,} of {row.possible:,}, where degrees would give {number(row.expected)}"
        for row in blocks.itertuples()
    ]
    return np.array(texts, object).reshape(blocks.index.levshape)


def _ring(place: complex, size: float, width: float) -> Trace:
    marker = {"symbol": "circle-open", "size": [size], "color": INK, "line": {"width": width}}
    return scatter([place.real], [place.imag], "markers", marker=marker | {"opacity": 1})


def _arc(start: complex, end: complex, width: float, directed: bool) -> Trace:
    """Return a line that bends to the left if directed, so that the two ways stay apart."""
    along = np.linspace(0, 1, 13)
    path = start + (end - start) * (along + 0.35j * directed * along * (1 - along))
    arrow = (np.arange(len(path)) == 8) * (9 + 1.8 * width) * directed
    angle = np.degrees(np.pi / 2 - np.angle(path[8] - path[7]))
    marker = {"symbol": "arrow-wide", "size": arrow, "angle": angle, "color": INK, "opacity": 1}
    look = {"line": {"color": INK, "width": width}, "marker": marker | {"line": {"width": 0}}}
    return scatter(path.real, path.imag, "lines+markers", **look)


def _name(name: str, members: int, place: complex, gap: float) -> dict[str, object]:
    """Return a role's name and size, outside the circle."""
    words = f"{name[:48]}, n\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}{members:,}"
    x, y, side = place.real, place.imag, abs(place.real) > 0.8
    text = "<br>".join(map(plain, textwrap.wrap(words, 11 if side else 17, break_long_words=False)))
    if side:
        return label(text, x, y, xanchor="left" if x > 0 else "right", xshift=gap * np.sign(x))
    anchor = "bottom" if y > 0 else "top"
    return label(text, x, y, yanchor=anchor, yshift=gap * np.sign(y), xshift=24 * x)

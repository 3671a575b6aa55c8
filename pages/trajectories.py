"""How often does a walker find its way home, and what do α and T do?"""

from typing import Any

import streamlit as st

from pages.common.state import embeddings, link, returns, roles, selection, settings, source
from pages.common.widgets import nodes
from pages.common.widgets.chart import MAIN, chart
from pages.common.widgets.snippet import colour_code, show_snippet
from pages.common.widgets.text import caption
from rolescope.analysis.trajectories import Trajectories
from rolescope.plots import curves
from rolescope.plots.of_graphs import alpha_figure, walk_figure

graph, chosen, focus = source.graph(), settings.current(), selection.focus()
node, alphas = graph.nodes[focus], chosen.alphas
name = str(node)
returns.require_edges(graph)

with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
    colour_by = roles.colour_choice()
    alpha = settings.alpha_choice()
    caption(f"Following {name[:40]}. Click a node or a curve to follow another.")
found = roles.borrowed(focus) if colour_by == "role" else None
colours = roles.colouring(colour_by, found)
held = returns.current(always=focus)  # After the roles, which this longer walk would hold up.
walks, places = Trajectories(graph, held), nodes.layout("links")
look: dict[str, Any] = {
    "log": chosen.log,
    "colour_by": colours,
    "select": graph.index[selection.rows()],
}

chart(
    walk_figure(walks, node, alpha, **look),
    "trajectories",
    "A curve is the chance that a node's walker is home after t steps"
    + (", and grey is where many curves run" if curves.crowded(held.values[:, 1:]) else "")
    + f"; a disc's area is where it may be instead. {nodes.about_layout(places)} "
    + curves.about_player(held.horizon),
    lambda: walks.at(alpha).add_prefix("t="),
    height=MAIN,
    selectable=True,
    view=(chosen.log, held.horizon, places.rows[0]),
    note=held.note or embeddings.colour_caveat(found),
)

matrix_tab, sensitivity_tab = link.tabs("detail", ["This node at every α", "What α does"])
if matrix_tab.open:
    with matrix_tab:
        chart(
            alpha_figure(walks, "matrix", node, alphas, **look),
            "matrix",
            f"These are all the walk sequences of {name[:40]}: each row is its curve at one α.",
            lambda: walks.of(focus, alphas).add_prefix("t="),
        )
if sensitivity_tab.open:
    left, right = sensitivity_tab.columns(2, gap="medium")
    with left:
        chart(
            alpha_figure(walks, "mean", node, alphas, **look),
            "mean-by-alpha",
            "A large α flattens the mean curve, and the curves of small ones coincide.",
            lambda: walks.means(alphas).add_prefix("t="),
            note=held.note,
        )
    with right:
        chart(
            alpha_figure(walks, "final", node, alphas, **look),
            "final-by-alpha",
            "Each curve is a node's value at the last step; where curves merge, α hides roles.",
            lambda: walks.finals(alphas).rename(columns="alpha={:.6g}".format),
            selectable=True,
            view=chosen.log,
            note=held.note,
        )

show_snippet(
    f"""
    alphas = {chosen.alphas_code}
    sequences = rs.ppr_sequences(graph, alphas, horizon={chosen.horizon})  # node, α, step
    print(sequences[graph.nodes.index({node!r})])
    """,
    roles.code(found) if found else "",
    figure=f"rs.plots.walk_figure(graph, {node!r}, {alpha!r}, {chosen.horizon}, log={chosen.log}, "
    f"{colour_code(colour_by, found)})",
)

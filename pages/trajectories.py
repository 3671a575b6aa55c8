"""How often does a walker find its way home, and what do α and T do?"""

from typing import Any

import streamlit as st

import rolescope as rs
from pages.common import link, returns, roles, selection, session, walk
from pages.widgets import MAIN, caption, chart, show_snippet
from rolescope.analysis.trajectories import Trajectories
from rolescope.plots import choices, curves

graph, chosen, focus = session().walkable_graph(), walk.current(), selection.focus()
node, alphas = graph.nodes[focus], chosen.alphas
name = str(node)

with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
    colour_by = roles.colour_choice()
    alpha = walk.alpha_choice()
    caption(f"Following {name[:40]}. Click a node or a curve to follow another.")
found = roles.borrowed(focus) if colour_by == "role" else None
colours = roles.colouring(colour_by, found)
held = returns.current(always=focus)  # After the roles, which this longer walk would hold up.
walks, places = Trajectories(graph, held), choices.layout_of(graph, focus, "links")
selected = selection.among(graph.index)
look: dict[str, Any] = {"log": chosen.log, "colour_by": colours, "select": selected}

chart(
    rs.plots.walk_figure(walks, node, alpha, **look),
    "trajectories",
    "A curve is the chance that a node's walker is home after t steps"
    + (", and grey is where many curves run" if curves.crowded(held.values[:, 1:]) else "")
    + f"; a disc's area is where it may be instead. {choices.about_part(graph, places)} "
    + curves.about_player(held.horizon),
    lambda: walks.at(alpha).add_prefix("t="),
    height=MAIN,
    nodes=graph.index,
    view=(chosen.log, held.horizon, places.rows[0]),
    note=held.note or roles.colour_caveat(found),
)


def show_matrix() -> None:
    """Show the followed node's sequences."""
    reading = f"These are all the walk sequences of {name[:40]}: each row is its curve at one α."
    figure = rs.plots.alpha_figure(walks, "matrix", node, alphas, **look)
    chart(figure, "matrix", reading, lambda: walks.of(focus, alphas).add_prefix("t="))


def show_alphas() -> None:
    """Show the mean curve and the last values at each α."""
    left, right = st.columns(2, gap="medium")
    with left:
        chart(
            rs.plots.alpha_figure(walks, "mean", node, alphas, **look),
            "mean-by-alpha",
            "A large α flattens the mean curve, and the curves of small ones coincide.",
            lambda: walks.means(alphas).add_prefix("t="),
            note=held.note,
        )
    with right:
        chart(
            rs.plots.alpha_figure(walks, "final", node, alphas, **look),
            "final-by-alpha",
            "Each curve is a node's value at the last step; where curves merge, α hides roles.",
            lambda: walks.finals(alphas).rename(columns="alpha={:.6g}".format),
            nodes=graph.index,
            view=chosen.log,
            note=held.note,
        )


link.tabs("detail", {"This node at every α": show_matrix, "What α does": show_alphas})
show_snippet(
    f"""
    alphas = {chosen.alphas_code}
    sequences = rs.ppr_sequences(graph, alphas, horizon={chosen.horizon})  # node, α, step
    print(sequences[graph.nodes.index({node!r})])
    """,
    roles.code(found),
    figure=f"rs.plots.walk_figure(graph, {node!r}, {alpha!r}, {chosen.horizon}, log={chosen.log}, "
    f"{roles.colour_code(colour_by, found)})",
)

"""How do other methods see this graph?"""

import pandas as pd
import streamlit as st

from pages.common.state import embeddings, link, returns, roles, selection, settings, source
from pages.common.state.memory import remember
from pages.common.widgets.chart import chart
from pages.common.widgets.experiments import NAMED_TITLES, methods_code
from pages.common.widgets.snippet import colour_code, show_snippet
from pages.common.widgets.text import caption
from pages.sections import method_panels as panels
from pages.sections.shapes import show_shapes
from rolescope.analysis.maps.projection import PROJECTIONS
from rolescope.core.notes import notes_of, with_notes
from rolescope.methods.awe import AWE
from rolescope.plots import walks

graph = source.graph()
returns.require_edges(graph)


def show_walks() -> None:
    """Show the anonymous walks and the transition tensor of the selected node."""
    row, awe = selection.focus(), settings.method("awe")
    assert isinstance(awe, AWE)
    node, name = graph.nodes[row], str(graph.nodes[row])[:30]
    shares, tensor, entries = remember(
        "walks",
        (row, awe.key),
        lambda: (
            awe.frequent_walks(graph, node),
            awe.transition_tensor(graph, node),
            awe.fit_transform(graph, nodes=[node]),
        ),
    )
    caption(
        f"{awe.samples:,} random walks from node {name}; select another to follow it. Each node "
        "is labelled by the place of its first visit: a b a c becomes 1 2 1 4."
    )
    left, right = st.columns(2)
    with left:
        chart(
            walks.frequent_walks(shares),
            "anonymous-walks",
            f"The most frequent of the {len(shares):,} anonymous walks seen from node {name}.",
            lambda: with_notes(pd.DataFrame(shares.rename(walks.spell)), notes_of(entries)),
            height=340,
        )
    with right:
        chart(
            walks.transition_tensor(tensor),
            "transition-tensor",
            "The transition tensor: at each step, where walks at one label go next.",
            entries,
            height=340,
        )


with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
    first = [settings.SEQUENCES, "graphwave", "rolx", "awe"]
    chosen = link.choices("Methods, two to four", "maps", NAMED_TITLES, first, max_selections=4)
    colour_by = roles.colour_choice()
    with st.container(key="secondary-maps", width="content"):
        kind = link.choice("Projection", "projection", PROJECTIONS, width=145)

embeddings.stop_others([*chosen, roles.method().name])
found = roles.borrowed() if colour_by == "role" else None
colours = roles.colouring(colour_by, found)
note = embeddings.colour_caveat(found)
panels.show_legend(colours)
columns = st.columns(max(len(chosen), 2), gap="small")
methods = []
for column, name in zip(columns, chosen, strict=False):
    with column, st.container(gap="xsmall"):
        methods.append(panels.show_panel(name, kind, colours, note))
if len(chosen) < 2:
    with columns[len(chosen)]:
        caption("Add a method above to compare.")
caption(
    "Nodes that a method finds alike lie close; ×n marks n nodes that it cannot tell apart. "
    "Click or lasso in one map to find those nodes in the others. The methods run at the same "
    "time, which lengthens their times."
)

anonymous, shapes = link.tabs("methods-tab", ["Anonymous walks", "Shapes benchmark"])
shapes_code = ""
if anonymous.open:
    with anonymous:
        show_walks()
if shapes.open:
    with shapes:
        shapes_code = show_shapes()
if usable := [method for method in methods if method]:
    show_snippet(
        f"""
        methods = {methods_code(usable)}
        maps = [rs.project(rs.embed(graph, method), "{kind}") for method in methods]
        print(*(each.table for each in maps), sep="\\n")
        """,
        shapes_code,
        roles.code(found) if found else "",
        figure=f"maps[0].plot({colour_code(colour_by, found)})",
    )

"""How do other methods see this graph?"""

from collections.abc import Hashable
from typing import Any

import pandas as pd
import streamlit as st

from pages.common import embeddings, link, remember, roles, selection, session, settings
from pages.sections import method_panels
from pages.sections.shapes import show_shapes
from pages.widgets import caption, chart, show_snippet
from rolescope.analysis.maps.projection import PROJECTIONS
from rolescope.core.notes import notes_of, with_notes
from rolescope.methods.awe import AWE
from rolescope.plots import walks

graph = session().walkable_graph()


def walks_from(node: Hashable, awe: AWE) -> tuple[pd.Series, Any, pd.DataFrame]:
    """Return a node's frequent walks, its transition tensor, and that as a table."""
    entries = awe.fit_transform(graph, nodes=[node])
    return awe.frequent_walks(graph, node), awe.transition_tensor(graph, node), entries


def show_walks() -> None:
    """Show the anonymous walks and the transition tensor of the selected node."""
    node, awe = graph.nodes[selection.focus()], settings.method("awe")
    assert isinstance(awe, AWE)
    (shares, tensor, entries), name = remember(walks_from, node, awe), str(node)[:30]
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
        reading = "The transition tensor: at each step, where walks at one label go next."
        chart(walks.transition_tensor(tensor), "transition-tensor", reading, entries, height=340)


with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
    first = [settings.SEQUENCES, "graphwave", "rolx", "awe"]
    chosen = link.choices(
        "Methods, two to four", "maps", settings.NAMED_TITLES, first, max_selections=4
    )
    colour_by = roles.colour_choice()
    with st.container(key="secondary-maps", width="content"):
        kind = link.choice("Projection", "projection", PROJECTIONS, width=145)

embeddings.stop_others([*chosen, roles.method().name])
found = roles.borrowed() if colour_by == "role" else None
colours = roles.colouring(colour_by, found)
note = roles.colour_caveat(found)
method_panels.show_legend(colours)
columns = st.columns(max(len(chosen), 2), gap="small")
methods = []
for column, name in zip(columns, chosen, strict=False):
    with column, st.container(gap="xsmall"):
        methods.append(method_panels.show_panel(name, kind, colours, note))
if len(chosen) < 2:
    with columns[len(chosen)]:
        caption("Add a method above to compare.")
caption(
    "Nodes that a method finds alike lie close; ×n marks n nodes that it cannot tell apart. "
    "Click or lasso in one map to find those nodes in the others. The methods run at the same "
    "time, which lengthens their times."
)

code = link.tabs("methods-tab", {"Anonymous walks": show_walks, "Shapes benchmark": show_shapes})
if usable := [method for method in methods if method]:
    show_snippet(
        f'maps = [rs.project(rs.embed(graph, method), "{kind}") for method in methods]',
        'print(*(each.table for each in maps), sep="\\n")',
        code,
        roles.code(found),
        figure=f"maps[0].plot({roles.colour_code(colour_by, found)})",
        methods=usable,
    )

"""What am I looking at, and was it read correctly?"""

from functools import partial

import streamlit as st

import rolescope as rs
from pages.common import embeddings, remember, roles, session
from pages.widgets import caption, chart, download, nodes, notice, save_menu, show_snippet, upload
from rolescope.analysis.summary import degree_distribution
from rolescope.core.wording import count
from rolescope.io.write.files import GRAPH_FORMATS

loaded = session().current
graph = loaded.graph
found = roles.borrowed()


def spell_metric(value: float) -> str:
    """Return a value to two decimals or, if it is small, to two significant digits."""
    return f"{value:.2g}" if value < 0.1 else f"{value:,.2f}".removesuffix(".00")


def graph_file(graph: rs.Graph, found: rs.RoleReport | None, format: str) -> bytes:
    """Return the graph as a file, with its roles if it has any."""
    return rs.graph_bytes(graph, format, attributes=found.attributes if found else None)


picture, facts = st.columns([3, 2], gap="medium")
with picture:
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        colour_by = roles.colour_choice()
        colours = roles.colouring(colour_by, found)
        kind = ("Directed" if graph.directed else "Undirected") + ", weighted" * graph.weighted
        caption(f"{loaded.about} {kind}.")
    nodes.show_drawing(colours, note=embeddings.caveat(found.embedding) if found else "")
with facts:
    with st.spinner("Measuring the graph…"):
        summary = remember(rs.summarise, graph)
    marks = summary["basis"].map({"exact": "", "lower bound": "≥ ", "estimate": "≈ "})
    values = marks + summary["value"].map(spell_metric)
    st.table(values.rename("value").rename_axis(None), hide_header=True, border="horizontal")
    with st.container(horizontal=True, wrap=False):
        caption("≥ and ≈ mark estimates from sampled nodes." if marks.str.len().any() else "")
        save_menu("summary", summary)
    if graph.notes:
        notice(f"Check “How it was read” below: {count(len(graph.notes), 'note')}.")

with picture:
    st.subheader("How it was read", anchor=False)
    for note in graph.notes or ["Nothing was assumed, merged or dropped."]:
        st.text(f"• {note}")
    with st.container(key="secondary-reading"):
        panel = st.expander("Preview, and read it differently", key="reading", on_change="rerun")
        if panel.open:
            with panel:
                upload.overrides(loaded)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown("Save the graph, with its roles in the first two:", width="content")
            for format in GRAPH_FORMATS:
                download("graph", format, partial(graph_file, graph, found, format))
with facts:
    st.subheader("Degrees", anchor=False)
    reading = "A node's degree is its number of edges; a long right tail means a few hubs."
    figure = rs.plots.graph_figure(graph, "degrees")
    chart(figure, "degrees", reading, degree_distribution(graph), height=260)

look = f"{roles.colour_code(colour_by, found)}, size_by={nodes.size_choice()!r}"
show_snippet(
    "summary = rs.summarise(graph)\nprint(graph, *graph.notes, summary, sep='\\n')",
    roles.code(found),
    figure=f"rs.plots.graph_figure(graph, {look}, layout={nodes.layout_choice()!r})",
)

"""Which nodes play the same role, and why?"""

import streamlit as st

from pages.common import link, nodes, settings, view
from pages.common.snippet import show_snippet
from pages.common.text import caption
from rolescope.analysis.projection import PROJECTIONS

chosen = settings.current()
controls = st.container(horizontal=True, vertical_alignment="bottom", wrap=False)
with controls:
    colour_by = view.colour_choice()
    with st.container(horizontal=True, key="secondary-map", width="content"):
        method = settings.method_choice()
        kind = link.choice("Projection", "projection", PROJECTIONS, width=145)
    dimensions = link.choice("View", "view", {2: "2-D", 3: "3-D"}, st.segmented_control)

if shown := view.of_method(method):
    mapped = nodes.projection(shown, kind, dimensions)
    colours = view.colouring(colour_by, shown)
    left, right = st.columns([11, 9], gap="small")
    with left:
        nodes.show_map(shown, mapped, colours)
    with right:
        nodes.show_drawing(colours, note=shown.note, legend=False)
    with controls:
        fit = f"Stress {mapped.stress:.3f} (0 is perfect)"
        if kind == "pca":
            fit = f"The map keeps {mapped.explained.sum():.1%} of the variance"
        elif mapped.landmarks:
            fit += f", on {mapped.landmarks} landmarks"
        alike = "sequences" if method == settings.SIDEBAR_PPR else "embeddings"
        caption(f"{shown.roles.count} roles, {mapped.groups.max() + 1:,} distinct {alike}. {fit}.")

show_snippet(f"""
    embedding = rs.embed(graph, {chosen.arguments(method)})
    projection = rs.project(embedding, "{kind}", {dimensions})
    print(projection.points, projection.explained, projection.stress)
""")

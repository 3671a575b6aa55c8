"""Which nodes play the same role, and why?

This script defines no function. One would tie its variables into a cycle, and so keep each α's
embedding in memory until Python next collects all its garbage.
"""

from collections.abc import Callable
from functools import partial

import streamlit as st

from pages.common import embeddings, link, roles, session, settings
from pages.sections import lookalikes, proposal, role_cards, role_links, role_model, whatif
from pages.sections.report_button import show_report_button
from pages.widgets import caption, nodes, save_menu, show_snippet
from rolescope.analysis.maps.projection import PROJECTIONS

ABOUT_PROJECTIONS = "PCA gives axes that can be read. The others try harder to keep distances."

controls = st.container(horizontal=True, vertical_alignment="bottom")
with controls:
    colour_by = roles.colour_choice()
    count_place = st.container(width=125)
    dimensions = link.choice("View", "view", {2: "2-D", 3: "3-D"}, st.segmented_control)
    with st.container(
        horizontal=True, vertical_alignment="bottom", key="secondary-map", width="content"
    ):
        name = settings.method_choice(roles.method().name, session().origins.find_anew)
        with st.popover("More"):
            kind = link.choice("Projection", "projection", PROJECTIONS, help=ABOUT_PROJECTIONS)

if not roles.origin().model:
    settings.usable_methods(session().graph, [name])
embeddings.stop_others([roles.method().name])
if embedding := roles.embedded():
    mapped = nodes.projection(embedding, kind, dimensions, "map", meanwhile=roles.report)
    report = roles.report(embedding)
    colours = roles.colouring(colour_by, report)
    with st.container():
        role_model.show_origin(report)
    left, right = st.columns([11, 9], gap="small")
    with left:
        nodes.show_map(report, mapped, colours)
    with right:
        nodes.show_drawing(colours, note=embeddings.caveat(embedding), legend=False)
    with count_place:
        about = f"It starts at {report.suggested}. Any isolated nodes get one more."
        roles.count_choice(report.count, report.suggested, role_model.choose_count, about)
    with controls.container(width=225):
        caption(role_model.about_roles(report, mapped))
    sections: dict[str, Callable[[], str | None]] = {
        "Roles": partial(role_cards.show_cards, report),
        "Links and labels": partial(role_links.show_links, report),
        "Save and apply": partial(role_model.show_model, report),
        "Look-alikes": partial(lookalikes.show_look_alikes, report, colours),
        "What if": partial(whatif.show_what_if, embedding, colours),
        "Choose α and T": proposal.show_proposal,
    }
    section_code = link.tabs("answer", sections)
    with st.container(horizontal=True, vertical_alignment="center"):
        show_report_button(report)
        numbers = partial(embeddings.table, embedding)
        save_menu("embedding", numbers, label="Save each node's numbers")
    colour = "" if colour_by == "role" else f", colour_by={colour_by!r}"
    show_snippet(
        roles.code(report),
        f"""
        projection = rs.project(roles.embedding, "{kind}", {dimensions})
        print(roles.cards, roles.nodes, roles.connections, projection.table, sep="\\n")
        """,
        section_code,
        figure=f'roles.plot(projection="{kind}", dimensions={dimensions}{colour}, '
        f"size_by={nodes.size_choice()!r})",
    )

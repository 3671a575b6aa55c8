"""Which nodes play the same role, and why?"""

from collections.abc import Callable
from functools import partial

import streamlit as st

from pages.common.state import embeddings, link, roles, settings, source
from pages.common.widgets import nodes
from pages.common.widgets.save import save_menu
from pages.common.widgets.snippet import show_snippet
from pages.common.widgets.text import caption
from pages.sections import lookalikes, proposal, role_cards, role_links, role_model, whatif
from pages.sections.report_button import show_report_button
from rolescope.analysis.maps.projection import PROJECTIONS, Projection
from rolescope.analysis.roles.report import RoleReport
from rolescope.core.wording import count

ABOUT_PROJECTIONS = "PCA gives axes that can be read. The others try harder to keep distances."


def about_roles(found: RoleReport, mapped: Projection) -> str:
    """Say where the roles come from, how many nodes differ, and how faithful the map is."""
    facts = [] if found.applied else ["Roles found on this graph with these settings"]
    if not found.embedding.caveats:
        facts.append(f"{count(int(mapped.groups.max()) + 1, 'distinct position')}")
    if mapped.kind != "pca":
        facts.append(f"The map distorts distances by {mapped.stress:.1%}")
    return " ".join(f"{fact}." for fact in facts)


controls = st.container(horizontal=True, vertical_alignment="bottom")
with controls:
    colour_by = roles.colour_choice()
    count_place = st.container(width=125)
    dimensions = link.choice("View", "view", {2: "2-D", 3: "3-D"}, st.segmented_control)
    with st.container(
        horizontal=True, vertical_alignment="bottom", key="secondary-map", width="content"
    ):
        name = settings.method_choice(roles.method().name, roles.find_anew)
        with st.popover("More"):
            kind = link.choice("Projection", "projection", PROJECTIONS, help=ABOUT_PROJECTIONS)

if not roles.origin().model:
    settings.usable_methods(source.graph(), [name])
embeddings.stop_others([roles.method().name])
if embedding := roles.embedded():
    mapped = nodes.projection(embedding, kind, dimensions, meanwhile=roles.report)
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
        role_cards.count_choice(report)
    with controls.container(width=225):
        caption(about_roles(report, mapped))
    sections: dict[str, Callable[[], str | None]] = {
        "Roles": partial(role_cards.show_cards, report),
        "Links and labels": partial(role_links.show_links, report),
        "Save and apply": partial(role_model.show_model, report),
        "Look-alikes": partial(lookalikes.show_look_alikes, report, colours),
        "What if": partial(whatif.show_what_if, embedding, colours),
        "Choose α and T": proposal.show_proposal,
    }
    section_code = None
    for tab, show in zip(link.tabs("answer", list(sections)), sections.values(), strict=True):
        if tab.open:
            with tab:
                section_code = show()
    with st.container(horizontal=True, vertical_alignment="center"):
        show_report_button(report)
        save_menu(
            "embedding", partial(embeddings.table, embedding), label="Save each node's numbers"
        )
    colour = "" if colour_by == "role" else f", colour_by={colour_by!r}"
    show_snippet(
        roles.code(report),
        f"""
        projection = rs.project(roles.embedding, "{kind}", {dimensions})
        print(roles.cards, roles.nodes, roles.connections, projection.table, sep="\\n")
        """,
        section_code or "",
        figure=f'roles.plot(projection="{kind}", dimensions={dimensions}{colour}, '
        f"size_by={nodes.size_choice()!r})",
    )

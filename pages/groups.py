"""Who bridges the groups?"""

from functools import partial
from typing import Any

import streamlit as st

import rolescope as rs
from pages.common import link, remember, roles, selection, session
from pages.sections.report_button import show_report_button
from pages.widgets import MAIN, caption, chart, node_table, nodes, show_snippet, show_table
from rolescope.analysis.groups.brokerage import KINDS
from rolescope.analysis.groups.group_roles import DIRECTIONS, grouping_attributes
from rolescope.analysis.maps.crowds import marker_groups
from rolescope.core.wording import count
from rolescope.plots import groups

show_nodes = partial(node_table, most=2_000, places=2, height=320)
COUNTS = {"raw": "Pairs brokered", "relative": "Against the groups' sizes"}


def show_positions(found: rs.GroupRoles) -> None:
    """Show every node's measures, the most central to their groups first."""
    counts = link.choice("The five counts", "counts", COUNTS, st.segmented_control)
    table = found.table if counts == "raw" else found.relative
    ways = "; ".join(f"{kind}, {meaning}" for kind, meaning in KINDS.items())
    chance = " 1 is what the groups' sizes would give." * (counts == "relative")
    reading = f"A node brokers two others if it links them and no edge does: as {ways}.{chance}"
    show_nodes(table.sort_values("within", ascending=False, kind="stable"), "group-roles", reading)


def show_ties(found: rs.GroupRoles) -> None:
    """Show the edges between groups, as a picture and in full."""
    left, right = st.columns([3, 2], gap="medium")
    with left:
        figure = groups.ties_figure(found)
        chart(figure, "group-ties", figure.layout.meta["caption"], found.ties, height=520)
    with right:
        show_table(found.ties, "ties", "Share is the part of the first group's ties.", height=520)


def show_report(found: rs.GroupRoles) -> None:
    """Offer the report."""
    caption("One page with these groups, and with the roles that the Role map shows.")
    if current := roles.borrowed():
        show_report_button(current, found)


graph = session().graph
if not graph.skeleton.nnz:
    raise rs.InputError("No edge joins two nodes, so nothing bridges any groups.")
attributes = {f"@{name}": name for name in grouping_attributes(graph)}
with st.container(horizontal=True, vertical_alignment="bottom"):
    titles = {"communities": "Communities"} | {key: str(name) for key, name in attributes.items()}
    chosen = link.choice("Groups", "groups", titles, width=190)
    options: dict[str, Any] = {"groups": attributes.get(chosen)}
    colours = {"group": "Group", "name": "Position"}
    colour_by = link.choice("Colour by", "groups.colour", colours, st.segmented_control)
    if graph.directed:
        options["direction"] = link.choice("Ties", "ties", DIRECTIONS, width=140)
    with st.spinner("Measuring the groups…"):
        found = remember(lambda options: rs.group_roles(graph, **options), options, keep=3)
    caption(f"{count(len(found.sizes), 'group')}.")

colouring = remember(groups.group_colouring, found, colour_by)
left, right = st.columns([11, 9], gap="small")
with left:
    rows, plane = groups.plane_points(found)
    chart(
        groups.group_figure(found, colour_by=colouring, select=selection.among(graph.index)),
        "plane",
        groups.PLANE,
        found.table,
        height=MAIN,
        nodes=graph.index,
        groups=lambda: marker_groups(plane, len(graph), rows),
        view=tuple(options.values()),
    )
with right:
    nodes.show_drawing(colouring, legend=False)
caption(" ".join(note for note in found.notes if note not in graph.notes))
for node in selection.among(graph.index)[:3]:
    st.text(found.describe(node))

reading = "Nodes with ties to other groups, by the pairs of unlike group that they broker."
sections: dict[str, Any] = {
    "Nodes": partial(show_positions, found),
    "Bridges": lambda: show_nodes(found.bridges, "bridges", reading),
    "Ties between groups": partial(show_ties, found),
    "Report": partial(show_report, found),
}
link.tabs("groups.answer", sections)
show_snippet(
    'print(found.table, found.relative, found.bridges, found.ties, sep="\\n")',
    figure=f"found.plot(colour_by={colour_by!r})",
    found=partial(rs.group_roles, graph, **options),
)

"""Who bridges the groups?"""

from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from pages.common.state import link, roles, selection, source
from pages.common.state.memory import remember
from pages.common.widgets import nodes
from pages.common.widgets.chart import MAIN, chart
from pages.common.widgets.save import show_table
from pages.common.widgets.snippet import show_snippet
from pages.common.widgets.text import caption
from pages.sections.report_button import show_report_button
from rolescope.analysis.groups.brokerage import KINDS
from rolescope.analysis.groups.group_roles import (
    DIRECTIONS,
    GroupRoles,
    group_roles,
    grouping_attributes,
)
from rolescope.analysis.maps.crowds import marker_groups
from rolescope.core.wording import count
from rolescope.errors import InputError
from rolescope.plots import groups

MOST_LISTED = 2_000
COUNTS = {"raw": "Pairs brokered", "relative": "Against the groups' sizes"}


def show_nodes(table: pd.DataFrame, name: str, reading: str) -> None:
    """Show a table's first nodes and the selected ones. Its Save menu holds them all."""
    listed = table.index.isin(selection.names())
    listed[:MOST_LISTED] = True
    if not listed.all():
        reading += f" The first {MOST_LISTED:,} are listed, and any that you select; Save has all."
    two_places = st.column_config.NumberColumn(format="%.2f")
    formats = dict.fromkeys(table.select_dtypes("float"), two_places)
    selection.node_table(
        table[listed], name, reading, whole=table, column_config=formats, height=320
    )


def show_positions(found: GroupRoles) -> None:
    """Show every node's measures, the most central to their groups first."""
    counts = link.choice("The five counts", "counts", COUNTS, st.segmented_control)
    table = found.table if counts == "raw" else found.relative
    ways = "; ".join(f"{kind}, {meaning}" for kind, meaning in KINDS.items())
    chance = " 1 is what the groups' sizes would give." * (counts == "relative")
    reading = f"A node brokers two others if it links them and no edge does: as {ways}.{chance}"
    show_nodes(table.sort_values("within", ascending=False, kind="stable"), "group-roles", reading)


def show_ties(found: GroupRoles) -> None:
    """Show the edges between groups, as a picture and in full."""
    left, right = st.columns([3, 2], gap="medium")
    with left:
        figure = groups.ties_figure(found)
        chart(figure, "group-ties", figure.layout.meta["caption"], found.ties, height=520)
    with right:
        show_table(found.ties, "ties", "Share is the part of the first group's ties.", height=520)


graph = source.graph()
if not graph.skeleton.nnz:
    raise InputError("No edge joins two nodes, so nothing bridges any groups.")
attributes = {f"@{name}": name for name in grouping_attributes(graph)}
with st.container(horizontal=True, vertical_alignment="bottom"):
    titles = {"communities": "Communities"} | {key: str(name) for key, name in attributes.items()}
    options: dict[str, Any] = {
        "groups": attributes.get(link.choice("Groups", "groups", titles, width=190))
    }
    colours = {"group": "Group", "name": "Position"}
    colour_by = link.choice("Colour by", "groups.colour", colours, st.segmented_control)
    if graph.directed:
        options["direction"] = link.choice("Ties", "ties", DIRECTIONS, width=140)
    with st.spinner("Measuring the groups…"):
        found = remember(
            "groups", tuple(options.values()), lambda: group_roles(graph, **options), 3
        )
    caption(f"{count(len(found.sizes), 'group')}.")

colouring = remember(
    "group colours", (found, colour_by), partial(groups.group_colouring, found, colour_by)
)
left, right = st.columns([11, 9], gap="small")
with left:
    rows, plane = groups.plane_points(found)
    chart(
        groups.group_figure(found, colour_by=colouring, select=graph.index[selection.rows()]),
        "plane",
        groups.PLANE,
        found.table,
        height=MAIN,
        selectable=True,
        groups=lambda: marker_groups(plane, len(graph), rows),
        view=tuple(options.values()),
    )
with right:
    nodes.show_drawing(colouring, legend=False)
caption(" ".join(note for note in found.notes if note not in graph.notes))
for row in selection.rows()[:3]:
    st.text(found.describe(graph.nodes[row]))

positions, bridges, ties, report = link.tabs(
    "groups.answer", ["Nodes", "Bridges", "Ties between groups", "Report"]
)
if positions.open:
    with positions:
        show_positions(found)
if bridges.open:
    with bridges:
        reading = "Nodes with ties to other groups, by the pairs of unlike group that they broker."
        show_nodes(found.bridges, "bridges", reading)
if ties.open:
    with ties:
        show_ties(found)
if report.open:
    with report:
        caption("One page with these groups, and with the roles that the Role map shows.")
        if current := roles.borrowed():
            show_report_button(current, found)

keywords = ", ".join(f"{name}={value!r}" for name, value in options.items())
show_snippet(
    f"""
    found = rs.group_roles(graph, {keywords})
    print(found.table, found.relative, found.bridges, found.ties, sep="\\n")
    """,
    figure=f"found.plot(colour_by={colour_by!r})",
)

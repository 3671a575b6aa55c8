"""How the roles connect, and whether they agree with what else is known of the nodes."""

from functools import partial

import streamlit as st

import rolescope as rs
from pages.common import embeddings, link, remember
from pages.widgets import caption, chart
from rolescope.analysis.roles.agreement import testable
from rolescope.plots.connections import SHADES

FORMS = {"connections": "Against chance", "density": "Density", "weight": "Weight"}
FORMS |= {"matrix": "Every edge"}


def show_links(report: rs.RoleReport) -> str:
    """Show the edges between roles, and the roles against an attribute. Return the Python."""
    return _show_blocks(report) + _show_test(report)


def _show_blocks(report: rs.RoleReport) -> str:
    graph, relation = report.graph, None
    if graph.several_relations:
        names = {"": "All, merged"} | {name: name for name in graph.relations}
        relation = link.choice("Relation", "block_relation", names, width=240) or None
    note = embeddings.caveat(report.embedding)
    show = partial(chart, table=report.blocks_of(relation), height=420, note=note)
    left, right = st.columns([2, 3], gap="medium")
    with left:
        st.subheader("The graph of the roles", anchor=False)
        reading = "A line is as wide as the edges between two roles, and a ring as those in one."
        show(rs.plots.role_figure(report, "role-graph", relation=relation), "role-graph", reading)
    with right:
        forms = {key: title for key, title in FORMS.items() if graph.weighted or key != "weight"}
        with st.container(horizontal=True, vertical_alignment="center"):
            st.subheader("Who links to whom", anchor=False)
            look = {"label_visibility": "collapsed"}
            form = link.choice("Show", "links", forms, st.segmented_control, **look)
        shade = form if form in SHADES else "ratio"
        if form == "matrix":
            figure = rs.plots.role_figure(report, "matrix", relation=relation)
        else:
            figure = rs.plots.role_figure(report, "connections", relation=relation, shade=shade)
        show(figure, "role-connections", SHADES[shade][1], view=form)
    return "print(roles.blocks)\n"


def _show_test(report: rs.RoleReport) -> str:
    st.subheader("Do the roles mean anything outside the graph?", anchor=False)
    known = remember(lambda: testable(report.graph.attributes))
    if not (names := {str(name): name for name in known}):
        caption("This graph has no labels. Add a table of them under “Upload or paste”.")
        return ""
    name = next(iter(names))
    if len(names) > 1:
        name = link.choice("Attribute", "against", dict(zip(names, names, strict=True)), width=240)
    test = remember(report.test, names[name])
    st.text(" ".join([str(test), *test.findings]), width="stretch")
    figure, own = test.plot(), [note for note in test.notes if note not in report.notes]
    reading = " ".join([figure.layout.meta["caption"], *own])
    note = embeddings.caveat(report.embedding)
    chart(figure, "role-labels", reading, test.table, height=360, note=note)
    return f"test = roles.test({names[name]!r})\nprint(test, test.table)"

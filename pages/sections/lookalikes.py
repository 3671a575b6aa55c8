"""The nodes most like one node, two nodes side by side, and the nodes least like any other."""

from collections.abc import Hashable
from functools import partial

import pandas as pd
import streamlit as st

import rolescope as rs
from pages.common import jobs, remember, selection, walk
from pages.widgets import caption, chart, node_table, notice
from rolescope.analysis.roles import lookalikes
from rolescope.analysis.trajectories import trajectories
from rolescope.core.notes import caveats, notes_of
from rolescope.plots.colouring import Colouring

LISTED = 50


def show_look_alikes(report: rs.RoleReport, colours: Colouring) -> str:
    """Show the first selected node's look-alikes, and it beside the last. Return the Python."""
    embedding, graph, row = report.embedding, report.graph, selection.focus()
    if row not in embedding.rows:
        row = int(embedding.rows[graph.degrees[embedding.rows].argmax()])
    comparison = st.container()
    left, right = st.columns(2, gap="medium")
    with left:
        st.subheader("Most alike", anchor=False)
        alike = _alike(embedding, row)
        reading = f"These are closest to {str(graph.nodes[row])[:30]}; 0 means identical."
        _table(report, alike, "look-alikes", f"{reading} Tick one to compare it.", graph.nodes[row])
    with right:
        st.subheader("Most unusual", anchor=False)
        reading = "Unusualness is the mean distance to the five closest nodes. Tick to select."
        _table(report, remember(lookalikes.most_unusual, embedding, LISTED), "unusual", reading)
    others = [*selection.rows()[1:][-1:], *graph.rows(alike.index[:1])]
    with comparison:
        _compare(report, colours, row, int(others[0]))
    return f"""
        alike = rs.look_alikes(graph, {graph.nodes[row]!r}, {LISTED}, roles.embedding.method)
        unusual = rs.unusual_nodes(graph, {LISTED}, roles.embedding.method)
        print(alike, unusual, sep="\\n")
    """


def _alike(embedding: rs.Embedding, row: int) -> pd.DataFrame:
    """Rank by the embedding or, once that is done, make an estimate's shortlist exact."""
    if embedding.basis == "estimated" and embedding.method.per_node:
        refine = partial(lookalikes.nearest_by_shortlist, embedding, row, LISTED)
        if (exact := jobs.result("Exact distances", refine)) is not None:
            return exact
    return remember(lookalikes.nearest, embedding, row, LISTED)


def _table(
    report: rs.RoleReport, ranked: pd.DataFrame, name: str, reading: str, *subject: Hashable
) -> None:
    """Show a ranking with roles. Ticks select nodes, after the ``subject`` if there is one."""
    table = ranked.assign(role=report.codes[report.graph.rows(ranked.index)] + 1)
    if note := caveats(notes_of(ranked), report.graph.notes):
        notice(note)
    node_table(table, name, reading, first=subject)


def _compare(report: rs.RoleReport, colours: Colouring, row: int, other: int) -> None:
    graph, chosen = report.graph, walk.current()
    pair = graph.nodes[row], graph.nodes[other]
    if other in report.embedding.rows:
        st.text(remember(report.compare, *pair).text, width="stretch")
    walks = trajectories(graph, chosen.horizon, pair)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        alpha = walk.alpha_choice()
        caption("Click or find a node for its look-alikes; shift-click a second to compare them.")
    parting = lookalikes.parting_step(walks.returns.values)
    first, second = (str(node)[:30] for node in pair)
    verdict = (
        f"first differ at step {parting}" if parting else f"agree for all {chosen.horizon} steps"
    )
    chart(
        rs.plots.look_alike_figure(
            graph, *pair, alpha, chosen.horizon, log=chosen.log, colour_by=colours
        ),
        "pair",
        f"The walk sequences of {first} and {second} {verdict}.",
        lambda: walks.at(alpha).add_prefix("t="),
        height=260,
        view=(row, other, chosen.log, alpha),
    )

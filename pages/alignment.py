"""Which node here is which node there?"""

from functools import partial
from typing import Any

import streamlit as st

import rolescope as rs
from pages.common import jobs, link, remember, selection, session, settings
from pages.sections import known_pairs
from pages.session.sources import Given, Source, read
from pages.widgets import MAIN, caption, chart, charts, graphs, notice, show_snippet, show_table
from rolescope.analysis.alignment import align

PARTNERS = {"copy": "A noisy copy", "files": "Another graph"}


def align_and_map(a: rs.Graph, b: rs.Graph, **options: Any) -> align.Alignment:
    """Align the graphs, and map them too while off the page's thread."""
    result = align.align_graphs(a, b, **options)
    _ = result.projection
    return result


def show_result(result: align.Alignment, names_true: bool, subject: str) -> None:
    """Show the map, the confidence and the matches."""
    table, accuracy = result.table, result.accuracy if names_true else None
    for doubt in result.doubts:
        notice(doubt)
    left, right = st.columns([3, 2], gap="medium")
    with left:
        chart(
            result.plot(select=selection.among(result.a.index)),
            "alignment",
            "Nodes lie by their structure alone, and a line joins each matched pair.",
            table,
            height=MAIN,
            nodes=result.a.index,
            subject=subject,
            view=(result.a.fingerprint, result.b.fingerprint),
        )
    with right:
        with st.container(horizontal=True, wrap=False):
            kept = "The share of the sparser graph's edges that land on an edge."
            st.metric("Edges kept", f"{result.edges_preserved:.1%}", help=kept)
            expected = "The share of the found matches that is expected to be right."
            st.metric("Confidence", f"{result.mean_confidence:.0%}", help=expected)
            if accuracy is not None:
                st.metric("Accuracy", f"{accuracy:.1%}")
        chart(
            result.plot("confidence", names_true=accuracy is not None),
            "confidence",
            "A match among k symmetric nodes is a guess, with confidence 1/k at most.",
            table,
            height=f"calc({MAIN} - 95px)",
            subject=subject,
        )
    if names_true and accuracy is None:
        notice("No name is in both graphs, known pairs aside, so the accuracy is not known.")
    if result.ignored:
        caption(" ".join(result.ignored))
    show_table(
        table if accuracy is None else table.assign(right=result.same_name),
        "matches",
        "Every node of the smaller graph has one partner.",
        hide_index=True,
        column_config={"confidence": st.column_config.ProgressColumn(format="%.2f", max_value=1.0)},
    )


controls = st.container(horizontal=True, vertical_alignment="bottom", gap="medium")
with controls:
    partner = link.choice("Match with", "partner", PARTNERS, st.segmented_control)
    if partner == "copy":
        noise = link.number("Edges removed from the copy, %", "noise", 5, 0, 50, width=240) / 100
    names_true = partner == "copy" or link.switch(
        "Equal names are the same node",
        "names",
        help="Then the result is scored against the names. The matching itself never sees them.",
    )
    with link.more():
        seed = settings.seed_choice()

if partner == "copy":
    graph = session().walkable_graph()
    align.check_alignable(graph)
    copy = remember(rs.noisy_copy, graph, noise, seed)
    given = Given(copy, f"rs.noisy_copy(a, {noise:g}, seed={seed})")
    pair = [session().current, read("copy", Source("a noisy copy", given))]
    gone = 1 - copy.edge_count / graph.edge_count
    if gone < noise - max(0.02, 1 / graph.edge_count):
        notice(f"Only {gone:.0%} of the edges can go without isolating a node.")
else:
    pair = graphs.two_graphs(a="Graph A", b="Graph B")
    charts.make_room(7.5)

if not pair:
    session().drop_job("Aligning")
else:
    first, second = pair
    a, b = first.graph, second.graph
    align.check_alignable(a)
    align.check_alignable(b)
    with controls:
        known, known_code = known_pairs.choice(first, second)
    work = partial(align_and_map, a, b, known=known, seed=seed)
    if found := jobs.result("Aligning", work, align.expected_seconds(a, b), lasts="visit"):
        show_result(found, names_true, f"{first.title} (A) and {second.title} (B)")
    show_snippet(
        f"a = {first.code}",
        f"b = {second.code}",
        f"matches = rs.align(a, b{known_code}, seed={seed})",
        "print(matches)",
        figure="matches.plot()",
        start=False,
    )

"""Which node here is which node there?"""

from functools import partial

import streamlit as st

from pages.common.runtime import jobs
from pages.common.state import link, returns, selection, settings, source
from pages.common.state.memory import remember
from pages.common.state.session.sources import Given, NamedGraph, Source
from pages.common.widgets.chart import MAIN, chart
from pages.common.widgets.graphs import CURRENT, graph_choice
from pages.common.widgets.save import show_table
from pages.common.widgets.snippet import show_snippet
from pages.common.widgets.text import caption, notice
from pages.sections.known_pairs import known_pairs
from rolescope.analysis.alignment.align import (
    Alignment,
    align_graphs,
    check_alignable,
    expected_seconds,
)
from rolescope.analysis.alignment.copies import noisy_copy
from rolescope.core.progress import Progress

PARTNERS = {"copy": "A noisy copy", "files": "Another graph"}


def show_result(result: Alignment, names_true: bool, subject: str) -> None:
    """Show the map, the confidence and the matches."""
    table, accuracy = result.table, result.accuracy if names_true else None
    for doubt in result.doubts:
        notice(doubt)
    left, right = st.columns([3, 2], gap="medium")
    with left:
        chart(
            result.plot(select=result.a.index[selection.rows(result.a.index)]),
            "alignment",
            "Nodes lie by their structure alone, and a line joins each matched pair.",
            table,
            height=MAIN,
            selectable=True,
            names=result.a.index,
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
    with st.container(key="secondary-alignment", width="content"), st.popover("More"):
        seed = settings.seed_choice()

first: NamedGraph | None
second: NamedGraph | None
if partner == "copy":
    first = source.current()
    returns.require_edges(first.graph)
    check_alignable(first.graph)
    copy = remember("noisy copy", (noise, seed), partial(noisy_copy, first.graph, noise, seed))
    given = Given(copy, f"rs.noisy_copy(a, {noise:g}, seed={seed})")
    second = NamedGraph("copy", Source("a noisy copy", given), copy, given.code)
    gone = 1 - copy.edge_count / first.graph.edge_count
    if gone < noise - max(0.02, 1 / first.graph.edge_count):
        notice(f"Only {gone:.0%} of the edges can go without isolating a node.")
else:
    left, right = st.columns(2, gap="medium")
    with left:
        first = graph_choice("Graph A", "a", CURRENT)
    with right:
        second = graph_choice("Graph B", "b")

if first is None or second is None:
    jobs.drop("alignment")
    missing = " and ".join(
        side for side, named in zip("AB", (first, second), strict=True) if not named
    )
    notice(f"Choose or upload a file for graph {missing}. Their sizes and node names may differ.")
else:
    a, b = first.graph, second.graph
    check_alignable(a)
    check_alignable(b)
    with controls:
        known, known_code = known_pairs(a, b, (first.name, second.name))

    def work(progress: Progress) -> list[Alignment]:
        """Align the graphs and map them."""
        result = align_graphs(a, b, known=known, seed=seed, progress=progress)
        _ = result.projection
        return [result]

    key, seconds = (a, b, known, seed), expected_seconds(a, b)
    for found in jobs.background(
        "alignment", key, work, "Aligning", expected_seconds=seconds, lasting=True
    ):
        show_result(found, names_true, f"{first.title} (A) and {second.title} (B)")
    show_snippet(
        f"a = {first.code}",
        f"b = {second.code}",
        f"matches = rs.align(a, b{known_code}, seed={seed})",
        "print(matches)",
        figure="matches.plot()",
        start=False,
    )

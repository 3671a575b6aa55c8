"""Would another run, or a sample of the graph, say the same?"""

from functools import partial

import streamlit as st

import rolescope as rs
from pages.common import jobs, link, session, settings
from pages.widgets import MAIN, caption, chart, show_snippet, show_table
from rolescope.analysis.experiments.ccdfs import consistency_ccdfs
from rolescope.analysis.experiments.consistency import MEASURES, SHARES, Consistency
from rolescope.core.notes import caveats

READINGS = {
    "spearman": "Spearman is 1 where a node ranks all others by distance in the same order: "
    "further right is better.",
    "jaccard-10": "Jaccard is 1 where a node keeps its ten nearest nodes, ties included: "
    "further right is better, but easy in a tiny subgraph.",
    "jaccard-10%": "Jaccard is 1 where a node keeps its nearest tenth of the nodes, ties included: "
    "further right is better.",
    "distance": "This is how far a node's own vector moves, in each method's own unit: "
    "nearer to 0 is better.",
    "difference": "This is how much a node's distance to a random partner shrinks, in each "
    "method's own unit: a steep drop at 0 is best.",
}

graph = session().walkable_graph()
with st.container(horizontal=True, vertical_alignment="bottom"):
    measure = link.choice("Measure", "measure", MEASURES, default="spearman", width=300)
    names = settings.methods_choice("checked", [settings.SEQUENCES, "awe"], max_selections=4)
    with link.more():
        titles = {share: f"{share:.0%}" for share in SHARES}
        shares = link.choices("Shares of nodes to keep", "shares", titles, list(SHARES))
        seed = settings.seed_choice()

if not shares:
    raise rs.InputError("Choose at least one share of nodes to keep, under “More”.")
methods = settings.usable_methods(graph, names)
work = partial(rs.consistency, graph, methods, sorted(shares, reverse=True), seed=seed)
seconds = sum(method.expected_seconds(graph) for method in methods) * (1 + sum(shares))
if comparisons := jobs.results("Comparing runs", work, seconds):
    result = Consistency(comparisons)
    table, note = result.table, caveats(result.notes, graph.notes)
    chart(
        settings.with_titles(result.plot("curves", measure), table),
        "consistency",
        f"Each curve sets a new run on some of the nodes against the first. {READINGS[measure]}",
        lambda: consistency_ccdfs(result, measure),
        height=MAIN,
        view=measure,
        note=note,
    )
    left, right = st.columns(2, gap="medium")
    with left:
        st.subheader("As nodes are removed", anchor=False)
        reading = "Means over the nodes. At 100% only a method's own randomness counts."
        figure = settings.with_titles(result.plot("means", measure), table)
        chart(figure, "by-share", reading, table, view=measure, note=note)
    with right:
        st.subheader("Summary", anchor=False)
        rows = table[table["measure"] == measure]
        show_table(
            rows.assign(method=rows["method"].map(settings.titled)),
            "consistency-summary",
            f"{MEASURES[measure]}, over the nodes that both runs have.",
            whole=rows,
            hide_index=True,
            height=320,
            column_order=["method", "share", "nodes", "mean", "sd", "median"],
            places=3,
            column_config={"share": st.column_config.NumberColumn("kept", format="percent")},
        )
    if measure == "jaccard-10" and table["nodes"].min() <= 11:
        caption("A subgraph of 11 nodes or fewer always scores 1: every node is in every top ten.")

figure_code = f'result.plot("curves", "{measure}")'
show_snippet("table = result.table\nprint(table)", figure=figure_code, result=work)

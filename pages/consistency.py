"""Would another run, or a sample of the graph, say the same?"""

import streamlit as st

from pages.common.runtime import jobs
from pages.common.state import link, returns, settings, source
from pages.common.widgets.chart import MAIN, chart
from pages.common.widgets.experiments import decimals, methods_choice, methods_code, with_titles
from pages.common.widgets.save import show_table
from pages.common.widgets.snippet import show_snippet
from pages.common.widgets.text import caption
from rolescope.analysis.experiments.ccdfs import consistency_ccdfs
from rolescope.analysis.experiments.consistency import (
    MEASURES,
    SHARES,
    Consistency,
    consistency,
)
from rolescope.errors import InputError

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

graph = source.graph()
returns.require_edges(graph)
with st.container(horizontal=True, vertical_alignment="bottom"):
    measure = link.choice("Measure", "measure", MEASURES, default="spearman", width=300)
    names = methods_choice("checked", [settings.SEQUENCES, "awe"], most=4)
    with st.container(key="secondary-consistency", width="content"), st.popover("More"):
        titles = {share: f"{share:.0%}" for share in SHARES}
        shares = link.choices("Shares of nodes to keep", "shares", titles, list(SHARES))
        seed = settings.seed_choice()

if not shares:
    raise InputError("Choose at least one share of nodes to keep, under “More”.")
shares = sorted(shares, reverse=True)
methods = settings.usable_methods(graph, names)
seconds = sum(method.expected_seconds(graph) for method in methods)
comparisons = jobs.background(
    "consistency",
    (*(method.key for method in methods), seed, *shares),
    lambda progress: consistency(graph, methods, shares, seed=seed, progress=progress),
    "Comparing runs",
    expected_seconds=seconds * (1 + sum(shares)),
)

if comparisons:
    result = Consistency(comparisons)
    table, note = result.table, source.caveat(result.notes)
    chart(
        with_titles(result.plot("curves", measure), table),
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
        figure = with_titles(result.plot("means", measure), table)
        chart(figure, "by-share", reading, table, view=measure, note=note)
    with right:
        st.subheader("Summary", anchor=False)
        show_table(
            table[table["measure"] == measure],
            "consistency-summary",
            f"{MEASURES[measure]}, over the nodes that both runs have.",
            hide_index=True,
            height=320,
            column_order=["method", "share", "nodes", "mean", "sd", "median"],
            column_config=decimals("mean", "sd", "median")
            | {
                "method": st.column_config.SelectboxColumn(
                    options=table["method"].unique().tolist(),
                    format_func=lambda label: settings.titled(str(label)),
                    width=140,
                )
            }
            | {"share": st.column_config.NumberColumn("kept", format="percent")},
        )
    if measure == "jaccard-10" and table["nodes"].min() <= 11:
        caption("A subgraph of 11 nodes or fewer always scores 1: every node is in every top ten.")

show_snippet(
    f"result = rs.consistency(graph, {methods_code(methods)}, {shares}, seed={seed})",
    "table = result.table\nprint(table)",
    figure=f'result.plot("curves", "{measure}")',
)

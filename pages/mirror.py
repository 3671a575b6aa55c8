"""Do roles survive missing edges?"""

from typing import Any

import streamlit as st

from pages.common.runtime import jobs
from pages.common.state import link, returns, selection, settings, source
from pages.common.widgets.chart import MAIN, chart
from pages.common.widgets.save import show_table
from pages.common.widgets.snippet import show_snippet
from pages.common.widgets.text import caption, notice
from rolescope.analysis.experiments.ccdfs import mirror_ccdfs
from rolescope.analysis.experiments.mirror import LEVELS, MODES, MirrorResult, mirror_draws, plan
from rolescope.errors import InputError

graph = source.graph()
returns.require_edges(graph)
with st.container(horizontal=True, vertical_alignment="bottom"):
    name = settings.method_choice()
    mode = link.choice(
        "Edges that may go",
        "removal",
        MODES,
        st.segmented_control,
        help="Sparing a random spanning forest keeps every node connected, but limits how many "
        "edges can go.",
    )
    with st.container(key="secondary-mirror", width="content"), st.popover("More"):
        shares = {tenth / 10: f"{tenth / 10:.0%}" for tenth in range(10)}
        levels = sorted(
            link.choices("Shares to remove", "levels", shares, list(LEVELS), placeholder="Choose")
        )
        repeats = link.number("Draws at each share", "repeats", 5, 1, 50)
        seed = settings.seed_choice()
    if name != (mapped := settings.method_name(settings.ROLES_PAGE)):
        with st.container(width=210):
            caption(f"To test the Role map's roles, choose “{settings.titled(mapped)}”.")

if not levels:
    raise InputError("Choose at least one share of edges to remove, under “More”.")
(method,) = settings.usable_methods(graph, [name])
sample, seconds = plan(graph, method, len(levels) * repeats)
options = {"repeats": repeats, "mode": mode, "sample": sample, "seed": seed}
draws = jobs.background(
    "mirror",
    (method.key, *levels, *options.values()),
    lambda progress: mirror_draws(graph, method, levels, progress=progress, **options),
    "Mirror test",
    expected_seconds=0 if method.per_node else seconds,
)

if draws:
    result = MirrorResult(graph, draws)
    summary = result.table
    look: dict[str, Any] = {"height": MAIN, "note": source.caveat(result.notes)}
    look["about"] = f"Edges that may go: {MODES[mode].lower()}"
    left, right = st.columns([3, 2], gap="small")
    details = st.container()
    removal, drifting = st.columns([3, 2], gap="medium")
    with drifting:
        st.subheader("Nodes that drift most", anchor=False)
        asked = {level: shares[level] for level in levels}
        first = next((level for level in levels if level), 0.0)
        level = link.choice("With this share asked to go", "drift", asked, default=first)
        if level in summary.index:
            selection.node_table(
                result.drift(level),
                "drift",
                "Drift is a node's mean distance to its mirror, here with "
                f"{summary['really_removed'][level]:.0%} of the edges removed. "
                "Tick rows to select. " + source.caveat(result.notes),
            )
    with removal:
        st.subheader("What was removed", anchor=False)
        show_table(
            summary,
            "mirror-summary",
            "Each row averages the draws at one share of removed edges. Isolated nodes lost all "
            f"their edges, and are counted out of this graph's {len(graph):,}.",
            column_config={
                "removal": st.column_config.NumberColumn("Asked", format="percent"),
                "really_removed": st.column_config.NumberColumn("Removed", format="percent"),
                "nodes_isolated": st.column_config.NumberColumn("Nodes isolated", format="%.1f"),
                "auc": st.column_config.NumberColumn("AUC", format="%.3f"),
                "draws": "Draws",
            },
            column_order=["really_removed", "nodes_isolated", "auc", "draws"],
        )
    with left:
        chart(
            result.plot(select=graph.index[selection.rows()]),
            "mirror-distances",
            "The graph is copied and edges are removed at random: the further left the solid "
            "curve lies of the dotted one, the better roles survive.",
            lambda: mirror_ccdfs(result),
            **look,
        )
    with right:
        chart(
            result.plot("auc"),
            "mirror-auc",
            "AUC is the chance that a mirror pair is closer than a random pair; "
            "bands span the draws.",
            summary,
            **look,
        )
    if mode == "connected" and (most := summary["really_removed"].max()) < summary.index[-1] - 0.01:
        with details:
            notice(f"Only {most:.0%} of the edges can go without disconnecting a node.")

keywords = ", ".join(f"{key}={value!r}" for key, value in options.items() if value is not None)
show_snippet(
    f"result = rs.mirror_test(graph, {settings.code(method)}, {levels}, {keywords})",
    "print(result.table)",
    figure="result.plot()",
)

"""Do roles survive missing edges?"""

from functools import partial
from typing import Any

import streamlit as st

import rolescope as rs
from pages.common import jobs, link, selection, session, settings
from pages.session.values import ROLES_PAGE
from pages.widgets import MAIN, caption, chart, node_table, notice, show_snippet, show_table
from rolescope.analysis.experiments.ccdfs import mirror_ccdfs
from rolescope.analysis.experiments.mirror import LEVELS, MODES, MirrorResult, mirror_draws, plan
from rolescope.core.notes import caveats

graph = session().walkable_graph()
with st.container(horizontal=True, vertical_alignment="bottom"):
    name = settings.method_choice()
    about = "Sparing a random spanning forest keeps all nodes connected, but fewer edges can go."
    mode = link.choice("Edges that may go", "removal", MODES, st.segmented_control, help=about)
    with link.more():
        shares = {tenth / 10: f"{tenth / 10:.0%}" for tenth in range(10)}
        levels = sorted(link.choices("Shares to remove", "levels", shares, list(LEVELS)))
        repeats = link.number("Draws at each share", "repeats", 5, 1, 50)
        seed = settings.seed_choice()
    if name != (mapped := settings.method_name(ROLES_PAGE)):
        with st.container(width=210):
            caption(f"To test the Role map's roles, choose “{settings.titled(mapped)}”.")

if not levels:
    raise rs.InputError("Choose at least one share of edges to remove, under “More”.")
(method,) = settings.usable_methods(graph, [name])
sample, seconds = plan(graph, method, len(levels) * repeats)
options: dict[str, Any] = {"repeats": repeats, "mode": mode, "sample": sample, "seed": seed}
work = partial(mirror_draws, graph, method, levels, **options)
if draws := jobs.results("Mirror test", work, 0 if method.per_node else seconds):
    result = MirrorResult(graph, draws)
    summary, note = result.table, caveats(result.notes, graph.notes)
    look: dict[str, Any] = {"height": MAIN, "note": note}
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
            gone = f"with {summary['really_removed'][level]:.0%} of the edges removed"
            reading = f"Drift is a node's mean distance to its mirror, here {gone}."
            node_table(result.drift(level), "drift", f"{reading} Tick rows to select. {note}")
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
            result.plot(select=selection.among(graph.index)),
            "mirror-distances",
            "The graph is copied and edges are removed at random: the further left the solid "
            "curve lies of the dotted one, the better roles survive.",
            lambda: mirror_ccdfs(result),
            **look,
        )
    with right:
        reading = "AUC is the chance that a mirror pair is closer than a random pair."
        reading += " Bands span the draws."
        chart(result.plot("auc"), "mirror-auc", reading, summary, **look)
    if mode == "connected" and (most := summary["really_removed"].max()) < summary.index[-1] - 0.01:
        with details:
            notice(f"Only {most:.0%} of the edges can go without disconnecting a node.")

call = partial(rs.mirror_test, *work.args, **work.keywords)
show_snippet("print(result.table)", figure="result.plot()", result=call)

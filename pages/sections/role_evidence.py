"""Why a node has its role, and how far the roles can be trusted."""

import time
from collections.abc import Iterator

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

import rolescope as rs
from pages.common import embeddings, jobs, remember, returns, selection, session
from pages.widgets import caption, chart
from rolescope.analysis.roles.evidence import Evidence, evidence_seconds
from rolescope.core.progress import Progress

SLOT = "Testing the roles"
UNASKED_SECONDS = 30
"""Evidence that would take longer waits for a click."""
PAUSE_SECONDS = 0.6
"""The work starts only once the controls have rested, so that it slows no repaint."""


def show_reasons(report: rs.RoleReport) -> None:
    """Say why the first selected node has its role, and how sure that is."""
    rows = selection.rows()
    if not len(rows) or report.codes[rows[0]] < 0:
        caption("Click or find a node to see why it has its role.")
        return
    node = report.graph.nodes[rows[0]]
    text = str(remember(report.explain, node))
    line = st.empty()
    line.text(text, width="stretch")
    key = (report.embedding, report.partition)
    for confidence in jobs.results("Confidence", lambda progress: [report.confidence], key=key):
        chance = confidence[report.embedding.rows == rows[0]][0]
        sure = f"Confidence {chance:.2f}: the chance that it keeps its role if 5% of the edges go."
        line.text(f"{text} {sure}", width="stretch")


def show_evidence(report: rs.RoleReport, verdict: DeltaGenerator) -> None:
    """Show fit and stability by number of roles, and put the sentence on degrees in ``verdict``."""
    with verdict:
        evidence = _gathered(report)
        if not evidence:
            return
        st.text(evidence.verdict, width="stretch")
    st.subheader("How many roles?", anchor=False)
    left, right = st.columns([3, 2], gap="medium")
    with left:
        chart(
            rs.plots.evidence_figure(evidence),
            "evidence",
            "Fit is the share of the variance that lies between roles. Stability is the share of "
            "nodes that keep their role when 5% of the edges go and the roles are found anew.",
            evidence.table,
            height=260,
            note=embeddings.caveat(report.embedding),
            about=f"Roles by {report.embedding.method.label}",
        )
    with right:
        st.text(evidence.advice)


def _gathered(report: rs.RoleReport) -> Evidence | None:
    """Return the evidence once it is there. Until then show its progress, and never wait."""
    if (job := session().jobs.get(returns.ROLES_SLOT)) and job.running:
        session().drop_job(SLOT)
        return None

    def work(progress: Progress) -> Iterator[Evidence]:
        time.sleep(PAUSE_SECONDS)
        progress(0)
        yield report.evidence(progress=progress)

    key, seconds = (report.embedding, report.partition), evidence_seconds(report)
    if seconds > UNASKED_SECONDS:
        done = jobs.results(SLOT, work, seconds, key=key)
    else:
        done = jobs.start(SLOT, key, work).so_far()
        jobs.watch(SLOT, SLOT, done)
    return done[0] if done else None

"""A proposal of α and T for the current graph, with the curve that justifies it."""

import streamlit as st

from pages.common.runtime import jobs
from pages.common.state import link, settings, source
from pages.common.state.visitor import session
from pages.common.widgets.chart import chart
from pages.common.widgets.text import caption
from rolescope.analysis.roles.proposal import propose_settings

TARGETS = {0.9: "0.90", 0.95: "0.95", 0.99: "0.99"}


def show_proposal() -> str:
    """Show the button that proposes a setting, and then the proposal. Return that in Python."""
    graph, log = source.graph(), settings.current().log
    name = settings.method().name
    work = session().work
    left, right = st.columns([2, 3], gap="medium")
    with left:
        caption(
            "Which is the smallest setting that orders the distances between nodes' sequences as "
            "a far larger one does? That reference has 23 values of α, from 10^-6 to 10^-0.5, "
            "and T = 200."
        )
        target = link.choice(
            "Rank correlation to reach", "target", TARGETS, st.segmented_control, default=0.95
        )
        if not work.proposing:
            st.button(
                "Propose α and T", type="primary", on_click=setattr, args=(work, "proposing", True)
            )
            return ""
        found = jobs.background(
            "proposal",
            (log, target),
            lambda progress: [propose_settings(graph, name, target=target, progress=progress)],
            "Comparing settings",
        )
        if not found:
            return ""
        proposal = found[0]
        st.text(str(proposal))
        setting = (proposal.low, proposal.high, proposal.step, proposal.horizon)
        in_use = settings.current() == settings.Settings(*setting, log)
        label = "This setting is in use" if in_use else "Use this setting"
        st.button(label, type="primary", on_click=settings.adopt, args=setting, disabled=in_use)
    with right:
        chart(
            proposal.plot(),
            "proposal",
            f"The dotted line is the target. Below T = {proposal.needed}, some nodes that the "
            "reference tells apart look identical.",
            proposal.curve,
            note=source.caveat(proposal.notes),
        )
    return f'proposal = rs.propose_settings(graph, "{name}", target={target})\nprint(proposal)'

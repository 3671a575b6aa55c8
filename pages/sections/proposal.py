"""A proposal of α and T for the current graph, with the curve that justifies it."""

from functools import partial

import streamlit as st

import rolescope as rs
from pages.common import jobs, link, session, settings, walk
from pages.widgets import caption, chart, code_of
from rolescope.core.notes import caveats

TARGETS = {0.9: "0.90", 0.95: "0.95", 0.99: "0.99"}


def show_proposal() -> str:
    """Show the button that proposes a setting, and then the proposal. Return that in Python."""
    graph, chosen, work = session().graph, walk.current(), session().work
    left, right = st.columns([2, 3], gap="medium")
    with left:
        caption(
            "Which is the smallest setting that orders the distances between nodes' sequences as "
            "a far larger one does? That reference has 23 values of α, from 10^-6 to 10^-0.5, "
            "and T = 200."
        )
        label = "Rank correlation to reach"
        target = link.choice(label, "target", TARGETS, st.segmented_control, default=0.95)
        if not work.proposing:
            propose = partial(setattr, work, "proposing", True)
            st.button("Propose α and T", type="primary", on_click=propose)
            return ""
        call = partial(rs.propose_settings, graph, settings.method().name, target=target)
        if not (proposal := jobs.result("Comparing settings", call)):
            return ""
        st.text(str(proposal))
        ends, step = (float(proposal.low), float(proposal.high)), float(proposal.step)
        adopt = partial(link.update, alpha=ends, step=step, T=int(proposal.horizon))
        in_use = chosen == walk.Settings(*ends, step, proposal.horizon, chosen.log)
        label = "This setting is in use" if in_use else "Use this setting"
        st.button(label, type="primary", on_click=adopt, disabled=in_use)
    with right:
        chart(
            proposal.plot(),
            "proposal",
            f"The dotted line is the target. Below T = {proposal.needed}, some nodes that the "
            "reference tells apart look identical.",
            proposal.curve,
            note=caveats(proposal.notes, graph.notes),
        )
    return f"proposal = {code_of(call)}\nprint(proposal)"

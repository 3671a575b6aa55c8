"""The curve behind a proposal of α and T."""

import plotly.graph_objects as go

from rolescope.analysis.roles.proposal import NODES, Proposal
from rolescope.plots.style import ALERT, GREY, INK, stamp
from rolescope.plots.traces import curve, figure, rule, scatter

SAMPLED = f"From {NODES} sampled nodes."


def proposal_figure(proposal: Proposal) -> go.Figure:
    """Plot the agreement with the reference against T, and mark the proposal."""
    horizon, marker = proposal.horizon, {"color": ALERT, "size": 13}
    traces = [
        curve(proposal.curve["all"], "All 23 values of α", GREY),
        curve(proposal.curve["proposed"], f"The {len(proposal.alphas)} proposed", INK),
        scatter([horizon], [proposal.agreement], "markers", name=f"T = {horizon}", marker=marker),
    ]
    x = {"type": "log", "tickvals": [2, 5, 10, 20, 50, 100, 200]}
    target = rule("y", proposal.target)
    chart = figure(traces, "Steps T", "Rank correlation of distances", xaxis=x, shapes=[target])
    return stamp(chart, SAMPLED * (SAMPLED in proposal.notes))

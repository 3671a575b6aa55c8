"""The evidence for a set of roles, from inside the graph and from outside it."""

import numpy as np
import plotly.graph_objects as go

from rolescope.analysis.roles.agreement import AttributeTest
from rolescope.analysis.roles.evidence import Evidence
from rolescope.plots.connections import RATIO_TICKS
from rolescope.plots.heat import heat_map
from rolescope.plots.style import GREY, INK, caption, figure, number

MOST_VALUES = 20


def evidence_figure(evidence: Evidence) -> go.Figure:
    """Plot fit and stability by number of roles, and mark the number in use."""
    table = evidence.table
    result = figure("Number of roles", "Share", hovermode="x unified")
    result.update_xaxes(dtick=len(table) // 20 + 1, showgrid=False)
    result.update_yaxes(range=[0, 1.04], tickformat=".0%")
    looks = {"fit": {"color": INK}, "stability": {"color": GREY, "dash": "dash"}}
    for name, line in looks.items():
        result.add_scatter(
            x=table.index, y=table[name], name=name.capitalize(), mode="lines+markers", line=line
        )
    return result.add_vline(
        evidence.count,
        line={"color": GREY, "dash": "dot", "width": 1},
        annotation_text=" in use",
        annotation_position="bottom right",
    )


def attribute_figure(test: AttributeTest) -> go.Figure:
    """Plot each role's nodes by value, shaded by their ratio to what chance gives."""
    table, values = test.table, test.table.index.unique("value")
    standing = table.groupby("value", observed=True).agg(
        {"over-represented": "any", "nodes": "sum"}
    )
    most = standing.sort_values(["over-represented", "nodes"]).index[-MOST_VALUES:]
    shown = values[values.isin(most)]
    ratios, nodes, due, over = (
        table[name].unstack()[shown] for name in ("ratio", "nodes", "expected", "over-represented")
    )
    counts, names = nodes.map("{:,}".format), table["name"].groupby("role").first()
    result = heat_map(
        np.log2(ratios.clip(1 / 4, 4)),
        counts.mask(over, "<b>" + counts + "*</b>"),
        shown,
        [f"{role} {name}" for role, name in names.items()],
        x_title=test.attribute,
        bar_title="Nodes ÷ expected by chance",
        limits=(-2, 2),
        hover="Nodes: " + counts + ", where chance gives " + due.map(number),
        **RATIO_TICKS,
    )
    part = f" These are {len(shown)} of {len(values)} values." * (len(shown) < len(values))
    return caption(result, f"A cell counts nodes, and a star marks more than chance gives.{part}")

"""The evidence for a set of roles, from inside the graph and from outside it."""

import plotly.graph_objects as go

from rolescope.analysis.roles.agreement import AttributeTest
from rolescope.analysis.roles.evidence import Evidence
from rolescope.plots.heat import RATIOS, heat_map, ratio_shades
from rolescope.plots.style import GREY, INK, caption, number
from rolescope.plots.traces import curve, figure, rule

MOST_VALUES = 20


def evidence_figure(evidence: Evidence) -> go.Figure:
    """Plot fit and stability by number of roles, and mark the number in use."""
    table = evidence.table
    fit = curve(table["fit"], "Fit", INK, "lines+markers")
    stability = curve(table["stability"], "Stability", GREY, "lines+markers", line_dash="dash")
    x = {"dtick": len(table) // 20 + 1, "showgrid": False}
    y = {"range": [0, 1.04], "tickformat": ".0%"}
    look = {"shapes": [rule("x", evidence.count, " in use")], "hovermode": "x unified"}
    return figure([fit, stability], "Number of roles", "Share", xaxis=x, yaxis=y, **look)


def attribute_figure(test: AttributeTest) -> go.Figure:
    """Plot each role's nodes by value, shaded by their ratio to what chance gives."""
    table, values = test.table, test.table.index.unique("value")
    standing = table.groupby("value", observed=True)[["over-represented", "nodes"]].sum()
    standing["over-represented"] = standing["over-represented"] > 0
    most = standing.sort_values(["over-represented", "nodes"]).index[-MOST_VALUES:]
    shown = values[values.isin(most)]
    ratios, nodes, due, over = (
        table[name].unstack()[shown] for name in ("ratio", "nodes", "expected", "over-represented")
    )
    counts, names = nodes.map("{:,}".format), table["name"].groupby("role").first()
    shades = ratio_shades(ratios).set_axis([f"{role} {name}" for role, name in names.items()])
    texts, title = counts.mask(over, "<b>" + counts + "*</b>"), "Nodes ÷ expected by chance"
    hover = "Nodes: " + counts + ", where chance gives " + due.map(number)
    result = heat_map(shades, texts, title, test.attribute, hover=hover, **RATIOS)
    part = f" These are {len(shown)} of {len(values)} values." * (len(shown) < len(values))
    return caption(result, f"A cell counts nodes, and a star marks more than chance gives.{part}")

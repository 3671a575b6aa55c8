"""The report's section on who bridges the groups."""

from typing import Any

import jinja2
import pandas as pd

from rolescope.analysis.groups.brokerage import KINDS
from rolescope.analysis.groups.group_roles import GroupRoles
from rolescope.analysis.groups.plane import REGIONS
from rolescope.analysis.maps.crowds import marker_groups
from rolescope.core.wording import count
from rolescope.plots.chart import chart_data
from rolescope.plots.groups import group_figure, plane_points, ties_figure
from rolescope.standalone.shared import asset

MOST_HUBS, MOST_BRIDGES = 25, 12


def groups_section(found: GroupRoles) -> tuple[str, dict[str, Any]]:
    """Return the section's HTML, and its charts: ``map``, ``drawing`` and ``ties``."""
    rows, plane = plane_points(found)
    shared = marker_groups(plane, len(found.graph), rows)
    mapped, drawn, ties = group_figure(found), group_figure(found, "drawing"), ties_figure(found)
    charts = {
        "map": chart_data(mapped, "plane", "The plane", selectable=True, groups=shared),
        "drawing": chart_data(drawn, "groups", "The groups", selectable=True),
        "ties": chart_data(ties, "ties", ties.layout.meta["caption"], height="560px"),
    }
    table = found.table.assign(joins=found.bridges["joins"]).fillna({"joins": ""})
    table = table.rename(columns={"name": "position"})
    hubs = table[table["position"].isin(REGIONS.index[REGIONS["hub"]])]
    leading = found.bridges.index[:MOST_BRIDGES]
    counts = {
        kind: _with_ratios(table[kind][leading], found.relative[kind][leading]) for kind in KINDS
    }
    page = jinja2.Template(asset("groups.html"), autoescape=True, undefined=jinja2.StrictUndefined)
    html = page.render(
        found=found,
        hubs=hubs.nlargest(MOST_HUBS, "within").drop(columns=list(KINDS)),
        hubs_cut=f": the first {MOST_HUBS} of {len(hubs):,}" * (len(hubs) > MOST_HUBS),
        bridges=table.loc[leading, ["group", *KINDS, "joins"]].assign(**counts),
        regions=REGIONS["meaning"],
        kinds=KINDS,
        ties=charts["ties"],
        count=count,
    )
    return html, charts


def _with_ratios(counts: pd.Series, ratios: pd.Series) -> list[str]:
    both = zip(counts, ratios, strict=True)
    return [f"{pairs:,} ({ratio:.2f}×)" if pairs else "0" for pairs, ratio in both]

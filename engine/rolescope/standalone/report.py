"""A graph's roles as one page that holds all it needs."""

from typing import Any

import jinja2
import numpy as np

from rolescope.analysis.groups.group_roles import GroupRoles, Groups, group_roles
from rolescope.analysis.roles.evidence import Evidence
from rolescope.analysis.roles.report import RoleReport
from rolescope.analysis.roles.traits import telling_traits
from rolescope.core.graph import Graph
from rolescope.core.progress import Progress, part, silent
from rolescope.core.wording import count
from rolescope.errors import InputError
from rolescope.io.convert import GraphLike
from rolescope.io.write.files import Destination, format_of, write_bytes
from rolescope.plots.chart import chart_data, plotly_script, script_json
from rolescope.plots.evidence import evidence_figure
from rolescope.plots.of_roles import linked_charts
from rolescope.plots.spread import spread_html
from rolescope.plots.style import role_colour
from rolescope.standalone.groups import groups_section
from rolescope.standalone.methods_text import methods_paragraph, references
from rolescope.standalone.node_table import node_table
from rolescope.standalone.roles import as_roles
from rolescope.standalone.scripts import asset, linked_script

MAX_LABELS = 30
MEMBERS_NAMED = 5
FIT = (
    "Fit is the share of the embedding's variance that lies between roles. Stability is the share "
    "of nodes that keep their role when 5% of the edges go and the roles are found anew."
)
MEANINGS = {
    "degree": "The number of a node's edges.",
    "in-degree": "The number of edges that point to it.",
    "out-degree": "The number of edges that leave it.",
    "reciprocity": "The share of its edges that are returned.",
    "level": "How far downstream it lies. An edge leads about one level further.",
    "strength": "The summed weight of its edges.",
    "clustering": "The share of pairs of its neighbours that are linked.",
    "brokerage": "Its neighbours, less the links that each has to the others on average "
    "(Burt's effective size).",
    "core": "The largest k for which it lies in a part where every node has k neighbours or more.",
    "neighbour degree": "The mean degree of its neighbours.",
}


def report_html(
    graph: GraphLike | RoleReport,
    *,
    title: str = "Roles in a graph",
    about: str = "",
    source: str = "",
    evidence: bool = True,
    groups: GroupRoles | Groups = None,
    progress: Progress = silent,
    **options: Any,
) -> str:
    """Return a page on a graph's roles. It needs no other file and contacts no host.

    Args:
        graph: A graph, anything that converts to one, or roles that are already found.
        title: The page's heading, such as the graph's name.
        about: A sentence on the graph, such as whose it is.
        source: The file that the graph came from, and any options that it was read with.
        evidence: Whether to test the roles on altered copies of the graph, which is most of the
            work.
        groups: Adds a section on who bridges the groups: the result of
            :func:`rolescope.group_roles`, or its ``groups``, such as ``"communities"``.
        progress: Called with the share of the work that is done.
        **options: For a graph: ``count``, ``method`` and the method's settings, as in
            :func:`rolescope.find_roles`.
    """
    roles = as_roles(graph, part(progress, 0, 0.2), **options)
    if groups is not None and not isinstance(groups, GroupRoles):
        groups = group_roles(roles.graph, groups)
    if groups and groups.graph.nodes != roles.graph.nodes:
        raise InputError("These groups are those of another graph. Find the groups of this one.")
    groups_html, group_charts = groups_section(groups) if groups else ("", None)
    tested = roles.evidence(progress=part(progress, 0.2, 0.9)) if evidence else None
    table, traits = node_table(roles, groups), telling_traits(roles.graph)
    data = {
        "linked": linked_charts(roles),
        "figures": _figures(roles, tested),
        "table": table,
        "groups": group_charts,
    }
    page = jinja2.Template(asset("report.html"), autoescape=True, undefined=jinja2.StrictUndefined)
    html = page.render(
        title=title,
        about=about,
        source=source,
        roles=roles,
        size=_size(roles.graph),
        cards=[_card(roles, *each) for each in enumerate(spread_html(roles.spread, traits))],
        glossary={trait: MEANINGS[trait] for trait in traits},
        evidence=tested,
        groups=groups_html,
        confident=int((roles.confidence > 0.9).sum()),
        listed=len(table["rows"]),
        methods=methods_paragraph(roles, tested),
        references=references(roles.embedding.method),
        data=data,
        count=count,
        script_json=script_json,
        style=asset("report.css"),
        scripts=[plotly_script(), linked_script("report.js")],
    )
    progress(1.0)
    return html


def write_report(graph: GraphLike | RoleReport, path: Destination, **options: Any) -> None:
    """Save a page on a graph's roles.

    Args:
        graph: A graph, anything that converts to one, or roles that are already found.
        path: Where to save it. The name must end in ``.html``.
        **options: Those of :func:`report_html`.
    """
    format_of(path, ["html"])
    write_bytes(report_html(graph, **options).encode(errors="backslashreplace"), path)


def _size(graph: Graph) -> str:
    kind = ("directed" if graph.directed else "undirected") + ", weighted" * graph.weighted
    return f"{count(len(graph), 'node')} and {count(graph.edge_count, f'{kind} edge')}"


def _card(roles: RoleReport, role: int, spread: str) -> dict[str, Any]:
    graph, card = roles.graph, roles.cards.loc[role + 1]
    members = np.flatnonzero(roles.labels == role)
    largest = members[np.argsort(-graph.degrees[members], kind="stable")[:MEMBERS_NAMED]]
    return {
        "number": role + 1,
        "name": card["name"],
        "colour": role_colour(role),
        "size": count(len(members), "node"),
        "description": card["description"],
        "typical": graph.nodes[roles.typical[role]],
        "members": [graph.nodes[row] for row in largest],
        "spread": spread,
    }


def _figures(roles: RoleReport, evidence: Evidence | None) -> dict[str, list[dict[str, Any]]]:
    """Return each section's figures for the chart script, described by how to read them."""

    def described(kind: str) -> dict[str, Any]:
        drawn = roles.plot(kind)
        return chart_data(drawn, kind, drawn.layout.meta["caption"], height="460px")

    attributes = roles.graph.attributes
    labelled = "label" in attributes and 1 < attributes["label"].nunique() <= MAX_LABELS
    tested = evidence and chart_data(evidence_figure(evidence), "evidence", FIT, height="280px")
    return {
        "connections": [described("role-graph"), described("connections")],
        "labels": [described("labels")] if labelled else [],
        "evidence": [tested] if tested else [],
    }

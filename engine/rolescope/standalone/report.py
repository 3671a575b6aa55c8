"""A graph's roles as one page that holds all it needs."""

from collections.abc import Sequence
from typing import Any

import jinja2
import numpy as np
import plotly.graph_objects as go

from rolescope.analysis.groups.group_roles import GroupRoles, Groups, group_roles
from rolescope.analysis.roles.agreement import DEPENDENCE, AttributeTest, testable
from rolescope.analysis.roles.evidence import Evidence
from rolescope.analysis.roles.report import RoleReport
from rolescope.analysis.roles.traits import traits_of
from rolescope.core.graph import Graph
from rolescope.core.progress import Progress, part, silent
from rolescope.core.wording import count
from rolescope.errors import InputError
from rolescope.io.convert import GraphLike
from rolescope.io.write.files import Destination, format_of, write_bytes
from rolescope.plots.chart import chart_data, plotly_script, script_json
from rolescope.plots.spread import spread_html
from rolescope.plots.style import role_colour
from rolescope.standalone.groups import groups_section
from rolescope.standalone.methods_text import methods_paragraph, references
from rolescope.standalone.node_table import node_table
from rolescope.standalone.shared import as_roles, asset, linked_charts, linked_script

MOST_TESTS = 6
MEMBERS_NAMED = 5
FIT = (
    "Fit is the share of the embedding's variance that lies between roles. Stability is the share "
    "of nodes that keep their role when 5% of the edges go and the roles are found anew."
)


def report_html(
    graph: GraphLike | RoleReport,
    *,
    title: str = "Roles in a graph",
    about: str = "",
    source: str = "",
    evidence: bool = True,
    groups: GroupRoles | Groups = None,
    test: Sequence[str] | str | None = None,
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
        test: The node attributes to test the roles against. By default, the first six that are
            amounts or classes.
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
    wanted = testable(roles.graph.attributes)[:MOST_TESTS] if test is None else test
    tests = [roles.test(name) for name in ([wanted] if isinstance(wanted, str) else wanted)]
    tested = roles.evidence(progress=part(progress, 0.2, 0.9)) if evidence else None
    table = node_table(roles, groups)
    data = {
        "linked": linked_charts(roles),
        "figures": _figures(roles, tested, tests),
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
        cards=[_card(roles, *each) for each in enumerate(spread_html(roles))],
        glossary=[trait for trait in traits_of(roles.embedding).values() if not trait.relation],
        tests=tests,
        dependence=DEPENDENCE,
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
    members = np.flatnonzero(roles.codes == role)
    strengths = roles.traits["strength"].to_numpy()[members]
    largest = members[np.argsort(-strengths, kind="stable")[:MEMBERS_NAMED]]
    return {
        "number": role + 1,
        "name": card["name"],
        "colour": role_colour(role),
        "size": count(len(members), "node"),
        "description": card["description"],
        "rule": card["rule"],
        "picks": roles.about_rule(role + 1),
        "typical": graph.nodes[roles.typical[role]],
        "members": [graph.nodes[row] for row in largest],
        "spread": spread,
    }


def _figures(
    roles: RoleReport, evidence: Evidence | None, tests: list[AttributeTest]
) -> dict[str, list[dict[str, Any]]]:
    """Return each section's figures for the chart script, described by how to read them."""

    def described(drawn: go.Figure, name: str, height: int = 460) -> dict[str, Any]:
        return chart_data(drawn, name, drawn.layout.meta["caption"], height=f"{height}px")

    graph = roles.graph
    blocks = [roles.plot("connections")]
    blocks += [roles.plot("connections", shade="weight")] if graph.weighted else []
    blocks += [roles.plot("connections", relation=name) for name in graph.several_relations]
    tested = evidence and chart_data(evidence.plot(), "evidence", FIT, height="280px")
    return {
        "connections": [
            described(roles.plot("role-graph"), "role-graph"),
            *(described(each, "connections") for each in blocks),
        ],
        **{f"test{at}": [described(each.plot(), "labels", 340)] for at, each in enumerate(tests)},
        "evidence": [tested] if tested else [],
    }

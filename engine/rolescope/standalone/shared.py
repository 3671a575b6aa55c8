"""What the report and the explorer share: their roles, the linked charts and their scripts."""

from importlib.resources import files
from typing import Any

from rolescope.analysis.maps.crowds import marker_groups
from rolescope.analysis.maps.projection import project
from rolescope.analysis.roles.fitting import find_roles
from rolescope.analysis.roles.report import RoleReport
from rolescope.core.progress import Progress, silent
from rolescope.errors import InputError
from rolescope.io.convert import GraphLike
from rolescope.plots.chart import chart_data, chart_script
from rolescope.plots.roles import role_figure


def as_roles(
    source: GraphLike | RoleReport, progress: Progress = silent, **options: Any
) -> RoleReport:
    """Return the roles given, or those that :func:`rolescope.find_roles` finds with ``options``."""
    if not isinstance(source, RoleReport):
        return find_roles(source, progress=progress, **options)
    if options:
        raise InputError(
            f"These roles are already found, so {', '.join(options)} cannot change them. "
            "Give the graph instead."
        )
    return source


def linked_charts(roles: RoleReport) -> dict[str, dict[str, Any]]:
    """Return the ``map`` and the ``drawing`` for the chart script, with nodes to pick."""
    groups = marker_groups(project(roles.embedding), len(roles.graph), roles.embedding.rows)
    mapped, drawn = role_figure(roles), role_figure(roles, "drawing")
    return {
        "map": chart_data(mapped, "map", "Map of the nodes' roles", selectable=True, groups=groups),
        "drawing": chart_data(drawn, "drawing", "Drawing of the graph", selectable=True),
    }


def asset(name: str) -> str:
    """Return one of this folder's files, which pages carry with them so as to work offline."""
    return (files(__package__) / name).read_text("utf-8")


def linked_script(host: str) -> str:
    """Return the chart's script, then that of the linked pair, then the file that uses them."""
    return "\n".join([chart_script(), asset("linked.js"), asset(host)])

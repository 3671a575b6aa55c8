"""Who changed role?"""

from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st

from pages.common import jobs, link, remember, roles, selection, session, settings
from pages.common.text import legend
from pages.sections import change_tables, snapshots
from pages.session.origins import Origin
from pages.session.sources import Given, Source
from pages.widgets import caption, chart, charts, notice, show_snippet
from rolescope.analysis.change.compare import comparison_of
from rolescope.analysis.change.comparison import RoleComparison
from rolescope.analysis.change.series import Series, embed_series, expected_seconds
from rolescope.analysis.change.tracks import tracks_of
from rolescope.core.limits import MAX_ROLES
from rolescope.io.read.snapshots.cuts import StrayAlert
from rolescope.plots.change import flow_figure
from rolescope.plots.change_map import opening_period, period_map
from rolescope.plots.style import role_colour

HEIGHT = "clamp(320px, 100vh - 26rem, 620px)"
PAGES = {"Graph": "graph", "Role map": "roles", "Trajectories": "trajectories"}


def open_period(result: RoleComparison, chosen: snapshots.Snapshots) -> None:
    """Show a menu that makes the period on the map the graph of the other pages, with its roles."""
    periods = result.series.periods
    seen = st.session_state.get("chart:periods", {}).get("seen")  # Opening the menu reports it.
    name = periods[min(seen["step"], len(periods) - 1)] if seen else opening_period(result)
    empty, icon = name not in result.reports, ":material/open_in_new:"
    with st.popover("Open", icon=icon, type="tertiary", key="save-periods--open"):
        caption(f"{name} is empty. Move the map to another period." if empty else f"Open {name} in")
        buttons = st.container(horizontal=True, gap="xsmall", width=340)
    wanted = [page for title, page in PAGES.items() if buttons.button(title, disabled=empty)]
    if wanted:
        given = Given(result.series.graphs[name], f"{chosen.code}[{name!r}]")
        session().show(session().open(Source(f"{name}, {chosen.title}", given)))
        origins, model = session().origins, result.model
        graphs = tuple(graph.fingerprint for graph in result.series.graphs.values())
        origins.choose(Origin(chosen.title, model, graphs, origins.names_for(model)))
        st.switch_page(Path(__file__).with_name(f"{wanted[0]}.py"))


def forget_positions(series: Series) -> None:
    """Drop the chosen step once the periods are others, since it is a position."""
    seen: list[object] = session().store("change periods", list)
    if seen and seen != list(series.graphs):
        link.update(between=None)
    seen[:] = series.graphs


def fitted(series: Series) -> tuple[RoleComparison, int | None]:
    """Show the number of roles, and return the comparison and the number asked for.

    Roles that were renamed in an opened period keep those names here.
    """
    count = session().values.number("shared", 0, 0, MAX_ROLES) or None
    result = remember(comparison_of, series, count, lasting=True)
    roles.count_choice(
        result.model.count,
        next(iter(result.reports.values())).suggested,
        lambda wanted: link.update(shared=wanted),
        "All the graphs share these roles. Who is flagged does not depend on their number.",
    )
    if names := session().origins.names_for(result.model):
        result = remember(result.renamed, names, lasting=True)
    return result, count


def show_figures(result: RoleComparison, chosen: snapshots.Snapshots) -> None:
    """Show the flows beside the map."""
    series = result.series
    selected = selection.rows(series.nodes)
    common: dict[str, Any] = {
        "subject": chosen.title,
        "note": series.caveat,
        "height": HEIGHT,
        "view": id(series),
        "legend": False,
    }
    legend(([role_colour(at)], f"{at + 1} {name}") for at, name in enumerate(result.names))
    left, right = st.columns(2, gap="medium")
    with left:
        reading = "Strong ribbons are changes past noise; bare bars are arrivals and departures."
        chart(flow_figure(result, selected), "flows", reading, result.flows, **common)
    with right:
        tracks = remember(tracks_of, series, lasting=True)
        chart(
            period_map(result, tracks, selected),
            "periods",
            "Lines follow the selected nodes."
            if len(selected)
            else "Arrows show who just changed. Click a node for its trail.",
            partial(tracks.table, result),
            nodes=series.nodes,
            controls=partial(open_period, result, chosen),
            **common,
        )


controls = st.container(horizontal=True, vertical_alignment="bottom", gap="small")
questions = st.container()
with controls:
    chosen = snapshots.choice(questions)
series = None
if chosen is None:
    session().drop_job("Comparing")
else:
    method = settings.method(settings.SIGNATURE)
    work = partial(embed_series, chosen.graphs, method)
    series = jobs.result("Comparing", work, expected_seconds(chosen.graphs, method), lasts="visit")
if chosen and series:
    forget_positions(series)
    with controls:
        result, count = fitted(series)
    caption(" ".join([str(result), *result.headlines(1), chosen.about]))
    if warnings := [note for note in series.warnings if not isinstance(note, StrayAlert)]:
        notice(" ".join(warnings))
        charts.make_room()
    show_figures(result, chosen)
    change_tables.show_tables(result, chosen.title)
    caption(" ".join(note for note in result.notes if note not in series.warnings))
    show_snippet(
        f"graphs = {chosen.code}",
        f"result = rs.compare_roles(graphs, {count}, {settings.code(method)})",
        "print(result.news)",
        figure="result.plot()",
        start=False,
    )

"""Who changed role?"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st

from pages.common.runtime import jobs
from pages.common.state import link, roles, selection, settings
from pages.common.state.memory import remember, store
from pages.common.state.session.methods import SIGNATURE
from pages.common.state.session.sources import Given, Source
from pages.common.state.visitor import session
from pages.common.widgets.chart import chart
from pages.common.widgets.snippet import show_snippet
from pages.common.widgets.text import caption, legend, notice
from pages.sections import change_tables, snapshots
from rolescope.analysis.change.compare import comparison_of
from rolescope.analysis.change.comparison import RoleComparison
from rolescope.analysis.change.series import Series, embed_series, expected_seconds
from rolescope.analysis.change.tracks import tracks_of
from rolescope.core.limits import MAX_ROLES
from rolescope.io.read.snapshots.cuts import StrayAlert
from rolescope.plots.change_flows import flow_figure
from rolescope.plots.change_map import opening_period, period_map
from rolescope.plots.style import role_colour

HEIGHT = "clamp(320px, 100vh - 26rem, 620px)"
PAGES = {"Graph": "graph", "Role map": "roles", "Trajectories": "trajectories"}


def open_period(result: RoleComparison, chosen: snapshots.Snapshots) -> None:
    """Show a menu that makes the period on the map the graph of the other pages, with its roles."""
    periods = result.series.periods
    seen = st.session_state.get("chart:periods", {}).get("seen")  # Opening the menu reports it.
    name = periods[min(seen["step"], len(periods) - 1)] if seen else opening_period(result)
    with st.popover(
        "Open", icon=":material/open_in_new:", type="tertiary", key="save-periods--open"
    ):
        empty = name not in result.reports
        caption(f"{name} is empty. Move the map to another period." if empty else f"Open {name} in")
        with st.container(horizontal=True, gap="xsmall", width=340):
            wanted = [
                page
                for title, page in PAGES.items()
                if st.button(title, key=f"open:{page}", disabled=empty)
            ]
    if wanted:
        given = Given(result.series.graphs[name], f"{chosen.code}[{name!r}]")
        session().show(session().open(Source(f"{name}, {chosen.title}", given)))
        roles.take_from_comparison(result.model, chosen.title, result.series.graphs.values())
        st.switch_page(Path(__file__).with_name(f"{wanted[0]}.py"))


def forget_positions(series: Series) -> None:
    """Drop the chosen step once the periods are others, since it is a position."""
    seen: list[object] = store("change periods", list)
    if seen and seen != list(series.graphs):
        link.update(between=None)
    seen[:] = series.graphs


def fitted(series: Series) -> tuple[RoleComparison, int | None]:
    """Show the number of roles, and return the comparison and the number asked for.

    Roles that were renamed in an opened period keep those names here.
    """
    count = link.value("shared", 0, lambda count: 0 <= count <= MAX_ROLES) or None
    result = remember(
        "comparison", (series, count), partial(comparison_of, series, count), lasting=True
    )
    suggested = next(iter(result.reports.values())).suggested
    link.control(
        st.number_input,
        "Roles",
        "shared:box",
        result.model.count,
        lambda wanted: link.update(shared=None if wanted == suggested else wanted),
        min_value=1,
        max_value=MAX_ROLES,
        width=125,
        help="All the graphs share these roles. Who is flagged does not depend on their number.",
    )
    if names := roles.typed_names(result.model):
        key, rename = (result, *names.items()), partial(result.renamed, names)
        result = remember("renamed comparison", key, rename, lasting=True)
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
        reading = (
            "Strong ribbons are changes past noise. A bar is bare where nodes arrive or leave."
        )
        chart(flow_figure(result, selected), "flows", reading, result.flows, **common)
    with right:
        tracks = remember("tracks", series, partial(tracks_of, series), lasting=True)
        chart(
            period_map(result, tracks, selected),
            "periods",
            "Lines follow the selected nodes."
            if len(selected)
            else "Arrows show who just changed. Click a node for its trail.",
            partial(tracks.table, result),
            selectable=True,
            names=series.nodes,
            controls=partial(open_period, result, chosen),
            **common,
        )


def show_tables(result: RoleComparison, subject: str) -> None:
    """Show the open tab, and how the graphs were read."""
    sections: dict[str, Callable[[RoleComparison], None]] = {
        "Who changed": change_tables.show_changes,
        "Arrivals and departures": change_tables.show_turnover,
        "Shares": partial(change_tables.show_shares, subject=subject),
        "Roles by graph": change_tables.show_roles,
    }
    for tab, show in zip(link.tabs("table", list(sections)), sections.values(), strict=True):
        if tab.open:
            with tab:
                show(result)
    notes = [note for note in result.notes if note not in result.series.warnings]
    caption(" ".join(notes))


controls = st.container(horizontal=True, vertical_alignment="bottom", gap="small")
questions = st.container()
with controls:
    chosen = snapshots.choice(questions)
if chosen is None:
    jobs.drop("change")
else:
    graphs, method = chosen.graphs, settings.method(SIGNATURE)
    for series in jobs.background(
        "change",
        (chosen, method.key),
        lambda progress: [embed_series(graphs, method, progress)],
        "Comparing",
        expected_seconds=expected_seconds(graphs, method),
        lasting=True,
    ):
        forget_positions(series)
        with controls:
            result, count = fitted(series)
        with st.sidebar:
            selection.controls(series.nodes)
        caption(" ".join([str(result), *result.headlines(1), chosen.about]))
        if warnings := [note for note in series.warnings if not isinstance(note, StrayAlert)]:
            notice(" ".join(warnings))
        show_figures(result, chosen)
        show_tables(result, chosen.title)
        show_snippet(
            f"graphs = {chosen.code}",
            f"result = rs.compare_roles(graphs, {count}, {settings.code(method)})",
            "print(result.news)",
            figure="result.plot()",
            start=False,
        )

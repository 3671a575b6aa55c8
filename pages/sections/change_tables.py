"""The tables under the Change page's figures."""

from contextlib import suppress
from functools import partial

import pandas as pd
import streamlit as st

import rolescope as rs
from pages.common import link, selection
from pages.widgets import caption, chart, node_table, save_menu, show_table
from rolescope.analysis.change.comparison import RoleComparison
from rolescope.analysis.experiments.labels import usual_attribute
from rolescope.core.notes import with_notes
from rolescope.core.wording import count
from rolescope.plots.change import shares_figure

MOST_LISTED = 1_000
TRENDS = {"all": "All", "rose": "Rose", "fell": "Fell", "arrived": "Arrived", "left": "Left"}
TRENDS |= {"near": "Not past noise"}
_SCORE = st.column_config.NumberColumn(
    format="%.2f", help="The movement, as a multiple of the most that noise would cause."
)


def show_tables(result: RoleComparison, subject: str) -> None:
    """Show the tabs."""
    sections = {
        "Who changed": partial(_changes, result),
        "Arrivals and departures": partial(_turnover, result),
        "Shares": partial(_shares, result, subject),
        "Roles by graph": partial(_roles, result),
    }
    link.tabs("table", sections)


def _step_choice(result: RoleComparison) -> list[object]:
    """Show a choice of one step or all, and return the names of the graphs that they lead to."""
    steps = result.series.steps
    titles = {0: "All steps"} | {at: f"{s.before} → {s.after}" for at, s in enumerate(steps, 1)}
    chosen = link.choice("Step", "between", titles, label_visibility="collapsed", width=200)
    return [step.after for step in (steps[chosen - 1 : chosen] if chosen else steps)]


def _ranked(result: RoleComparison, table: pd.DataFrame) -> pd.DataFrame:
    """Return rows of ``result.news`` as a list to read, with each node's label if it has one."""
    roles = table[["name before", "name after"]].to_numpy()
    left = table.trend == "left"
    where = table["after"].where(~left, table["before"])
    listed = table[["node", "trend", "score", "moved"]]
    listed.insert(2, "when", where.map(str).where(~left, "after " + where.map(str)))
    listed.insert(3, "role", [" → ".join(pd.unique(pair[pd.notna(pair)])) for pair in roles])
    graphs = result.series.graphs
    with suppress(rs.InputError):
        label = usual_attribute(max(graphs.values(), key=len))
        if all(label in graphs[name].attributes for name in result.reports):
            pairs = zip(table.node, where, strict=True)
            values = [graphs[name].attributes[label][node] for node, name in pairs]
            listed.insert(1, f"{label} (label)" if label in listed else label, values)
    return with_notes(listed, result.notes)


def _changes(result: RoleComparison) -> None:
    """List who changed and how, the largest change first, and then the selected node's history."""
    with st.container(horizontal=True, vertical_alignment="center"):
        look = {"label_visibility": "collapsed"}
        trend = link.choice("Show", "trend", TRENDS, st.segmented_control, **look)
        steps = _step_choice(result)
        save_menu("changes", result.changes, label="Save all scores")
    if trend == "near":
        table = result.changes[~result.changes.changed].sort_values("score", ascending=False)
    else:
        table = result.news[(result.news.trend == trend) | (trend == "all")]
    if total := len(table := table[table["after"].isin(steps)]):
        listed = _ranked(result, table.head(MOST_LISTED))
        cut = f", of which these are the first {len(listed):,}" * (len(listed) < total)
        reading = (
            f"{count(total, 'row')}{cut}. Changes that amount to the most edges come first. A "
            "score over 1 is past noise. Tick a row to follow that node."
        )
        listed = listed.drop(columns=["trend", "moved"] if trend == "near" else [])
        config = {
            "_index": st.column_config.Column(width=120),  # Or it keeps the last table's width.
            "score": _SCORE,
            "moved": st.column_config.TextColumn(width=280),
        }
        listed, height = listed.set_index("node"), min(35 * total + 38, 390)
        node_table(listed, "ranked", reading, height=height, column_config=config, placeholder="")
    else:
        caption("Nobody here changed past noise." if trend == "all" else "There are none.")
    for node in selection.among(result.series.nodes)[:1]:
        history = result.history(node)
        show_table(
            history,
            "history",
            f"{node}, graph by graph.",
            column_config={"score": _SCORE},
            column_order=[name for name in history if name not in ("changed", "impact", "moved")],
            placeholder="",
        )


def _turnover(result: RoleComparison) -> None:
    """List the arrivals and the departures, the best connected first."""
    steps = _step_choice(result)
    sides = (
        ("arrivals", result.arrivals, "Arrivals: in the graph after, but not in the one before."),
        ("departures", result.departures, "Departures: in the graph before, but not after."),
    )
    for column, (name, table, reading) in zip(st.columns(2), sides, strict=True):
        rows = table[table["after"].isin(steps)].set_index("node")
        rows = rows.sort_values("degree", ascending=False, kind="stable")
        order, config = ["before", "after", "degree", "name"], {"_index": name, "name": "role"}
        with column:
            node_table(rows, name, reading, MOST_LISTED, column_order=order, column_config=config)


def _shares(result: RoleComparison, subject: str) -> None:
    """Show the share of each role in each graph."""
    table = with_notes(result.shares.copy(), result.notes)
    table.insert(0, "name", result.names, allow_duplicates=True)
    reading = "Each role's share of each graph. This also compares graphs that share no node."
    note = result.series.caveat
    chart(shares_figure(result), "shares", reading, table, height=360, subject=subject, note=note)


def _roles(result: RoleComparison) -> None:
    """List each node's role in each graph."""
    reading = "Each node's nearest role in each graph. Near a border, noise alone can flip it."
    table = result.roles.rename(columns={"node": "node (graph)"})
    node_table(table, "roles-by-graph", reading, MOST_LISTED, height=320)

"""Edit a copy of the graph, and see how far each node moves."""

from functools import partial

import streamlit as st

import rolescope as rs
from pages.common import jobs, remember, selection, session
from pages.sections import editing
from pages.widgets import caption, chart, notice, show_table
from rolescope.analysis.roles.edits import edit_graph
from rolescope.analysis.roles.naming import figure
from rolescope.analysis.roles.whatif import WhatIf
from rolescope.core.notes import with_notes
from rolescope.plots import choices
from rolescope.plots.colouring import Colouring
from rolescope.plots.whatif import edit_drawing

MEASURED = (200, 2_500)


def show_what_if(before: rs.Embedding, colours: Colouring) -> str:
    """Show the editor and the effect of the edits on an embedding. Return that in Python."""
    graph, method, edits = before.graph, before.method, session().work.edits
    try:
        method.check_comparable()
    except rs.InputError as error:
        notice(f"What-if compares the graph with an edited copy. {error}")
        return ""
    edited = remember(edit_graph, graph, edits)
    editing.show_buttons(graph, edited)
    left, right = st.columns(2, gap="medium")
    below = st.columns(2, gap="medium")
    with left:
        _show_drawing(graph, edited, colours)
    with below[0]:
        editing.show_tables()
    nearest = _affordable(before)
    work = partial(rs.what_if, graph, edits, method, nearest=nearest, before=before)
    with right:
        effect = jobs.result("Measuring", work)
    if effect:
        with right:
            _show_map(effect, colours, method.label)
        with below[1]:
            caption("The nodes that moved furthest")
            usual = figure(effect.usual_distance)
            reading = f"For scale, two nodes of this graph usually lie about {usual} apart."
            moved = with_notes(effect.moves[["moved"]].dropna(), effect.notes)
            show_table(moved, "moved", reading, height=250)
    return f"""
        edits = {[tuple(part for part in edit if part is not None) for edit in edits]!r}
        effect = rs.what_if(graph, edits, roles.embedding.method, nearest={nearest})
        print(effect.table)  # effect.plot() draws them
    """


def _affordable(before: rs.Embedding) -> int | None:
    """Return how many nodes near the edits to measure and draw, unless that is all of them."""
    size = len(before.graph)
    seconds = 2 * before.method.expected_seconds(before.graph) * before.method.per_node
    nearest = min(max(int(size / max(seconds, 1)), MEASURED[0]), MEASURED[1])
    return nearest if nearest < size else None


def _show_drawing(graph: rs.Graph, edited: rs.Graph, colours: Colouring) -> None:
    places = choices.layout_of(graph, selection.focus())
    added = [edit.node for edit in session().work.edits if edit.action == "add node"]
    names = graph.index.append(edited.index[edited.index.isin(added)])
    chart(
        edit_drawing(graph, edited, places, colours, selection.rows(names)),
        "edited",
        f"Shift-click or lasso up to {editing.MAX_AT_ONCE} nodes, then join them or cut their "
        f"edges. Only a copy changes. {choices.about_part(graph, places)}",
        editing.table(session().work.edits),
        height=420,
        nodes=names,
        view=places.rows[0],
    )


def _show_map(effect: WhatIf, colours: Colouring, method: str) -> None:
    chart(
        rs.plots.what_if_figure(
            effect, colour_by=colours, select=selection.among(effect.graph.index)
        ),
        "movement",
        "A line runs from where a node was to where it is now, on the unedited map's axes.",
        effect.moves,
        height=420,
        nodes=effect.graph.index,
        view=method,
        about=f"Embedded by {method}",
    )

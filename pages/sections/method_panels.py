"""The Methods page's panels: one method's settings, its background job and its map."""

import re
from collections.abc import Iterable

import numpy as np
import streamlit as st

import rolescope as rs
from pages.common import embeddings, link, selection, session, settings
from pages.common.text import legend
from pages.widgets import caption, nodes, problem
from rolescope.methods.base import Method
from rolescope.methods.registry import METHODS
from rolescope.methods.walking import WalkMethod
from rolescope.plots.colouring import Colouring
from rolescope.plots.style import FAINT, RAMP

HEIGHT = "clamp(240px, min(100vh - 440px, 26vw), 560px)"


def show_legend(colouring: Colouring) -> None:
    """Show one legend for all maps."""
    entries: list[tuple[Iterable[str], str]] = [([], colouring.title)]
    for code in np.unique(colouring.codes):
        if code == 0 and colouring.values is not None:
            known = colouring.values[colouring.codes == 0]
            scale = " (log scale)" if colouring.floor else ""
            entries.append((RAMP, f"{known.min():,.6g} to {known.max():,.6g}{scale}"))
        else:
            entries.append(([colouring.colours[code]], str(colouring.names[code])))
    legend(entries)


def show_panel(name: str, kind: str, colouring: Colouring, note: str) -> Method | None:
    """Show a method's heading and then its map, its progress, or why it cannot run.

    Returns the method, if its settings can be used.
    """
    graph = session().graph
    _heading(name)
    try:
        method = settings.method(name)
        method.check(graph)
    except rs.InputError as error:
        session().drop_job(embeddings.SLOT + name)
        problem(error)
        return None
    if embedding := embeddings.of_method(method):
        _show_map(name, embedding, kind, colouring, embeddings.caveat(embedding) or note)
    caption(" ".join([*method.notes(graph), _parameters(name, method)]))
    return method


def _heading(name: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, gap="xsmall"):
        st.markdown(f"**{name}**", width="stretch")
        with st.container(key=f"secondary-settings-{name}", width="content"):
            menu = st.popover("Settings", type="tertiary")
    with menu:
        caption(f"{settings.titled(name)}. {METHODS[name].summary}")
        walks = issubclass(METHODS[name], WalkMethod)
        caption("Its settings are in the sidebar." if walks else "These hold on every page.")
        for setting, own in settings.own_settings(name).items():
            title = setting.replace("_", " ").capitalize() if len(setting) > 1 else setting
            format = None if isinstance(own["default"], int) else "%g"
            link.number(title, f"{name}.{setting}", widget=st.number_input, format=format, **own)


def _parameters(name: str, method: Method) -> str:
    if isinstance(method, WalkMethod):
        return settings.in_words(method)
    words = []
    for setting, own in settings.own_settings(name).items():
        value = getattr(method, setting)
        automatic = value == own["default"] == 0 and setting != "seed"
        words.append(f"{setting} {'auto' if automatic else f'{value:,.10g}'}")
    return ", ".join(re.sub("[ _]", "\N{NO-BREAK SPACE}", word) for word in words)


def _show_map(method: str, shown: rs.Embedding, kind: str, colouring: Colouring, note: str) -> None:
    name, seconds = "map-" + method.replace("+", "-"), embeddings.seconds(shown.method)
    mapped = nodes.projection(shown, kind, 2, name)
    figure = rs.plots.map_figure(
        mapped, colour_by=colouring, select=selection.among(shown.graph.index)
    )
    figure.update_layout(xaxis_title_text="Axis 1", yaxis_title_text="Axis 2")
    axis = {"title_standoff": 3, "showticklabels": False, "showline": True, "mirror": True}
    figure.update_xaxes(**axis, linecolor=FAINT).update_yaxes(**axis, linecolor=FAINT)
    figure.update_layout(margin={"l": 2, "r": 2, "t": 8, "b": 2})
    took = f"{seconds:.1f} s" if seconds >= 1 else f"{max(seconds * 1000, 1):.0f} ms"
    if kind == "pca":
        reading = f"Took {took}; {mapped.explained.sum():.0%} of differences shown."
    else:
        reading = f"Took {took}; stress {mapped.stress:.2f}."
    look = {"height": HEIGHT, "view": (kind, shown.method.label), "note": note, "legend": False}
    nodes.map_chart(figure, mapped, shown, name, reading, lambda: mapped.table, **look)

"""The Methods page's panels: one method's settings, its background job and its map."""

from collections.abc import Iterable

import numpy as np
import streamlit as st

from pages.common.runtime import jobs
from pages.common.state import embeddings, link, selection, settings, source
from pages.common.state.session.methods import own_default, own_settings
from pages.common.state.visitor import session
from pages.common.widgets import nodes
from pages.common.widgets.chart import chart
from pages.common.widgets.text import caption, legend, problem
from rolescope.errors import InputError
from rolescope.methods.base import Method
from rolescope.methods.embedding import Embedding
from rolescope.methods.registry import METHODS
from rolescope.methods.walking import WalkMethod
from rolescope.plots.colouring import Colouring
from rolescope.plots.of_graphs import map_figure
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
    graph = source.graph()
    _heading(name)
    try:
        method = settings.method(name)
        method.check(graph)
    except InputError as error:
        jobs.drop(embeddings.SLOT + name)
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
        for item in own_settings(name):
            link.number(
                item.name.replace("_", " ").capitalize() if len(item.name) > 1 else item.name,
                f"{name}.{item.name}",
                own_default(session().values, item, session().page),
                item.metadata["low"],
                item.metadata["high"],
                st.number_input,
                help=item.metadata["help"],
                format=None if isinstance(item.default, int) else "%g",
            )


def _parameters(name: str, method: Method) -> str:
    if isinstance(method, WalkMethod):
        return settings.in_words(method)
    words = []
    for item in own_settings(name):
        value = getattr(method, item.name)
        automatic = value == item.default == 0 and item.name != "seed"
        words.append(f"{item.name.replace('_', ' ')} {'auto' if automatic else f'{value:,.10g}'}")
    return ", ".join(word.replace(" ", "\N{NO-BREAK SPACE}") for word in words)


def _show_map(method: str, shown: Embedding, kind: str, colouring: Colouring, note: str) -> None:
    name, seconds = "map-" + method.replace("+", "-"), embeddings.seconds(shown.method)
    mapped = nodes.projection(shown, kind, name=name)
    figure = map_figure(mapped, colour_by=colouring, select=shown.graph.index[selection.rows()])
    figure.update_layout(xaxis_title_text="Axis 1", yaxis_title_text="Axis 2")
    axis = {"title_standoff": 3, "showticklabels": False, "showline": True, "mirror": True}
    figure.update_xaxes(**axis, linecolor=FAINT).update_yaxes(**axis, linecolor=FAINT)
    figure.update_layout(margin={"l": 2, "r": 2, "t": 8, "b": 2})
    took = f"{seconds:.1f} s" if seconds >= 1 else f"{max(seconds * 1000, 1):.0f} ms"
    fit = (
        f"{mapped.explained.sum():.0%} of variance kept"
        if kind == "pca"
        else f"stress {mapped.stress:.2f}"
    )
    chart(
        figure,
        name,
        f"Took {took}; {fit}.",
        lambda: mapped.table,
        height=HEIGHT,
        selectable=True,
        groups=nodes.marker_groups(shown, mapped),
        view=(kind, shown.method.label),
        note=note,
        about=f"Embedded by {shown.method.label}",
        legend=False,
    )

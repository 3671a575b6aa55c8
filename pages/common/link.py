"""Controls whose settings survive a page change and live in the address bar.

The address is read once, when a visit starts, and rewritten in place after every run. So a copied
link restores everything, and the browser's back button still moves between pages. Work that does
not belong in an address stays in the browser's tab: the rest of this view under a checksum that the
address holds as ``more``, and what was typed for any graph if the address says ``tab``.
"""

import hashlib
import json
import os
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlencode

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.common import session
from pages.common.text import notice
from pages.session.session import Session
from pages.session.sources import File, build, read
from pages.session.values import spell

T = TypeVar("T")

_shared = st.cache_resource(max_entries=6, show_spinner="Getting the graph…")(build)
_address = st.components.v2.component(
    "address",
    js="""
    export default ({ data }) => {
      history.replaceState(history.state, "", location.pathname + data.query)
      if (data.more) sessionStorage.setItem("rolescope", data.more)
      if (data.kept) sessionStorage.setItem("rolescope-kept", data.kept)
    }
    """,
)
_tab = st.components.v2.component(
    "tab",
    js="""
    export default ({ setStateValue }) => {
      const names = ["rolescope", "rolescope-kept"]
      setStateValue("held", names.map(name => sessionStorage.getItem(name) ?? ""))
    }
    """,
)


def value(key: str, default: T, valid: Callable[[T], bool] = lambda _: True) -> T:
    """Return a setting, with or without a control for it on this page."""
    return session().values.get(key, default, valid)


def update(**settings: Any) -> None:
    """Change settings. Call it from a callback, or before their controls are drawn."""
    session().values.update(settings)


def choice(
    label: str, key: str, titles: Mapping[Any, str], widget: Any = st.selectbox, **options: Any
) -> Any:
    """Show a choice of one key of ``titles``. The first is the default unless ``default`` says."""
    chosen = value(key, options.pop("default", next(iter(titles))), titles.__contains__)
    return control(widget, label, key, chosen, titles=titles, **options)


def choices(label: str, key: str, titles: Mapping[T, str], default: list[T], **options: Any) -> Any:
    """Show a choice of several keys of ``titles``."""
    most = options.get("max_selections", len(titles))
    chosen = value(key, default, lambda chosen: set(chosen) <= set(titles) and len(chosen) <= most)
    return control(st.multiselect, label, key, chosen, titles=titles, **options)


def number(
    label: str, key: str, default: T, low: Any, high: Any, widget: Any = st.slider, **options: Any
) -> T:
    """Show a slider or number input, whole if its default is."""
    chosen = session().values.number(key, default, low, high)
    if widget == st.number_input:  # Emptying the box then brings the default back.
        options["value"] = None
    return control(widget, label, key, chosen, min_value=low, max_value=high, **options)


def switch(label: str, key: str, default: bool = False, **options: Any) -> bool:
    """Show a toggle."""
    return control(st.toggle, label, key, value(key, default), **options)


def more() -> DeltaGenerator:
    """Show a menu for a page's rarer controls, which Presentation hides."""
    return st.container(key="secondary-more", width="content").popover("More")


def open_tab(key: str, titles: list[str]) -> tuple[str, DeltaGenerator]:
    """Show tabs, and return the open one with its title."""
    _hand_over(key, chosen := value(key, titles[0], titles.__contains__))
    places = st.tabs(titles, key=key, on_change=lambda: update(**{key: st.session_state[key]}))
    return chosen, places[titles.index(chosen)]


def tabs(key: str, sections: Mapping[str, Callable[[], T]]) -> T:
    """Show tabs with these titles, fill the open one by its function, and pass its result on."""
    title, tab = open_tab(key, list(sections))
    with tab:
        return sections[title]()


def control(
    widget: Any,
    label: str,
    key: str,
    shown: T,
    keep: Callable[[T], object] | None = None,
    titles: Mapping[Any, str] | None = None,
    **options: Any,
) -> T:
    """Show a widget at the value ``shown``, and return that. It offers the keys of any ``titles``.

    A change goes to ``keep`` or, without it, to the setting called ``key``. Where ``shown``
    follows other controls, the key must change with it: a browser that lags sends the old value,
    which would pass for the visitor's.
    """
    session().keepers[key] = keep or (lambda chosen: update(**{key: chosen}))
    session().used.setdefault("controls", set()).add(key)
    options["on_change"] = partial(_changed, key)
    if titles is not None:
        options |= {"options": list(titles), "format_func": titles.get}
    if widget == st.segmented_control:
        options["required"] = True
    _hand_over(key, shown)
    widget(label, key=key, persist_state="session", **options)
    return shown


def _changed(key: str) -> None:
    if key in session().keepers:
        session().keepers[key](st.session_state[key])


def forget_hidden_controls() -> None:
    """Let go of what the controls that this run did not show would have acted on.

    Streamlit keeps every callback that it was ever given, and one may hold a large result.
    """
    for key in session().keepers.keys() - session().used["controls"]:
        del session().keepers[key]


def _hand_over(key: str, shown: object) -> None:
    """Set a widget only where it lacks the value, since that would undo a move in progress.

    To Streamlit, one key on another page is another widget.
    """
    pages, page = st.session_state.setdefault("control pages", {}), session().page
    if pages.get(key) != page or st.session_state.get(key) != shown:
        st.session_state[key] = shown
    pages[key] = page


def address(page: str, settings: Mapping[str, Any]) -> str:
    """Return a link, relative to any page, that opens ``page`` with these settings."""
    query = urlencode({key: spell(setting) for key, setting in settings.items()}, safe=",")
    return f"./{page}?{query}"


def _checksum(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def enter(page: str) -> None:
    """Note which page is about to run. The first starts the session."""
    place = st.empty()  # In every run, or the page would shift and lose its scroll position.
    if "session" not in st.session_state:
        asked = st.query_params.to_dict()
        wanted, held = asked.pop("more", ""), ["", ""]
        if asked.pop("tab", "") or wanted:
            with place:
                held = _tab(key="tab", on_held_change=lambda: None).held
        if held is None:
            st.stop()  # The browser's answer runs the page again.
        more, kept = held
        found = wanted == _checksum(more)
        path = os.environ.get("ROLESCOPE_OPEN")
        opened = File(Path(path).name, Path(path).read_bytes()) if path else None
        asked |= json.loads(more) if found else {}
        asked |= {"kept": kept} if kept else {}
        st.session_state["session"] = Session(asked, opened, partial(read, build=_shared), page)
        if wanted and not found:
            session().values.remarks.append(
                "This link lacks something that stayed in the tab where it was made: roles "
                "from another graph, or a long list of edits. Those can be saved as files there."
            )
    session().page = page
    session().used.clear()


def publish() -> None:
    """Write every setting that differs from its default into the address bar."""
    parts, rest = session().written()
    more, kept = json.dumps(rest) if rest else "", session().spell_kept()
    parts |= {"more": _checksum(more)} if more else {}
    parts |= {"tab": "true"} if kept else {}
    query = address("", parts).removeprefix("./").removesuffix("?")
    data = {"query": query, "more": more, "kept": kept, "page": session().page}
    _address(key="address", data=data)


def show_remarks() -> None:
    """Say what was wrong with the opening link, until that is dismissed."""
    if remarks := session().values.remarks:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            notice("\n".join(remarks))
            st.button("Dismiss", on_click=remarks.clear, type="tertiary")

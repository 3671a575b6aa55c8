"""Controls whose settings survive a page change and live in the address bar.

The address is read once, when a visit starts, and rewritten in place after every run. So a copied
link restores everything, and the browser's back button still moves between pages. Work that does
not belong in an address is kept in the browser's tab, under a checksum that the address holds.
"""

import hashlib
import json
from collections.abc import Callable, Mapping
from typing import Any, TypeVar
from urllib.parse import urlencode

import streamlit as st

from pages.common.state.session.values import spell
from pages.common.state.visitor import begin, session, used
from pages.common.widgets.text import notice

T = TypeVar("T")

_address = st.components.v2.component(
    "address",
    js="""
    export default ({ data }) => {
      history.replaceState(history.state, "", location.pathname + data.query)
      if (data.more) sessionStorage.setItem("rolescope", data.more)
    }
    """,
)
_tab = st.components.v2.component(
    "tab",
    js="""
    export default ({ setStateValue }) => {
      setStateValue("more", sessionStorage.getItem("rolescope") ?? "")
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
    if widget == st.segmented_control:
        options["required"] = True
    return control(
        widget, label, key, chosen, options=list(titles), format_func=titles.get, **options
    )


def choices(label: str, key: str, titles: Mapping[T, str], default: list[T], **options: Any) -> Any:
    """Show a choice of several keys of ``titles``."""
    most = options.get("max_selections", len(titles))
    chosen = value(key, default, lambda chosen: set(chosen) <= set(titles) and len(chosen) <= most)
    widget = options.pop("widget", st.multiselect)
    return control(
        widget, label, key, chosen, options=list(titles), format_func=titles.get, **options
    )


def number(
    label: str, key: str, default: T, low: Any, high: Any, widget: Any = st.slider, **options: Any
) -> T:
    """Show a slider or number input, whole if its default is."""
    chosen = value(key, default, lambda chosen: low <= chosen <= high)
    if widget == st.number_input:  # Emptying the box then brings the default back.
        options["value"] = None
    return control(widget, label, key, chosen, min_value=low, max_value=high, **options)


def switch(label: str, key: str, default: bool = False, **options: Any) -> bool:
    """Show a toggle."""
    return control(st.toggle, label, key, value(key, default), **options)


def tabs(key: str, titles: list[str]) -> list[Any]:
    """Show tabs. Fill only the one whose ``open`` is true."""
    _hand_over(key, value(key, titles[0], titles.__contains__))
    return list(st.tabs(titles, key=key, on_change=lambda: update(**{key: st.session_state[key]})))


def control(
    widget: Any,
    label: str,
    key: str,
    shown: T,
    keep: Callable[[T], object] | None = None,
    **options: Any,
) -> T:
    """Show a widget at the value ``shown``, and return that.

    A change goes to ``keep`` or, without it, to the setting called ``key``.
    """

    def changed() -> None:
        if keep:
            keep(st.session_state[key])
        else:
            update(**{key: st.session_state[key]})

    _hand_over(key, shown)
    widget(label, key=key, on_change=changed, persist_state="session", **options)
    return shown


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
        wanted, more = asked.pop("more", ""), ""
        with place:
            if wanted and (more := _tab(key="tab", on_more_change=lambda: None).more) is None:
                st.stop()  # The browser's answer runs the page again.
        found = wanted == _checksum(more)
        begin(page, asked | json.loads(more) if found else asked)
        if wanted and not found:
            session().values.remarks.append(
                "This link lacks something that stayed in the tab where it was made: roles "
                "from another graph, or a long list of edits. Those can be saved as files there."
            )
    session().page = page
    used().clear()


def publish() -> None:
    """Write every setting that differs from its default into the address bar."""
    parts, rest = session().written()
    more = json.dumps(rest) if rest else ""
    query = address("", parts | {"more": _checksum(more)} if more else parts)
    query = query.removeprefix("./").removesuffix("?")
    _address(key="address", data={"query": query, "more": more, "page": session().page})


def show_remarks() -> None:
    """Say what was wrong with the opening link, until that is dismissed."""
    if remarks := session().values.remarks:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            notice("\n".join(remarks))
            st.button("Dismiss", on_click=remarks.clear, type="tertiary")

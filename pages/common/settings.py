"""The methods as the visitor has set them, what pages call them, and the choice among them."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st

import rolescope as rs
from pages.common import link, session, walk
from pages.common.text import caption, notice
from pages.session.sources import keywords
from pages.session.values import ROLES_PAGE, page_key
from rolescope.analysis.roles.fitting import ROLE_METHOD
from rolescope.methods.base import Method
from rolescope.methods.registry import METHODS
from rolescope.methods.walking import WalkMethod

MAX_SEED = 2**31 - 1
SEQUENCES = "ppr"
"""The thesis's sequences. The sidebar's scale chooses between ``ppr`` and ``ppr-log``."""
SIGNATURE = ROLE_METHOD
PLAIN_TITLES = {
    SIGNATURE: "Role signature",
    SEQUENCES: "Walk sequences",
    "ppr-log": "Walk sequences, log",
    "degree": "Degree",
    "awe": "Anonymous walks",
    "struc2vec": "Rings of degrees",
    "node2vec": "Biased walks",
    "deepwalk": "Plain walks",
    "graphsage": "Neural averages",
    "awe-set2vec": "Neural walks",
    "awe+struc2vec": "Walks and rings",
    "graphwave": "Heat patterns",
    "rolx": "Edge counts",
    "laplacian-eigenmaps": "Smooth patterns",
    "graph-factorization": "Edge products",
}
"""What pages call each method. Its own name is for snippets, saved files and the Methods page."""
METHOD_TITLES = {name: PLAIN_TITLES.get(name, name) for name in METHODS if name != "ppr-log"}
NAMED_TITLES = {name: f"{title} ({name})" for name, title in METHOD_TITLES.items()}
"""For the Methods page, which alone gives the methods' own names."""
ABOUT_METHODS = (
    "How each node's place in the graph is turned into numbers. The role signature suits most "
    "questions. The Methods page gives each one's published name and its settings."
)


def own_settings(name: str, page: str = "") -> dict[str, dict[str, Any]]:
    """Return a method's settings, but for the sidebar's: each one's default, bounds and help."""
    kind, key = METHODS[name], page_key(page or session().page, "seed")
    shared = {item.name for item in fields(WalkMethod)} if issubclass(kind, WalkMethod) else set()
    unused = shared | (set() if kind.uses_chance else {"seed"})
    defaults = {"seed": session().values.number(key, 0, 0, MAX_SEED)}  # It follows the page's.
    return {
        item.name: {"default": defaults.get(item.name, item.default), **item.metadata}
        for item in fields(kind)
        if "help" in item.metadata and item.name not in unused
    }


def method(name: str = SEQUENCES, page: str = "") -> Method:
    """Return a method with the sidebar's α and T, the page's seed, and its own settings."""
    number = session().values.number
    chosen = {
        setting: number(f"{name}.{setting}", own["default"], own["low"], own["high"])
        for setting, own in own_settings(name, page).items()
    }
    if name == SIGNATURE:
        chosen["exact"] = link.value(page_key(page or session().page, "exact"), False)
    if issubclass(METHODS[name], WalkMethod):
        sidebar = walk.current(["walk", "scale"] if name == SEQUENCES else ["walk"])
        chosen |= {"alphas": sidebar.alphas, "horizon": sidebar.horizon}
        name = "ppr-log" if name == SEQUENCES and sidebar.log else name
    return rs.make_method(name, **chosen)


def code(method: Method) -> str:
    """Return the Python that makes a method."""
    sidebar, defaults = walk.current(moves=()), rs.make_method(method.name).get_params()
    changed = {key: value for key, value in method.get_params().items() if value != defaults[key]}
    grid = np.array_equal(changed.get("alphas", ()), sidebar.alphas) and changed.pop("alphas")
    alphas = f", alphas={sidebar.alphas_code}" if grid else ""
    return f'rs.make_method("{method.name}"{alphas}{keywords(changed)})'


def titled(label: str) -> str:
    """Return a method's name or label under its plain title.

    >>> titled("awe (length=5)"), titled("degree alone")
    ('Anonymous walks (length=5)', 'degree alone')
    """
    name, bracket, rest = label.partition(" (")
    return PLAIN_TITLES.get(name, name) + bracket + rest


def with_titles(figure: go.Figure, table: pd.DataFrame) -> go.Figure:
    """Give the methods of this table their plain titles in its figure."""
    titles = {label: titled(label) for label in table["method"].unique()}
    for trace in figure.data:
        trace.name = titles.get(trace.name, trace.name)
    for heading in figure.layout.annotations:
        if (label := heading.text.removeprefix("<b>").removesuffix("</b>")) in titles:
            heading.text = heading.text.replace(label, titles[label])
    return figure.update_yaxes(labelalias=titles)


def in_words(chosen: Method) -> str:
    """Return a method's plain title with its settings."""
    if not isinstance(chosen, WalkMethod):
        return titled(chosen.label)
    alphas = np.atleast_1d(chosen.alphas)
    return titled(f"{chosen.name} (α {alphas.min():.3g} to {alphas.max():.3g}, T {chosen.horizon})")


def method_name(page: str) -> str:
    """Return the name of the method that was chosen on a page."""
    default = SIGNATURE if page == ROLES_PAGE else SEQUENCES
    return link.value(page_key(page, "method"), default, METHOD_TITLES.__contains__)


def method_choice(shown: str = "", then: Callable[[], object] = lambda: None) -> str:
    """Show this page's own choice of one method, and return its name.

    ``shown`` is a method that is in use in place of the chosen one, and ``then`` follows a change.
    """

    def keep(name: str) -> None:
        link.update(**{page_key(session().page, "method"): name})
        then()

    name = shown.replace("ppr-log", SEQUENCES) or method_name(session().page)
    return link.control(
        st.selectbox, "Method", "method", name, keep, METHOD_TITLES, width=175, help=ABOUT_METHODS
    )


def methods_choice(
    key: str, default: list[str], titles: dict[str, str] = METHOD_TITLES, **options: Any
) -> list[str]:
    """Show a choice of several methods, and return their names."""
    return list(link.choices("Methods", key, titles, default, help=ABOUT_METHODS, **options))


def seed_choice() -> int:
    """Show this page's own seed."""
    return link.number("Seed", page_key(session().page, "seed"), 0, 0, MAX_SEED, st.number_input)


def usable_methods(graph: rs.Graph, names: list[str]) -> list[Method]:
    """Return the named methods if they can run, and say which settings and edges they use."""
    if not names:
        notice("Choose at least one method.")
    methods = [method(name) for name in names]
    remarks = []
    for each in methods:
        each.check(graph)
        remarks += [note.replace(each.name, titled(each.name), 1) for note in each.notes(graph)]
    was_set = {key.partition(".")[0] for key in session().values.spelt()}
    changed = [in_words(each) for name, each in zip(names, methods, strict=True) if name in was_set]
    if changed:
        remarks.append(f"As set on the Methods page: {', '.join(changed)}.")
    if remarks:
        caption(" ".join(remarks))
    return methods

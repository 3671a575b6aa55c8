"""The roles and colours of the current graph, which all pages agree on."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

import rolescope as rs
from pages.common import embeddings, link, remember, session, settings
from pages.common.text import caption, notice
from pages.session.origins import Origin
from pages.session.values import ROLES_PAGE, page_key
from rolescope.analysis.roles.fitting import roles_of
from rolescope.analysis.roles.naming import with_names
from rolescope.core.limits import MAX_ROLES
from rolescope.core.notes import with_notes
from rolescope.methods.base import Method
from rolescope.methods.walking import WalkMethod
from rolescope.plots.choices import colouring_of
from rolescope.plots.colouring import Colouring

MODEL_FILE = "roles.json"


def origin() -> Origin:
    """Return where the current graph's roles come from."""
    return session().origins.of(session().graph)[0]


def refusal() -> str:
    """Return why the chosen roles cannot be applied to the current graph, if they cannot."""
    try:
        if model := origin().model:
            model.check(session().graph)
    except rs.InputError as error:
        return str(error)
    return ""


def _applied() -> rs.RoleModel | None:
    return None if refusal() else origin().model


def _exact() -> bool:
    return link.value(page_key(ROLES_PAGE, "exact"), False)


def method() -> Method:
    """Return the applied model's method or, without one, that chosen on the Role map."""
    if not (model := _applied()):
        return settings.method(settings.method_name(ROLES_PAGE), ROLES_PAGE)
    exact = isinstance(model.method, WalkMethod) and _exact()
    return model.method_with(exact=True) if exact else model.method


def embedded(always: int | None = None) -> rs.Embedding | None:
    """Return what the roles are found in, or ``None`` while a slow method's progress is shown.

    ``always`` is a row whose sequence is made exact.
    """
    chosen = method()
    chosen.check(session().walkable_graph())
    return embeddings.of_method(chosen, "Finding roles", always, whole=bool(_applied()))


def borrowed(always: int | None = None) -> rs.RoleReport | None:
    """Return the Role map's roles for another page, which goes on without them if need be.

    It says what the Role map has chosen, unless that is the default.
    """
    try:
        embedding = embedded(always)
        found = None if embedding is None else report(embedding)
    except rs.InputError as error:
        notice(f"No roles are shown. {error}")
        return None
    if found and found.applied:
        caption(f"The roles are those from {origin().title}, as the Role map says.")
    elif found and (used := found.embedding.method).name != settings.SIGNATURE:
        caption(f"The roles are by the method chosen on the Role map: {settings.in_words(used)}.")
    return found


def report(embedding: rs.Embedding) -> rs.RoleReport:
    """Return the roles in what :func:`embedded` gave, under the visitor's names."""
    if model := _applied():
        own, names = remember(model.assign, embedding), origin().names
    else:
        own = remember(roles_of, embedding, session().work.count)
        names = session().work.names_for(own.codes, own.names)
    return own if with_names(own.names, names) == own.names else remember(own.renamed, names)


def rename(found: rs.RoleReport, role: int, name: str) -> None:
    """Name a role, counted from 1, or raise ``InputError``. An empty name restores the usual."""
    name, model = name.strip(), _applied()
    if model:
        names = with_names(found.names, {role: name or model.names[role - 1]})
        origin().names = dict(enumerate(names, 1))
    else:
        with_names(found.names, {role: name} if name else {})
        session().work.name(found.codes, role, name)


def count_choice(shown: int, suggested: int, keep: Callable, about: str) -> None:
    """Show a number of roles. ``keep`` gets a new one, or ``None`` for the suggestion."""

    def choose(wanted: int) -> None:
        keep(None if wanted == suggested else wanted)

    key = f"roles:{session().serial}:{suggested}"
    box: dict[str, Any] = {"min_value": 1, "max_value": MAX_ROLES, "value": None, "width": 125}
    link.control(st.number_input, "Roles", key, shown, choose, help=about, **box)


def code(found: rs.RoleReport | None) -> str:
    """Return the Python that finds these roles, if any, as ``roles``, in ``graph``."""
    if not found:
        return ""
    if found.applied:
        return f'roles = rs.read_role_model("{MODEL_FILE}").apply(graph{", exact=True" * _exact()})'
    work = session().work
    typed = {each.name for each in work.named}
    names = {role: name for role, name in enumerate(found.names, 1) if name in typed}
    call = f"rs.find_roles(graph, {work.count}, {settings.code(found.embedding.method)})"
    return f"roles = {call}" + f".renamed({names!r})" * bool(names)


def table(found: rs.RoleReport) -> pd.DataFrame:
    """Return each node's role, counted from 1, that role's name, and the node's attributes."""
    graph, rows = found.graph, found.embedding.rows
    codes, degrees = found.codes[rows], graph.degrees[rows]
    own = {"role": codes + 1, "role name": np.take(found.names, codes), "degree": degrees}
    taken = {name: f"{name} (attribute)" for name in [*own, *"xyz"]}
    attributes = graph.attributes.iloc[rows].rename(columns=taken)
    both = pd.concat([pd.DataFrame(own, attributes.index), attributes], axis=1)
    return with_notes(both, found.notes)


def colour_choice() -> str:
    """Show the choice of what colours nodes, shared by all pages. Pass it to :func:`colouring`."""
    titles = {"role": "Role", "degree": "Degree"}
    for name in session().graph.attributes.columns:
        title = str(name)
        while title.casefold() in map(str.casefold, titles.values()):  # A box goes by title.
            title += " (attribute)"
        titles[f"@{name}"] = title
    return str(link.choice("Colour by", "colour", titles, width=130))


def colouring(choice: str, found: rs.RoleReport | None) -> Colouring:
    """Return the colours for :func:`colour_choice`. Degree stands in until roles are ``found``."""
    return colouring_of(session().graph, (found or "degree") if choice == "role" else choice)


def colour_code(choice: str, found: rs.RoleReport | None) -> str:
    """Return :func:`colouring` as a keyword, for a snippet that has :func:`code`."""
    if choice == "role":
        return "colour_by=roles" if found else "colour_by='degree'"
    return f"colour_by={choice!r}"


def colour_caveat(found: rs.RoleReport | None) -> str:
    """Return what a figure of something else must say of the roles that colour it."""
    return "Role colours are approximate." if found and found.embedding.caveats else ""

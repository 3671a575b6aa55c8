"""The roles and colours of the current graph, which all pages agree on."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from pages.common.state import embeddings, link, returns, settings, source
from pages.common.state.memory import remember
from pages.common.state.session.methods import ROLES_PAGE, page_key
from pages.common.state.session.origins import Origin
from pages.common.state.visitor import session
from pages.common.widgets.text import caption, notice
from rolescope.analysis.roles.fitting import roles_of
from rolescope.analysis.roles.naming import with_names
from rolescope.analysis.roles.report import RoleModel, RoleReport
from rolescope.core.graph import Graph
from rolescope.core.notes import with_notes
from rolescope.errors import InputError
from rolescope.methods.base import Method
from rolescope.methods.embedding import Embedding
from rolescope.methods.walking import WalkMethod
from rolescope.plots.choices import colouring_of
from rolescope.plots.colouring import Colouring

MODEL_FILE = "roles.json"


def origin() -> Origin:
    """Return where the current graph's roles come from."""
    return session().origins.of(source.graph())[0]


def keep(model: RoleModel, title: str) -> None:
    """Apply these roles to every graph from now on. ``title`` says where they are from."""
    session().origins.choose(Origin(title, model))


def take_from_comparison(model: RoleModel, title: str, periods: Iterable[Graph]) -> None:
    """Show a comparison's roles on its periods from now on. Other graphs keep theirs."""
    graphs = tuple(graph.fingerprint for graph in periods)
    session().origins.choose(Origin(title, model, graphs, typed_names(model)))


def typed_names(model: RoleModel) -> dict[int, str]:
    """Return the names that the visitor has typed for a model's roles, which count from 1."""
    return session().origins.names_for(model)


def choose_count(count: int | None) -> None:
    """Find this many roles on the current graph, or with ``None`` the suggested number."""
    session().work.count = count
    find_anew()


def find_anew() -> None:
    """Stop applying roles from elsewhere, so that each graph shows its own."""
    session().origins.choose(session().origins.own)


def refusal() -> str:
    """Return why the chosen roles cannot be applied to the current graph, if they cannot."""
    try:
        if model := origin().model:
            model.check(source.graph())
    except InputError as error:
        return str(error)
    return ""


def _applied() -> RoleModel | None:
    return None if refusal() else origin().model


def _exact() -> bool:
    return link.value(page_key(ROLES_PAGE, "exact"), False)


def method() -> Method:
    """Return the applied model's method or, without one, that chosen on the Role map."""
    if not (model := _applied()):
        return settings.method(settings.method_name(ROLES_PAGE), ROLES_PAGE)
    exact = isinstance(model.method, WalkMethod) and _exact()
    return model.method_with(exact=True) if exact else model.method


def embedded(always: int | None = None) -> Embedding | None:
    """Return what the roles are found in, or ``None`` while a slow method's progress is shown.

    ``always`` is a row whose sequence is made exact.
    """
    chosen, graph = method(), source.graph()
    returns.require_edges(graph)
    chosen.check(graph)
    if not isinstance(chosen, WalkMethod):
        return embeddings.of_method(chosen, "Finding roles")
    if not (chosen.per_node and _applied()):
        return embeddings.of_walk(chosen, always)
    held = returns.of_all_nodes(chosen)  # A model's T may be past the sidebar's.
    return remember("model embedding", (held, chosen.key), lambda: chosen.from_returns(graph, held))


def borrowed(always: int | None = None) -> RoleReport | None:
    """Return the Role map's roles for another page, which goes on without them if need be.

    It says what the Role map has chosen, unless that is the default.
    """
    try:
        embedding = embedded(always)
        found = None if embedding is None else report(embedding)
    except InputError as error:
        notice(f"No roles are shown. {error}")
        return None
    if found and found.applied:
        caption(f"The roles are those from {origin().title}, as the Role map says.")
    elif found and (used := found.embedding.method).name != settings.SIGNATURE:
        caption(f"The roles are by the method chosen on the Role map: {settings.in_words(used)}.")
    return found


def report(embedding: Embedding) -> RoleReport:
    """Return the roles in what :func:`embedded` gave, under the visitor's names."""
    if model := _applied():
        own = remember("roles", (embedding, model), lambda: model.assign(embedding))
        names = origin().names
    else:
        count = session().work.count
        own = remember("roles", (embedding, count), lambda: roles_of(embedding, count))
        names = session().work.names_for(own.codes, own.names)
    if with_names(own.names, names) == own.names:
        return own
    return remember("renamed roles", (own, *names.items()), lambda: own.renamed(names))


def rename(found: RoleReport, role: int, name: str) -> None:
    """Name a role, counted from 1, or raise ``InputError``. An empty name restores the usual."""
    name, model = name.strip(), _applied()
    if model:
        origin().names = dict(
            enumerate(with_names(found.names, {role: name or model.names[role - 1]}), 1)
        )
        return
    with_names(found.names, {role: name} if name else {})
    session().work.name(found.codes, role, name)


def code(found: RoleReport) -> str:
    """Return the Python that finds these roles, as ``roles``, in ``graph``."""
    if found.applied:
        return f'roles = rs.read_role_model("{MODEL_FILE}").apply(graph{", exact=True" * _exact()})'
    work = session().work
    typed = {each.name for each in work.named}
    names = {role: name for role, name in enumerate(found.names, 1) if name in typed}
    call = f"rs.find_roles(graph, {work.count}, {settings.code(found.embedding.method)})"
    return f"roles = {call}" + f".renamed({names!r})" * bool(names)


def table(found: RoleReport) -> pd.DataFrame:
    """Return each node's role, counted from 1, that role's name, and the node's attributes."""
    graph, rows = found.graph, found.embedding.rows
    labels = found.codes[rows]
    own = {
        "role": labels + 1,
        "role name": np.take(found.names, labels),
        "degree": graph.degrees[rows],
    }
    taken = {name: f"{name} (attribute)" for name in [*own, *"xyz"]}
    attributes = graph.attributes.iloc[rows].rename(columns=taken)
    return with_notes(
        pd.concat([pd.DataFrame(own, attributes.index), attributes], axis=1), found.notes
    )


def colour_choice() -> str:
    """Show the choice of what colours nodes, shared by all pages. Pass it to :func:`colouring`."""
    titles = {"role": "Role", "degree": "Degree"}
    for name in source.graph().attributes.columns:
        title = str(name)
        while title.casefold() in map(str.casefold, titles.values()):  # A box goes by title.
            title += " (attribute)"
        titles[f"@{name}"] = title
    return str(link.choice("Colour by", "colour", titles, width=130))


def colouring(choice: str, found: RoleReport | None) -> Colouring:
    """Return the colours for :func:`colour_choice`. Degree stands in until roles are ``found``."""
    return colouring_of(source.graph(), (found or "degree") if choice == "role" else choice)

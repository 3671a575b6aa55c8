"""What each role is."""

from collections.abc import Hashable
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

import rolescope as rs
from pages.common import embeddings, link, roles, session, walk
from pages.common.text import attempt, show_refusal
from pages.sections import role_evidence
from pages.widgets import caption, chart, save_menu
from rolescope.analysis.roles.naming import MAX_NAME
from rolescope.analysis.roles.traits import traits_of
from rolescope.analysis.trajectories import trajectories
from rolescope.core.wording import count
from rolescope.plots.choices import surroundings_of
from rolescope.plots.spread import spread_html
from rolescope.plots.style import role_colour
from rolescope.plots.surroundings import about_surroundings

CARDS_A_PAGE = 12


def show_cards(report: rs.RoleReport) -> None:
    """Show why the selected node has its role, a card for each role, and the evidence."""
    reasons, verdict = st.container(), st.container()
    _cards(report)
    with st.expander("What the traits mean"):
        traits = [trait for trait in traits_of(report.embedding).values() if not trait.relation]
        st.markdown("\n".join(f"- **{trait.name}:** {trait.meaning}" for trait in traits))
    role_evidence.show_evidence(report, verdict)
    with reasons:
        role_evidence.show_reasons(report)


def _cards(report: rs.RoleReport) -> None:
    chosen, graph, shown = walk.current(), report.graph, range(len(report.names))
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False, gap="medium"):
        if len(shown) > CARDS_A_PAGE:
            starts = {at: f"From role {at + 1}" for at in shown[::CARDS_A_PAGE]}
            shown = shown[link.choice("Cards", "cards", starts, width=150) :][:CARDS_A_PAGE]
        alpha = walk.alpha_choice()
        caption(
            "Type over a name to change it. A bar spans four members in five, with a mark at the "
            "median. Below is a typical node: its walker's chance of being home, over the other "
            f"roles' in grey, and its surroundings. {embeddings.caveat(report.embedding)}"
        )
        with st.container(width="content", gap=None):
            save_menu("role-cards", lambda: report.cards, label="Save the cards")
            save_menu("roles", lambda: report.nodes, label="Save each node's role")
    show_refusal("role name")
    look: dict[str, Any] = {"alpha": alpha, "horizon": chosen.horizon, "log": chosen.log}
    spreads = spread_html(report)
    for place, role in enumerate(shown):
        if place % 3 == 0:
            columns = st.columns(3, gap="small")
        with columns[place % 3].container(border=True, gap="xsmall", height="stretch"):
            _heading(report, role)
            if (row := report.typical[role]) < 0:
                continue
            st.space("stretch")
            st.html(spreads[role])
            node = graph.nodes[row]
            part = about_surroundings(graph, surroundings_of(graph, int(row)))
            chart(
                rs.plots.role_figure(report, "typical", role=role + 1, **look),
                f"role-{role + 1}",
                f"Typical node: {str(node)[:30]}" + f", with {part}" * bool(part),
                partial(_curve, graph, node, alpha, chosen.horizon),
                height=140,
                view=(row, chosen.log, alpha),
            )


def _curve(graph: rs.Graph, node: Hashable, alpha: float, horizon: int) -> pd.DataFrame:
    return trajectories(graph, horizon, [node]).at(alpha).T.set_axis(["value"], axis=1)


def _heading(report: rs.RoleReport, role: int) -> None:
    card = report.cards.iloc[role]
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.html(
            f'<span style="color: {role_colour(role)}">⬤</span> <b>Role {role + 1}</b> · '
            f"{count(card['nodes'], 'node')}"
        )
        nodes, members = report.graph.index, report.codes == role  # A callback outlives its report.
        st.button(
            "Select",
            key=f"select-role:{role}",
            size="small",
            disabled=not card["nodes"],
            on_click=lambda: session().select(nodes[members]),
        )
    link.control(
        st.text_input,
        f"Name of role {role + 1}",
        f"role name:{role + 1}:{card['name']}",
        card["name"],
        partial(attempt, "role name", roles.rename, report, role + 1),
        max_chars=MAX_NAME,
        label_visibility="collapsed",
    )
    st.text(card["description"][:1].upper() + card["description"][1:])
    if card["rule"]:
        st.code(card["rule"], language=None, wrap_lines=True)
        caption(report.about_rule(role + 1))

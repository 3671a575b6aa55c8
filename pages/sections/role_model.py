"""Where the roles come from, saving them, and carrying them to another graph."""

import streamlit as st

import rolescope as rs
from pages.common import roles, session, settings
from pages.common.text import attempt, show_refusal
from pages.session.origins import Origin
from pages.widgets import caption, charts, notice, problem
from rolescope.analysis.maps.projection import Projection
from rolescope.analysis.roles.model_file import MAX_BYTES
from rolescope.core.wording import count

FILE = "role model:file"


def choose_count(wanted: int | None) -> None:
    """Find this many roles on the current graph, or with ``None`` the suggested number."""
    session().work.count = wanted
    session().origins.find_anew()


def about_roles(found: rs.RoleReport, mapped: Projection) -> str:
    """Say where the roles come from, how many nodes differ, and how faithful the map is."""
    facts = [] if found.applied else ["Roles found on this graph with these settings"]
    if not found.embedding.caveats:
        facts.append(f"{count(int(mapped.groups.max()) + 1, 'distinct position')}")
    if mapped.kind != "pca":
        facts.append(f"The map distorts distances by {mapped.stress:.1%}")
    return " ".join(f"{fact}." for fact in facts)


def show_origin(report: rs.RoleReport) -> None:
    """Say, of roles from elsewhere, where they come from and how well they suit this graph."""
    origins = session().origins
    known = origins.of(report.graph)
    origin, method = known[0], settings.in_words(report.embedding.method)
    if len(known) == 1:
        return
    charts.make_room()
    strangers = report.graph.index[report.embedding.rows[~report.fits]]
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        if refusal := roles.refusal():
            problem(
                f"These roles were found on this graph, since those from {origin.title} "
                f"cannot be applied. {refusal}"
            )
        elif origin.model:
            unfit = f"No role fits {count(len(strangers), 'node')}."
            notice(
                f"These are the roles from {'the comparison of ' * bool(origin.periods)}"
                f"{origin.title}, with their own settings: {method}. "
                f"{unfit if len(strangers) else 'Every node fits one.'} {report.name_doubt}"
            )
        if len(strangers):
            st.button("Select those", on_click=session().select, args=(strangers,))
        if origin.model:
            st.button("Stop applying", on_click=origins.find_anew)
        if others := [each for each in known[1:] if each.model]:
            with st.popover("Roles used before", type="tertiary"):
                for place, each in enumerate(others):
                    caption(f"From {each.title}")
                    st.button("Apply", f"origin:{place}", on_click=origins.choose, args=(each,))


def show_model(report: rs.RoleReport) -> None:
    """Show the ways to save these roles, to keep them for other graphs, and to apply a file's."""
    left, right = st.columns(2, gap="medium")
    with left:
        st.subheader("Carry these roles", anchor=False)
        try:
            report.embedding.method.check_comparable()
        except rs.InputError as error:
            caption(str(error))
        else:
            _carry(report)
    with right:
        st.subheader("Apply saved roles", anchor=False)
        st.file_uploader(
            "A file of roles", "json", key=FILE, on_change=_read, max_upload_size=MAX_BYTES // 10**6
        )
        show_refusal(FILE)


def _carry(report: rs.RoleReport) -> None:
    caption(
        "Another graph's nodes then get these roles, with the same numbers, names and colours, "
        "and those that fit none are marked. Keep the roles and pick a graph in the sidebar, or "
        "save them for another day."
    )
    title = session().current.title
    with st.container(horizontal=True):
        st.button(
            "Keep for other graphs",
            type="primary",
            disabled=bool(report.applied),
            on_click=lambda: session().origins.choose(Origin(title, report.model)),
        )
        st.download_button(
            "Save the roles",
            lambda: report.model.to_json(),
            roles.MODEL_FILE,
            icon=":material/download:",
            on_click="ignore",
        )


def _read() -> None:
    if file := st.session_state[FILE]:
        choose = session().origins.choose
        attempt(FILE, lambda: choose(Origin(file.name, rs.read_role_model(file.getvalue()))))

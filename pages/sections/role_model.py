"""Where the roles come from, saving them, and carrying them to another graph."""

import streamlit as st

from pages.common.state import roles, selection, settings, source
from pages.common.state.visitor import session
from pages.common.widgets.text import attempt, caption, notice, problem, show_refusal
from rolescope.analysis.roles.model_file import MAX_BYTES
from rolescope.analysis.roles.report import RoleReport, read_role_model
from rolescope.core.wording import count
from rolescope.errors import InputError

FILE = "role model:file"


def show_origin(report: RoleReport) -> None:
    """Say, of roles from elsewhere, where they come from and how well they suit this graph."""
    origins = session().origins
    known = origins.of(report.graph)
    origin, method = known[0], settings.in_words(report.embedding.method)
    if len(known) == 1:
        return
    strangers = report.embedding.rows[~report.fits]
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
            st.button("Select those", on_click=selection.select, args=(strangers,))
        if origin.model:
            st.button("Stop applying", on_click=origins.choose, args=(origins.own,))
        if others := [each for each in known[1:] if each.model]:
            with st.popover("Roles used before", type="tertiary"):
                for place, each in enumerate(others):
                    caption(f"From {each.title}")
                    st.button("Apply", f"origin:{place}", on_click=origins.choose, args=(each,))


def show_model(report: RoleReport) -> None:
    """Show the ways to save these roles, to keep them for other graphs, and to apply a file's."""
    left, right = st.columns(2, gap="medium")
    with left:
        st.subheader("Carry these roles", anchor=False)
        try:
            report.embedding.method.check_comparable()
        except InputError as error:
            caption(str(error))
        else:
            _carry(report)
    with right:
        st.subheader("Apply saved roles", anchor=False)
        st.file_uploader(
            "A file of roles", "json", key=FILE, on_change=_read, max_upload_size=MAX_BYTES // 10**6
        )
        show_refusal(FILE)


def _carry(report: RoleReport) -> None:
    caption(
        "Another graph's nodes then get these roles, with the same numbers, names and colours, "
        "and those that fit none are marked. Keep the roles and pick a graph in the sidebar, or "
        "save them for another day."
    )
    title = source.current().title
    with st.container(horizontal=True):
        st.button(
            "Keep for other graphs",
            type="primary",
            disabled=bool(report.applied),
            on_click=lambda: roles.keep(report.model, title),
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
        attempt(FILE, lambda: roles.keep(read_role_model(file.getvalue()), file.name))

"""The button that saves the roles on show as one page."""

from functools import partial

import streamlit as st

from pages.common.runtime import jobs
from pages.common.state import source
from rolescope.analysis.groups.group_roles import GroupRoles
from rolescope.analysis.roles.evidence import evidence_seconds
from rolescope.analysis.roles.report import RoleReport
from rolescope.standalone.report import report_html

LABEL = "Save a report"


def show_report_button(roles: RoleReport, groups: GroupRoles | None = None) -> None:
    """Show the button. A report that takes long is made first, with progress and Cancel."""
    named, seconds = source.current(), evidence_seconds(roles)
    make = partial(
        report_html, roles, title=named.title, about=named.about, source=named.code, groups=groups
    )
    button = partial(
        st.download_button,
        LABEL,
        file_name="report.html",
        on_click="ignore",
        icon=":material/description:",
        help="One page with the figures, the roles, the evidence, every node and the methods.",
    )
    if seconds <= 10:
        button(make)
        return
    key = (roles.embedding, roles.partition, roles.names, groups)
    for html in jobs.background(
        "report",
        key,
        lambda progress: [make(progress=progress)],
        "Report",
        expected_seconds=seconds,
    ):
        button(partial(str, html))

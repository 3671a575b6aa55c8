"""The button that saves the roles on show as one page."""

from functools import partial

import streamlit as st

import rolescope as rs
from pages.common import jobs, session
from rolescope.analysis.roles.evidence import evidence_seconds


def show_report_button(roles: rs.RoleReport, groups: rs.GroupRoles | None = None) -> None:
    """Show the button. A report that takes long is made first, with progress and Cancel."""
    named, seconds = session().current, evidence_seconds(roles)
    make = partial(
        rs.report_html,
        roles,
        title=named.title,
        about=named.about,
        source=named.code,
        groups=groups,
    )
    key, page = (roles.embedding, roles.partition, roles.names, groups), None
    if seconds > 10 and not (page := jobs.result("Report", make, seconds, key=key)):
        return
    st.download_button(
        "Save a report",
        partial(str, page) if page else make,
        "report.html",
        on_click="ignore",
        icon=":material/description:",
        help="One page with the figures, the roles, the evidence, every node and the methods.",
    )

"""The spread of each trait within a role, as small bars in plain HTML."""

from html import escape

import numpy as np

from rolescope.analysis.roles.naming import range_text
from rolescope.analysis.roles.report import RoleReport
from rolescope.analysis.roles.traits import traits_of
from rolescope.plots.style import FAINT, role_colour

GRID = (
    "display: grid; grid-template-columns: fit-content(50%) 1fr max-content; gap: 0 0.5em; "
    "align-items: center; font-size: 0.8rem; line-height: 1.4; white-space: nowrap"
)


def spread_html(report: RoleReport) -> list[str]:
    """Return a block of bars for each role's key traits, on scales that all roles share."""
    columns = ["min", "10%", "median", "90%", "max"]
    traits, lines = traits_of(report.embedding), []
    for name in report.key_traits:
        places = values = report.spread.xs(name, level="trait")[columns].to_numpy()
        if traits[name].scale == "linear":
            places = (values - np.nanmin(values)) / (np.nanmax(values) - np.nanmin(values) or 1)
        elif traits[name].scale == "log":
            unit = values[values > 0].min() if (values > 0).any() else 1
            places = np.log(values + unit) - np.log(unit)
            places = places / (np.nanmax(places) or 1)
        label = (
            f'<span title="{escape(traits[name].meaning)}" '
            f'style="overflow: hidden; text-overflow: ellipsis">{escape(name)}</span>'
        )
        lines.append(
            [
                f"{label}{_bar(100 * places[role], role_colour(role))}"
                f'<span style="text-align: right">{range_text(own[1], own[3])}</span>'
                for role, own in enumerate(values)
            ]
        )
    return [f'<div style="{GRID}">{"".join(own)}</div>' for own in zip(*lines, strict=True)]


def _bar(percents: np.ndarray, colour: str) -> str:
    least, low, median, high, most = percents
    pieces = [(0, 100, 1, FAINT), (least, most, 1, colour), (low, high, 7, colour)]
    pieces.append((median, median, 12, "currentColor"))
    drawn = "".join(
        f'<span style="position: absolute; left: {start:.1f}%; width: {end - start:.1f}%; '
        f"min-width: 2px; top: {(12 - height) / 2}px; height: {height}px; background: {paint}"
        '"></span>'
        for start, end, height, paint in pieces
    )
    return f'<span style="position: relative; height: 12px" aria-hidden="true">{drawn}</span>'

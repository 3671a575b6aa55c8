"""The look that all figures share. Backgrounds are clear, so one figure suits light and dark."""

import html
import textwrap
from collections.abc import Iterable
from typing import Any

import plotly.graph_objects as go

# fmt: off
# Okabe and Ito's colour-blind-safe set, and five more that show on white and on black.
PALETTE = (
    "#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00",
    "#8E6FD8", "#999933", "#AA4499", "#5FD0BC", "#8C5A2B", "#F59C84",
)
# Further colours were picked one by one, each as far as could be from all before it in Oklab.
ROLE_COLOURS = (
    *PALETTE,
    "#F86868", "#688010", "#0098B8", "#D068E0", "#A0C068", "#0050C8",
    "#B06068", "#00E090", "#806898", "#90D8F8", "#882098", "#30A000",
    "#C88868", "#D84888", "#B83800", "#5860E0", "#D0A0C0", "#50B0A8",
    "#F0C800", "#7890D0", "#A87830", "#F87800", "#606000", "#F868C0",
    "#8848C8", "#A80870", "#405888", "#488088", "#F8B8C0", "#98E098",
    "#C8B080", "#008058", "#884040", "#C82858", "#60B068", "#A0B8F8",
    "#00D8E0", "#F888A8", "#90C800", "#708860", "#A078B0", "#6078C0",
    "#C88800", "#7050A0", "#108800", "#B058C8", "#984870", "#F8A0D8",
)
# For the values of an attribute, which may share a page with roles.
LABEL_COLOURS = (
    "#4A4FC4", "#C2185B", "#8BC34A", "#F2CE2E", "#1D6B64", "#B9A7F5",
    "#F888F8", "#704870", "#2888F8", "#D8D090", "#007000", "#28C858",
)
# fmt: on
ROLE_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "triangle-down")
INK = "#1F2430"
"""The colour of text. The chart script swaps it for that of the page, so it suits a dark one."""
GREY = "#8E8E8E"
FAINT = "rgba(142, 142, 142, 0.25)"
ALERT = "#F0143C"
HEAT = "Viridis"
# Viridis without its darkest and lightest ends, where a marker vanishes on one page or the other.
RAMP = ("#46508F", "#33688E", "#26828E", "#1F9E89", "#35B779", "#6ECE58", "#B5DE2B")


def colour(index: int) -> str:
    """Return the colour of the series with this number, on a page that shows no roles."""
    return PALETTE[index % len(PALETTE)]


def role_colour(role: int) -> str:
    """Return the colour of a role, counted from 0. The first 60 all differ."""
    return ROLE_COLOURS[role % len(ROLE_COLOURS)]


def role_symbol(role: int) -> str:
    """Return the shape of a role's markers, which changes after every twelve roles."""
    return ROLE_SYMBOLS[role // len(PALETTE) % len(ROLE_SYMBOLS)]


def translucent(hex_colour: str, opacity: float) -> str:
    """Return a colour such as ``#0072B2`` at this opacity."""
    red, green, blue = bytes.fromhex(hex_colour[1:])
    return f"rgba({red}, {green}, {blue}, {opacity})"


def plain(text: object) -> str:
    """Escape users' text for a figure, where Plotly would render tags, templates and TeX.

    >>> plain("<a href>%{x}")
    '&lt;a href&gt;&#37;{x}'
    """
    return html.escape(str(text), quote=False).replace("%{", "&#37;{").replace("$", "&#36;")


def short(name: object, length: int = 28) -> str:
    """Return a name cut to fit in a figure, and escaped."""
    return shorten([name], length)[0]


def shorten(names: Iterable[object], length: int = 28) -> list[str]:
    """Return :func:`short` of each name, faster than one by one."""
    texts = [str(name).replace("\n", " ") for name in names]
    cut = [text if len(text) <= length else text[: length - 1] + "…" for text in texts]
    return plain("\n".join(cut)).split("\n") if cut else []


def number(value: float, digits: int = 3) -> str:
    """Write a number briefly: a large one in full, and a small one never as 0.

    >>> number(0.0038), number(2.3456), number(12345.6)
    ('0.0038', '2.35', '12,346')
    """
    return f"{value:,.0f}" if abs(value) >= 10**digits - 0.5 else f"{value:.{digits}g}"


def percent(share: float) -> str:
    """Write a share as a whole percentage, unless that would make it none or all.

    >>> percent(0.123), percent(0.0038), percent(0.9991)
    ('12%', '0.38%', '99.91%')
    """
    if 0 < share < 0.01:
        return f"{100 * share:.2g}%"
    return f"{100 * share:.4g}%" if 0.99 < share < 1 else f"{share:.0%}"


def hint(chart: go.Figure, **hints: Any) -> go.Figure:
    """Tell the chart script more about a figure, in place.

    Args:
        chart: The figure.
        **hints: ``aspect`` is the height of a saved figure's plot as a share of its width.
            ``narrow`` holds the ``aspect`` and the changes of ``layout`` for a phone or a column.
            ``seen`` holds the ``step`` and the axes' ``ranges`` to open on.
            ``rows`` says that nodes head the rows of a matrix, and are named on their right.
            ``pace`` is the milliseconds for which a frame plays, and ``steps`` what frames are.
    """
    chart.layout.meta = (chart.layout.meta or {}) | hints
    return chart


def caption(chart: go.Figure, *texts: str) -> go.Figure:
    """Put words, such as the graph's name, before those printed under the figure when saved."""
    return hint(chart, caption=sentences(*texts, (chart.layout.meta or {}).get("caption", "")))


def sentences(*texts: str) -> str:
    """Join the texts that are not empty, each ending as a sentence does."""
    kept = filter(None, map(str.strip, texts))
    return " ".join(text if text.endswith((".", "?", "!")) else f"{text}." for text in kept)


def stamp(chart: go.Figure, note: str) -> go.Figure:
    """Write a note, such as that it is an estimate, on the face of a figure, in place."""
    if note:
        text = "<br>".join(plain(line) for line in textwrap.wrap(note, 56))
        place = {"yref": "container", "y": 1, "yanchor": "top", "x": 0.01, "automargin": True}
        font = {"size": 12, "color": ALERT, "weight": "bold"}
        chart.layout.title = {"text": text, "font": font, "pad": {"t": 4}, **place}
        hint(chart, note=note)  # The script writes it in place of that title.
    return chart

"""Figures out: as an interactive page, or as a picture laid out for a journal's column."""

from html import escape

import plotly.graph_objects as go

from rolescope.core.limits import check_number
from rolescope.io.write.files import Destination, format_of, known_format, write_bytes
from rolescope.io.write.images import FIGURE_FORMATS, draw
from rolescope.plots.chart import chart_data, chart_script, figure_json, plotly_script, script_json

COLUMN_MM = 85


def figure_html(figure: go.Figure) -> str:
    """Return an interactive page that holds all it needs and contacts no host."""
    caption = escape((figure.layout.meta or {}).get("caption", ""))
    data = chart_data(figure, "figure", height="max(300px, 100vh - 6rem)", selectable=True)
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Rolescope figure</title>
<body style="margin: 1rem; font: 15px system-ui, sans-serif; color: #1f2430">
<div id="figure"></div>
<p>{caption}</p>
<script>{plotly_script()}</script>
<script>
{chart_script()}
const chart = new Chart(document.getElementById("figure"), (rows, add, clicked) => {{
  const again = clicked && String(rows) === String(chart.selected)
  chart.select(again ? [] : add ? [...(chart.selected ?? []), ...rows] : rows)
}})
chart.show({script_json(data)})
</script>
</html>
"""


def figure_bytes(figure: go.Figure, format: str = "html", *, width_mm: float = COLUMN_MM) -> bytes:
    """Return a figure as a file's contents.

    Args:
        figure: Any Plotly figure. Its own width and height in pixels are kept, if it has them.
        format: ``html``, ``svg``, ``png`` or ``pdf``. The last three need Chromium, Chrome or Edge.
        width_mm: How wide the picture will be printed. At that width its text is 7 points.
    """
    check_number("The width in millimetres", width_mm, 40, 1_000, whole=False)
    if known_format(format, FIGURE_FORMATS) == "html":
        return figure_html(figure).encode()
    drawn = f"picture({script_json(figure_json(figure))}, {{millimetres: {float(width_mm)}}})"
    ending = "fillPage" if format == "pdf" else f"made => pictureAddress(made, '{format}')"
    return draw(f"{plotly_script()};\n{chart_script()};\n{drawn}.then({ending})")


def write_figure(figure: go.Figure, path: Destination, *, width_mm: float = COLUMN_MM) -> None:
    """Save a figure, whole or not at all.

    Args:
        figure: Any Plotly figure.
        path: Its ending chooses the format: .html or, with Chromium, Chrome or Edge at hand, .svg,
            .png or .pdf.
        width_mm: How wide a picture will be printed. At that width its text is 7 points.
    """
    write_bytes(figure_bytes(figure, format_of(path, FIGURE_FORMATS), width_mm=width_mm), path)

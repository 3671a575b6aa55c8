"""The map of roles, period by period, on fixed axes."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any

import numpy as np
import plotly.graph_objects as go

from rolescope.analysis.change.comparison import RoleComparison
from rolescope.analysis.change.tracks import Tracks
from rolescope.analysis.maps.crowds import thin, with_strays_near
from rolescope.analysis.maps.emphasis import marker_size
from rolescope.core.arrays import Floats, Ints
from rolescope.core.wording import quote, some
from rolescope.errors import InputError
from rolescope.plots.change_flows import period_labels, role_legend
from rolescope.plots.markers import MOST_IN_SVG, Trace
from rolescope.plots.nodes import NOTHING, axis_titles, framed, mark_breaks
from rolescope.plots.style import (
    FAINT,
    GREY,
    INK,
    caption,
    figure,
    hint,
    role_colour,
    shorten,
)

MOST_POINTS = 20_000
"""The most markers in all the frames together."""
MOST_TRAILS = 12
MOST_ARROWS = 10
LETTER = np.array([0.016, 0.05])
"""About the share of the map's width and height that a letter takes on a small screen."""
SIDES = {
    f"{vertical} {side}": np.array([x, y])
    for y, vertical in ((0, "middle"), (1, "top"), (-1, "bottom"))
    for x, side in ((1, "right"), (-1, "left"), (0, "center"))
    if x or y
}


def period_map(
    result: RoleComparison, tracks: Tracks, selected: Ints = NOTHING, period: Hashable = None
) -> go.Figure:
    """Plot one frame for each graph. Selected nodes leave trails, or else arrows show who changed.

    Args:
        result: The comparison.
        tracks: The map of its series.
        selected: Positions in the series' nodes, which is also what ``customdata`` holds.
        period: The graph to open on. By default it is the one after the largest change.
    """
    series, (points, breaks) = result.series, with_strays_near(tracks.projection.points)
    tracks = replace(tracks, projection=replace(tracks.projection, points=points))
    room = MOST_POINTS // len(tracks.rows)
    sample = thin(np.arange(len(series.nodes)), room * len(series.nodes) // _most(tracks))
    paths = [_path(result, tracks, row) for row in selected[:MOST_TRAILS]]
    frames = [
        {
            "name": f"{str(name)[-30:]}{'' if name in tracks.rows else ' (empty)'}",
            "data": [_trail(tracks, paths, at), *_nodes(result, tracks, name, sample, selected)],
        }
        for at, name in enumerate(series.periods)
    ]
    period = opening_period(result) if period is None else period
    if period not in series.graphs:
        raise InputError(f"No graph is named {quote(period)}. They are {some(series.periods)}.")
    first = series.periods.get_loc(period)
    look = {"showgrid": False, "showline": True, "linecolor": FAINT, "showticklabels": False}
    x, y = (axis | look for axis in framed(points))
    chart = figure(*axis_titles(tracks.projection, tracks.ends), xaxis=x, yaxis=y)
    whole = _trail(tracks, paths, len(frames)) | {
        "mode": "lines",
        "line": {"color": GREY, "dash": "dot"},
    }
    chart.add_traces([*role_legend(result.names), whole, *frames[first]["data"]])
    chart.frames = frames
    mark_breaks(chart, breaks)
    if room < _most(tracks):
        caption(chart, "A sample of the nodes is drawn")
    arrows = "Arrows show the largest changes since the graph before"
    caption(chart, "Lines follow the selected nodes" if len(selected) else arrows)
    return hint(chart, aspect=0.8, pace=900, steps="Period", seen={"step": first, "ranges": {}})


def opening_period(result: RoleComparison) -> Hashable:
    """Return the name of the graph that follows the largest change."""
    steps = result.series.steps
    return max(steps, key=lambda step: step.moves.impact.to_numpy().max(initial=0)).after


def _most(tracks: Tracks) -> int:
    return max(map(len, tracks.rows.values()))


def _path(result: RoleComparison, tracks: Tracks, row: int) -> list[tuple[int, str, Floats]]:
    """Return the position, name and point of each graph that a node is in."""
    periods = result.series.periods
    return [
        (at, label, point)
        for at, (name, label) in enumerate(zip(periods, period_labels(periods), strict=True))
        if name in tracks.rows
        for point in tracks.points[name][tracks.rows[name] == row]
    ]


def _trail(tracks: Tracks, paths: list[list[tuple[int, str, Floats]]], now: int) -> Trace:
    """Return the paths up to the graph at position ``now``, with a bead for each graph."""
    gap = [(0, "", np.full(2, np.nan))]
    beads = [bead for path in paths for bead in [*path, *gap] if bead[0] <= now] or gap
    points, names = np.array([point for _, _, point in beads]), [name for _, name, _ in beads]
    labelled = len(paths) == 1 and len(beads) <= MOST_TRAILS
    sides = (
        _clear_sides(tracks, points[:-1], names[:-1], points[:-2], points[1:-1]) if labelled else {}
    )
    x, y = points.T
    return {
        "type": "scatter",
        "x": x,
        "y": y,
        "mode": "lines+markers+text",
        "text": [name * (at in sides) for at, name in enumerate(names)],
        "textposition": [sides.get(at, "top center") for at in range(len(names))],
        "textfont": {"size": 11, "color": GREY},
        "line": {"color": INK, "width": 1.8},
        "marker": {"color": INK, "size": 5},
        "hoverinfo": "skip",
        "showlegend": False,
    }


def _nodes(
    result: RoleComparison, tracks: Tracks, name: Hashable, sample: Ints, selected: Ints
) -> list[Trace]:
    """Return one graph's arrows, markers and names."""
    rows, points = tracks.rows.get(name, NOTHING), tracks.points.get(name, np.empty((0, 2)))
    labels = result.reports[name].codes if name in tracks.rows else NOTHING
    movers, starts = _movers(result, tracks, name, 0 if len(selected) else MOST_ARROWS)
    chosen = np.isin(rows, selected)
    stressed = np.append(np.flatnonzero(chosen)[:MOST_TRAILS], movers)
    shown = np.append(np.setdiff1d(np.flatnonzero(np.isin(rows, sample)), stressed), stressed)
    plain = len(shown) - len(stressed)
    names = np.array(shorten(result.series.nodes[rows[shown]]), object)
    count, size = len(result.names), max(0.8 * marker_size(_most(tracks)), 4.5)
    stops = np.linspace(0, 1, 2 * count + 1)
    markers = {
        "type": "scattergl" if len(sample) > MOST_IN_SVG < _most(tracks) else "scatter",
        "x": points[shown, 0].astype(np.float32),
        "y": points[shown, 1].astype(np.float32),
        "mode": "markers",
        "marker": {
            "color": (labels[shown] + 1).astype(np.int8),
            "colorscale": [[s, role_colour(min(i // 2, count - 1))] for i, s in enumerate(stops)],
            "cmin": 0.5,
            "cmax": count + 0.5,
            "size": np.repeat([size, max(size, 8) + 2], [plain, len(stressed)]).astype(np.float32),
            "opacity": np.where(chosen[shown] | (not len(selected)), 0.9, 0.35).astype(np.float32),
            "line": {"color": INK, "width": np.repeat([0, 1], [plain, len(stressed)]).astype("i1")},
        },
        "customdata": rows[shown].astype(np.int32),
        "text": names,
        "hovertemplate": "<b>%{text}</b><br>Role %{marker.color}<extra></extra>",
        "showlegend": False,
    }
    words = _names(tracks, points[stressed], names[plain:], starts, points[movers])
    return [_arrows(starts, points[movers]), markers, words]


def _movers(
    result: RoleComparison, tracks: Tracks, name: Hashable, most: int
) -> tuple[Ints, Floats]:
    """Return the rows of a graph that changed most since the graph before, and where they were."""
    for step in result.series.steps:
        if step.after == name:
            top = step.moves.impact[step.moves.changed].nlargest(most).index
            before, after = (result.reports[each].graph.rows(top) for each in (step.before, name))
            return after, tracks.points[step.before][before]
    return NOTHING, np.empty((0, 2))


def _arrows(starts: Floats, ends: Floats) -> Trace:
    x, y = np.stack([starts, ends, np.full_like(ends, np.nan)], axis=1).reshape(-1, 2).T
    head = {"symbol": "arrow", "angleref": "previous", "size": np.tile([0, 9, 0], len(ends))}
    return {
        "type": "scatter",
        "x": x,
        "y": y,
        "mode": "lines+markers",
        "line": {"color": GREY, "width": 1},
        "marker": head | {"color": GREY, "standoff": [5] * len(x), "line": {"width": 0}},
        "hoverinfo": "skip",
        "showlegend": False,
    }


def _clear_sides(
    tracks: Tracks, points: Floats, names: Any, starts: Floats, ends: Floats
) -> dict[int, str]:
    """Return a side of each point where its name is clear of these lines and earlier names."""
    everywhere = tracks.projection.points
    low, span = everywhere.min(axis=0), np.ptp(everywhere, axis=0) + 1e-9
    spots, taken = (
        (points - low) / span,
        (np.linspace(starts, ends, 50).reshape(-1, 2) - low) / span,
    )
    sides = {}
    for at, (spot, name) in enumerate(zip(spots, names, strict=True)):
        half = LETTER * [len(name), 1] / 2
        for side, way in SIDES.items():
            centre = spot + way * (half + 0.02)
            inside = (np.abs(centre - 0.5) + half < 0.54).all()
            if inside and not (np.abs(taken - centre) < half).all(axis=1).any():
                sides[at] = side
                for corner in (half, half * [1, -1], half * [1, 0]):
                    taken = np.vstack([taken, np.linspace(centre - corner, centre + corner, 20)])
                break
    return sides


def _names(
    tracks: Tracks, points: Floats, names: np.ndarray, starts: Floats, ends: Floats
) -> Trace:
    """Return the names that find room beside their points, clear of the arrows."""
    sides = _clear_sides(tracks, points, names, starts, ends)
    fit = list(sides)
    return {
        "type": "scatter",
        "x": points[fit, 0],
        "y": points[fit, 1],
        "mode": "markers+text",
        "marker": {"size": 11, "opacity": 0},  # It holds the name off its node.
        "text": names[fit].tolist(),
        "textposition": list(sides.values()),
        "textfont": {"color": INK},
        "cliponaxis": False,
        "hoverinfo": "skip",
        "showlegend": False,
    }

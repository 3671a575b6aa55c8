"""The map of roles, period by period, on fixed axes.

Names keep off the lines of any trace that has ``meta.avoid``.
"""

import re
from collections.abc import Hashable, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from rolescope.analysis.change.comparison import RoleComparison
from rolescope.analysis.change.tracks import Tracks
from rolescope.analysis.maps.crowds import thin
from rolescope.analysis.maps.emphasis import marker_size
from rolescope.core.arrays import Floats, Ints
from rolescope.core.wording import quote, some
from rolescope.errors import InputError
from rolescope.plots.choices import NOTHING
from rolescope.plots.maps import map_layout
from rolescope.plots.markers import MOST_IN_SVG
from rolescope.plots.style import GREY, INK, caption, hint, role_colour, role_symbol, short, shorten
from rolescope.plots.traces import Trace, dots, figure, key, segments

MOST_POINTS = 20_000
"""The most markers in all the frames together."""
MOST_TRAILS = 12
MOST_ARROWS = 10
Bead = tuple[int, str, Floats]
"""The position and the name of a graph, and a node's point in it."""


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
    series, period = result.series, opening_period(result) if period is None else period
    if period not in series.graphs:
        raise InputError(f"No graph is named {quote(period)}. They are {some(series.periods)}.")
    points, layout = map_layout(tracks.projection, tracks.projection.points, tracks.ends)
    tracks = replace(tracks, projection=replace(tracks.projection, points=points))
    room, first = MOST_POINTS // len(tracks.rows), series.periods.get_loc(period)
    sample = thin(np.arange(len(series.nodes)), room * len(series.nodes) // _most(tracks))
    paths = [_path(result, tracks, row) for row in selected[:MOST_TRAILS]]
    frames = [
        {
            "name": f"{str(name)[-30:]}{'' if name in tracks.rows else ' (empty)'}",
            "data": [_trail(paths, at), *_nodes(result, tracks, name, sample, selected)],
        }
        for at, name in enumerate(series.periods)
    ]
    dotted = {"mode": "lines", "line": {"color": GREY, "dash": "dot"}, "meta": {"avoid": True}}
    whole = _trail(paths, len(frames)) | dotted
    layout["xaxis"]["showticklabels"] = layout["yaxis"]["showticklabels"] = False
    chart = figure([*role_legend(result.names), whole, *frames[first]["data"]], **layout)
    chart.frames = frames
    arrows = "Arrows show the largest changes since the graph before"
    sampled = "A sample of the nodes is drawn" * (room < _most(tracks))
    caption(chart, "Lines follow the selected nodes" if len(selected) else arrows, sampled)
    return hint(chart, pace=900, steps="Period", seen={"step": first, "ranges": {}})


def opening_period(result: RoleComparison) -> Hashable:
    """Return the name of the graph that follows the largest change."""
    steps = result.series.steps
    return max(steps, key=lambda step: step.moves.impact.to_numpy().max(initial=0)).after


def role_legend(names: Sequence[str]) -> list[Trace]:
    """Return each role's entry in the legend."""
    looks = ({"color": role_colour(at), "symbol": role_symbol(at)} for at in range(len(names)))
    return [
        key(f"{at + 1} {short(names[at], 46)}", marker=look | {"size": 10})
        for at, look in enumerate(looks)
    ]


def period_labels(periods: pd.Index, length: int = 12) -> list[str]:
    """Return labels for graphs. Long names lose the words that all have, and then their start.

    >>> period_labels(pd.Index(["novel-book1-edges", "novel-book2-edges"]))
    ['book1', 'book2']
    """
    names = [str(name) for name in periods]
    if max(map(len, names)) > length:
        words = [re.findall(r"[^\W_]+|[\W_]+", name) for name in names]
        for end in (0, -1):
            while min(map(len, words)) > 1 and len({each[end] for each in words}) == 1:
                words = [each[:-1] if end else each[1:] for each in words]
        names = ["".join(each) for each in words]
    return shorten(name if len(name) <= length else f"…{name[1 - length :]}" for name in names)


def _most(tracks: Tracks) -> int:
    return max(map(len, tracks.rows.values()))


def _path(result: RoleComparison, tracks: Tracks, row: int) -> list[Bead]:
    """Return a bead for each graph that a node is in."""
    periods = result.series.periods
    return [
        (at, label, point)
        for at, (name, label) in enumerate(zip(periods, period_labels(periods), strict=True))
        if name in tracks.rows
        for point in tracks.points[name][tracks.rows[name] == row]
    ]


def _trail(paths: list[list[Bead]], now: int) -> Trace:
    """Return the paths up to the graph at position ``now``. A lone, short one names its graphs."""
    gap = [(0, "", np.full(2, np.nan))]
    beads = [bead for path in paths for bead in [*path, *gap] if bead[0] <= now] or gap
    labelled = len(paths) == 1 and len(beads) <= MOST_TRAILS
    trail = dots(np.array([point for _, _, point in beads]), line={"color": INK, "width": 1.8})
    return trail | {
        "mode": "lines+markers",
        "marker": {"color": INK, "size": [5] * len(beads), "opacity": 1, "line_width": 0},
        "text": [name * labelled for _, name, _ in beads],
        "meta": {"ranks": [0] * len(beads), "avoid": True},
    }


def _nodes(
    result: RoleComparison, tracks: Tracks, name: Hashable, sample: Ints, selected: Ints
) -> list[Trace]:
    """Return one graph's arrows, its markers, and the names for the chart script to place."""
    rows, points = tracks.rows.get(name, NOTHING), tracks.points.get(name, np.empty((0, 2)))
    labels = result.reports[name].codes if name in tracks.rows else NOTHING
    movers, starts = _movers(result, tracks, name, 0 if len(selected) else MOST_ARROWS)
    chosen = np.isin(rows, selected)
    stressed = np.append(np.flatnonzero(chosen)[:MOST_TRAILS], movers)
    shown = np.append(np.setdiff1d(np.flatnonzero(np.isin(rows, sample)), stressed), stressed)
    names, large = shorten(result.series.nodes[rows[shown]]), np.isin(shown, stressed)
    count, size = len(result.names), max(0.8 * marker_size(_most(tracks)), 4.5)
    stops = np.linspace(0, 1, 2 * count + 1)
    marker = {
        "color": (labels[shown] + 1).astype(np.int8),
        "colorscale": [[s, role_colour(min(at // 2, count - 1))] for at, s in enumerate(stops)],
        "cmin": 0.5,
        "cmax": count + 0.5,
        "size": np.where(large, max(size, 8) + 2, size).astype(np.float32),
        "opacity": np.where(chosen[shown] | (not len(selected)), 0.9, 0.35).astype(np.float32),
        "line": {"color": INK, "width": large.astype(np.int8)},
    }
    hover, text = "<b>%{text}</b><br>Role %{marker.color}<extra></extra>", np.array(names, object)
    crowd = dots(points[shown].astype(np.float32), marker=marker, text=text, hovertemplate=hover)
    crowd["type"] = "scattergl" if len(sample) > MOST_IN_SVG < _most(tracks) else "scatter"
    crowd["customdata"] = rows[shown].astype(np.int32)
    unseen = {"color": "rgba(0, 0, 0, 0)", "size": [11] * len(stressed), "line_width": 0}
    meta = {"ranks": list(range(len(stressed), 0, -1)), "chosen": len(selected) > 0}
    named = dots(points[stressed], marker=unseen, text=text[large], meta=meta)
    return [_arrows(starts, points[movers]), crowd, named]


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
    head = {"symbol": "arrow", "angleref": "previous", "size": np.tile([0, 9, 0], len(ends))}
    head |= {"color": GREY, "standoff": [5] * 3 * len(ends), "line": {"width": 0}}
    arrows = segments(starts, ends, line={"color": GREY, "width": 1}, marker=head)
    return arrows | {"mode": "lines+markers", "meta": {"avoid": True}}

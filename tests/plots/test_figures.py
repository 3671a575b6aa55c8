"""What the one-call figures hold."""

import subprocess
import sys
from itertools import pairwise

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import rolescope as rs
from rolescope.analysis.experiments.ccdfs import mirror_ccdfs
from rolescope.analysis.maps.crowds import leaders
from rolescope.analysis.maps.emphasis import first_names, traits_along
from rolescope.core.limits import MAX_ROLES
from rolescope.plots import style
from rolescope.plots.colouring import by_role, by_value
from rolescope.plots.roles import KINDS


@pytest.fixture(scope="module")
def roles():
    return rs.find_roles(rs.sample("les-miserables"))


def markers(figure):
    """Return each marker's size by its name."""
    traces = [trace for trace in figure.data if "ranks" in (trace.meta or {})]
    return {n: size for t in traces for n, size in zip(t.text, t.marker.size, strict=True)}


def test_the_namespace_loads_nothing_until_it_is_used():
    code = "import sys, rolescope as rs; rs.plots; print('plotly' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
    assert all(getattr(rs.plots, name) for name in rs.plots.__all__)
    assert all(name.endswith("_figure") for name in rs.plots.__all__)


@pytest.mark.parametrize("kind", ["map", "drawing"])
def test_the_hero_is_largest_and_named_in_any_viewer(roles, kind):
    figure = roles.plot(kind)
    sizes = markers(figure)
    assert max(sizes, key=sizes.get) == figure.data[-1].text[0] == "Valjean"
    assert (sizes["Gavroche"] / sizes["Valjean"]) ** 2 == pytest.approx(22 / 36)
    cards = roles.cards.itertuples()
    legend = [trace.name for trace in figure.data if trace.name]
    assert legend == [f"{card.Index} {card.name}, n = {card.nodes}" for card in cards]


def test_sizes_follow_any_measure_by_name(roles):
    values = pd.Series({"Cosette": 9.0, "Javert": 1.0}, name="screen time")
    figure = roles.plot("drawing", size_by=values)
    assert max(markers(figure), key=markers(figure).get) == "Cosette"
    assert "Area shows screen time" in figure.layout.meta["caption"]


def test_heavier_edges_are_wider_and_arrows_point_at_their_targets():
    graph = nx.DiGraph([("a", "b", {"weight": 1}), ("b", "c", {"weight": 9})])
    light, heavy, arrows, *rest = rs.plots.graph_figure(graph, "layers").data
    place = {
        n: (x, y)
        for t in rest
        if t.text is not None
        for n, x, y in zip(t.text, t.x, t.y, strict=True)
    }
    assert heavy.line.width > 2 * light.line.width
    assert (heavy.x[1], heavy.y[1]) == pytest.approx(place["c"])
    assert np.column_stack([arrows.x, arrows.y]) == pytest.approx(
        np.array([place["b"], place["c"]])
    )
    assert np.abs(arrows.marker.angle).tolist() == pytest.approx([180, 180])


def test_a_large_drawing_holds_every_edge_in_any_viewer():
    graph = rs.generate("barabasi-albert", nodes=3_100)
    lines = rs.plots.graph_figure(graph).data[0]
    points = np.column_stack([lines.x, lines.y])
    steps = {
        frozenset([tuple(a), tuple(b)]) for a, b in pairwise(points) if np.isfinite(a + b).all()
    }
    assert len(steps) == graph.edge_count


def test_axes_name_the_traits_that_grow_along_them(roles):
    points = np.random.default_rng(0).normal(size=(5_000, 3))
    traits = pd.DataFrame({"up": np.exp(points[:, 0]), "down": -points[:, 0], "y": points[:, 1]})
    assert traits_along(points, traits, np.arange(5_000)) == [("down", "up"), ("", "y"), ("", "")]
    x = rs.project(roles.embedding).table["x"]
    rising = x.corr(roles.traits["strength"], "spearman") > 0
    assert (">strength →" if rising else "← strength<") in roles.plot().layout.xaxis.title.text


def test_sixty_roles_share_no_colour_with_each_other_or_anything_else():
    colours = by_role(np.arange(MAX_ROLES)).colours[:-1]
    others = [*by_value("kind", pd.Series(range(12))).colours, style.ALERT, style.INK, *style.RAMP]
    assert len(set(colours) - set(others)) == MAX_ROLES


def test_an_attribute_called_role_is_not_the_roles():
    graph = nx.karate_club_graph()
    nx.set_node_attributes(graph, nx.get_node_attributes(graph, "club"), "Role")
    found = rs.find_roles(graph, 3)
    assert len([trace for trace in found.plot().data if trace.name]) == 3
    assert found.plot(colour_by="Role").layout.legend.title.text == "Role (attribute)"


def test_a_map_of_an_estimate_says_so():
    graph = rs.generate("barabasi-albert", nodes=400)
    mapped = rs.project(rs.embed(graph, "ppr-log", estimate=True))
    assert "Estimated" in rs.plots.map_figure(mapped, graph).layout.title.text
    assert rs.plots.map_figure(rs.project(rs.embed(graph)), graph).layout.title.text is None


def test_mirror_panels_and_their_data_give_the_real_share():
    result = rs.mirror_test(nx.balanced_tree(2, 4), levels=[0, 0.9], mode="connected", repeats=1)
    titles = [note.text for note in rs.plots.mirror_test_figure(result).layout.annotations[2:]]
    assert titles == ["<b>0% removed</b>"] * 2
    assert set(mirror_ccdfs(result)["really_removed"]) == {0}


def test_small_values_are_not_written_as_zero():
    confusion = pd.DataFrame([[9_962, 38], [0, 5]], ["a", "b"], ["a", "b"])
    assert list(rs.plots.confusion_figure(confusion).data[1].text) == ["99.62%", "0.38%", "100%"]


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_takes_a_model_with_empty_roles_and_misfits(kind):
    model = rs.find_roles(rs.generate("flow"), 4).model
    star = nx.DiGraph((0, leaf) for leaf in range(1, 400))
    nx.set_node_attributes(star, "x", "label")
    applied = model.apply(star)
    assert 0 in applied.cards["nodes"].tolist()
    options = {"role": int(applied.codes[0]) + 1} if kind == "typical" else {}
    figure = applied.plot(kind, title="Star", **options)
    assert figure.layout.meta["caption"].startswith("Star: 400 nodes, 399 edges.")
    if kind == "drawing":
        hollow = [
            t for t in figure.data if t.text is not None and "open" in (t.marker.symbol or "")
        ]
        assert sum(len(trace.x) for trace in hollow) == (~applied.fits).sum() > 0


def test_the_other_figures_plot_the_librarys_numbers():
    graph = rs.sample("karate")
    first, last = graph.nodes[0], graph.nodes[-1]
    values = rs.ppr_sequences(graph, [0.1], 8)[:, 0]
    walk = rs.plots.walk_figure(graph, first, 0.1, 8, step=4)
    assert (walk.data[-2].x[0], walk.data[-2].y[0]) == (4, pytest.approx(values[0, 3]))
    assert "α = 0.1" in walk.layout.meta["caption"]
    pair = rs.plots.look_alike_figure(graph, first, last, 0.1, 8)
    assert np.array([trace.y for trace in pair.data if trace.name]) == pytest.approx(
        values[[0, -1]]
    )
    matrix = rs.plots.alpha_figure(graph, "matrix", last, [0.1], 8, log=False)
    assert matrix.data[0].z[0] == pytest.approx(values[-1])
    assert rs.plots.alpha_figure(graph, "mean", None, [0.1], 8).data[0].y == pytest.approx(
        values.mean(axis=0)
    )
    assert rs.plots.alpha_figure(graph, "final", last, [0.1], 8).data[-1].y[0] == pytest.approx(
        values[-1, -1]
    )
    effect = rs.what_if(graph, [("add node", "new"), ("add edge", first, "new")])
    moves = {trace.name: trace for trace in effect.plot().data}
    assert "new" in moves["Added node"].text and moves["Before"].showlegend
    named = [name for name in moves[None].text if name]
    assert named[:2] == ["new", effect.table.index[0]]
    assert set(named) <= {"new", *effect.table.index[:10]}
    assert any(
        "new" in (t.text if t.text is not None else [])
        for t in rs.plots.what_if_figure(effect, "drawing").data
    )
    runs = list(rs.consistency(graph, ["degree"]))
    assert rs.plots.consistency_test_figure(runs, "means").data[0].y[-1] == 0
    assert rs.plots.consistency_test_figure(runs).data[0].y[0] == 1


def test_a_name_moves_to_a_side_that_no_line_crosses():
    points, ranks, lengths = np.array([[0.5, 0.5]]), np.array([0]), np.array([8])
    above = np.linspace([0, 0.53], [1, 0.53], 50)
    assert first_names(points, ranks, lengths, above[:0]) == {0: "top center"}
    assert first_names(points, ranks, lengths, above) == {0: "bottom center"}


def test_the_change_map_names_those_whose_arrows_it_draws():
    result = rs.compare_roles(rs.organisation(teams=4, quarters=2))
    changed = result.changes[result.changes.changed].nlargest(10, "impact")
    figure = result.plot("map")
    _, arrows, _, names = figure.frames[1].data
    assert list(names.text) == changed.node.tolist() != []
    assert names.x == pytest.approx(arrows.x[1::3]) and arrows.meta["avoid"]
    assert {*figure.data[-1].text} <= {*names.text}  # In a viewer without the chart script.


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({"kind": "pie"}, "Choose from: map"),
        ({"kind": "matrix", "size_by": "degree"}, "no option 'size_by'"),
        ({"colour_by": "age"}, "Nodes have no 'age'"),
        ({"select": ["Nobody"]}, "No node is named"),
        ({"size_by": pd.Series({"Valjean": "big"})}, "Sizes need numbers"),
    ],
)
def test_bad_options_are_refused(roles, arguments, complaint):
    with pytest.raises(rs.InputError, match=complaint):
        roles.plot(**arguments)


def test_a_crowded_map_shows_a_class_that_is_second_everywhere():
    cells, classes = np.arange(40_000) // 10, (np.arange(40_000) % 10 < 3).astype(int)
    picked, sizes = np.arange(40_000) == 5, np.ones(40_000)
    shown = leaders(cells, classes, picked, sizes, by_lot=True)
    assert classes[shown].mean() == pytest.approx(0.3, abs=0.04)
    assert (cells[shown] == np.arange(4_000)).all()
    assert shown[0] == 5
    assert not classes[leaders(cells, classes, picked, sizes, by_lot=False)].any()

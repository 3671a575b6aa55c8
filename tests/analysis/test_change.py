"""Comparing roles across graphs, against changes that were planted."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import rolescope as rs
from benchmarks.change import halved, quality, redrawn
from rolescope.analysis.change import series
from rolescope.analysis.change.edges import REACH, degree_shifts
from rolescope.errors import Cancelled

QUARTERS = rs.organisation(quarters=4, seed=7)
EMPTY = rs.Graph.from_edges([], [], [])


@pytest.fixture(scope="module")
def result():
    return rs.compare_roles(QUARTERS)


def posts(changes, column):
    pairs = zip(changes.node, changes[column], strict=True)
    return np.array([QUARTERS[quarter].attributes["true role"][node] for node, quarter in pairs])


def test_the_promoted_rise_and_the_sidelined_fall_and_few_others_are_flagged(result):
    changes = result.changes
    old, new = posts(changes, "before"), posts(changes, "after")
    assert (old != new).sum() == 12
    assert changes.changed[old != new].mean() > 0.9
    assert changes.changed[old == new].mean() < 0.04
    assert set(changes.trend[(old == "staff") & (new == "manager")]) == {"rose"}
    assert set(changes.trend[(old == "manager") & (new == "sidelined")]) == {"fell"}
    assert changes.changed.equals(changes.score > 1)
    assert changes.changed.equals(changes.moved != "")


def test_the_traits_that_moved_are_those_of_the_graphs(result):
    for row in result.changes[result.changes.moved.str.startswith("degree")].itertuples():
        old, new = (
            QUARTERS[name].to_networkx().degree[row.node] for name in (row.before, row.after)
        )
        assert row.moved.startswith(f"degree {old} → {new}")
        assert result.history(row.node).degree[[row.before, row.after]].tolist() == [old, new]


def test_arrivals_and_departures_are_not_changes(result):
    before, after = set(QUARTERS["Q2"].nodes), set(QUARTERS["Q3"].nodes)
    for table, nodes in [
        (result.changes, before & after),
        (result.arrivals, after - before),
        (result.departures, before - after),
    ]:
        assert sorted(table.node[table["after"] == "Q3"]) == sorted(nodes)
    assert set(result.roles["Q3"].dropna().index) == after


def test_the_tables_agree_with_one_another_and_with_the_model(result):
    applied = result.model.apply(QUARTERS["Q3"])
    assert result.roles["Q3"][applied.graph.index].tolist() == (applied.codes + 1).tolist()
    shares = result.roles["Q3"].value_counts(normalize=True).sort_index()
    np.testing.assert_allclose(result.shares["Q3"][shares.index], shares.astype(float))
    flows = result.flows[result.flows["after"] == "Q3"]
    for end, quarter in (("role before", "Q2"), ("role after", "Q3")):
        assert flows.groupby(end).nodes.sum().tolist() == result.sizes[quarter].tolist()
    assert result.flows.changed.sum() == result.changes.changed.sum()


def test_flags_do_not_depend_on_the_number_of_roles_or_on_other_graphs(result):
    two = rs.compare_roles({name: QUARTERS[name] for name in ("Q1", "Q2")}, 2)
    assert len(two.names) == 2
    np.testing.assert_allclose(two.changes.score, result.changes.score[: len(two.changes)])


@pytest.mark.parametrize("settings", [{}, {"estimate": True}, {"method": "ppr-log"}])
@pytest.mark.parametrize("graph", [QUARTERS["Q1"], nx.cycle_graph(30), nx.path_graph(2)])
def test_identical_graphs_show_no_change_in_any_node_order(graph, settings):
    same = rs.compare_roles([graph, rs.noisy_copy(graph, 0)], **settings)
    assert same.changes.score.max() == 0
    assert same.roles[1].equals(same.roles[2])
    assert not same.series.warnings


def test_one_edge_more_or_less_changes_nobody():
    graph = rs.sample("les-miserables")
    for edge in range(0, graph.edge_count, 40):
        thinned = graph.with_edges(np.arange(graph.edge_count) != edge)
        assert not rs.compare_roles([graph, thinned], 2).changes.changed.any()


def test_luck_of_counting_passes_the_degree_test_as_rarely_as_theory_says():
    rng = np.random.default_rng(0)
    rates = rng.lognormal(2, 1, 50_000)
    shifts = degree_shifts(rng.poisson(rates), rng.poisson(rates / 3))
    assert np.mean(np.abs(shifts) > 1) < 0.004
    assert np.std(shifts * REACH) == pytest.approx(0.9, abs=0.1)


@pytest.mark.parametrize("node", ["Valjean", "Marius", "Fantine"])
def test_a_surge_of_weight_is_a_rise_of_that_node_alone_and_more_scores_more(node):
    graph = rs.sample("les-miserables")
    sources, targets, weights = graph.edges()
    own = (np.array([sources, targets]) == graph.rows([node])[0]).any(axis=0)
    for factors, trend in (([4, 10, 100, 1000], "rose"), ([0.1, 0.01], "fell")):
        scaled = [np.where(own, weights * factor, weights) for factor in factors]
        later = [rs.Graph.from_edges(graph.nodes, sources, targets, each) for each in scaled]
        news = pd.concat([rs.compare_roles([graph, each]).news for each in later])
        assert news[["node", "trend"]].to_numpy().tolist() == [[node, trend]] * len(factors)
        assert (np.diff(news.score) > 0).all()
        assert news.moved.str.startswith("strength").all()
    everyone = rs.Graph.from_edges(graph.nodes, sources, targets, 7 * weights)
    assert rs.compare_roles([graph, everyone]).news.empty


def test_a_few_arcs_that_are_no_longer_returned_change_nobody():
    whole = nx.powerlaw_cluster_graph(500, 4, 0.3, seed=1).to_directed()
    assert rs.compare_roles([rs.noisy_copy(whole, 0.004, seed) for seed in (0, 1)]).news.empty


def test_two_changes_in_an_even_graph_cast_no_doubt_on_the_names():
    ring = nx.watts_strogatz_graph(100, 4, 0)
    later = nx.compose(
        ring, nx.Graph((hub, hub + step) for hub in (3, 50) for step in range(3, 45, 2))
    )
    result = rs.compare_roles([ring, later])
    assert (sorted(result.news.node), result.series.warnings) == ([3, 50], [])


def test_the_news_of_the_mail_is_about_large_nodes(data_folder):
    path = data_folder.parent / "studies" / "mail.csv.gz"
    result = rs.compare_roles(
        rs.read_snapshots(path, every="quarter", directed=True, count_repeats=True)
    )
    top = result.news.head(10)
    told = set(zip(top.node, top.trend, top["after"], strict=True))
    assert {("chief-7", "rose", "2001 Q3"), ("chief-5", "left", "2001 Q4")} <= told
    assert all(result.history(node).degree.max() > 25 for node in top.node)
    nodes = pd.concat(report.nodes for report in result.reports.values())
    sizes, changes = nodes.groupby("role")[["degree", "strength"]].median(), result.changes
    growth = (
        sizes.loc[changes["role after"]].to_numpy() - sizes.loc[changes["role before"]].to_numpy()
    )
    assert not (growth[changes.trend == "fell"] > 0).all(axis=1).any()
    assert not (growth[changes.trend == "rose"] < 0).all(axis=1).any()


def test_graphs_with_and_without_weights_are_refused_but_a_quiet_period_is_not():
    weighted = rs.sample("les-miserables")
    with pytest.raises(rs.InputError, match="Only some graphs have weights: 'a'"):
        rs.compare_roles({"a": weighted, "b": rs.read_graph(weighted, weight=None)})
    log = b"from,to,year,sum\na,b,2001,2\na,b,2001,1\nb,c,2001,1\na,b,2002,1\nb,c,2002,1"
    for options in ({"count_repeats": True}, {"weight": "sum"}):
        assert len(rs.compare_roles(rs.read_snapshots(log, **options)).changes) == 3


@pytest.mark.parametrize("name", ["brokers", "flow"])
def test_planted_changes_are_found(name, data_folder):
    folder, names = data_folder.parent / "roles", (name, f"{name}-later")
    old, new = (
        pd.read_csv(folder / f"{n}-labels.csv", dtype=str, index_col=0).label for n in names
    )
    shared = *(rs.read_graph(folder / f"{n}.csv") for n in names), old != new.reindex(old.index)
    for case in (shared, redrawn(name, 200)):
        auc, found, false_alarms = quality(case)
        assert auc >= 0.92
        assert found >= 0.6
        assert false_alarms <= 0.05


def test_halves_of_one_graph_raise_few_alarms():
    assert quality(halved(rs.sample("les-miserables"), 0))[2] <= 0.05


def test_an_empty_period_is_shown_as_empty_and_stepped_over():
    gapped = rs.compare_roles(
        {"a": EMPTY, "b": QUARTERS["Q1"], "c": nx.Graph(), "d": QUARTERS["Q2"]}
    )
    assert gapped.roles[["a", "c"]].isna().all(axis=None)
    assert gapped.shares.sum().tolist() == pytest.approx([0, 1, 0, 1])
    assert set(zip(gapped.changes["before"], gapped.changes["after"], strict=True)) == {("b", "d")}
    assert "'a' and 'c'" in gapped.changes.attrs["notes"][0]
    assert [frame.name for frame in gapped.plot("map").frames] == [
        "a (empty)",
        "b",
        "c (empty)",
        "d",
    ]
    assert "c<br>(empty)" in gapped.plot().layout.xaxis.ticktext


def test_partial_periods_lead_the_warnings(data_folder, files_folder):
    ward = rs.compare_roles(rs.read_snapshots(data_folder / "hospital-contacts.dat.gz"))
    assert "only 2% of the period 'day 5'" in ward.series.warnings[0]
    assert "need not be midnight" in " ".join(ward.notes)
    messages = rs.compare_roles(rs.read_snapshots(files_folder / "CollegeMsg.txt"))
    assert "only 51% of the period '2004-04'" in messages.series.warnings[0]

    pattern = r"([\d.]+) → ([\d.]+) while most (fell|rose)( further)?"
    moves = messages.changes.moved.str.extractall(pattern)
    own = np.sign(moves[1].astype(float) - moves[0].astype(float))
    same_way = (own == moves[2].map({"fell": -1, "rose": 1}))[own != 0]
    assert same_way.any() and same_way.equals(moves[3].notna()[own != 0])


def test_unrelated_graphs_compare_by_their_shares():
    stars = nx.disjoint_union_all([nx.star_graph(9)] * 3)
    other = nx.relabel_nodes(nx.disjoint_union_all([nx.star_graph(4)] * 5), "n{}".format)
    apart = rs.compare_roles({"nines": stars, "fours": other}, 2)
    assert apart.shares.to_numpy().tolist() == [[0.1, 0.2], [0.9, 0.8]]
    assert apart.changes.empty
    assert "share no node" in apart.notes[0]
    assert all(apart.plot(kind).data for kind in ("flows", "map", "shares"))
    numbered = rs.compare_roles([nx.gnm_random_graph(200, 600, seed) for seed in (0, 1)])
    assert "hardly more alike" in numbered.notes[0]


def test_a_long_series_is_estimated_and_says_so_unless_it_must_be_exact(monkeypatch):
    monkeypatch.setattr(series, "PATIENCE", 0)
    graphs = [nx.barabasi_albert_graph(400, 2, seed) for seed in (0, 1)]
    rough = rs.compare_roles(graphs, probes=16)
    assert "Estimated" in rough.plot().layout.title.text
    assert rough.model.apply(graphs[0]).basis == "exact"
    assert not rs.compare_roles(graphs, exact=True).series.caveat


def test_the_map_keeps_its_axes_and_a_selected_node_leaves_a_trail(result):
    node = result.changes.node[0]
    chart = result.plot("map", select=[node], period="Q3")
    row = result.roles.index.get_loc(node)
    places = [frame.data[2].x[frame.data[2].customdata == row][0] for frame in chart.frames]
    np.testing.assert_allclose(chart.frames[2].data[0].x[:-1], places[:3], rtol=1e-5)
    limits = chart.layout.xaxis.autorangeoptions
    everywhere = np.concatenate([frame.data[2].x for frame in chart.frames])
    assert limits.minallowed < everywhere.min() < everywhere.max() < limits.maxallowed


def test_users_text_stays_text():
    graph = nx.relabel_nodes(nx.star_graph(30), {0: "<a href='x'>"})
    marked = rs.compare_roles({"<img>": graph, "<i>": nx.relabel_nodes(graph, {7: 99})})
    marked = marked.renamed({1: "<u>"})
    for kind in ("flows", "map", "shares"):
        chart = marked.plot(kind, select=["<a href='x'>"])
        shown = str([chart.data, chart.layout.xaxis, [frame.data for frame in chart.frames]])
        assert not any(tag in shown for tag in ("<a ", "<img", "<u>"))


def test_nodes_may_be_named_by_tuples():
    grids = rs.compare_roles([nx.grid_2d_graph(5, 5)] * 2)
    assert grids.history((0, 0)).degree.tolist() == [2, 2]
    assert grids.flows.nodes.sum() == 25
    assert len(grids.plot("map", select=[(0, 0)]).frames) == 2


def test_numbered_graphs_keep_whole_numbers_where_nobody_arrives():
    flows = rs.compare_roles([nx.star_graph(9), nx.star_graph(8)]).flows
    assert {f"{row.before} to {row.after}" for row in flows.itertuples()} == {"1 to 2"}


def test_cancelling_stops_the_work():
    def cancel(share):
        if share > 0.3:
            raise Cancelled

    with pytest.raises(Cancelled):
        rs.compare_roles(QUARTERS, progress=cancel)


@pytest.mark.parametrize(
    ("graphs", "settings", "message"),
    [
        (QUARTERS["Q1"], {}, "dict or a list"),
        ({"a": QUARTERS["Q1"], "b": EMPTY}, {}, "nothing to compare in 1 graph"),
        ([nx.path_graph(3), nx.path_graph(3, nx.DiGraph)], {}, "Only some graphs are directed"),
        ([nx.path_graph(2)] * 201, {}, "over the limit of 200"),
        (QUARTERS, {"method": "rolx"}, "cannot compare"),
        (QUARTERS, {"count": 0}, "number of roles"),
    ],
)
def test_bad_input_is_refused(graphs, settings, message):
    with pytest.raises(rs.InputError, match=message):
        rs.compare_roles(graphs, **settings)

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform
from sklearn.decomposition import PCA
from sklearn.manifold import ClassicalMDS, smacof

import rolescope as rs
from rolescope.analysis.maps import projection
from rolescope.analysis.maps.crowds import MAX_CELLS, shared_markers
from rolescope.plots.colouring import by_role
from rolescope.plots.maps import map_figure


def cloud(rows, columns=8, seed=0):
    return np.random.default_rng(seed).exponential(size=(rows, columns)) * 0.7 ** np.arange(columns)


@pytest.mark.parametrize("shape", [(60, 8), (6, 40)])
def test_pca_matches_scikit_learn_with_repeated_rows(shape):
    values = cloud(*shape)[[*range(shape[0]), 0, 0, 3]]
    ours, theirs = rs.project(values, dimensions=3), PCA(3).fit(values)
    np.testing.assert_allclose(abs(ours.points), abs(theirs.transform(values)), atol=1e-9)
    np.testing.assert_allclose(ours.explained, theirs.explained_variance_ratio_)
    np.testing.assert_allclose((values - ours.centre) @ ours.axes, ours.points, atol=1e-12)


def test_classical_mds_matches_the_distance_matrix_route():
    values = cloud(50)
    theirs = ClassicalMDS(2, metric="precomputed").fit_transform(squareform(pdist(values)))
    np.testing.assert_allclose(
        abs(rs.project(values, "classical-mds").points), abs(theirs), atol=1e-9
    )


def stress(points, values):
    return np.linalg.norm(pdist(points) - pdist(values)) / np.linalg.norm(pdist(values))


def test_metric_mds_lowers_stress_as_far_as_scikit_learn():
    values = cloud(120)
    ours, start = rs.project(values, "metric-mds"), rs.project(values)
    theirs = smacof(squareform(pdist(values)), init=start.points, n_init=1)[0]
    assert ours.stress == pytest.approx(stress(ours.points, values))
    assert ours.stress < min(0.85 * start.stress, 1.02 * stress(theirs, values))


def test_landmarks_come_close_to_full_mds(monkeypatch):
    values = cloud(700)
    full = rs.project(values, "metric-mds")
    monkeypatch.setattr(projection, "MAX_EXACT_MDS", 300)
    rough = rs.project(values, "metric-mds")
    assert (full.landmarks, rough.landmarks) == (0, 200)
    assert stress(rough.points, values) < 1.1 * full.stress


@pytest.mark.parametrize("kind", projection.PROJECTIONS)
def test_axes_hold_still_as_the_horizon_moves(kind):
    graph, before = rs.sample("les-miserables"), None
    for horizon in range(10, 50, 3):
        points = rs.project(rs.embed(graph, horizon=horizon), kind, like=before).points
        assert before is None or ((points * before).sum(axis=0) > 0).all()
        before = points
    flipped = rs.project(rs.embed(graph), kind, like=-before).points
    assert ((flipped * before).sum(axis=0) < 0).all()


@pytest.mark.parametrize("values", [[[1.0]], [[1, 2]] * 3, [[0], [1], [5]]])
def test_too_few_directions_give_flat_axes(values):
    points = rs.project(values, "metric-mds", 3).points
    np.testing.assert_allclose(pdist(points), pdist(values), atol=1e-12)


@pytest.mark.parametrize("method", ["ppr", "ppr-log"])
def test_the_barbell_is_as_the_thesis_describes(method):
    mapped = rs.project(rs.embed(rs.sample("barbell"), method, horizon=20))
    assert np.bincount(mapped.groups).tolist() == [18, 2, 2, 2, 2, 2, 2]
    apart = squareform(pdist(mapped.points))
    along_the_path = [apart[node, node + 1] for node in range(10, 14)]
    assert along_the_path == sorted(along_the_path, reverse=True)
    assert apart[9, 0] < apart[9, 10:20].min() / 4


def test_a_crowded_map_shares_markers_among_near_nodes():
    mapped = rs.project(cloud(30_000))
    groups = shared_markers(mapped)
    assert MAX_CELLS / 4 < groups.max() < MAX_CELLS
    busiest = mapped.points[groups == np.bincount(groups).argmax()]
    assert (np.ptp(busiest, axis=0) < np.ptp(mapped.points, axis=0) / 40).all()
    graph = rs.Graph.from_edges(range(30_000), [], [])
    figure = map_figure(mapped, graph, colour_by=by_role(np.zeros(30_000, int)), select=[777])
    assert list(figure.data[-1].customdata) == [777]

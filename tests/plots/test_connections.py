"""How roles connect."""

import numpy as np
import pytest

import rolescope as rs
from rolescope.analysis.maps.blocks import ordered_matrix, role_order


def test_blocks_are_shaded_by_density_against_degrees():
    report = rs.find_roles(rs.sample("les-miserables"))
    ratios = report.blocks["ratio"].unstack().to_numpy()
    shades = report.plot("connections").data[0].z
    assert 2**shades == pytest.approx(np.clip(ratios, 0.25, 4))
    assert shades == pytest.approx(shades.T)


@pytest.mark.parametrize("size", [12, 900])
def test_the_ordered_matrix_keeps_the_density_of_each_block(size):
    rng = np.random.default_rng(0)
    labels = rng.choice([-1, 0, 2], size, p=[0.1, 0.3, 0.6])
    linked = rng.random((size, size)) < np.where(labels[:, None] > labels, 0.5, 0.05)
    graph = rs.Graph.from_edges(range(size), *linked.nonzero(), directed=True)
    borders, picture = ordered_matrix(graph, labels, 3)
    for a in (0, 2):
        for b in (0, 2):
            block = picture[borders[a] : borders[a + 1], borders[b] : borders[b + 1]]
            assert block.mean() == pytest.approx(linked[labels == a][:, labels == b].mean(), 0.03)
    if size == 12:
        order = role_order(graph, labels)
        widths = np.diff(borders) // np.maximum(np.bincount(labels[order]), 1)
        firsts = np.cumsum(widths[labels[order]]) - 1
        assert (picture[np.ix_(firsts, firsts)] == linked[np.ix_(order, order)]).all()

"""The recurrent classifier."""

import numpy as np
import pytest

import rolescope as rs

torch = pytest.importorskip("torch")
from rolescope.analysis.experiments.lstm import Network, lstm_predictions  # noqa: E402


def test_the_network_has_the_shape_and_start_of_the_thesis():
    network = Network(7, 4, torch.Generator().manual_seed(0))
    trained = sum(p.numel() for p in network.parameters() if p.requires_grad)
    assert trained == 4 * 16 * (7 + 16 + 1) + (16 + 1) * 4
    recurrent = network.lstm.weight_hh_l0.detach().numpy()
    assert recurrent.T @ recurrent == pytest.approx(np.eye(16), abs=1e-5)
    assert network.lstm.weight_ih_l0.abs().max() <= (6 / (7 + 64)) ** 0.5
    assert network.lstm.bias_ih_l0.tolist() == [0] * 16 + [1] * 16 + [0] * 32


def test_it_reads_the_order_of_steps_and_leaves_global_randomness_alone():
    values = np.sort(np.random.default_rng(0).normal(size=(300, 6, 1)), axis=1)
    classes = np.arange(300) % 2
    values[classes == 1] = values[classes == 1, ::-1]
    before = torch.get_rng_state()
    first, second = (lstm_predictions(values[:200], classes[:200], values[200:], 1) for _ in "12")
    assert (first == classes[200:]).mean() > 0.95
    assert np.array_equal(first, second)
    assert torch.equal(before, torch.get_rng_state())


def test_only_methods_with_time_steps_are_read():
    graph, lstm = rs.generate("house"), rs.Protocol("lstm", splits=1)
    methods = ["rolx", rs.make_method("ppr-log", horizon=8)]
    table = rs.score_table(rs.compare_methods(graph, "true role", methods, [lstm]))
    assert table["method"].tolist() == ["majority class", "degree alone", "ppr-log (horizon=8)"]
    assert table["accuracy"].iloc[-1] > table["accuracy"].iloc[0]
    with pytest.raises(rs.InputError, match="rolx has none"):
        rs.classify(graph, "true role", "rolx", lstm)

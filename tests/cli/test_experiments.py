"""The commands classify, consistency and shapes."""

import io
import shutil
from pathlib import Path

import pandas as pd
import pytest

import rolescope as rs
from rolescope.analysis.experiments import classification
from rolescope.cli import main

SAMPLES = Path(__file__).parents[2] / "sample_graphs"
HOUSES, ROLES = str(SAMPLES / "houses.csv"), str(SAMPLES / "houses-labels.csv")
CLASSIFY = ["classify", HOUSES, "--labels", ROLES, "--splits", "2"]


def printed(capsys, *arguments, status=0):
    assert main([*map(str, arguments)]) == status
    return pd.read_csv(io.StringIO(capsys.readouterr().out))


def test_classify_prints_what_the_library_gives(capsys):
    options = ["-m", "ppr", "-m", "rolx", "-T", 9, "-c", "svm", "--seed", 5, "--no-standardise"]
    table = printed(capsys, *CLASSIFY, *options)
    methods = [rs.make_method("ppr", horizon=9, seed=5), rs.make_method("rolx", seed=5)]
    graph, protocol = rs.read_graph(HOUSES, attributes=ROLES), rs.Protocol("svm", 2, 5, False)
    expected = rs.score_table(rs.compare_methods(graph, "label", methods, [protocol]))
    pd.testing.assert_frame_equal(table, expected, check_dtype=False)


def test_predictions_keep_the_names_of_nodes_and_classes(capsys, tmp_path):
    edges, labels, found, confusion = (tmp_path / f"{name}.csv" for name in "elpc")
    edges.write_text("".join(f"0{hub},{hub}{leaf}\n" for hub in range(1, 9) for leaf in "abc"))
    labels.write_text("node,kind\n" + "".join(f"0{hub},1\n{hub}a,2\n" for hub in range(1, 8)))
    printed(
        capsys,
        "classify",
        edges,
        "--labels",
        labels,
        "--predictions",
        found,
        "--confusion",
        confusion,
    )
    predicted = pd.read_csv(found, dtype=str).set_index("node")["predicted"]
    assert (len(predicted), predicted["08"], predicted["8c"]) == (18, "1", "2")
    assert pd.read_csv(confusion, index_col=0).to_numpy().trace() == 20 * 3


@pytest.mark.parametrize(
    ("experiment", "rows"),
    [("methods", 3), ("grid", 65), ("ranges", 191), ("one-against-rest", 18)],
)
def test_each_experiment_gives_a_table_and_a_figure(capsys, tmp_path, experiment, rows):
    plot = tmp_path / "figure.html"
    options = ["--splits", 1, "-m", "ppr", "-c", "svm", "--experiment", experiment, "--plot", plot]
    assert len(printed(capsys, *CLASSIFY, *options)) == rows
    assert "egree alone" in plot.read_text("utf-8")


def test_ctrl_c_keeps_the_cells_that_have_finished(capsys, monkeypatch):
    real = classification.score_features

    def interrupted(*arguments, **setting):
        if setting.get("T") == 25:
            raise KeyboardInterrupt
        return real(*arguments, **setting)

    monkeypatch.setattr(classification, "score_features", interrupted)
    table = printed(capsys, *CLASSIFY, "--experiment", "grid", status=130)
    assert table["T"].dropna().tolist() == [10, 15, 20]


def test_consistency_prints_every_measure_at_every_share(capsys, tmp_path):
    plot = tmp_path / "figure.html"
    table = printed(capsys, "consistency", HOUSES, "--keep", 1, "--keep", 0.5, "--plot", plot)
    assert table["mean"].tolist()[:5] == [0, 0, 1, 1, 1]
    assert table["nodes"].tolist() == [80] * 5 + [40] * 5
    assert "Spearman" in plot.read_text("utf-8")


def test_shapes_prints_the_clean_and_perturbed_rows(capsys, tmp_path):
    plot = tmp_path / "figure.html"
    table = printed(capsys, "shapes", "-m", "ppr-log", "--samples", 2, "--plot", plot)
    assert table["noise"].tolist() == [0, 0.1]
    assert table["accuracy"][0] == 1 > table["accuracy"][1]
    assert "Random edges added" in plot.read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["classify", HOUSES], "--labels"),
        ([*CLASSIFY, "--column", "kind"], "no attribute 'kind'"),
        ([*CLASSIFY, "-m", "rolx", "-T", "5"], "no setting 'horizon'"),
        ([*CLASSIFY, "-m", "rolx", "--experiment", "grid"], "no α or T"),
        ([*CLASSIFY, "-T", "5", "--experiment", "grid"], "Leave them out"),
        ([*CLASSIFY, "-m", "ppr", "-m", "rolx", "--confusion", "c.csv"], "one method"),
        ([*CLASSIFY, "-o", "scores.doc"], "cannot be saved"),
        (["consistency", HOUSES, "--keep", "50"], "at most 1"),
        (["consistency", HOUSES, "--set", "probes=9"], "Only an estimate"),
        (["shapes", "--shape", "moon"], "no shape 'moon'"),
    ],
)
def test_bad_requests_are_refused_before_any_result(capsys, arguments, message):
    assert main(arguments) == 1
    said = capsys.readouterr()
    assert message in said.err
    assert not said.out


def test_predictions_never_replace_the_labels(capsys, tmp_path):
    labels = Path(shutil.copy(ROLES, tmp_path))
    assert main(["classify", HOUSES, "--labels", str(labels), "--predictions", str(labels)]) == 1
    assert labels.read_bytes() == Path(ROLES).read_bytes()


def test_a_table_of_labels_wins_over_the_graphs_own_attributes(capsys, tmp_path):
    graph, labels = tmp_path / "karate.graphml", tmp_path / "ages.csv"
    rs.write_graph(rs.sample("karate"), graph)
    labels.write_text("node,age\n" + "".join(f"{node},{node % 3}0s\n" for node in range(34)))
    assert main(["classify", str(graph), "--labels", str(labels), "--splits", "1"]) == 0
    assert "Predicting 'age': 3 classes" in capsys.readouterr().err


def test_a_default_setting_changes_neither_method_nor_score(capsys):
    pd.testing.assert_frame_equal(printed(capsys, *CLASSIFY, "-T", 50), printed(capsys, *CLASSIFY))

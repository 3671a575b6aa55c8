"""The reproduction, on small generated graphs that stand in for the real ones."""

from dataclasses import replace

import networkx as nx
import pandas as pd
import pytest

import rolescope as rs
from rolescope.cli import main
from rolescope.datasets import catalogue
from rolescope.io.convert import as_graph
from rolescope.reproduce import chapter3, plan, published, report, walks

TINY = replace(
    plan.QUICK,
    shares=(1.0, 0.5),
    grid=plan.Grid((4, 6), (1, 0.5), 1),
    lstm_grid=plan.Grid((4,), (1,), 1),
    samples=1,
)


@pytest.fixture
def stand_ins(monkeypatch):
    graph = as_graph(nx.powerlaw_cluster_graph(24, 2, 0.5, seed=0))
    labelled = replace(graph, attributes=pd.DataFrame({"label": graph.degrees > 2}))
    monkeypatch.setattr(report, "load", lambda name: labelled)
    monkeypatch.setattr(plan, "QUICK", TINY)
    for name in ("MAPPED", "CLASSIFIED", "BENCHMARKED"):
        monkeypatch.setattr(walks, name, ("graphwave",))
    monkeypatch.setattr(chapter3, "METHODS", ("struc2vec", "ppr"))


def test_the_report_holds_every_table_beside_the_papers_own(stand_ins, tmp_path):
    pytest.importorskip("torch_geometric")
    assert main(["reproduce", "--quick", "-o", str(tmp_path / "new")]) == 0
    page = (tmp_path / "new" / "report.html").read_text("utf-8")
    files = {path.stem: pd.read_csv(path) for path in (tmp_path / "new").glob("*.csv")}
    assert len(files) == page.count("<h3>") == page.count(">CSV</a>")
    assert {f"table-{n}" for n in (3.1, 3.2, 3.3, 3.4, 3.5, 5.1, 1)} < set(files)
    assert "<script src" not in page
    assert "stopped early" not in page
    spearman = files["table-3.5"].set_index("method")
    assert spearman.loc["ppr", "mean"] == 1
    assert spearman.loc["struc2vec", "thesis mean"] == 0.875
    assert files["table-1"]["paper"][1].startswith("0.60")


def test_ctrl_c_leaves_a_report_that_says_it_is_partial(stand_ins, tmp_path, monkeypatch):
    def interrupt(*arguments, **options):
        raise KeyboardInterrupt

    monkeypatch.setattr("rolescope.reproduce.chapter4.mirror_test", interrupt)
    assert main(["reproduce", "--quick", "--only", "chapter4", "-o", str(tmp_path)]) == 130
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "stopped early" in page
    assert "Figure 4.4" in page


def test_without_the_graphs_it_says_where_to_get_and_put_them(tmp_path, monkeypatch, capsys):
    def offline(*arguments, **options):
        raise OSError

    monkeypatch.setattr("pooch.retrieve", offline)
    monkeypatch.setenv("ROLESCOPE_DATA", str(tmp_path))
    assert main(["reproduce", "--quick", "--only", "chapter4", "-o", str(tmp_path / "out")]) == 1
    said = capsys.readouterr().err
    assert str(tmp_path) in said
    for file in ("facebook348.edgelist", "brazil-airports.edgelist", "labels-brazil-airports.txt"):
        assert catalogue.DOWNLOADS[file]["url"] in said


def test_a_folder_in_use_is_left_alone(tmp_path, capsys):
    (tmp_path / "report.html").write_text("mine")
    assert main(["reproduce", "-o", str(tmp_path)]) == 1
    assert "not empty" in capsys.readouterr().err
    assert (tmp_path / "report.html").read_text() == "mine"


@pytest.mark.parametrize("name", ["facebook", "brazil", "europe", "usa"])
def test_the_real_graphs_are_those_of_the_thesis(data_folder, name):
    ours = rs.summarise(rs.load(name))["value"].tolist()
    assert ours == pytest.approx(published.SUMMARIES[name], abs=0.0051)

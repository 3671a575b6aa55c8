"""The command compare, and known pairs for align."""

import io

import pandas as pd
import pytest

import rolescope as rs
from rolescope.cli import main

QUARTERS = rs.organisation(teams=4, quarters=3)


@pytest.fixture
def mail(tmp_path):
    rows = [
        (*edge, f"2024-0{month}-15")
        for month, graph in zip((1, 2, 4), QUARTERS.values(), strict=True)
        for edge in graph.to_networkx().edges
    ]
    pd.DataFrame(rows, columns=["from", "to", "date"]).to_csv(tmp_path / "mail.csv", index=False)
    return str(tmp_path / "mail.csv")


def test_a_table_is_cut_and_its_changes_are_the_librarys(mail, capsys):
    assert main(["compare", mail, "--every", "month"]) == 0
    printed, said = capsys.readouterr()
    table = pd.read_csv(io.StringIO(printed))
    wanted = rs.compare_roles(rs.read_snapshots(mail, every="month")).changes
    assert table.node[table.changed].tolist() == wanted.node[wanted.changed].tolist()
    assert f"{wanted.node[0]} {wanted.trend[0]} in 2024-02: degree" in said
    assert "'2024-03'" in said


def test_several_files_give_shares_a_model_and_a_figure(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, graph in QUARTERS.items():
        rs.write_graph(graph, f"{name}.graphml")
    saving = ["--out", "shares.csv", "--model-out", "roles.json", "--plot", "map.html"]
    options = ["-k", "3", "--table", "shares", "--figure", "map", *saving]
    assert main(["compare", "Q2.graphml", "Q1.graphml", *options]) == 0
    shares = pd.read_csv("shares.csv")
    assert list(shares)[:4] == ["role", "name", "Q2", "Q1"]
    assert shares.Q1.sum() == pytest.approx(1)
    assert list(rs.read_role_model("roles.json").names) == shares.name.tolist()
    assert (tmp_path / "map.html").exists()


def test_one_period_is_refused_in_one_line(mail, capsys):
    assert main(["compare", mail, "--every", "year"]) == 1
    assert "make the periods shorter" in capsys.readouterr().err


def test_align_keeps_the_known_pairs_of_a_file(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, text in {"a": "a b\nb c\n", "b": "x y\ny z\n", "known": "left,right\na,z\n"}.items():
        (tmp_path / name).write_text(text)
    assert main(["align", "a", "b", "--known", "known"]) == 0
    assert pd.read_csv(io.StringIO(capsys.readouterr().out)).b.tolist() == ["z", "y", "x"]

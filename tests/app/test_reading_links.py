"""A link and a snippet each carry every option that a file is read with."""

import pytest

import rolescope as rs
from pages.session.session import Session
from pages.session.sources import File, Source

TRIPS = File(
    "trips.csv", b"from,to,via,km,mode\na,b,x,1,bus\nb,c,y,2,car\nc,a,y,3,bus\nc,d,z,9,bus"
)
OPTIONS = rs.Reading(
    columns=("via", "to"),
    weight="km",
    relation="mode",
    relations=["bus"],
    filters=[("km", "<", "5"), ("from", "not in", ["q,r"])],
    directed=True,
    separator=",",
).options()


def test_a_link_reopens_the_same_graph_with_the_same_node():
    session = Session(opened=TRIPS)
    session.reread(session.name, options=OPTIONS)
    graph = session.graph
    session.select(["y"])
    again = Session(session.written()[0], opened=TRIPS)
    assert again.graph.reading == graph.reading
    assert (again.graph.fingerprint, list(again.selection)) == (graph.fingerprint, ["y"])
    assert again.current.relations == ["bus", "car"]


def test_the_snippet_reads_the_same_graph(tmp_path, monkeypatch):
    (tmp_path / TRIPS.name).write_bytes(TRIPS.data)
    monkeypatch.chdir(tmp_path)
    session = Session()
    named = session.named(session.open(Source("trips", TRIPS, OPTIONS)))
    assert eval(named.code, {"rs": rs}).reading == named.graph.reading


@pytest.mark.parametrize(
    "link",
    [
        {"filters": "__import__('os')"},
        {"filters": '[["km","in",[{}]]]'},
        {"columns": "3"},
        {"loops": "[" * 5000},
    ],
)
def test_a_link_that_cannot_be_followed_says_so(link):
    session = Session({"graph": "karate", **link})
    assert session.graph.reading == rs.Reading()
    assert "cannot be used here" in session.values.remarks[0]

"""The session, without Streamlit."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import rolescope as rs
from pages.common import settings, walk
from pages.session import spelling
from pages.session.session import MAX_OWN, Session
from pages.session.sources import File, Given, Source
from pages.session.worker import Job
from rolescope.analysis.roles.edits import Edit

TRIPS = File("trips.csv", b"from,to\nann,bob\nbob,ann\nbob,cy\ndi,ed\n")
OTHER = File("trips.csv", b"from,to\np,q\nq,p\nq,r\ns,t\n")
NARROW = {"directed": True, "largest_component": True}


def upload(session, file, **options):
    """Open a file as the dialog does."""
    name = session.open(Source(file.name, file, session.options_for(file) | options))
    session.show(name, keep_selection=False)
    return session.current


def reload(session):
    link, kept_in_tab = session.written()
    again = Session(link | kept_in_tab | {"kept": session.spell_kept() or "{}"})
    assert again.written()[0] | session.written()[0] == session.written()[0]
    return again


@pytest.fixture
def begin(monkeypatch):
    """Start a session from a link, as the one that pages read."""
    monkeypatch.setattr("streamlit.session_state", state := {})
    return lambda link: state.setdefault("session", Session(link))


def test_the_session_does_not_import_streamlit():
    code = "import sys, pages.session.session; sys.exit('streamlit' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[2])


def test_a_pasted_graph_does_not_inherit_the_last_uploads_options():
    session = Session()
    assert upload(session, TRIPS, **NARROW).graph.edge_count == 3
    pasted = upload(session, File("pasted.txt", b"a b\nc d\ne f\nf g")).graph
    assert (pasted.edge_count, pasted.directed) == (4, False)


def test_each_graph_keeps_its_own_options():
    session = Session()
    own = upload(session, TRIPS, **NARROW).name
    session.show("karate")
    assert not session.graph.directed
    assert session.written()[0] == {"graph": "karate"}
    session.reread("karate", options={"weight": None})
    session.show(own)
    assert (session.graph.directed, len(session.graph)) == (True, 3)
    assert session.source("karate").options == {"weight": None}


def test_after_a_reload_only_the_same_file_takes_the_links_options_and_selection():
    session = Session()
    upload(session, TRIPS, **NARROW)
    session.select(["cy", "ann"])
    session.work.count = 2
    same, different = reload(session), reload(session)
    with pytest.raises(rs.InputError, match="needs your own file"):
        _ = same.current
    assert upload(same, TRIPS).source.options == NARROW
    assert (list(same.selection), same.work.count) == (["cy", "ann"], 2)
    assert upload(different, OTHER).source.options == {}
    assert different.written()[0] == {"graph": "own", "file": OTHER.digest}


def test_every_graphs_work_outlasts_reloads_in_whichever_order_the_graphs_return():
    session, edits = Session({"graph": "karate"}), (Edit("remove node", "ann"),)
    session.work.name(np.arange(34) % 2, 1, "even")
    session.spell_kept()
    upload(session, TRIPS)
    session.work.count = 2
    session.work.edit(session.graph, edits)
    again = reload(reload(session))
    upload(again, OTHER)  # The same name and edges, in another file.
    assert (again.work.count, again.work.edits) == (None, ())
    again.show("karate")
    assert again.work.names_for(np.arange(34) % 2, "ab") == {1: "even"}
    upload(again, TRIPS)
    assert (again.work.count, again.work.edits) == (2, edits)


def test_a_link_wins_over_the_tab_for_its_own_graph_and_cleared_work_is_forgotten():
    session = Session()
    session.work.count = 2
    again = Session({"roles": "3", "kept": session.spell_kept()})
    assert again.work.count == 3
    again.work.count = None
    assert again.spell_kept() == ""


@pytest.mark.parametrize("kept", ["[", "[1]", "3"])
def test_damaged_work_from_the_tab_is_said_to_be_so(kept):
    session = Session({"kept": kept})
    assert (session.work.count, len(session.values.remarks)) == (None, 1)


def test_a_link_holds_no_name_of_a_node_or_file():
    session = Session()
    session.values.update({"b": upload(session, TRIPS).name})
    session.select(["bob"])
    session.work.edit(session.graph, (Edit("remove node", "ann"),))
    assert not any(word in str(session.written()[0]) for word in ("bob", "ann", "trips"))


def test_a_second_graph_and_lasting_work_outlive_a_change_of_graph():
    session = Session()
    first, second = (session.open(Source(file.name, file)) for file in (TRIPS, OTHER))
    pair = session.named(first), session.named(second)
    _ = session.current
    for slot, lasts in {"alignment": "visit", "mirror": "graph", "walk": "edges"}.items():
        session.jobs[slot] = Job(slot, lambda progress: [], lambda: True, lasts)
    session.show("karate")
    assert len(session.graph) == 34
    assert list(session.jobs) == ["alignment"]
    assert (session.named(first), session.named(second)) == pair
    assert list(session.own.values()) == ["Your file: trips.csv", "Your file: trips.csv (2)"]


def test_labels_can_be_added_to_a_sample_which_other_visitors_do_not_see():
    session = Session({"graph": "four-nodes", "select": "1"})
    assert session.graph.attributes.empty
    session.reread("four-nodes", labels=File("kinds.csv", b"node,kind\na,x\nb,y\n"))
    assert session.graph.attributes.loc["b", "kind"] == "y"
    assert list(session.selection) == ["b"]
    assert Session({"graph": "four-nodes"}).graph.attributes.empty


def test_a_graphs_python_reads_it_again(tmp_path, monkeypatch):
    session, labels = Session(), File("kinds.csv", b"node,kind\nann,x\nbob,y\n")
    session.reread(upload(session, TRIPS, **NARROW).name, labels=labels)
    monkeypatch.chdir(tmp_path)
    for file in (TRIPS, labels):
        Path(file.name).write_bytes(file.data)
    again = eval(session.current.code)
    assert again.fingerprint == session.graph.fingerprint
    assert again.attributes.equals(session.graph.attributes)


def test_a_failed_reading_changes_nothing():
    session = Session()
    before, link = upload(session, TRIPS), session.written()[0]
    with pytest.raises(rs.InputError):
        session.open(Source("empty", File("empty.txt", b"")))
    with pytest.raises(rs.InputError):
        session.reread(before.name, options={"separator": ";"})
    assert (session.current, session.written()[0], len(session.own)) == (before, link, 1)


def test_the_selection_is_by_name_and_in_the_order_chosen():
    session = Session()
    name = upload(session, TRIPS).name
    session.pick(["ed"])
    session.pick(["cy", "ann"], add=True, click=False)
    assert session.rows(session.graph.index).tolist() == [4, 2, 0]
    session.reread(name, options=NARROW)
    assert list(session.graph.index[session.rows(session.graph.index)]) == ["cy", "ann"]
    session.show(session.open(Source("May", Given(rs.read_graph(b"x ed\ned ann"), ""))))
    assert session.rows(session.graph.index).tolist() == [1, 2]


def test_only_a_click_on_what_is_selected_unselects_it():
    session = Session()
    session.select("abc")
    session.pick("cba", click=False)
    session.pick("b", add=True)
    assert list(session.selection) == ["c", "a"]
    session.pick("a")
    assert list(session.selection) == ["a"]
    session.pick("a")
    assert session.selection.empty


def test_stores_survive_what_empties_the_cache():
    session = Session()
    session.work.edit(session.graph, (Edit("remove node", session.graph.nodes[3]),))
    session.cache["slot"] = ["old"]
    session.show("karate")
    assert session.work.edits == ()
    assert not session.cache
    session.show("barbell")
    assert len(session.work.edits) == 1


def test_edits_survive_a_reload():
    session = Session({"graph": "les-miserables"})
    edits = (Edit("add node", "7"), Edit("add edge", "7", "Javert", 2.5))
    session.work.edit(session.graph, edits)
    assert reload(session).work.edits == edits


@pytest.mark.parametrize(
    "link",
    [
        {"edits": "[[1]]"},
        {"edits": '[["remove node",99,null,null]]'},
        {"edits": '[["remove node",[],{},null]]'},
        {"edits": "[" * 5_000},
        {"select": "3-1"},
        {"direction": "up"},
    ],
)
def test_a_damaged_link_is_remarked_on(link):
    session = Session(link)
    assert len(session.graph) == 30
    assert next(iter(link)) in session.values.remarks[0]
    assert session.written()[0] == {}


def test_a_link_without_a_checksum_serves_the_first_file(begin):
    link = {"graph": "own", "direction": "directed", "select": "0-1", "T": "9", "awe.length": "2"}
    session = begin(link)
    assert upload(session, TRIPS).graph.directed
    assert list(session.selection) == ["ann", "bob"]
    assert walk.current().horizon == 9
    assert settings.method("awe").length == 2
    assert session.written()[0] == link | {"file": TRIPS.digest}


def test_rows_are_spelt_and_read_back_in_any_order():
    rng, graph = np.random.default_rng(0), rs.sample("karate")
    for size in range(len(graph)):
        rows = np.roll(np.sort(rng.permutation(len(graph))[:size]), rng.integers(9)).tolist()
        assert spelling.parse_rows(spelling.spell_rows(rows), graph) == rows


@pytest.mark.parametrize("name", settings.METHOD_TITLES)
def test_a_methods_python_makes_that_method(begin, name):
    begin({"alpha": "-3,-2", "T": "7", "seed": "5", "rolx.seed": "1", "exact": "true"})
    method = settings.method(name)
    assert eval(settings.code(method)).key == method.key
    assert method.seed == (1 if name == "rolx" else 5 * method.uses_chance)
    assert getattr(method, "horizon", 7) == 7


def test_only_so_many_own_graphs_are_kept():
    session = Session()
    shown = upload(session, TRIPS).name
    for number in range(MAX_OWN + 3):
        last = session.open(Source("n", File("n.txt", f"a {number}".encode())))
    assert len(session.own) == MAX_OWN
    assert {shown, last} <= set(session.own)

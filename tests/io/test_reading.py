"""One frozen set of options, and the filters and counts among them."""

import io
import json
import pickle
from dataclasses import FrozenInstanceError

import numpy as np
import pandas as pd
import pytest

import rolescope as rs
from rolescope.cli import main
from tests.io.test_tables import edges

LOG = (
    "from,to,sent,kind,size\n"
    "old,a,1979-12-31 21:00,cc,1\n"
    "a,b,2001-03-01 09:00,to,10\n"
    "b,a,2001-03-31 23:30,to,9\n"
    "b,c,2001-04-01 00:00,cc,\n"
    "c,d,2002-01-01 10:00,bcc,2\n"
)


def test_a_graph_keeps_the_options_that_read_it_again():
    graph = rs.read_graph(LOG.encode(), count_repeats=True, filters=[("kind", "in", ["to", "cc"])])
    assert graph.reading == rs.Reading(count_repeats=True, filters=[["kind", "in", ("to", "cc")]])
    assert rs.read_graph(LOG.encode(), **vars(graph.reading)).fingerprint == graph.fingerprint
    assert pickle.loads(pickle.dumps(graph)).reading in {graph.reading}
    with pytest.raises(FrozenInstanceError):
        graph.reading.directed = True


@pytest.mark.parametrize(
    ("test", "expected"),
    [
        (("sent", ">=", "1999-01-01"), "a>b b>a b>c c>d"),
        (("sent", "<=", "2001-03-31"), "a>b b>a old>a"),
        (("sent", ">", "2001-03"), "b>c c>d"),
        (("sent", "==", 2001), "a>b b>a b>c"),
        (("sent", "!=", "2001-03"), "b>c c>d old>a"),
        (("sent", "<", pd.Timestamp("2001-03-31 23:30")), "a>b old>a"),
        (("size", ">=", 9), "a>b b>a"),
        ((5, "<", "9"), "c>d old>a"),
        (("size", "=", 10.0), "a>b"),
        (("KIND", "not in", ["to", "cc"]), "c>d"),
        (("from", "==", "b"), "b>a b>c"),
    ],
)
def test_a_filter_keeps_its_rows_and_only_their_nodes(test, expected):
    for source in (LOG.encode(), pd.read_csv(io.StringIO(LOG), parse_dates=["sent"])):
        graph = rs.read_graph(source, filters=[test], directed=True)
        assert edges(rs.graph_bytes(graph, "csv")) == expected
        assert f"dropped {5 - graph.edge_count}" in " ".join(graph.notes)


@pytest.mark.parametrize("seed", range(5))
def test_filtering_is_like_reading_fewer_rows(seed):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(rng.integers(30, size=(80, 2)), columns=["source", "target"])
    table["weight"], table["year"] = rng.integers(-3, 9, 80), rng.integers(2000, 2010, 80)
    tests = [("weight", ">", 0), ("year", "<=", 2005)]
    found = rs.read_graph(table.to_csv(index=False).encode(), filters=tests)
    wanted = rs.read_graph(table.query("weight > 0 and year <= 2005").to_csv(index=False).encode())
    assert (found.nodes, found.fingerprint) == (wanted.nodes, wanted.fingerprint)


def test_a_filter_leaves_the_nodes_that_a_graph_file_declares():
    saved = rs.graph_bytes(rs.read_graph(b"a b 1\nb c 5"))
    assert edges(saved, filters=[("weight", ">", 2)]) == "a b-c:5"


@pytest.mark.parametrize(
    ("test", "message"),
    [
        (("size", ">", 99), "None of the 5 rows"),
        (("kind", "==", "To"), "holds 'cc', 'to' and 'bcc'"),
        (("kind", ">", "b"), "neither numbers nor dates"),
        (("sent", ">", "01/02/2001"), "like 2024-01-31"),
        (("size", ">", "__import__('os')"), "compares with numbers"),
        (("when", ">", 1), "no column 'when'"),
        (("size", "~", 1), "The comparisons are"),
        ("size > 1", "not a column, a comparison and a value"),
    ],
)
def test_a_filter_that_cannot_be_meant_is_refused(test, message):
    with pytest.raises(rs.InputError, match=message):
        edges(LOG, filters=[test])


def test_codes_compare_as_text_and_unclear_numbers_are_refused():
    assert edges("from,to,zip\na,b,007\nb,c,7", filters=[("zip", "==", "7")]) == "b-c"
    assert edges("from;to;km\na;b;1,500\nb;c;3", filters=[("km", "<", 2)]) == "a-b"
    with pytest.raises(rs.InputError, match="decimal mark"):
        edges('from,to,km\na,b,"1,500"\nb,c,3', filters=[("km", "<", 2)])


def test_an_accent_stored_in_two_ways_is_one_relation_and_one_value():
    log = "from,to,relation\na,b,caf\u00e9\nb,c,cafe\u0301\nc,d,tea"
    relations = rs.read_graph(log.encode()).relations
    assert {name: graph.edge_count for name, graph in relations.items()} == {"café": 2, "tea": 1}
    assert edges(log, filters=[("relation", "==", "café")]) == "a-b b-c"


def test_a_reply_counts_as_a_repeat():
    assert edges("a b\nb a", count_repeats=True) == "a-b:2"
    assert edges("a b 7\na b 7\nb c 1", count_repeats=True, weight=None) == "a-b:2 b-c:1"


def test_every_command_filters_and_counts(tmp_path, capsys):
    (log := tmp_path / "log.csv").write_text(LOG)
    flags = ["--count-repeats", "--filter", "sent>=1999-01-01", "--filter", "kind in to,cc"]
    assert main(["info", str(log), "--json", *flags]) == 0
    facts = json.loads(capsys.readouterr().out)
    assert (facts["nodes"], facts["edges"], facts["weighted"]) == (3, 2, True)


@pytest.mark.parametrize("text", [LOG, "graph [ node [ id 1 ] ]", "*Vertices 2\n*Edges\n1 2"])
def test_a_part_that_the_file_lacks_is_refused(text):
    with pytest.raises(rs.InputError, match="no part 'advice'"):
        edges(text, part="advice")


def test_only_options_are_named_as_flags(tmp_path, capsys):
    (table := tmp_path / "t.csv").write_text("from,to,weight\na,b,header=True\n")
    assert main(["info", str(table)]) == 1
    assert "'header=True'. Correct it, or use --ignore-weights" in capsys.readouterr().err
    with pytest.raises(rs.WeightError, match="use weight=None"):
        rs.read_graph(table)

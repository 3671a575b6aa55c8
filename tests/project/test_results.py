"""What every result promises: a table, notes and a plot, in a notebook and in saved files.

Its other tables are found by looking through it, and a kind of result that is not listed fails.
"""

import io
import pickle
import zipfile
from functools import cache

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import rolescope as rs
from rolescope.core.notes import PARTIAL, notes_of
from rolescope.io.convert import as_graph
from rolescope.io.write.files import table_formats

EDGES = nx.to_pandas_edgelist(nx.lollipop_graph(8, 9)).astype(str)
TABLE = pd.concat([EDGES, EDGES.head(1)])
"""An edge table with a repeat, which converting it merges and notes."""
(NOTE,) = [note for note in as_graph(TABLE).notes if "repeat" in note]
LABELS = {str(node): "clique" if node < 8 else "tail" for node in range(16)}
FEW = rs.Protocol(splits=2)

BY_METHOD = {
    "embed": lambda **s: rs.embed(TABLE, **s),
    "project": lambda **s: rs.project(rs.embed(TABLE, **s)),
    "find_roles": lambda **s: rs.find_roles(TABLE, **s),
    "evidence": lambda **s: rs.find_roles(TABLE, **s).evidence(),
    "explain": lambda **s: rs.find_roles(TABLE, **s).explain("0"),
    "compare": lambda **s: rs.find_roles(TABLE, **s).compare("0", "12"),
    "test": lambda **s: rs.find_roles(TABLE, **s).test(pd.Series(LABELS)),
    "apply": lambda **s: rs.find_roles(EDGES).model.apply(TABLE, **s),
    "look_alikes": lambda **s: rs.look_alikes(TABLE, "0", **s),
    "unusual_nodes": lambda **s: rs.unusual_nodes(TABLE, **s),
    "what_if": lambda **s: rs.what_if(TABLE, [("remove node", "0")], **s),
    "compare_roles": lambda **s: rs.compare_roles({"a": TABLE, "b": TABLE}, **s),
    "transfer_labels": lambda **s: rs.transfer_labels(TABLE, TABLE, LABELS, **s),
    "model": lambda **s: rs.find_roles(TABLE, **s).model,
    "Embedding": lambda **s: rs.find_roles(TABLE, **s).embedding,
    "mirror_test": lambda **s: rs.mirror_test(TABLE, levels=[0.1], repeats=1, **s),
    "classify": lambda **s: rs.classify(TABLE, LABELS, protocol=FEW, **s),
    "Scores": lambda **s: rs.classify(TABLE, LABELS, protocol=FEW, **s).scores,
    "compare_methods": lambda **s: rs.compare_methods(TABLE, LABELS, ["ppr"], [FEW], **s),
    "one_against_rest": lambda **s: rs.one_against_rest(TABLE, LABELS, ["ppr"], FEW, **s),
    "sweep": lambda **s: rs.sweep(TABLE, LABELS, [FEW], horizons=[5], alpha_steps=[1], **s),
    "consistency": lambda **s: rs.consistency(TABLE, shares=[0.5], **s),
    "Comparison": lambda **s: next(rs.consistency(TABLE, shares=[0.5], **s)),
}
OF_GRAPHS = BY_METHOD | {
    "summarise": lambda: rs.summarise(TABLE),
    "propose_settings": lambda: rs.propose_settings(TABLE),
    "align": lambda: rs.align(TABLE, TABLE),
    "group_roles": lambda: rs.group_roles(TABLE),
}
RESULTS = OF_GRAPHS | {"shapes": lambda: rs.shapes_benchmark(["degree"], [0], samples=1)}


@cache
def result_of(name):
    return RESULTS[name]()


def behind(result):
    return getattr(result, "result", result)


def tables_of(result):
    result = behind(result)
    members = {name: getattr(result, name) for name in dir(result) if not name.startswith("_")}
    return {name: m for name, m in members.items() if isinstance(m, pd.DataFrame | pd.Series)}


def lacking(tables, text):
    return [name for name, table in tables.items() if text not in " ".join(notes_of(table))]


@pytest.mark.parametrize("name", RESULTS)
def test_the_contract(name, tmp_path):
    result = result_of(name)
    table = result.table
    assert type(table) is pd.DataFrame and len(table) and table.equals(result.table)
    assert set(result.notes) <= set(notes_of(table))
    assert result.plot().data
    assert "<table" in result._repr_html_() and len(repr(behind(result))) < 300
    rs.write_table(result, tmp_path / "result.csv")
    assert (tmp_path / "result.csv").read_bytes() == rs.table_bytes(table)


def test_a_result_that_is_a_dataframe_is_an_ordinary_one():
    frame = rs.embed(TABLE, horizon=2)
    pd.testing.assert_frame_equal(pickle.loads(pickle.dumps(frame)), frame)
    assert rs.project(frame).plot().data and frame.head().plot.bar


def test_every_kind_of_result_is_checked():
    for name in rs.__all__:
        getattr(rs, name)
    kinds = [rs.Result]
    for kind in kinds:
        kinds += kind.__subclasses__()
    checked = {type(behind(result_of(name))).drawn_by for name in RESULTS}
    assert {kind.drawn_by for kind in kinds if hasattr(kind, "drawn_by")} == checked


@pytest.mark.parametrize("name", OF_GRAPHS)
def test_a_note_from_the_way_in_reaches_every_table(name):
    assert NOTE in " ".join(result_of(name).notes)
    assert lacking(tables_of(result_of(name)), NOTE) == []


def test_an_experiment_runs_once_and_can_be_read_again():
    shares = []
    scores = rs.compare_methods(TABLE, LABELS, ["ppr"], [FEW], progress=shares.append)
    assert next(scores).setting["method"] == "majority class" and max(shares) < 0.1
    first = rs.score_table(scores)
    shares.clear()
    assert len(first) == 3 and first.equals(rs.score_table(scores)) and not shares


def test_a_cancelled_experiment_keeps_what_had_finished_and_says_so():
    def cancel(share):
        if share > 0.06:
            raise rs.Cancelled

    scores = rs.compare_methods(TABLE, LABELS, ["ppr"], [FEW], progress=cancel)
    with pytest.raises(rs.Cancelled):
        list(scores)
    assert len(scores.table) == 2 and PARTIAL in notes_of(rs.score_table(scores))
    assert scores.plot().layout.meta["note"] == PARTIAL


def test_saved_results_name_their_settings():
    awe = rs.make_method("awe", length=5)
    result = rs.classify(TABLE, LABELS, awe, rs.Protocol("svm", 2))
    assert result.table["method"][0] == "awe (length=5)"
    assert rs.consistency(TABLE, [awe], [1]).table["method"][0] == "awe (length=5)"
    heading = rs.table_bytes(result.predictions).decode().splitlines()[0]
    assert "awe (length=5)" in heading and "Linear SVM" in heading
    for other in (rs.embed(TABLE, awe), rs.mirror_test(TABLE, awe, [0], repeats=1)):
        assert "awe (length=5)" in saved_notes(rs.table_bytes(other, "parquet"), "parquet")


def test_roles_have_a_map_and_other_results_say_that_they_have_none():
    assert rs.project(result_of("find_roles")).plot().data
    with pytest.raises(rs.InputError, match="has no map"):
        rs.project(result_of("mirror_test"))


@pytest.mark.parametrize("make", BY_METHOD.values(), ids=BY_METHOD)
def test_every_table_of_an_estimate_says_so(make):
    tables = tables_of(make(estimate=True))
    tables.pop("traits", None)  # These are counted from the graph, and always exact.
    assert lacking(tables, "Estimated") == []


def saved_notes(data, format):
    if format == "xlsx":
        book = zipfile.ZipFile(io.BytesIO(data))
        return "".join(book.read(name).decode() for name in book.namelist())
    if format == "parquet":
        return " ".join(notes_of(pd.read_parquet(io.BytesIO(data))))
    return str(np.load(io.BytesIO(data))["note"]) if format == "npz" else data.decode()


def test_every_saved_file_holds_the_note():
    table = rs.embed(TABLE, horizon=2)
    files = [(rs.table_bytes(table, format), format) for format in table_formats(table)]
    files += [(rs.graph_bytes(TABLE, format), format) for format in ("graphml", "gexf", "csv")]
    assert len(files) == 8
    assert [format for data, format in files if NOTE not in saved_notes(data, format)] == []


def test_the_csv_of_a_clean_graph_holds_only_the_table():
    table = rs.embed(rs.read_graph(b"a b\nb c"), "degree")
    assert notes_of(table)
    assert rs.table_bytes(table).splitlines()[0] == b"node,log degree"

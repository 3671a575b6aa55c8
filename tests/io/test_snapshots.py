"""Cutting edges into periods, against pandas and against small cases worked by hand."""

import io

import numpy as np
import pandas as pd
import pytest

import rolescope as rs
from rolescope.io.read.snapshots.choices import cut_choices


def table(times, name="when"):
    ends = list("abcdefghij")[: len(times) + 1]
    frame = pd.DataFrame({"source": ends[:-1], "target": ends[1:], name: times})
    return frame.to_csv(index=False).encode()


def nodes(graphs):
    return {name: graph.nodes for name, graph in graphs.items()}


def sizes(graphs):
    return {name: graph.edge_count for name, graph in graphs.items()}


def edges(graph):
    triples = zip(*graph.edges(), strict=True)
    return {(graph.nodes[u], graph.nodes[v]): weight for u, v, weight in triples}


@pytest.mark.parametrize("values", [["summer", "spring", "NA"], ["Nov", "Dec", "Jan"]])
def test_an_order_that_the_names_do_not_give_is_asked_for(values):
    data = table(values, "season")
    with pytest.raises(rs.InputError, match="which comes first"):
        rs.read_snapshots(data, by="season")
    graphs = rs.read_snapshots(data, by="season", order=values[::-1])
    assert list(graphs) == values[::-1]
    assert graphs[values[0]].nodes == ["a", "b"]


@pytest.mark.parametrize("names", [["mail-Dec-23", "mail-Jan-24", "mail-Apr-24"], ["w2", "w10"]])
def test_files_that_a_shell_sorted_are_put_in_order_of_time(names, tmp_path):
    for name in names:
        (tmp_path / f"{name}.txt").write_text("a b")
    assert list(rs.read_snapshots(sorted(tmp_path.iterdir()))) == names


@pytest.mark.parametrize(
    ("times", "name", "every", "labels"),
    [
        (["11:15 AM", "12:05 PM", "1:00 PM"], "at", "hour", "11:00|12:00|13:00"),
        (["15-Mar-72", "15-Mar-68"], "date", "decade", "1960 to 1969|1970 to 1979"),
        (["Q1 2024", "2023-Q4"], "when", None, "2023 Q4|2024 Q1"),
        (["2024-W02", "2024-W01"], "when", "week", "2024-01-01|2024-01-08"),
        (["Sept 3rd, 2024", "Oct 1st, 2024"], "when", "month", "2024-09|2024-10"),
        ([1132024, 2012024], "date", "month", "2024-01|2024-02"),
        ([2024013123, 2024020100], "when", "month", "2024-01|2024-02"),
        ([1, 8], "date", "week", "week 1|week 2"),
        ([1999, 2001], "t", None, "1999|2000|2001"),
        ([1999, 2011], "year", "decade", "1990 to 1999|2000 to 2009|2010 to 2019"),
        ([1999, 2001], "year", 5, "1995 to 1999|2000 to 2004"),
        ([20, 86_399, 86_400], "t", "day", "day 1|day 2"),
        ([0, 30_000], "t", "6h", "hour 1 to 6|hour 7 to 12"),
        ([1, 7, 8], "day", "week", "week 1|week 2"),
        ([3, 5], "day", "day", "day 3|day 4|day 5"),
        ([1, 10, 11], "time", 10, "1 to 10|11 to 20"),
        ([0.1, 0.3], "time", 0.1, "0.1 to 0.2|0.2 to 0.3|0.3 to 0.4"),
        (["09:15", "10:05:30"], "at", "hour", "09:00|10:00"),
        (["2024-01-03", "2024-01-08"], "date", "week", "2024-01-01|2024-01-08"),
        (["2024-01-03 17:00", "2024-02-02 01:00"], "date", "30D", "2024-01-03|2024-02-02"),
        (
            ["1/13/24 12:05 AM", "1/13/24 12:05 pm"],
            "at",
            "12h",
            "2024-01-13 00:00|2024-01-13 12:00",
        ),
        (["2023-12-31", "2024-01-01"], "date", "quarter", "2023 Q4|2024 Q1"),
        (["1066-10-14", "1067-01-01"], "date", "year", "1066|1067"),
    ],
)
def test_periods_and_their_names(times, name, every, labels):
    graphs = rs.read_snapshots(table(times, name), every=every)
    assert list(graphs) == labels.split("|")
    assert sum(graph.edge_count for graph in graphs.values()) == len(times)


@pytest.mark.parametrize("seed", range(4))
def test_each_period_has_the_edges_that_pandas_groups_there(seed):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.choice(list("abcdefgh"), (300, 2)), columns=["source", "target"])
    frame["weight"], frame["time"] = rng.integers(1, 9, 300), rng.integers(1.6e9, 1.62e9, 300)
    graphs = rs.read_snapshots(frame.to_csv(index=False).encode(), every="month", directed=True)
    months = frame.groupby(pd.to_datetime(frame["time"], unit="s").dt.strftime("%Y-%m"))
    expected = {
        m: rows.groupby(["source", "target"])["weight"].sum().to_dict() for m, rows in months
    }
    assert {month: edges(graph) for month, graph in graphs.items()} == expected


@pytest.mark.parametrize(
    ("values", "order"),
    [
        ([10, 9, 10], "9|10"),
        (["wave 10", "wave 2", "wave 1"], "wave 1|wave 2|wave 10"),
        (["May", "April", "May"], "April|May"),
        (["after", "before"], "before|after"),
        (["W02 2024", "W52 2023"], "W52 2023|W02 2024"),
        (["H1 2024", "H2 2023"], "H2 2023|H1 2024"),
        (["2012/13", "2011/12", "2009/10"], "2009/10|2011/12|2012/13"),
        (["1Q24", "4Q23", "3Q23"], "3Q23|4Q23|1Q24"),
        (["1:00 PM", "9:30 AM"], "9:30 AM|1:00 PM"),
        ([15022024, 31012024], "31012024|15022024"),
        (["1 Feb 2024", "13 Jan 2024"], "13 Jan 2024|1 Feb 2024"),
    ],
)
def test_categories_come_in_their_own_order(values, order):
    graphs = rs.read_snapshots(table(values, "season"), by="season")
    assert list(graphs) == order.split("|")
    assert "a" in graphs[str(values[0])].nodes


def test_an_edge_lasts_from_its_start_to_its_end():
    data = b"source,target,start_year,end_year\na,b,2000,2001\nb,c,2001,\nc,d,2002,2002"
    expected = {"2000": ["a", "b"], "2001": ["a", "b", "c"], "2002": ["b", "c", "d"]}
    assert nodes(rs.read_snapshots(data)) == expected


def test_a_third_column_of_small_times_is_no_weight():
    graphs = rs.read_snapshots(b"a b 5\nb c 15\nc b 16", every=10)
    assert [edges(graph) for graph in graphs.values()] == [{("a", "b"): 1}, {("b", "c"): 1}]


def test_many_rising_times_in_a_third_column_and_columns_by_number():
    rows = "\n".join(f"a {'bc'[second % 2]} {second}" for second in range(0, 300, 3))
    assert list(rs.read_snapshots(rows.encode(), every=200)) == ["0 to 199", "200 to 399"]
    assert list(rs.read_snapshots(b"from,to,weight,candidate\na,b,2,7", by=4)) == ["7"]


def test_one_direction_holds_for_all_periods():
    rows = "a,b,Directed,1\nb,a,Directed,1\na,c,Directed,2"
    graphs = rs.read_snapshots(f"source,target,type,wave\n{rows}".encode(), by="wave")
    assert [(graph.directed, graph.edge_count) for graph in graphs.values()] == [(1, 2), (1, 1)]


def test_options_apply_to_each_period_and_what_is_left_out_is_noted():
    data = b"from,to,year\na,b,2000\nb,a,2000\nb,c,2000\nx,y,2000\nc,c,2002\nc,a,2002\na,y,"
    kinds = {"a": "p", "b": "q", "c": "r"}
    options = {"count_repeats": True, "self_loops": False, "largest_component": True}
    first, empty, last = rs.read_snapshots(data, attributes=kinds, **options).values()
    assert edges(first) == {("a", "b"): 2, ("b", "c"): 1}
    assert (len(empty), empty.edge_count, edges(last)) == (0, 0, {("a", "c"): 1})
    assert last.attributes["label"].to_dict() == {"a": "p", "c": "r"}
    assert "Left out 1 edge with no time in 'year', from line 8." in last.notes
    assert "Found no edges in 1 period: '2001'." in last.notes


def test_several_files_are_one_graph_each_or_are_pooled(tmp_path):
    (tmp_path / "old.csv").write_text("from,to,year\na,b,2000\nb,c,2001")
    (tmp_path / "new.csv").write_text("from,to,year\nd,c,2001")
    paths = [tmp_path / "old.csv", tmp_path / "new.csv"]
    assert nodes(rs.read_snapshots(paths)) == {"old": ["a", "b", "c"], "new": ["d", "c"]}
    assert nodes(rs.read_snapshots(paths, by="year")) == {"2000": list("ab"), "2001": list("bcd")}
    mixed = rs.read_snapshots([io.BytesIO(b"a -> b"), b"a b"])
    assert {name: graph.edge_count for name, graph in mixed.items()} == {"graph 1": 1, "graph 2": 2}
    with pytest.raises(rs.InputError, match=r"In 'bad\.gml'"):
        rs.read_snapshots({"good.txt": b"a b", "bad.gml": b"graph ["})


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        (b"a b\nb c", {}, "no times"),
        (table(["x", "y"], "kind"), {}, r"'kind'.*by="),
        (b"from,to,sent date,read date\na,b,2024-01-01,2024-01-02", {}, "'sent date' and 'read"),
        (table(["2024-01-01", "2024-01-02", "soon"]), {}, "'soon' at line 4"),
        (table(["2024-01-01", "2024-02-30"]), {}, "'2024-02-30' at line 3"),
        (table(["13/01/2024", "01/13/2024"]), {}, "day first.*month"),
        (table(["13/01/2024"]), {"day_first": False}, "'13/01/2024' at line 2"),
        (table(["2000-01-01", "2024-01-01"]), {"every": "day"}, "8,767, over the limit of 200"),
        (table([0, 1e300], "t"), {"every": 1}, "over the limit"),
        (table([2000, 2001]), {"every": "month"}, "are years"),
        (table(["2024-01-01"]), {"every": 7}, "unit"),
        (table([1, 2]), {"every": "6m"}, "no length"),
        (table([1, 2]), {"every": 0}, "no length"),
        (table([1, 2]), {"every": 1, "by": "when"}, "not by both"),
        (b"from,to,start,end\na,b,2001,2000", {}, "ends before it starts"),
        (table(["Jan 15", "Jan 22", "Feb 05"]), {}, "day or a year"),
        (table([310124, 150224], "date"), {}, "not plainly dates"),
        (table(["2024-01-31 09:00 IST", "2024-01-31 09:00 UTC"]), {}, "'IST' does not say"),
        (table([1, 2]), {"by": "when", "order": [2, 3]}, "No edge has '3'"),
        ([], {}, "empty"),
    ],
)
def test_refusals(data, options, message):
    with pytest.raises(rs.InputError, match=message):
        rs.read_snapshots(data, **options)


@pytest.mark.parametrize(
    ("spells", "doubted"), [([(1, 2), (2, 3)], True), ([(1, 1), (2, 3)], False)]
)
def test_ends_that_all_touch_the_next_period_are_pointed_out(spells, doubted):
    listed = "".join(f"a,n{start},{start},{end}\n" for start, end in spells)
    lasting = "".join(f'<edge source="a" target="n{a}" start="{a}" end="{b}"/>' for a, b in spells)
    gexf = f'<gexf><graph mode="dynamic"><edges>{lasting}</edges></graph></gexf>'
    for text, time in ((f"source,target,start,end\n{listed}", ("start", "end")), (gexf, None)):
        graphs = rs.read_snapshots(text.encode(), every=1, time=time)
        assert [graph.edge_count for graph in graphs.values()] == [1, 1 + doubted, 1]
        assert ("counts in that period too" in " ".join(graphs["1"].notes)) == doubted


def test_real_messages_by_month(files_folder):
    path = files_folder / "CollegeMsg.txt"
    rows = pd.read_csv(path, sep=" ")
    months = rows.groupby(pd.to_datetime(rows["time"], unit="s").dt.strftime("%Y-%m"))
    expected = {month: len(part.drop_duplicates(["src", "dst"])) for month, part in months}
    graphs = rs.read_snapshots(path, directed=True)
    assert {month: graph.edge_count for month, graph in graphs.items()} == expected
    choices = cut_choices(path)
    assert (choices.times, choices.suggested) == (["time"], "month")


def test_a_real_ward_by_day(data_folder):
    path = data_folder / "hospital-contacts.dat.gz"
    rows = pd.read_csv(path, sep="\t", header=None)
    days = rs.read_snapshots(path, every="day", count_repeats=True)
    contacts = (rows[0] // 86_400).value_counts().sort_index().tolist()
    assert [graph.adjacency.sum() / 2 for graph in days.values()] == contacts
    assert "only 2% of the period 'day 5'" in " ".join(days["day 1"].notes)


def test_stray_times_are_named_with_the_filter_that_leaves_them_out(data_folder):
    path = data_folder.parent / "studies" / "mail.csv.gz"
    choices = cut_choices(path)
    assert "month" in choices.every
    assert "53 stray times in 'sent'" in choices.strays.note
    with pytest.raises(rs.InputError, match=r"53 stray.*'1979-12-31.*filters=\[\('sent', '>='"):
        rs.read_snapshots(path, every="month")
    options = {"filters": choices.strays.filters, "count_repeats": True, "directed": True}
    months = rs.read_snapshots(path, every="month", **options)
    sent = pd.read_csv(path).sent
    expected = sent[sent > "1980"].str[:7].value_counts().to_dict()
    assert {month: graph.adjacency.sum() for month, graph in months.items()} == expected


def test_filters_and_relations_hold_across_pooled_files():
    head = "from,to,relation,year\n"
    files = {"x": "a,b,owes,1990", "y": "a,b,owes,2000\nb,c,likes,2001", "z": "c,a,knows,2001"}
    files = {name: (head + rows).encode() for name, rows in files.items()}
    filters = [("year", ">", 1995), ("from", "!=", "b")]
    years = rs.read_snapshots(files, every="year", filters=filters)
    assert nodes(years) == {"2000": ["a", "b"], "2001": ["a", "c"]}
    assert sizes(years["2001"].relations) == {"owes": 0, "knows": 1}  # As from one file.
    assert years["2001"].reading == rs.Reading(filters=filters)
    chosen = rs.read_snapshots(files, every="decade", relations=["knows", "likes"])
    assert sizes(chosen["2000 to 2009"].relations) == {"likes": 1, "knows": 1}


def test_five_books_as_files_or_by_their_column(data_folder):
    paths = sorted(data_folder.glob("asoiaf-book*"))
    alone = [rs.read_graph(path).edge_count for path in paths]
    assert [graph.edge_count for graph in rs.read_snapshots(paths).values()] == alone
    alone[1] -= 1  # One row of the second book leaves its column empty.
    assert [graph.edge_count for graph in rs.read_snapshots(paths, by="book").values()] == alone

"""Reading times as people and programs write them."""

from pathlib import Path

import pandas as pd
import pytest

import rolescope as rs
from rolescope.io.read.snapshots.dates import DateOrderError
from tests.io.test_snapshots import edges, nodes, sizes, table

TIME_CASES = Path(__file__).parent / "time_cases"
MOMENTS = pd.to_datetime(["2024-01-31 09:30", "2024-03-01 00:00", "2024-03-13 23:59"])
MONTHS = {"2024-01": ["a", "b"], "2024-02": [], "2024-03": ["b", "c", "d"]}


@pytest.mark.parametrize(
    "format",
    [
        "%Y-%m-%d",
        "%Y-%m-%dT%H:%M:%SZ",
        "%Y-%m-%d %H:%M:%S.%f+09:00",
        "%Y/%m/%d %H:%M",
        "%Y%m%d",
        "%Y%m%d%H%M%S",
        "%Y%m",
        "%Y%m%dT%H%M%SZ",
        "%d%m%Y",
        "%b-%y",
        "%Y-%m-%dT%H",
        "%Y-%m-%dT%H:%M:%S+01:00[Europe/Paris]",
        "%a %b %d %Y %H:%M:%S GMT+0100 (Central European Standard Time)",
        "%a %b %d %H:%M:%S IST %Y",
        "%A, %B %d, %Y at %I:%M %p",
        "%Y-%m",
        "%d/%m/%Y",
        "%d.%m.%Y",
        "%d.%m.%y %H:%M",
        "%m/%d/%y %I:%M %p",
        "%m-%d-%Y",
        "%d %B %Y",
        "%d-%b-%y",
        "%b %d, %Y",
        "%B %Y",
        "%H:%M %d %b %Y",
        "%d/%b/%Y:%H:%M:%S +0100",
        "%a, %d %b %Y %H:%M:%S -0700 (PDT)",
        "%a %b %d %H:%M:%S +0000 %Y",
    ],
)
def test_dates_as_people_write_them(format):
    assert nodes(rs.read_snapshots(table(MOMENTS.strftime(format)), every="month")) == MONTHS


@pytest.mark.parametrize("unit", ["s", "ms", "us", "ns"])
def test_unix_times(unit):
    stamps = MOMENTS.as_unit(unit).astype("int64")
    assert nodes(rs.read_snapshots(table(stamps, "x"), every="M")) == MONTHS


def test_mixed_spellings_a_data_frame_and_a_spreadsheets_day_numbers():
    frame = pd.DataFrame({"from": list("abc"), "to": list("bcd"), "sent": MOMENTS})
    mixed = table(["2024-01-31", "1 March 2024", "13/03/2024"])
    for source in (frame, mixed, table([45322, 45352, 45364], "date")):
        assert nodes(rs.read_snapshots(source, every="month")) == MONTHS


@pytest.mark.parametrize(
    "times",
    [
        ("2024-01-31T23:00-05:00", "2024-02-01T01:00+02:00"),
        ("2024-01-31 23:00 EST", "2024-02-01 01:00 EET"),
        ("2024-01-31 23:00 America/New_York", "2024-02-01 00:30 Europe/Paris"),
        ("2024-01-31 23:30-01:00", "2024-02-01 00:10+01:00"),
    ],
)
def test_several_time_zones_follow_utc(times):
    months = rs.read_snapshots(table(times), every="month")
    assert nodes(months) == {"2024-01": ["b", "c"], "2024-02": ["a", "b"]}


@pytest.mark.parametrize("zone", ["Europe/London", "America/Chicago", "Australia/Sydney"])
@pytest.mark.parametrize("suffix", ["%z", " %Z"])
def test_summer_time_is_no_second_zone(zone, suffix):
    midnights = pd.date_range("2024-02-01", periods=9, freq="MS", tz=zone)
    months = rs.read_snapshots(table(midnights.strftime(f"%Y-%m-%d %H:%M{suffix}")), every="month")
    assert sizes(months) == dict.fromkeys(midnights.strftime("%Y-%m"), 1)


@pytest.mark.parametrize(
    ("name", "options", "labels", "counts"),
    [
        ("quarters", {"by": "quarter"}, "Q3 2023|Q4 2023|Q1 2024|Q2 2024", [1] * 4),
        ("quarters", {}, "2023 Q3|2023 Q4|2024 Q1|2024 Q2", [1] * 4),
        ("newest-first", {"by": "month"}, "Dec-23|Jan-24|Feb-24|Mar-24", [1] * 4),
        ("newest-first", {}, "2023-12|2024-01|2024-02|2024-03", [1] * 4),
        ("summer-time", {"every": "month"}, "2024-03|2024-04|2024-05", [1] * 3),
        ("day-month-year", {"every": "month"}, "2024-01|2024-02|2024-03", [1] * 3),
        ("serial-spans", {"every": "month"}, "2024-01|2024-02|2024-03|2024-04", [2, 2, 2, 1]),
        ("na-end", {"every": 1}, "0|1|2", [2, 2, 3]),
        ("start-stop", {"every": "month"}, "2021-01|2021-02|2021-03", [1, 2, 2]),
        ("half-open-spells", {"every": 1}, "0|1|2", [2, 2, 2]),
        ("gephi-timeset", {"every": "year"}, "2001|2002|2003|2004", [1, 2, 1, 1]),
        ("pandas-index", {"every": "month"}, "2021-01|2021-02|2021-03", [1, 2, 1]),
    ],
)
def test_times_as_programs_export_them(name, options, labels, counts):
    graphs = rs.read_snapshots(TIME_CASES / f"{name}.csv", **options)
    assert list(sizes(graphs).items()) == list(zip(labels.split("|"), counts, strict=True))


@pytest.mark.parametrize("end", ["NA", "", "9999-12-31"])
def test_an_end_that_is_not_known_yet_lasts(end):
    data = f"source,target,end,start\na,b,{end},2024-01-15\nb,c,{end},2024-02-15".encode()
    assert sizes(rs.read_snapshots(data, every="month")) == {"2024-01": 1, "2024-02": 2}


def dynamic(attributes, *edges):
    ties = "".join(f'<edge source="a" target="n{at}" {each}/>' for at, each in enumerate(edges))
    return f"<graph {attributes}><edges>{ties}</edges></graph>"


@pytest.mark.parametrize(
    ("graphs", "expected"),
    [
        (dynamic("", 'startopen="1" end="3"', 'start="1" endopen="4"'), {"1": 1, "2": 2, "3": 2}),
        (dynamic("", 'intervals="&lt;(1, 2]>"', 'timestamp="1"'), {"1": 1, "2": 1}),
        (
            dynamic('timeformat="date"', 'startopen="2024-01-01" endopen="2024-01-04"'),
            {"2024-01-02": 1, "2024-01-03": 1},
        ),
        (
            dynamic('timeformat="integer"', 'timestamp="200012"', 'timestamp="200011"'),
            {"200011": 1, "200012": 1},
        ),
        (
            dynamic('mode="slice" timestamp="2012"', "", "")
            + dynamic('mode="slice" timestamp="2011"', ""),
            {"2011": 1, "2012": 2},
        ),
    ],
)
def test_gexf_declares_its_format_its_open_bounds_and_its_slices(graphs, expected):
    found = rs.read_snapshots(f"<gexf>{graphs}</gexf>".encode())
    assert list(sizes(found).items()) == list(expected.items())


def test_a_filtered_gexf_keeps_each_edges_own_times_and_weights():
    weights = "".join(
        f'<attvalue for="weight" value="{3 * at}" timestamp="{at}"/>' for at in (1, 2)
    )
    data = f"""<gexf><graph><node id="a"/><node id="b"/><node id="c" start="2"/>
        <node id="d" start="1" end="2"/><edge source="a" target="d" start="1" end="9"/>
        <edge source="a" target="b">{weights}</edge><edge source="b" target="c" weight="5"/>
        </graph></gexf>""".encode()
    first, second = rs.read_snapshots(data, filters=[("target", "!=", "d")]).values()
    assert (edges(first), edges(second)) == ({("a", "b"): 3}, {("a", "b"): 6, ("b", "c"): 5})
    assert "Kept 1 node with no edges: 'd'." in second.notes


def test_ambiguous_dates_are_asked_about():
    data = table(["01/02/2024", "01/03/2024"])
    with pytest.raises(DateOrderError, match=r"'01/02/2024'.*day_first"):
        rs.read_snapshots(data, every="month")
    assert list(rs.read_snapshots(data, every="month", day_first=True)) == ["2024-02", "2024-03"]
    assert list(rs.read_snapshots(data, every="month", day_first=False)) == ["2024-01"]
    with pytest.raises(DateOrderError, match="start or end with its year"):
        rs.read_snapshots(table(["24/01/05", "24/01/06", "24/02/20"]))

"""Reading graph files, beside pandas and NetworkX, and with relations and filters."""

import json
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

import rolescope as rs
from benchmarks.measure import best_time, command, print_table, seconds

EDGES, NODES = 5_000_000, 1_000_000
LOG_ROWS = (100_000, 1_000_000)
FILTERS = {
    "a number": ("size", ">=", 500),
    "text": ("kind", "==", "reply"),
    "an ISO date": ("sent", ">=", "2021-06-01"),
    "an American date": ("read", ">=", "2021-06-01"),
    "a Unix time": ("stamp", ">=", "2021-06-01"),
}


def write_lists(folder: Path) -> Iterator[tuple[str, Path, str]]:
    """Write each kind of large random list in turn, and yield its title, path and separator."""
    rng, path = np.random.default_rng(0), folder / "edges.txt"
    ends = [pa.array(rng.integers(NODES, size=EDGES)) for _ in range(2)]
    few = [pa.array(rng.integers(NODES // 20, size=EDGES)) for _ in range(2)]
    named = [pc.binary_join_element_wise("user", end.cast(pa.string()), "_") for end in ends]
    weights = pa.array(rng.random(EDGES).round(4) + 1)
    kinds = {
        "1,000,000 numbered nodes": (ends, " ", "none"),
        "50,000 numbered nodes": (few, "\t", "none"),
        "1,000,000 numbered nodes, weights": ([*ends, weights], ",", "none"),
        "1,000,000 names in quotes": (named, ",", "needed"),
    }
    for title, (columns, separator, quoting) in kinds.items():
        options = csv.WriteOptions(include_header=False, delimiter=separator, quoting_style=quoting)
        csv.write_csv(pa.table(columns, list("abc"[: len(columns)])), path, options)
        yield title, path, separator


def compared(title: str, ours: Callable[[], Any], theirs: Callable[[], Any]) -> list[str]:
    """Return a row with both times and their ratio."""
    mine, other = best_time(ours), best_time(theirs)
    return [title, seconds(mine), seconds(other), f"{mine / other:.2f}"]


def large_lists(folder: Path) -> Iterator[list[str]]:
    """Time a finished graph against pandas' bare table of strings."""
    for title, path, separator in write_lists(folder):
        theirs = partial(pd.read_csv, path, sep=separator, header=None, dtype=str)
        yield compared(title, partial(rs.read_graph, path), theirs)


def formats(folder: Path) -> Iterator[list[str]]:
    """Time each format on a file that NetworkX wrote."""
    graph = nx.gnm_random_graph(10_000, 50_000, seed=0)
    nx.set_edge_attributes(graph, 1.5, "weight")
    for format in ("weighted_edgelist", "graphml", "gexf", "gml", "pajek"):
        getattr(nx, f"write_{format}")(graph, path := folder / format)
        theirs = partial(getattr(nx, f"read_{format}"), path)
        yield compared(format.replace("_", " "), partial(rs.read_graph, path), theirs)
    (path := folder / "json").write_text(json.dumps(nx.node_link_data(graph)))
    yield compared(
        "node-link JSON",
        partial(rs.read_graph, path),
        lambda: nx.node_link_graph(json.loads(path.read_text())),
    )


def write_log(path: Path, rows: int) -> None:
    """Write a log of messages of five kinds, ten for each person, with times in three spellings."""
    rng = np.random.default_rng(0)
    stamps = rng.integers(1_600_000_000, 1_650_000_000, rows)
    moments = pa.array(stamps, pa.timestamp("s"))
    people = pa.array([f"user{number}" for number in range(rows // 10)])
    log = {end: people.take(rng.integers(len(people), size=rows)) for end in ("from", "to")}
    log["kind"] = rng.choice(["new", "reply", "forward", "copy", "invite"], rows)
    log["size"] = rng.integers(1000, size=rows)
    log |= {"sent": moments, "read": pc.strftime(moments, "%m/%d/%Y %I:%M:%S %p"), "stamp": stamps}
    csv.write_csv(pa.table(log), path, csv.WriteOptions(quoting_style="none"))


def narrowed_logs(folder: Path) -> Iterator[list[str]]:
    """Time each way of reading a log, at both sizes, in the library and as a command."""
    paths = [folder / f"log{rows}.csv" for rows in LOG_ROWS]
    for path, rows in zip(paths, LOG_ROWS, strict=True):
        write_log(path, rows)
    ways: dict[str, tuple[dict[str, Any], list[str]]] = {
        "every row": ({}, []),
        "five relations": ({"relation": "kind"}, ["--relation", "kind"]),
    }
    for title, test in FILTERS.items():
        ways[f"filter on {title}"] = {"filters": [test]}, ["--filter", " ".join(map(str, test))]
    for title, (options, flags) in ways.items():
        library = [best_time(partial(rs.read_graph, path, **options)) for path in paths]
        commands = [command("info", path, *flags)[0] for path in paths]
        yield [title, *map(seconds, library + commands)]


def main() -> None:
    """Print the three tables."""
    with tempfile.TemporaryDirectory() as folder:
        header = ["list", "read_graph", "pandas.read_csv", "ratio"]
        print_table("Lists of 5,000,000 edges", header, large_lists(Path(folder)))
        header = ["format", "read_graph", "NetworkX", "ratio"]
        print_table("A weighted graph of 50,000 edges", header, formats(Path(folder)))
        header = [f"{way}, {rows:,}" for way in ("read_graph", "info") for rows in LOG_ROWS]
        print_table("A log, by its rows", ["reading", *header], narrowed_logs(Path(folder)))


if __name__ == "__main__":
    main()

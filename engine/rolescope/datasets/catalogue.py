"""Real graphs that belong to others, fetched on first use from a pinned address and checksummed.

The folder that ``ROLESCOPE_DATA`` names is looked in first, then the user's cache.
"""

import csv
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from rolescope.core.graph import Graph
from rolescope.datasets import published
from rolescope.errors import InputError


class Entry(NamedTuple):
    """A graph's title, a sentence on what it is and whose, its files, and what reads them."""

    title: str
    about: str
    edges: str
    labels: str | None = None
    read: Callable[..., Graph] = published.read_pairs


def _airports(place: str) -> Entry:
    return Entry(
        f"{place} airports",
        "Flights, with airports labelled by quartile of activity, 0 the busiest. "
        "From Ribeiro, Saverese and Figueiredo, struc2vec (KDD 2017).",
        f"{place.lower()}-airports.edgelist",
        f"labels-{place.lower()}-airports.txt",
    )


CATALOGUE = {
    **{
        f"book-{book}": Entry(
            f"A Song of Ice and Fire, book {book}",
            "Characters of Martin's novel, weighted by how often they are named close together. "
            "From Andrew Beveridge (CC BY-NC-SA 4.0).",
            f"asoiaf-book{book}-edges.csv",
            read=published.read_book,
        )
        for book in range(1, 6)
    },
    "worm": Entry(
        "Worm's nervous system",
        "Neurons of C. elegans, labelled by kind, with directed counts of chemical synapses. "
        "From Varshney and others (2011), through Kim, Leahy and Shlizerman (2019).",
        "worm-chem.json",
        read=published.read_worm,
    ),
    **{
        f"mushroom-{side}": Entry(
            f"Fly's mushroom body, {side}",
            "Neurons of a larval fly's learning centre, labelled by cell type, with directed "
            "counts of synapses. From Eichler and others (Nature, 2017), through graspologic.",
            f"mushroom-{side}-adjacency.csv",
            f"mushroom-{side}-cells.csv",
            partial(published.read_mushroom_body, side[0].upper()),
        )
        for side in ("left", "right")
    },
    "ward": Entry(
        "Hospital ward",
        "Patients and staff, labelled by status, and weighted by their face-to-face contacts "
        "over four days. From Vanhems and others (PLoS ONE, 2013), SocioPatterns.",
        "hospital-contacts.dat.gz",
        read=published.read_ward,
    ),
    "brazil": _airports("Brazil"),
    "europe": _airports("Europe"),
    "usa": _airports("USA"),
    "facebook": Entry(
        "Facebook egonet",
        "One user's friends. From McAuley and Leskovec, SNAP ego-Facebook (2012).",
        "facebook348.edgelist",
    ),
    "proteins": Entry(
        "Proteins, BioGRID (3,890)",
        "Human protein interactions in BioGRID. From Grover and Leskovec, node2vec (KDD 2016).",
        "node2vec_PPI.edgelist",
    ),
    "proteins-string": Entry(
        "Proteins, STRING (15,131)",
        "Human protein interactions in STRING. From Yue and others, BioNEV (2020).",
        "STRING_PPI.edgelist",
    ),
    "actors": Entry(
        "Actors (7,779)",
        "Actors in four classes. From Ma and others, RiWalk (ICDM 2019).",
        "actor.edgelist",
        "actor.group",
    ),
    "routers": Entry(
        "Routers (190,914)",
        "Internet routers, measured by CAIDA. From Menczer, Fortunato and Davis, "
        "A First Course in Network Science (CC BY 4.0).",
        "tech-RL-caida.edges.gz",
    ),
    **{
        f"yeast-{share}": Entry(
            f"Yeast proteins, {share} % noise",
            f"Yeast protein interactions with {share} % low-confidence edges added. "
            "From Vijayan and Milenković, multiMAGNA++.",
            f"yeast{share}_Y2H1.txt",
        )
        for share in (0, 5, 15, 25)
    },
}

with Path(__file__).with_name("downloads.tsv").open(encoding="utf-8") as _table:
    DOWNLOADS = {row["file"]: row for row in csv.DictReader(_table, delimiter="\t")}


def fetch(file: str) -> Path:
    """Return the path of a catalogue file whose checksum is right, downloading it if need be."""
    import pooch

    url, checksum = DOWNLOADS[file]["url"], DOWNLOADS[file]["sha256"]
    folder = os.environ.get("ROLESCOPE_DATA")
    if folder and (local := Path(folder, file)).is_file():
        if pooch.file_hash(str(local)) != checksum:
            raise InputError(
                f"{file} in ROLESCOPE_DATA is not the published file: its checksum differs. "
                f"Replace it with {url}, or open it as a file of your own."
            )
        return local
    cache = pooch.os_cache("rolescope")
    try:
        return Path(pooch.retrieve(url, checksum, file, cache, downloader=pooch.HTTPDownloader()))
    except (OSError, ValueError) as error:
        cause = "arrived damaged" if isinstance(error, ValueError) else "could not be downloaded"
        raise InputError(
            f"{file} {cause}. Get it from {url} and put it in {folder or cache}"
            + ("." if folder else ", or in a folder that ROLESCOPE_DATA names.")
        ) from error


def load(name: str) -> Graph:
    """Return a real graph, with any classes in the attribute ``label``.

    Its files are downloaded once, unless they are in the folder that ``ROLESCOPE_DATA`` names.

    Args:
        name: A key of ``CATALOGUE``, such as ``book-1`` or ``worm``. The reference lists them.
    """
    if name not in CATALOGUE:
        raise InputError(f"The catalogue has no {name!r}. Choose from: {', '.join(CATALOGUE)}.")
    entry = CATALOGUE[name]
    return entry.read(*(fetch(file) for file in (entry.edges, entry.labels) if file))

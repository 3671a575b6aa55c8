"""What the names at the top of a table say about its columns."""

import re
from collections.abc import Iterable

from rolescope.core.wording import quote, some
from rolescope.errors import InputError

_PAIRS = (
    "source:target from:to src:dst src:dest src:tgt src:trg src:target source:destination "
    "source:dest origin:destination origin:dest orig:dest sender:receiver sender:recipient "
    "send:receive parent:child ego:alter head:tail subject:object citing:cited follower:followee "
    "follower:followed bait:prey pre:post regulator:target tf:target exporter:importer "
    "predator:prey caller:callee winner:loser home:away quelle:ziel von:nach origen:destino "
    "source:cible start:end employee:manager payer:payee consumer:resource"
)
_EITHER_WAY = ("head", "employee")  # Arcs leave a tail, but triples a head: the order decides.
_MATCHED = [*(pair.split(":") for pair in _PAIRS.split()), *map(list, ["123", "abc", "ijk", "uvw"])]
ACTORS = (
    "person people user member friend actor author employee manager student player character "
    "mentor pupil teacher boss supervisor customer supplier buyer seller owner partner contact"
)
OBJECTS = "item product movie film paper book song artist page event club course group"
_THINGS = (
    f"{ACTORS} {OBJECTS} node vertex id name team gene protein interactor symbol airport city "
    "country company word entity drug species station account address"
)
NODES = f"{_THINGS} {_PAIRS.replace(':', ' ')}"
MEASURES = "weight value score count rating rank amount index"
KINDS = "label class type category community role relationship relation interaction predicate"
TIMES = "time timestamp date datetime year"
_OTHERS = "edge link first second left right row column col"
_WORDS = f"{NODES} {MEASURES} {KINDS} {TIMES} {_OTHERS}"
_HEADING = re.compile(f"(?:{_WORDS.replace(' ', '|')})s?")
_MAX_SEARCHED = 100


def simplified(name: object) -> str:
    """Return a column's name without case, punctuation or a unit.

    >>> simplified("Edge_Weight (kg)")
    'edgeweight'
    """
    return re.sub(r"(?<=\w)\s?[(\[].{0,30}[)\]]$|[\W_]", "", str(name).casefold())


def is_heading(cell: str) -> bool:
    """Whether a cell is made of the words that usually name columns.

    >>> is_heading("UserID"), is_heading("Ann")
    (True, False)
    """
    return len(cell) < 40 and not _HEADING.sub("", simplified(cell) or "?")


def is_key(heading: str, *others: str) -> bool:
    """Whether a heading says that its column names the nodes."""
    words = ["(node|vertex)s?", "(node|vertex)?(id|name)", *others]
    return bool(re.fullmatch("|".join(words), simplified(heading)))


def ends_with(heading: str, words: str) -> bool:
    """Whether a heading's last word, apart from an ``id`` or a number, is one of these.

    >>> ends_with("MovieID", OBJECTS), ends_with("end_time", TIMES), ends_with("candidate", TIMES)
    (True, True, False)
    """
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]", " ", heading[:60]).lower()
    return bool(re.search(rf"\b({words.replace(' ', '|')})s? *(id|\d)? *$", spaced))


def named_pairs(header: list[str]) -> dict[tuple[int, int], int]:
    """Return the sources and targets that headings name, with how far each pair is in doubt.

    That is 0 for ``from`` and ``to`` or ``node1`` and ``node2``, 1 where the rest of the heading
    names a kind of node, and 2 where it may name anything, as in ``start_age`` and ``end_age``.

    >>> named_pairs(["ToNodeId", "FromNodeId", "gene_a", "gene_b", "x1", "x2"])
    {(1, 0): 0, (4, 5): 2, (2, 3): 1}
    """
    names = [simplified(name[:60]) for name in header[:_MAX_SEARCHED]]
    places = {name: at for at, name in reversed(list(enumerate(names)))}
    pairs: dict[tuple[int, int], int] = {}
    joined = " ".join(names)
    for first, second, *third in (p for p in _MATCHED if p[0] in joined and p[1] in joined):
        for name, at in [item for item in places.items() if first in item[0]]:
            for before, _, after in (name.partition(first), name.rpartition(first)):
                twin, stem = before + second + after, before + after
                if twin not in places or (third and before + third[0] + after in places):
                    continue  # Friend1, Friend2 and Friend3 are no pair.
                bare = re.fullmatch("(node|vertex|name|id)*", stem)
                doubt = 0 if bare else 1 if stem.endswith(tuple(_THINGS.split())) else 2
                if not stem and (third or first == "start") and header[at] != "_start":
                    doubt = 2  # Neo4j's _start and _end aside, these may be data or times.
                ends = sorted([at, places[twin]]) if first in _EITHER_WAY else (at, places[twin])
                pairs.setdefault((ends[0], ends[1]), doubt)
    return pairs


def named_ends(header: list[str]) -> tuple[int, int] | None:
    """Return the columns whose headings say most plainly that they hold sources and targets."""
    pairs = {ends: doubt for ends, doubt in named_pairs(header).items() if doubt < 2}
    return min(pairs, key=pairs.__getitem__, default=None)


def suggests_direction(source: str, target: str) -> bool:
    """Whether two headings say which way an edge runs. ``source`` and ``target`` need not.

    >>> suggests_direction("Payer", "Payee"), suggests_direction("node1", "node2")
    (True, False)
    """
    first, second = simplified(source), simplified(target)
    pairs = (pair.split(":") for pair in _PAIRS.split()[1:])
    return any(a in first and first.replace(a, b) == second for a, b in pairs)


def unique_names(header: list[str], width: int = 0) -> list[str]:
    """Return a distinct name for each column, using its number where it has none of its own.

    >>> unique_names(["a", "", "a"], 4)
    ['a', 'column 2', 'a (3)', 'column 4']
    """
    names: dict[str, None] = {}
    for number, name in enumerate(header + [""] * (width - len(header)), 1):
        name = name or f"column {number}"
        while name in names:
            name = f"{name} ({number})"
        names[name] = None
    return list(names)


def find_column(
    wanted: object, names: Iterable[str], *, numbered: bool = False, also: Iterable[str] = ()
) -> str:
    """Return the column with this name in any case or, if ``numbered``, this number from 1."""
    names = list(names)
    found = {str(number): name for number, name in enumerate(names, 1)} if numbered else {}
    names = list(dict.fromkeys([*names, *also]))
    found |= {name.casefold(): name for name in reversed(names)} | {name: name for name in names}
    for meant in (str(wanted), str(wanted).casefold(), f"column {wanted}"):
        if meant in found:
            return found[meant]
    offer = f"Choose from {some(names, 60)}." if names else "The edges have no other columns."
    raise InputError(f"There is no column {quote(wanted)}. {offer}")

"""Which relation each edge belongs to, and keeping only some relations."""

from dataclasses import replace
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from rolescope.core.limits import MAX_RELATIONS, check_limit
from rolescope.core.notes import Routine
from rolescope.core.reading import AUTO, Reading
from rolescope.core.wording import count, option, quote, some
from rolescope.errors import InputError
from rolescope.io.read.listing import Listing
from rolescope.io.read.names import number_names
from rolescope.io.read.tables.grid import filled, matches
from rolescope.io.read.tables.headers import simplified
from rolescope.io.read.values import DATE, glance, parse_numbers

UNNAMED = "unnamed"
_HEADINGS = ("relation", "layer")
_MOST_OFFERED = 20


def with_relations(listing: Listing, reading: Reading) -> Listing:
    """Return the listing with its column of relations, and only the edges of those wanted."""
    others = [name for name in listing.columns if name != listing.weight]
    name = listing.relation or next((n for n in others if simplified(n) in _HEADINGS), None)
    if reading.relation != AUTO:
        name = None if reading.relation is None else listing.find(reading.relation)
    listing = replace(listing, relation=None) if name is None else _named(listing, name, reading)
    if reading.relation == AUTO and name is None and (kinds := _column_of_kinds(listing, others)):
        offer = f"To keep each {quote(kinds)} as a relation, use {option(relation=kinds)}."
        listing.notes.append(Routine(offer))
    return _only(listing, reading.relations) if reading.relations else listing


def _named(listing: Listing, name: str, reading: Reading) -> Listing:
    """Name the relations by a column's values. One that is only headed so may not hold any."""
    cells = pc.if_else(filled(cells := listing.text(name)), cells, UNNAMED)
    found, codes = number_names(cells, remarks := list[str](), exact=bool(listing.relations))
    names = list(dict.fromkeys([*listing.relations, *found]))
    if reading.relation == AUTO and len(names) > MAX_RELATIONS:
        listing.notes.append(
            f"Merged the {len(names):,} values of {quote(name)}, since the limit is "
            f"{MAX_RELATIONS} relations. To choose some, use {option(filters=...)}."
        )
        return replace(listing, relation=None)
    if reading.relation == AUTO and len(names) < 2 and not (listing.relation or reading.relations):
        return listing
    remedy = f"Choose another column, or keep fewer with {option(filters=...)}."
    check_limit(f"The number of relations in {quote(name)}", len(names), MAX_RELATIONS, remedy)
    listing.notes += remarks
    columns = listing.columns | {name: partial(pa.array(found, pa.string()).take, codes)}
    weight = None if listing.weight == name else listing.weight
    return replace(
        listing, columns=columns, relation=name, relations=names, all_relations=names, weight=weight
    )


def _column_of_kinds(listing: Listing, names: list[str]) -> str | None:
    """Return a column of a few words that recur, as kinds of tie do."""
    for name in names[:_MOST_OFFERED]:
        cells = glance(listing.columns[name]()).drop_null().cast(pa.string())
        few = 1 < len(kinds := cells.unique()) <= min(_MOST_OFFERED, len(cells) - 1)
        if few and not matches(kinds, DATE).any() and np.isnan(parse_numbers(kinds)).mean() > 0.5:
            return name
    return None


def _only(listing: Listing, wanted: tuple[str, ...]) -> Listing:
    """Keep these relations. The nodes of the others stay."""
    if not listing.relation:
        raise InputError(f"The edges have no relations. Name a column with {option(relation=...)}.")
    if unknown := [name for name in wanted if name not in listing.relations]:
        known = some(listing.relations, MAX_RELATIONS)
        raise InputError(f"There is no relation {quote(unknown[0])}. Choose from {known}.")
    kept = np.asarray(pc.is_in(listing.columns[listing.relation](), pa.array(wanted)))
    if off := [name for name in listing.relations if name not in wanted]:
        listing.notes.append(f"Left out the {count((~kept).sum(), 'edge')} of {some(off)}.")
    names = [name for name in listing.relations if name in wanted]
    return replace(listing.take(kept), relations=names)

"""What a visitor has done to one graph: its number of roles, their names, and what-if edits."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

import rolescope as rs
from pages.session import spelling
from pages.session.values import Values
from rolescope.analysis.maps.crowds import thin
from rolescope.analysis.roles.edits import Edit, edit_graph
from rolescope.analysis.roles.naming import with_names
from rolescope.core.arrays import Ints
from rolescope.core.limits import MAX_ROLES

Edits = tuple[Edit, ...]
SAME_ROLE = 2 / 3
"""The overlap of members, by Jaccard's index, from which a role keeps a typed name."""
LINKED_MEMBERS = 20


class Named(NamedTuple):
    """A typed name, the size of the role that it was given to, and all or some of its rows."""

    name: str
    size: int
    rows: Ints

    def overlaps(self, labels: Ints, count: int) -> np.ndarray:
        """Return how far each role, counted from 0 in ``labels``, has the members once so named."""
        sizes = np.bincount(labels + 1, minlength=count + 1)[1:]
        shares = np.bincount(labels[self.rows] + 1, minlength=count + 1)[1:] / len(self.rows)
        shared = np.minimum(shares * self.size, sizes)
        return shared / (sizes + self.size - shared)


@dataclass
class Work:
    """The choices that mean something for one graph only, and come back with it.

    Attributes:
        count: The number of roles asked for, or ``None`` for the suggestion.
        named: The typed names. Each follows its nodes when settings change, and returns with them.
        edits: The what-if edits.
        earlier: The edits before each change, the latest last.
        undone: What Redo can bring back, the next last.
        draft: Edits that are typed but not yet applied.
        proposing: Whether α and T are to be proposed.
    """

    count: int | None = None
    named: list[Named] = field(default_factory=list)
    edits: Edits = ()
    earlier: list[Edits] = field(default_factory=list)
    undone: list[Edits] = field(default_factory=list)
    draft: str = ""
    proposing: bool = False

    def names_for(self, labels: Ints, usual: Sequence[str]) -> dict[int, str]:
        """Return typed names by role, from 1. The closest match wins, and then the latest."""
        fits = [(each.overlaps(labels, len(usual)), each.name) for each in reversed(self.named)]
        names: dict[int, str] = {}
        for overlaps, name in sorted(fits, key=lambda fit: -fit[0].max()):
            if overlaps.max() >= SAME_ROLE and name not in names.values():
                names.setdefault(int(overlaps.argmax()) + 1, name)
        while taken := [
            role
            for role, name in names.items()
            if name in usual and usual.index(name) + 1 not in names
        ]:
            del names[taken[0]]
        return names

    def name(self, labels: Ints, role: int, name: str) -> None:
        """Name a role, counted from 1. An empty name removes every name that would show on it."""
        count, least = max(int(labels.max()) + 1, role), 1 - 1e-9 if name else SAME_ROLE
        self.named = [each for each in self.named if each.overlaps(labels, count)[role - 1] < least]
        if name and len(rows := np.flatnonzero(labels == role - 1)):
            self.named.append(Named(name, len(rows), rows))

    def edit(self, graph: rs.Graph, edits: Edits) -> None:
        """Make these the edits, or raise ``InputError`` and change nothing."""
        edit_graph(graph, edits)
        if edits != self.edits:
            self.earlier.append(self.edits)
            self.edits, self.undone = edits, []

    def undo(self) -> None:
        """Take back the last change or, of the edits that a link brought, the last one."""
        if self.earlier or self.edits:
            self.undone.append(self.edits)
            self.edits = self.earlier.pop() if self.earlier else self.edits[:-1]

    def redo(self) -> None:
        """Bring back what :meth:`undo` last took."""
        if self.undone:
            self.earlier.append(self.edits)
            self.edits = self.undone.pop()

    def spell(self, graph: rs.Graph) -> dict[str, str]:
        """Return this work as a link writes it."""
        names = [
            [name, size, spelling.spell_rows(thin(rows, LINKED_MEMBERS))]
            for name, size, rows in self.named
        ]
        return {
            "roles": str(self.count or ""),
            "named": json.dumps(names, separators=(",", ":"), ensure_ascii=False) if names else "",
            "edits": spelling.spell_edits(self.edits, graph),
        }

    def restore(self, values: Values, graph: rs.Graph) -> None:
        """Take what :meth:`spell` wrote out of an opening link."""
        self.count = values.take("roles", lambda n: range(MAX_ROLES + 1).index(int(n))) or None
        self.named = values.take("named", lambda text: _parse_named(text, graph)) or []
        self.edits = values.take("edits", lambda text: spelling.parse_edits(text, graph)) or ()


def _parse_named(text: str, graph: rs.Graph) -> list[Named] | None:
    named = [
        Named(with_names([""], {1: name})[0], int(size), np.array(spelling.parse_rows(rows, graph)))
        for name, size, rows in json.loads(text)
    ]
    return named if all(0 < len(rows) <= size <= len(graph) for _, size, rows in named) else None

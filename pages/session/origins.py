"""Where roles come from: each graph's own, a model that is applied to it, or a comparison."""

import json
from dataclasses import dataclass, field
from functools import cached_property

import rolescope as rs

MAX_ORIGINS = 8


@dataclass(eq=False)
class Origin:
    """One source of roles.

    Attributes:
        title: What the roles are from, such as a graph's or a file's name.
        model: The roles, or ``None`` to find each graph's own.
        periods: The fingerprints of a comparison's graphs. Its roles are for those alone.
        names: The names typed for the model's roles, which count from 1.
    """

    title: str = "This graph"
    model: rs.RoleModel | None = None
    periods: tuple[str, ...] = ()
    names: dict[int, str] = field(default_factory=dict)

    @cached_property
    def text(self) -> str:
        """The model as its file holds it."""
        return self.model.to_json() if self.model else ""

    @cached_property
    def identity(self) -> str:
        """Equal for equal roles, whatever they are called."""
        if not self.model:
            return ""
        numbers = {role: str(role) for role in range(1, len(self.model.names) + 1)}
        return self.model.renamed(numbers).to_json()


class Origins:
    """The sources of roles that a visitor has chosen. The latest that is for a graph wins."""

    def __init__(self) -> None:
        self._chosen = [Origin()]

    def of(self, graph: rs.Graph) -> list[Origin]:
        """Return the sources for this graph, the one in use first."""
        return [one for one in self._chosen if not one.periods or graph.fingerprint in one.periods]

    def choose(self, origin: Origin) -> None:
        """Use this source from now on. It replaces one of the same roles and title."""
        same = (origin.title, origin.identity)
        others = [one for one in self._chosen if (one.title, one.identity) != same]
        spare = [one for one in others if one.model][MAX_ORIGINS - 1 :]
        self._chosen = [origin, *(one for one in others if one not in spare)]

    def find_anew(self) -> None:
        """Stop applying roles from elsewhere, so that each graph shows its own."""
        self.choose(Origin())

    def names_for(self, model: rs.RoleModel) -> dict[int, str]:
        """Return the names that were typed for these roles."""
        named, wanted = [one for one in self._chosen if one.names], Origin(model=model)
        return next((dict(one.names) for one in named if one.identity == wanted.identity), {})

    def spell(self) -> str:
        """Return the sources as text, which is empty if none is in use or has typed names."""
        needed = self._chosen[0].model or any(one.names for one in self._chosen)
        listed = [[one.title, one.text, one.periods, [*one.names.items()]] for one in self._chosen]
        return json.dumps(listed) if needed else ""

    def restore(self, text: str) -> bool:
        """Undo :meth:`spell`."""
        for title, saved, periods, names in reversed(json.loads(text)):
            model = rs.read_role_model(saved.encode()) if saved else None
            self.choose(Origin(title, model, tuple(periods), dict(names)))
        return True

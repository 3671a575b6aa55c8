"""Where roles come from: each graph's own, a model that is applied to it, or a comparison."""

import json
from dataclasses import dataclass, field
from functools import cached_property

from rolescope.analysis.roles.report import RoleModel, read_role_model
from rolescope.core.graph import Graph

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
    model: RoleModel | None = None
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
        return self.model.renamed(
            {at: str(at) for at in range(1, len(self.model.names) + 1)}
        ).to_json()


class Origins:
    """The sources of roles that a visitor has chosen. The latest that is for a graph wins."""

    def __init__(self) -> None:
        self.own = Origin()
        self._chosen = [self.own]

    def of(self, graph: Graph) -> list[Origin]:
        """Return the sources for this graph, the one in use first."""
        return [one for one in self._chosen if not one.periods or graph.fingerprint in one.periods]

    def choose(self, origin: Origin) -> None:
        """Use this source from now on. It replaces one of the same roles and title."""
        others = [
            one
            for one in self._chosen
            if (one.title, one.identity) != (origin.title, origin.identity)
        ]
        spare = [one for one in others if one.model][MAX_ORIGINS - 1 :]
        self._chosen = [origin, *(one for one in others if one not in spare)]

    def names_for(self, model: RoleModel) -> dict[int, str]:
        """Return the names that were typed for these roles."""
        named, wanted = [one for one in self._chosen if one.names], Origin(model=model)
        return next((dict(one.names) for one in named if one.identity == wanted.identity), {})

    def spell(self) -> str:
        """Return the sources as text, which is empty if none is in use or has typed names."""
        needed = self._chosen[0].model or any(one.names for one in self._chosen)
        listed = [[one.title, one.text, one.periods, [*one.names.items()]] for one in self._chosen]
        return json.dumps(listed) if needed else ""

    def restore(self, text: str) -> bool:
        """Undo :meth:`spell`, or raise ``ValueError``."""
        try:
            for title, saved, periods, names in reversed(json.loads(text)):
                model = read_role_model(saved.encode()) if saved else None
                self.choose(
                    Origin(title, model, tuple(periods), dict(names)) if model else self.own
                )
        except (TypeError, AttributeError, RecursionError) as error:
            raise ValueError(text) from error
        return True

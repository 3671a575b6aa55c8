"""The notebook's widget. Importing this needs anywidget."""

from collections.abc import Hashable, Iterable
from typing import Any

import anywidget
import traitlets

from rolescope.analysis.roles.report import RoleReport
from rolescope.core.wording import count, some
from rolescope.plots.chart import plotly_script
from rolescope.standalone.shared import linked_script

_HINT = "Click or lasso nodes to select them; hold shift to add. Ctrl and the wheel zoom."


class Explorer(anywidget.AnyWidget):
    """The role map and the drawing of a graph, linked. :func:`rolescope.explore` makes one.

    Attributes:
        roles: The roles that it shows.
        selection: The names of the selected nodes. Assign to it to highlight others, or follow it
            with ``explorer.observe(function, "selection")``.
    """

    _esm = f"{plotly_script()}\n{linked_script('notebook.js')}"
    _charts = traitlets.Dict().tag(sync=True)
    _rows = traitlets.List(traitlets.Int()).tag(sync=True)
    _status = traitlets.Unicode(_HINT).tag(sync=True)
    selection: Any = traitlets.TraitType(())  # A List would refuse an index, and Any skips None.

    def __init__(self, roles: RoleReport, charts: dict[str, Any]) -> None:
        self.roles = roles
        super().__init__(_charts=charts, selection=[])

    def __repr__(self) -> str:
        return f"Explorer({self.roles!r}, {len(self.selection):,} selected)"

    @traitlets.validate("selection")
    def _known_names(self, proposal: Any) -> list[Hashable]:
        graph, names = self.roles.graph, proposal["value"]
        if names is None:
            return []
        rows = graph.rows(names if isinstance(names, Iterable) else [names])
        return [graph.nodes[row] for row in dict.fromkeys(rows.tolist())]

    @traitlets.observe("selection")
    def _show_selection(self, _: Any) -> None:
        names = self.selection
        self._rows = self.roles.graph.rows(names).tolist()
        if len(names) == 1:
            self._status = str(self.roles.explain(names[0]))
        else:
            self._status = f"{count(len(names), 'node')}: {some(names)}." if names else _HINT

    @traitlets.observe("_rows")
    def _take_rows(self, change: Any) -> None:
        self.selection = [self.roles.graph.nodes[row] for row in change["new"]]

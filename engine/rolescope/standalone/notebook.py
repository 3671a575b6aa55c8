"""The linked map and drawing in a notebook."""

from typing import TYPE_CHECKING, Any

from rolescope.analysis.roles.report import RoleReport
from rolescope.core.extras import require
from rolescope.io.convert import GraphLike
from rolescope.standalone.shared import as_roles, linked_charts

if TYPE_CHECKING:
    from rolescope.standalone.widget import Explorer


def explore(graph: GraphLike | RoleReport, **options: Any) -> "Explorer":
    """Return the role map and the drawing as one widget. It needs the ``notebook`` extra.

    Args:
        graph: A graph, anything that converts to one, or roles that are already found.
        **options: For a graph: ``count``, ``method`` and the method's settings, as in
            :func:`rolescope.find_roles`.

    Returns:
        A widget whose ``selection`` reads and sets the names of the selected nodes, and whose
        ``roles`` are those that it shows.
    """
    require("The notebook's explorer", "anywidget")
    from rolescope.standalone.widget import Explorer

    roles = as_roles(graph, **options)
    return Explorer(roles, linked_charts(roles))

"""What the files that Rolescope saves do to names, so that reading them can undo it."""

NAMED_BY_ID = "Node ids are the names."
NOTE_HEADING = "note: "
"""Begins the heading of an empty CSV column, which holds the notes on the whole table."""
SAVED_BY = "Rolescope"
RELATIONS = "Relations: "  # Before a JSON list of their names, since one may have no edges.

# Gephi or NetworkX takes an attribute of one of these names for a node's caption, look or parent.
_RESERVED = {"label", "id", "timeset", "x", "y", "z", "xpos", "ypos", "size", "color", "r", "g"}
_RESERVED |= {"b", "d3", "pid", "parents", "viz", "spells", "slices"}


def saved_title(name: str) -> str:
    """Return the title of a node attribute in GraphML and GEXF. No two names get the same.

    >>> saved_title("age"), saved_title("label"), saved_title("label_")
    ('age', 'label_', 'label__')
    """
    return f"{name}_" if name.rstrip("_").lower() in _RESERVED else name


def original_title(title: str) -> str:
    """Undo :func:`saved_title`."""
    return title.removesuffix("_") if title.rstrip("_").lower() in _RESERVED else title

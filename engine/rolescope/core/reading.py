"""How a graph is read. Each option is declared once, as a field of :class:`Reading`.

The keyword, the flag, the control, the place in a link, the Python snippet and the name in a
message all follow from that field. To add an option, add a field and make a reader follow it.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from numbers import Integral
from typing import Any, Literal, NamedTuple

from rolescope.errors import InputError

AUTO = "auto"
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=", "in", "not in")

Kind = Literal["switch", "text", "column", "two columns", "names", "filters", "table"]


class Filter(NamedTuple):
    """Keep the rows whose cell in ``column`` compares so with ``value``. It is never evaluated."""

    column: str | int
    comparison: str
    value: Any

    def __repr__(self) -> str:
        return repr(tuple(self))

    def __str__(self) -> str:
        values = self.value if isinstance(self.value, tuple) else [self.value]
        return f"{self.column} {self.comparison} {', '.join(map(str, values))}"


@dataclass(frozen=True)
class Option:
    """What the app and the command line need to know to offer a field of :class:`Reading`.

    Attributes:
        kind: What sort of value it takes.
        title: The label of its control.
        help: What it does, in one sentence.
        choices: The values that its control offers, with their titles.
        flag: Its flag, if that is not its name with dashes.
        off: The flag that makes a switch ``False``, or a column ``None``.
    """

    kind: Kind
    title: str
    help: str
    choices: Mapping[Any, str] = field(default_factory=dict)
    flag: str = ""
    off: str = ""


def _option(default: Any, kind: Kind, title: str, help: str, **more: Any) -> Any:
    option = Option(kind, title, help, **more)
    return field(default=default, compare=kind != "table", metadata={"option": option})


_SEPARATORS = {",": "Comma", ";": "Semicolon", "\t": "Tab", " ": "Spaces", "|": "Bar"}
_ENCODINGS = {
    "utf-8": "UTF-8",
    "cp1252": "Western (cp1252)",
    "cp1250": "Central European (cp1250)",
    "cp1251": "Cyrillic (cp1251)",
    "cp1253": "Greek (cp1253)",
    "cp1254": "Turkish (cp1254)",
    "cp1255": "Hebrew (cp1255)",
    "cp1256": "Arabic (cp1256)",
    "cp932": "Japanese (cp932)",
    "cp949": "Korean (cp949)",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "mac-roman": "Old Macintosh",
}


@dataclass(frozen=True, kw_only=True, repr=False)
class Reading:
    """The options that a graph is read with: the keywords of ``read_graph``, and ``graph.reading``.

    A column is given by its name or by its number from 1. An option left at ``None`` or ``"auto"``
    follows what the file declares, and otherwise the convention.

    Attributes:
        columns: A table's source and target columns.
        weight: The column of weights, or ``None`` to ignore weights.
        relation: The column that names each edge's relation, or ``None`` to merge all relations.
            ``"auto"`` takes one headed ``relation`` or ``layer``. Naming ``"relation"`` also reads
            all the matrices of a file that has several.
        relations: The names of the relations to keep. By default all are kept.
        filters: Tests that a row must all pass, such as ``("sent", ">=", "1999-01-01")`` or
            ``("line", "in", ["Circle", "District"])``. They compare numbers, dates or text.
        directed: Whether edges have a direction, whatever the file declares.
        count_repeats: Whether an edge without a weight weighs as much as the times it is listed.
        self_loops: Whether to keep edges from a node to itself.
        largest_component: Whether to keep only the largest component, ignoring direction.
        two_mode: Whether source and target are two kinds of node, so that user 1 is not film 1.
        lists: Whether a target such as ``ann; bob`` lists several nodes.
        separator: One character, or ``"tab"``, or ``"space"`` for any run of spaces and tabs.
        header: Whether a table's first row names its columns.
        format: The format, such as ``"matrix"`` or ``"adjacency list"``.
        encoding: The text's encoding.
        day_first: Whether 01/02/2024 is in February. It is needed only if no date shows it.
        part: The sheet of a workbook, the file in an archive, or the graph in a file of several.
        attributes: A table of node attributes, as ``join_attributes`` takes. Two readings that
            differ only in it are equal.
        key: That table's column of node names.
        keep_na: Whether ``NA`` and its like are classes in that table, and not missing values.

    >>> Reading(directed=True, filters=[("year", ">", 2000)])
    Reading(filters=(('year', '>', 2000),), directed=True)
    """

    columns: tuple[Any, Any] | None = _option(
        None, "two columns", "Source and Target", "The two node columns, by name or number."
    )
    weight: str | int | None = _option(
        AUTO, "column", "Weight", "The column of weights.", off="--ignore-weights"
    )
    relation: str | int | None = _option(
        AUTO, "column", "Relation", "The column of kinds of tie.", off="--merge-relations"
    )
    relations: tuple[str, ...] | None = _option(
        None, "names", "Relations", "Keep only this relation. Repeat it for more."
    )
    filters: tuple[Filter, ...] = _option(
        (),
        "filters",
        "Filters",
        "Keep only the rows that pass, such as 'sent >= 1999-01-01' or 'line in A,B'. Repeatable.",
        flag="--filter",
    )
    directed: bool | None = _option(
        None,
        "switch",
        "Direction",
        "Override what the file declares.",
        choices={True: "Directed", False: "Undirected"},
        off="--undirected",
    )
    count_repeats: bool = _option(
        False, "switch", "Count repeats", "Weigh each edge by the times it is listed."
    )
    self_loops: bool = _option(
        True, "switch", "Keep self-loops", "Keep edges from a node to itself."
    )
    largest_component: bool = _option(
        False, "switch", "Largest component only", "Keep only the largest component."
    )
    two_mode: bool | None = _option(
        None,
        "switch",
        "Kinds of node",
        "Whether source and target are two kinds of node.",
        choices={False: "One", True: "Two"},
    )
    lists: bool | None = _option(
        None,
        "switch",
        "Targets",
        "Whether a target such as 'ann; bob' lists several nodes.",
        choices={False: "One name", True: "Lists"},
    )
    separator: str | None = _option(
        None, "text", "Separator", "One character, or tab or space.", choices=_SEPARATORS
    )
    header: bool | None = _option(
        None,
        "switch",
        "First row",
        "Whether the first row names the columns.",
        choices={True: "Column names", False: "An edge"},
    )
    format: str | None = _option(
        None, "text", "Format", "The format, such as matrix or 'adjacency list'."
    )
    encoding: str | None = _option(
        None, "text", "Encoding", "The text's encoding.", choices=_ENCODINGS
    )
    day_first: bool | None = _option(
        None,
        "switch",
        "Dates",
        "Whether 01/02/2024 is in February.",
        choices={True: "Day first", False: "Month first"},
    )
    part: str | None = _option(
        None, "text", "Part", "A sheet, a file in an archive, or one of a file's graphs."
    )
    attributes: Any = _option(None, "table", "Labels", "A table of node attributes.")  # noqa: RUF009
    key: str | int | None = _option(None, "column", "Names in", "Its column of node names.")
    keep_na: bool = _option(False, "switch", "NA is a class", "Keep NA in it as a class.")

    def __post_init__(self) -> None:
        for name, option in OPTIONS.items():
            if (value := getattr(self, name)) is not None:
                value = _checked(name, option.kind, value)
            elif option.kind != "column":
                value = getattr(Reading, name)
            object.__setattr__(self, name, value)

    def __repr__(self) -> str:
        return f"Reading({', '.join(f'{k}={v!r:.200}' for k, v in self.options().items())})"

    def options(self) -> dict[str, Any]:
        """Return the keywords for ``read_graph`` that differ from their defaults."""
        return {
            name: value
            for name, value in vars(self).items()
            if (value is not None if name == "attributes" else value != getattr(Reading, name))
        }


OPTIONS: dict[str, Option] = {item.name: item.metadata["option"] for item in fields(Reading)}


def _checked(name: str, kind: Kind, value: Any) -> Any:
    """Return a value in its one frozen form, or refuse it."""
    if kind == "switch":
        if value not in (True, False):
            raise InputError(f"{name} is {value!r}. Give True, False or None.")
        return bool(value)
    if kind == "two columns":
        if not isinstance(value, tuple | list) or len(value) != 2:
            raise InputError(f"{name} is {value!r}. Give two, such as ('source', 'target').")
        return tuple(value)
    if kind == "names":
        if not (names := tuple(map(str, _several(value)))):
            raise InputError(f"{name} is empty. Name at least one, or give None for all.")
        return names
    if kind == "filters":
        return tuple(map(_checked_filter, _several(value)))
    if kind != "table" and (isinstance(value, bool) or not isinstance(value, str | Integral)):
        raise InputError(f"{name} is {value!r}. Give a name.")
    return str(value) if kind == "text" else value


def _several(value: Any) -> tuple[Any, ...]:
    return tuple(value) if isinstance(value, Iterable) and not isinstance(value, str) else (value,)


def _checked_filter(test: Any) -> Filter:
    if len(parts := _several(test)) != 3 or parts[1] not in (*COMPARISONS, "="):
        raise InputError(
            f"The filter {test!r:.80} is not a column, a comparison and a value, such as "
            f"('year', '>=', 2000). The comparisons are: {', '.join(COMPARISONS)}."
        )
    column, comparison, value = parts
    if comparison.endswith("in"):
        return Filter(column, comparison, _several(value))
    if _several(value) != (value,):
        raise InputError(f"The filter {test!r:.80} has several values. Compare with 'in'.")
    return Filter(column, "==" if comparison == "=" else comparison, value)

"""Controls for how a graph is read, over its first rows and the counts that would result.

The controls follow from the fields of ``Reading``. Each shows the value in force, and changes only
its own option, so no choice is lost when another is made.
"""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

import rolescope as rs
from pages.common import link, remember
from pages.common.text import caption, notice, problem
from pages.session.sources import FILE_OPTIONS, File, Source, as_control
from pages.widgets.filters import filter_controls
from rolescope.core.reading import AUTO, OPTIONS
from rolescope.core.wording import count, naming_options, some
from rolescope.io.read.detect import FORMATS
from rolescope.io.read.formats.parts import RELATION
from rolescope.io.read.preview import Preview, Trial, try_reading

_MARK = "background-color: rgba(66, 135, 245, 0.16)"
_WIDTH, _ROWS = 128, 5

Options = dict[str, Any]


@dataclass
class _Form:
    """What the visitor has chosen so far, and the columns that they chose among."""

    key: str
    chosen: Options
    columns: list[str] = field(default_factory=list)

    def choose(self, name: str, value: Any) -> None:
        self.chosen[name] = None if value == "" else value
        if name in ("relation", "filters"):  # They decide which relations there are.
            self.chosen.pop("relations", None)

    def follow(self, columns: list[str]) -> None:
        """Keep the chosen columns by their places when another layout gives them other names."""
        if len(columns) == len(self.columns) and columns != self.columns:
            names, old = dict(zip(self.columns, columns, strict=True)), rs.Reading(**self.chosen)
            self.chosen |= {
                "columns": old.columns and [names.get(end, end) for end in old.columns],
                "weight": names.get(str(old.weight), old.weight),
                "relation": names.get(str(old.relation), old.relation),
                "filters": [
                    (names.get(str(column), column), *rest) for column, *rest in old.filters
                ],
            }
        self.columns = columns if len(columns) > 1 else self.columns

    def select(
        self, title: str, titles: Mapping[Any, str], shown: Any, keep: Callable[[Any], object]
    ) -> None:
        values, names = list(titles), list(titles.values())
        if shown not in titles:
            values, names = [*values, shown], [*names, str(shown)]
        key, places = f"{self.key}:{title}:{hash(tuple(names))}", dict(enumerate(names))
        at = values.index(shown)
        link.control(
            st.selectbox, title, key, at, lambda at: keep(values[at]), places, width=_WIDTH
        )

    def show(self, name: str, reading: rs.Reading) -> None:
        """Show the control of a switch or a text."""
        option, value, keep = OPTIONS[name], getattr(reading, name), partial(self.choose, name)
        key = f"{self.key}:{name}"
        if choices := _titled(FORMATS) if name == "format" else option.choices:
            unset = "As declared" if name == "directed" else "Detect"
            self.select(option.title, {None: unset, **choices}, value, keep)
        elif option.kind == "switch":
            link.control(st.checkbox, option.title, key, value, keep)
        else:
            box: Options = {"width": _WIDTH, "help": option.help}
            link.control(st.text_input, option.title, key, value or "", keep, **box)


def _form(key: str, file: File | None, start: Mapping[str, Any]) -> _Form:
    key += f":{file.digest}" if file else ""
    return st.session_state.setdefault(f"{key}:form", _Form(key, dict(start)))


def controls(source: Source, key: str, *, folded: bool = False) -> Trial:
    """Show controls that start at a source's options. The rarer ones may be ``folded`` away."""
    file = source.origin if isinstance(source.origin, File) else None
    form = _form(key, file, source.options)
    if st.session_state.get(f"{key}:ignore"):
        form.choose("weight", None)
    if file is None:
        return _given_graph_controls(form)
    first = _first_rows(file, rs.Reading(**form.chosen))
    form.follow(first.columns if first else [])
    trial = remember(_trial, file, rs.Reading(**form.chosen), keep=2)
    for doubt in trial.doubts:
        notice(f"{doubt.problem} The likeliest reading is shown: check it.")
    first = _first_rows(file, trial.reading)
    marks = _column_controls(form, trial, first.columns if first else [])
    if trial.whole and trial.whole.may_be_directed and trial.reading.directed is None:
        notice(f"The headings {some(trial.whole.ends)} suggest a direction. Choose it above.")
    if folded and trial.kept and len(names := trial.kept.all_relations) > 1:
        relation_switch(names, trial.reading.relations, form.key, partial(form.choose, "relations"))
    if first:
        _show_rows(first, trial, marks)
    if trial.error:
        problem(trial.error)
    if isinstance(trial.error, rs.WeightError):
        st.button("Ignore weights", f"{key}:ignore", type="primary")
    with st.expander("Filters, and how to read it") if folded else st.container():
        filter_controls(trial, form.key, partial(form.choose, "filters"))
        rest = [name for name in FILE_OPTIONS if name not in _in_front(trial.reading)]
        with st.container(horizontal=True, vertical_alignment="bottom"):
            for name in sorted(rest, key=lambda name: isinstance(getattr(rs.Reading, name), bool)):
                if OPTIONS[name].kind in ("switch", "text"):
                    form.show(name, trial.reading)
    return trial


def accepted(label: str, key: str, trial: Trial | None) -> bool:
    """Show the button under :func:`controls`, and return whether to go on with their reading.

    A click on "Ignore weights" goes on too.
    """
    clicked = st.button(label, f"{key}:accept", type="primary")
    return bool(clicked or st.session_state.get(f"{key}:ignore")) and not (trial and trial.error)


def relation_switch(
    names: list[str], shown: Iterable[str] | None, key: str, keep: Callable[[Any], object]
) -> None:
    """Show which relations are on. ``keep`` gets the option, which is ``None`` for all or none."""

    def switch(on: list[str]) -> None:
        keep(tuple(name for name in names if name in on) if 0 < len(on) < len(names) else None)

    title, key = OPTIONS["relations"].title, f"{key}:relations:{hash(tuple(names))}"
    link.control(st.multiselect, title, key, list(shown or names), switch, options=names)


def label_options(
    labels: File, graph: rs.Graph | None, key: str, start: Mapping[str, Any]
) -> Options:
    """Ask which column of a table of labels names the nodes, and say how many it finds."""
    if graph is None or (first := _first_rows(labels, rs.Reading())) is None:
        return {}
    form = _form(key, labels, start)
    reading, names = rs.Reading(**form.chosen), {None: "Detect"} | dict(enumerate(first.rows, 1))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        form.select(OPTIONS["key"].title, names, reading.key, partial(form.choose, "key"))
        form.show("keep_na", reading)
    bare = rs.Graph(graph.nodes, graph.adjacency, attributes=graph.attributes.filter(["id"]))
    join = partial(rs.join_attributes, bare, labels.data, name=labels.name)
    # Opening the graph gives any error again, where the visitor will look for it.
    with suppress(rs.InputError), naming_options(as_control):
        try:
            joined = join(**reading.options())
        except rs.ColumnError as doubt:
            notice(f"{doubt.problem} The likeliest is {doubt.likeliest['key']!r}: check it.")
            reading = replace(reading, key=doubt.columns.index(doubt.likeliest["key"]) + 1)
            joined = join(**reading.options())
        caption(" ".join(joined.notes))
    return reading.options()


def _given_graph_controls(form: _Form) -> Trial:
    """Show the few options that a graph without a file has."""
    reading = rs.Reading(**form.chosen)

    def weigh(used: bool) -> None:
        form.choose("weight", AUTO if used else None)

    with st.container(horizontal=True, vertical_alignment="bottom"):
        form.show("directed", reading)
        link.control(st.checkbox, "Use weights", f"{form.key}:weight", bool(reading.weight), weigh)
        form.show("self_loops", reading)
        form.show("largest_component", reading)
    return Trial(reading)


def _column_controls(form: _Form, trial: Trial, headings: list[str]) -> dict[str, str]:
    """Show the choices that matter most, and return what each chosen column is used as."""
    reading, listing = trial.reading, trial.kept or trial.whole
    ends = list(listing.ends if listing else reading.columns or headings[:2])
    found = {name: getattr(listing or reading, name) for name in ("weight", "relation")}
    found = {name: None if value == AUTO else value for name, value in found.items()}
    columns = [*headings, *(listing.columns if listing else ())]
    others = [name for name in columns if name not in ends]
    others += [name for name in (listing.used if listing else ()) if not headings]

    def choose_end(side: int, name: str) -> None:
        pair = ends[::-1] if name == ends[1 - side] else [*ends[:side], name, *ends[side + 1 :]]
        form.choose("columns", tuple(pair))
        for option, column in found.items():  # They stay as shown, unless they are now an end.
            if column and (column in pair or column.startswith("column ")):
                form.choose(option, None if column in pair else column)

    def choose_relation(name: str | None) -> None:
        form.choose("relation", name)
        if name and name not in others:
            form.choose("part", None)

    with st.container(horizontal=True, vertical_alignment="bottom"):
        for side, title in enumerate(("Source", "Target") if len(headings) > 1 else ()):
            form.select(title, _titled(headings), ends[side], partial(choose_end, side))
        titles = {None: "None"} | _titled(others)
        form.select("Weight", titles, found["weight"], partial(form.choose, "weight"))
        titles |= {RELATION: RELATION} if reading.part and not headings else {}
        form.select("Relation", titles, found["relation"], choose_relation)
        for name in _in_front(reading):
            form.show(name, reading)
    if isinstance(trial.error, rs.ColumnError) and len(headings) > 1 and not reading.columns:
        st.button("These columns are right", on_click=form.choose, args=("columns", tuple(ends)))
    marks = dict(zip(ends, ("Source", "Target"), strict=False))
    return marks | {column: OPTIONS[name].title for name, column in found.items() if column}


def _in_front(reading: rs.Reading) -> list[str]:
    return ["directed", "part"] if reading.part else ["directed"]


def _titled(names: Iterable[str]) -> dict[Any, str]:
    return {name: name for name in names}


def _first_rows(file: File, reading: rs.Reading) -> Preview | None:
    def look(file: File, reading: rs.Reading) -> Preview | None:
        with suppress(rs.InputError):  # Reading the file says the same.
            return rs.preview(file.data, name=file.name, **reading.options())
        return None

    return remember(look, file, reading, keep=3)


def _trial(file: File, reading: rs.Reading) -> Trial:
    with st.spinner("Reading…"), naming_options(as_control):
        return try_reading(file.data, file.name, reading)


def _show_rows(first: Preview, trial: Trial, marks: dict[str, str]) -> None:
    rows = first.rows.head(_ROWS)
    marked = [name for name in marks if name in rows and first.columns]
    rows = rows[[*marked, *rows.columns.drop(marked)]]
    rows.columns = pd.Index([f"{marks[n]}: {n}" if n in marked else n for n in rows.columns])
    rows = rows.loc[:, ~rows.columns.duplicated()]
    styled = rows.style.map(lambda _: _MARK, subset=list(rows.columns[: len(marked)]))
    st.dataframe(styled, hide_index=True, row_height=26)
    if graph := trial.graph:
        kind = ("directed" if graph.directed else "undirected") + " and weighted" * graph.weighted
        size = f"{count(len(graph), 'node')} and {count(graph.edge_count, 'edge')}"
        size += f" in {count(len(graph.relations), 'relation')}" * bool(graph.relations)
        st.markdown(f"The graph has **{size}**, and is {kind}. Format: {first.format}.")

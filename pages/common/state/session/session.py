"""One visitor's graphs, settings, selection and work."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import replace
from itertools import count
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from pages.common.runtime.worker import Job
from pages.common.state.session import spelling
from pages.common.state.session.cache import Cache
from pages.common.state.session.methods import (
    OF_ONE_PAGE,
    ROLES_PAGE,
    Settings,
    method_in,
    page_key,
    settings_in,
)
from pages.common.state.session.origins import Origins
from pages.common.state.session.sources import (
    BUILT_IN,
    GENERATED,
    BuiltIn,
    File,
    Given,
    NamedGraph,
    Source,
    build,
    read,
)
from pages.common.state.session.values import MAX_LENGTH, Values
from pages.common.state.session.work import Work
from rolescope.core.arrays import Ints
from rolescope.datasets.generators import GENERATORS, Parameter
from rolescope.errors import InputError
from rolescope.methods.base import Method

T = TypeVar("T")
OWN = "own"
"""What a link calls any graph of the visitor's own. As a name, it stands for a missing file."""
MAX_OWN = 12
MAX_HELD = 4
WALK = "walk:"
"""How the slots of jobs begin whose results depend on nothing but the edges."""


class Session:
    """Everything that one visitor has, from the opening link until they leave.

    Args:
        link: The settings in the address that the visit began with.
        opened: The file that ``rolescope FILE`` was given.
        build: What makes built-in graphs, so that a server can share them.
        page: The page that the address named.

    Attributes:
        name: The name of the current graph.
        page: The name of the page in view.
        values: The settings that a link carries.
        origins: Where roles come from.
        selection: The selected names, in the order chosen. Some may be of another graph.
        cache: Results for the current graph, emptied when it changes.
        lasting_cache: Results that do not depend on which graph is current.
        jobs: The background work, by slot.
    """

    def __init__(
        self,
        link: Mapping[str, str] | None = None,
        opened: File | None = None,
        build: Callable[[BuiltIn], Given] = build,
        page: str = ROLES_PAGE,
    ) -> None:
        self.page = page
        own_keys = {key: page_key(page, key) for key in OF_ONE_PAGE}
        self.values = Values({own_keys.get(key, key): text for key, text in (link or {}).items()})
        self.origins = Origins()
        self.values.take("origins", self.origins.restore)
        self.selection = pd.Index([], tupleize_cols=False)
        self.cache, self.lasting_cache = Cache(), Cache()
        self.jobs: dict[str, Job] = {}
        self._build = build
        self._sources: dict[str, Source] = {}
        self._held: dict[str, NamedGraph] = {}
        self._stores: dict[Hashable, Any] = {}
        self._shown: NamedGraph | None = None
        self._numbers = count(1)
        self._first = OWN if opened else "barbell"
        self.name = self.values.take("graph", {n: n for n in (OWN, *BUILT_IN)}.get) or self._first
        if self.name != OWN:
            options = spelling.options_in(self.values)
            self._sources[self.name] = replace(self.source(self.name), options=options)
        if opened:
            name = self._add(Source(opened.name, opened, self.options_for(opened)))
            self.name = name if self.name == OWN else self.name
        self._linked = self.name

    # Graphs

    @property
    def own(self) -> dict[str, str]:
        """The names of the visitor's own graphs, with titles that tell them apart."""
        titles: dict[str, str] = {}
        for name, source in self._sources.items():
            if name not in BUILT_IN:
                title = "Your file: " * isinstance(source.origin, File) + source.title
                repeats = (f"{title} ({number})" if number > 1 else title for number in count(1))
                titles[name] = next(each for each in repeats if each not in titles.values())
        return titles

    def source(self, name: str) -> Source:
        """Return what a graph is read from, with its own options and labels."""
        if name not in BUILT_IN:
            if name not in self._sources:
                raise InputError(
                    "This view needs your own file, which a link cannot carry. "
                    "Choose “Upload or paste” in the sidebar to open it, or pick another graph."
                )
            return self._sources[name]
        kind = name.removeprefix(GENERATED)
        wanted = GENERATORS[kind].parameters if name.startswith(GENERATED) else {}
        origin = BuiltIn(name, tuple((k, self._parameter(kind, k, p)) for k, p in wanted.items()))
        kept = self._sources.get(name, Source(origin.title, origin))
        return kept if kept.origin == origin else Source(origin.title, origin, kept.options)

    def graph(self, name: str) -> NamedGraph:
        """Return a graph by name, reading it if need be. Raises ``InputError``."""
        held, source = self._held.get(name), self.source(name)
        return self._hold(held if held and held.source == source else self._read(name, source))

    @property
    def current(self) -> NamedGraph:
        """The graph that the pages show. Raises ``InputError`` if there is none."""
        if not (self._shown and self._shown.name == self.name):
            return self._adopt(self.graph(self.name))
        same = self._shown.source == self.source(self.name)
        return self._shown if same else self._adopt(self.graph(self.name))

    @property
    def serial(self) -> str:
        """Changes whenever the current graph does. It never reads one."""
        return self._shown.serial if self._shown else ""

    def open(self, source: Source) -> str:
        """Add a graph of the visitor's and return its name, or raise and change nothing."""
        for name, known in self._sources.items():
            if known == source:
                self.graph(name)
                return name
        found = self._read("", source)
        return self._hold(replace(found, name=self._add(source))).name

    def reread(self, name: str, **changes: Any) -> None:
        """Change a graph's ``options`` or ``labels``, or raise and change nothing."""
        source = replace(self.source(name), **changes)
        self._hold(self._read(name, source))
        self._sources[name] = source

    def show(self, name: str, *, keep_selection: bool = True) -> None:
        """Make a graph the current one."""
        if name != self.name and not keep_selection:
            self.select([])
        self.name = name

    def options_for(self, file: File) -> dict[str, Any]:
        """Return the options that a new file starts with: none, unless the link awaits it."""
        awaited = self.name == OWN and self._is_linked(file)
        return spelling.options_in(Values(self.values.unread)) if awaited else {}

    def _parameter(self, kind: str, name: str, known: Parameter) -> float:
        return self.values.get(
            f"{kind}.{name}", known.default, lambda value: known.low <= value <= known.high
        )

    def _read(self, name: str, source: Source) -> NamedGraph:
        return read(name, source, self._build)

    def _add(self, source: Source) -> str:
        name = f"{OWN}-{next(self._numbers)}"
        self._sources[name] = source
        idle = [old for old in self.own if old not in (*self._held, self.name, name)]
        for old in idle[: max(len(self.own) - MAX_OWN, 0)]:
            del self._sources[old]
        return name

    def _hold(self, found: NamedGraph) -> NamedGraph:
        self._held.pop(found.name, None)
        self._held[found.name] = found
        for old in list(self._held)[:-MAX_HELD]:
            del self._held[old]
        return found

    def _adopt(self, found: NamedGraph) -> NamedGraph:
        """Drop what was computed for the graph before. Equal edges keep their walks."""
        before, self._shown, self.cache = self._shown, found, Cache()
        if before is None:
            self._follow_link(found)
            return found
        same_edges = before.graph.fingerprint == found.graph.fingerprint
        for slot, job in list(self.jobs.items()):
            if not (job.lasting or (same_edges and slot.startswith(WALK))):
                self.drop_job(slot)
        if before.name == found.name and before.source.origin != found.source.origin:
            self.select([])
        return found

    # Settings

    @property
    def settings(self) -> Settings:
        """The sidebar's α, T and scale."""
        return settings_in(self.values)

    def method(self, name: str, page: str = "") -> Method:
        """Return a method with the sidebar's α and T, a page's seed, and its own settings."""
        return method_in(self.values, name, page or self.page)

    # The selection

    def select(self, names: Iterable[Hashable]) -> None:
        """Make these names the selection."""
        self.selection = pd.Index(list(names), tupleize_cols=False).unique()

    def pick(self, names: Iterable[Hashable], *, add: bool = False, click: bool = True) -> None:
        """Add names to the selection or replace it. A ``click`` on what is selected undoes that."""
        picked, before = pd.Index(list(names), tupleize_cols=False), self.selection
        again = click and picked.isin(before).all() and (add or before.isin(picked).all())
        if again:
            self.select(before[~before.isin(picked)])
        else:
            self.select([*before, *picked] if add else picked)

    def rows(self, names: pd.Index | None = None) -> Ints:
        """Return where the selected nodes are in the current graph, or among these names."""
        found = (self.current.graph.index if names is None else names).get_indexer(self.selection)
        return np.asarray(found[found >= 0], np.int64)

    # The visitor's work

    def store(self, slot: Hashable, start: Callable[[], T]) -> T:
        """Return the object that this slot keeps for the whole visit, made by ``start``."""
        if slot not in self._stores:
            self._stores[slot] = start()
        return self._stores[slot]

    @property
    def work(self) -> Work:
        """What the visitor has done to the current graph, as it is now read."""
        return self.store((self.current.name, self.current.graph.fingerprint), Work)

    def drop_job(self, slot: str) -> None:
        """Stop and forget a slot's job."""
        if job := self.jobs.pop(slot, None):
            job.cancel()

    # The link

    def link(self) -> dict[str, str]:
        """Return the settings of an address that restores this session, but for its files."""
        return self.written()[0]

    def written(self) -> tuple[dict[str, str], dict[str, str]]:
        """Return the address's settings, and the work that is too long or too private for it.

        Given both, a new session goes on from here. In an address, ``method`` and ``seed`` are
        those of its own page.
        """
        own, short = self.own, {page_key(self.page, key): key for key in OF_ONE_PAGE}
        parts = {"graph": OWN if self.name in own else self.name}
        for key, value in self.values.spelt().items():
            parts[short.get(key, key)] = OWN if value in own else value
        if self.name != OWN:
            source = self.source(self.name)
            parts |= spelling.spell_options(source.options)
            if self.name in own:
                parts["file"] = getattr(source.origin, "digest", "none")
        if self._shown and self._shown.name == self.name and self._shown.source == source:
            state = self.work.spell(self._shown.graph)
            if len(selected := spelling.spell_rows(self.rows())) <= MAX_LENGTH:
                state["select"] = selected
            parts |= {key: text for key, text in state.items() if text}
        if parts["graph"] == self._first:
            del parts["graph"]
        rest = {key: parts.pop(key) for key in list(parts) if len(parts[key]) > MAX_LENGTH}
        return parts, rest | ({"origins": text} if (text := self.origins.spell()) else {})

    def _is_linked(self, origin: object) -> bool:
        """Whether the opening link was made on this file, as far as the link says."""
        wanted = self.values.unread.get("file")
        return isinstance(origin, File) and wanted in (None, origin.digest)

    def _follow_link(self, first: NamedGraph) -> None:
        """Give the first graph the link's selection and work, if it is the link's graph."""
        origin, graph, values = first.source.origin, first.graph, self.values
        own = self._linked not in BUILT_IN
        if self._is_linked(origin) if own else first.name == self._linked:
            if rows := values.take("select", lambda text: spelling.parse_rows(text, graph)):
                self.select(graph.index[rows])
            self.work.restore(values, graph)
        values.update(dict.fromkeys([*spelling.OF_ONE_GRAPH, *Work().spell(graph)]))

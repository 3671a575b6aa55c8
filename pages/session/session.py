"""One visitor's graphs, settings, selection and work."""

import json
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import replace
from itertools import count
from typing import Any, TypeVar

import numpy as np
import pandas as pd

import rolescope as rs
from pages.session import spelling
from pages.session.origins import Origins
from pages.session.sources import BUILT_IN, File, NamedGraph, Source, built_in, read
from pages.session.values import MAX_LENGTH, OF_ONE_PAGE, ROLES_PAGE, Values, page_key
from pages.session.work import Work
from pages.session.worker import Job
from rolescope.core.arrays import Ints

T = TypeVar("T")
OWN = "own"
"""What a link calls any graph of the visitor's own. As a name, it stands for a missing file."""
NO_FILE = "none"
"""What a link has in place of a checksum if its graph is a period that was opened from Change."""
MAX_OWN = 12
MAX_HELD = 4


class Session:
    """Everything that one visitor has, from the opening link until they leave.

    Args:
        link: The settings in the address that the visit began with.
        opened: The file that ``rolescope FILE`` was given.
        read: What reads a source. A server gives one that shares the built-in graphs.
        page: The page that the address named.

    Attributes:
        name: The name of the current graph.
        page: The name of the page in view.
        values: The settings that a link carries.
        origins: Where roles come from.
        kept: What the visitor has typed for any graph, as texts that their tab holds over a reload.
        selection: The selected names, in the order chosen. Some may be of another graph.
        cache, lasting_cache: Results that can be computed again. A new graph empties the first.
        used: What the running page has read, by which the sidebar shows its controls: ``walk``,
            ``scale``, the names that it selects ``nodes`` among, and each walk's results by slot.
            Under ``controls`` are the keys of those that it has shown.
        keepers: By key, what each control on the page gives a new value to.
        dialog: What shows the dialog that is open.
        jobs: The background work, by slot.
    """

    def __init__(
        self,
        link: Mapping[str, str] | None = None,
        opened: File | None = None,
        read: Callable[[str, Source], NamedGraph] = read,
        page: str = ROLES_PAGE,
    ) -> None:
        self.page = page
        own_keys = {key: page_key(page, key) for key in OF_ONE_PAGE}
        self.values = Values({own_keys.get(key, key): text for key, text in (link or {}).items()})
        self.origins = Origins()
        self.values.take("origins", self.origins.restore)
        self.kept = self.values.take("kept", _parse_kept) or {}
        self.selection = pd.Index([], tupleize_cols=False)
        self.cache: dict[Hashable, list] = {}
        self.lasting_cache: dict[Hashable, list] = {}
        self.used: dict[str, Any] = {}
        self.keepers: dict[str, Callable[[Any], object]] = {}
        self.dialog: Callable[[], object] | None = None
        self.jobs: dict[str, Job] = {}
        self._read = read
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

    @property
    def awaits_period(self) -> bool:
        """Whether the link was made on a period of a comparison, and no graph has replaced it."""
        return self.name == OWN and self.values.unread.get("file") == NO_FILE

    def source(self, name: str) -> Source:
        """Return what a graph is read from, with its own options and labels."""
        if name in BUILT_IN:
            plain = built_in(name, self.values)
            kept = self._sources.get(name, plain)
            return kept if kept.origin == plain.origin else replace(plain, options=kept.options)
        if name in self._sources:
            return self._sources[name]
        if self.awaits_period:
            raise rs.InputError(
                "This view shows a period of a comparison, which a link cannot carry. "
                "Open it again from the Change page, or pick another graph."
            )
        raise rs.InputError(
            "This view needs your own file, which a link cannot carry. "
            "Choose “Upload or paste” in the sidebar to open it, or pick another graph."
        )

    def named(self, name: str) -> NamedGraph:
        """Return a graph by name, reading it if need be. Raises ``InputError``."""
        held, source = self._held.get(name), self.source(name)
        return self._hold(held if held and held.source == source else self._read(name, source))

    @property
    def current(self) -> NamedGraph:
        """The graph that the pages show, with its title and source. Raises ``InputError``."""
        return self._shown_now() or self._adopt(self.named(self.name))

    @property
    def graph(self) -> rs.Graph:
        """The current graph."""
        return self.current.graph

    def walkable_graph(self) -> rs.Graph:
        """Return the current graph, or say what to do if it gives a walker nowhere to go."""
        if len(graph := self.graph) < 2 or not graph.skeleton.nnz:
            raise rs.InputError(
                f"This graph has {'one node' if len(graph) == 1 else 'no edges between its nodes'}"
                ", so there are no roles to tell apart. Pick another graph in the sidebar, "
                "or upload a list with one edge a line."
            )
        return graph

    @property
    def serial(self) -> str:
        """Changes whenever the current graph does. It never reads one."""
        return self._shown.serial if self._shown else ""

    def open(self, source: Source) -> str:
        """Add a graph of the visitor's and return its name, or raise and change nothing."""
        for name, known in self._sources.items():
            if known == source:
                self.named(name)
                return name
        found = self._read("", source)
        return self._hold(replace(found, name=self._add(source))).name

    def reread(self, name: str, **changes: Any) -> None:
        """Change fields of a graph's source, or raise and change nothing."""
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

    def _shown_now(self) -> NamedGraph | None:
        """Return the graph that was last shown, unless another or another reading is wanted."""
        shown = self._shown
        same = shown and shown.name == self.name and shown.source == self.source(self.name)
        return shown if same else None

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
        before, self._shown, self.cache = self._shown, found, {}
        if before is None:
            self._follow_link(found)
            return found
        same_edges = before.graph.fingerprint == found.graph.fingerprint
        for slot, job in list(self.jobs.items()):
            if job.lasts == "graph" or (job.lasts == "edges" and not same_edges):
                self.drop_job(slot)
        if before.name == found.name and before.source.origin != found.source.origin:
            self.select([])
        return found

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

    def rows(self, names: pd.Index) -> Ints:
        """Return where the selected nodes are among these names."""
        found = names.get_indexer(self.selection)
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
        return self.store((self.current.name, self.graph.fingerprint), self._kept_work)

    def _kept_key(self, part: str) -> str:
        return f"{part}:{self.current.source.identity}:{self.graph.fingerprint}"

    def _kept_work(self) -> Work:
        work = Work()
        keys = {part: self._kept_key(part) for part in work.spell(self.graph)}
        texts = {part: self.kept[key] for part, key in keys.items() if self.kept.get(key)}
        work.restore(Values(texts), self.graph)
        return work

    def spell_kept(self) -> str:
        """Add the current graph's work to :attr:`kept`, and return it all as one text."""
        if self._shown_now():
            parts = self.work.spell(self.graph)
            self.kept |= {self._kept_key(part): text for part, text in parts.items()}
        filled = {key: text for key, text in self.kept.items() if text}
        return json.dumps(filled) if filled else ""

    def drop_job(self, slot: str) -> None:
        """Stop and forget a slot's job."""
        if job := self.jobs.pop(slot, None):
            job.cancel()

    # The link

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
                parts["file"] = getattr(source.origin, "digest", NO_FILE)
        if self._shown_now():
            state = self.work.spell(self.graph)
            if len(selected := spelling.spell_rows(self.rows(self.graph.index))) <= MAX_LENGTH:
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


def _parse_kept(text: str) -> dict[str, str]:
    return {key: str(value) for key, value in json.loads(text).items()}

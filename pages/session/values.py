"""Named settings that a link can carry: what a control was moved to, or a link asked for."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, TypeVar

T = TypeVar("T")
MAX_LENGTH = 6_000
MAX_REMEMBERED = 12
_DAMAGED = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)
ROLES_PAGE = "roles"
SHOW_ROLES = ("graph", "trajectories", "methods", "lessons")
"""The pages that have no method or seed of their own, and show the Role map's roles."""
OF_ONE_PAGE = ("method", "seed", "exact")
"""The settings of which each other page has its own, so that none changes another's answer."""


def page_key(page: str, setting: str) -> str:
    """Return the name under which a page keeps one of :data:`OF_ONE_PAGE`."""
    return f"{ROLES_PAGE if page in SHOW_ROLES else page}-{setting}"


def spell(value: Any) -> str:
    """Return a setting as a link writes it.

    >>> spell((-4.0, -1.5)), spell(True)
    ('-4,-1.5', 'true')
    """
    if isinstance(value, tuple | list):
        return ",".join(map(spell, value))
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:.12g}" if isinstance(value, float) else str(value)


def _parse(text: str, default: Any) -> Any:
    if isinstance(default, tuple | list):
        return type(default)(_parse(item, (*default, "")[0]) for item in text.split(",") if item)
    if isinstance(default, bool):
        return bool(["false", "true"].index(text.lower()))
    return type(default)(text)


class Values:
    """The settings that differ from their defaults. Whoever reads one says what its default is.

    Attributes:
        unread: What the opening link holds that nothing has asked for yet.
        remarks: What was wrong with the opening link.
    """

    def __init__(self, link: Mapping[str, str]) -> None:
        self.unread = dict(link)
        self.remarks: list[str] = []
        self._choices: dict[str, list[Any]] = {}
        self._in_use: dict[str, Any] = {}
        self._defaults: dict[str, Any] = {}

    def get(self, key: str, default: T, valid: Callable[[T], bool] = lambda _: True) -> T:
        """Return a setting: the latest choice that is ``valid`` here, or else the default.

        So a choice that one graph lacks, such as an attribute, returns with a graph that has it.
        """

        def parse(text: str) -> T | None:
            return value if valid(value := _parse(text, default)) else None

        self._defaults[key] = default
        if key in self.unread:
            self.update({key: self.take(key, parse)})
        self._in_use[key] = next(filter(valid, self._choices.get(key, [])), default)
        return self._in_use[key]

    def number(self, key: str, default: T, low: Any, high: Any) -> T:
        """Return a setting that lies between two bounds."""
        return self.get(key, default, lambda value: low <= value <= high)

    def take(self, key: str, parse: Callable[[str], T | None]) -> T | None:
        """Remove and return what the opening link says, for a caller that keeps it elsewhere.

        ``parse`` refuses a text by returning ``None`` or failing on it.
        """
        if (text := self.unread.pop(key, None)) is None:
            return None
        with suppress(*_DAMAGED):
            if (value := parse(text)) is not None:
                return value
        self.remarks.append(
            f"This link's {key}={text[:40]} cannot be used here, so the default is shown."
        )
        return None

    def update(self, values: Mapping[str, Any]) -> None:
        """Change settings. ``None`` stands for the default."""
        for key, value in values.items():
            self.unread.pop(key, None)
            earlier = [old for old in self._choices.pop(key, []) if old != value]
            self._in_use.pop(key, None)
            if value is not None and value != self._defaults.get(key):
                self._choices[key], self._in_use[key] = [value, *earlier][:MAX_REMEMBERED], value

    def spelt(self) -> dict[str, str]:
        """Return every setting that is not at its default, as a link writes it."""
        changed = {k: v for k, v in self._in_use.items() if v != self._defaults.get(k)}
        return self.unread | {key: spell(value) for key, value in changed.items()}

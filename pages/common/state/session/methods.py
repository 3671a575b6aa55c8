"""The methods as the visitor has set them: the sidebar's α and T, and each one's own settings."""

from dataclasses import Field, dataclass, fields
from typing import Any

import numpy as np

from pages.common.state.session.sources import keywords
from pages.common.state.session.values import Values
from rolescope.analysis.roles.fitting import ROLE_METHOD
from rolescope.core.arrays import Floats
from rolescope.core.limits import MAX_HORIZON
from rolescope.methods.base import Method
from rolescope.methods.registry import METHODS, make_method
from rolescope.methods.walking import WalkMethod
from rolescope.ppr.sequences import alpha_grid

LOWEST_EXPONENT = -8.0
MAX_SEED = 2**31 - 1
DEFAULTS: dict[str, Any] = {"alpha": (-4.0, -1.0), "step": 0.5, "T": 50, "scale": "log"}
SEQUENCES = "ppr"
"""The thesis's sequences. The sidebar's scale chooses between ``ppr`` and ``ppr-log``."""
SIGNATURE = ROLE_METHOD
PLAIN_TITLES = {
    SIGNATURE: "Role signature",
    SEQUENCES: "Walk sequences",
    "ppr-log": "Walk sequences, log",
    "degree": "Degree",
    "awe": "Anonymous walks",
    "struc2vec": "Rings of degrees",
    "node2vec": "Biased walks",
    "deepwalk": "Plain walks",
    "graphsage": "Neural averages",
    "awe-set2vec": "Neural walks",
    "awe+struc2vec": "Walks and rings",
    "graphwave": "Heat patterns",
    "rolx": "Edge counts",
    "laplacian-eigenmaps": "Smooth patterns",
    "graph-factorization": "Edge products",
}
"""What pages call each method. Its own name is for snippets, saved files and the Methods page."""
METHOD_TITLES = {name: PLAIN_TITLES.get(name, name) for name in METHODS if name != "ppr-log"}
ROLES_PAGE = "roles"
SHOW_ROLES = ("graph", "trajectories", "methods", "lessons")
"""The pages that have no method or seed of their own, and show the Role map's roles."""
OF_ONE_PAGE = ("method", "seed", "exact")
"""The settings of which each other page has its own, so that none changes another's answer."""


@dataclass(frozen=True)
class Settings:
    """The α exponents, the horizon T and the scale."""

    low: float
    high: float
    step: float
    horizon: int
    log: bool

    @property
    def alphas(self) -> Floats:
        """The restart probabilities."""
        return alpha_grid(self.low, self.high, self.step)

    @property
    def alphas_code(self) -> str:
        """:attr:`alphas` in Python."""
        return f"rs.alpha_grid({self.low:g}, {self.high:g}, {self.step:g})"


def settings_in(values: Values) -> Settings:
    """Return the sidebar's settings."""
    low, high = values.get(
        "alpha",
        DEFAULTS["alpha"],
        lambda pair: len(pair) == 2 and all(LOWEST_EXPONENT <= end <= 0 for end in pair),
    )
    if low > high:
        values.remarks.append(
            f"This link's α range ran backwards, from {low:g} to {high:g}, so it is shown "
            "the other way round. Put the lower exponent first."
        )
        low, high = high, low
        values.update({"alpha": (low, high)})
    step = values.get("step", DEFAULTS["step"], lambda step: 0.005 <= step <= 8)
    horizon = values.get("T", DEFAULTS["T"], lambda steps: 1 <= steps <= MAX_HORIZON)
    scale = values.get("scale", DEFAULTS["scale"], lambda scale: scale in ("log", "linear"))
    return Settings(low, high, step, horizon, scale == "log")


def page_key(page: str, setting: str) -> str:
    """Return the name under which a page keeps one of :data:`OF_ONE_PAGE`."""
    return f"{ROLES_PAGE if page in SHOW_ROLES else page}-{setting}"


def seed_in(values: Values, page: str) -> int:
    """Return a page's seed."""
    return values.get(page_key(page, "seed"), 0, lambda seed: 0 <= seed <= MAX_SEED)


def own_settings(name: str) -> list[Field]:
    """Return a method's numeric settings, apart from those that the sidebar holds."""
    kind = METHODS[name]
    shared = {item.name for item in fields(WalkMethod)} if issubclass(kind, WalkMethod) else set()
    unused = shared | (set() if kind.uses_chance else {"seed"})
    return [item for item in fields(kind) if "help" in item.metadata and item.name not in unused]


def own_default(values: Values, item: Field, page: str) -> Any:
    """Return the default of one of :func:`own_settings`. A method's seed follows the page's."""
    return seed_in(values, page) if item.name == "seed" else item.default


def method_in(values: Values, name: str, page: str) -> Method:
    """Return one of :data:`METHOD_TITLES` with every setting that the visitor has given it."""

    def own(item: Field) -> Any:
        low, high = item.metadata["low"], item.metadata["high"]
        default = own_default(values, item, page)
        return values.get(f"{name}.{item.name}", default, lambda value: low <= value <= high)

    chosen = {item.name: own(item) for item in own_settings(name)}
    sidebar = settings_in(values)
    if issubclass(METHODS[name], WalkMethod):
        chosen |= {"alphas": sidebar.alphas, "horizon": sidebar.horizon}
    if name == SIGNATURE:
        chosen["exact"] = values.get(page_key(page, "exact"), False)
    return make_method("ppr-log" if name == SEQUENCES and sidebar.log else name, **chosen)


def method_code(method: Method, sidebar: Settings) -> str:
    """Return the Python that makes this method.

    >>> method_code(make_method("awe", length=2), Settings(-4, -1, 0.5, 50, True))
    'rs.make_method("awe", length=2)'
    """
    defaults = make_method(method.name).get_params()
    changed = {key: value for key, value in method.get_params().items() if value != defaults[key]}
    grid = np.array_equal(changed.get("alphas", ()), sidebar.alphas) and changed.pop("alphas")
    alphas = f", alphas={sidebar.alphas_code}" if grid else ""
    return f'rs.make_method("{method.name}"{alphas}{keywords(changed)})'

"""Results in, Plotly figures out, for the pages, the command line and notebooks.

The public names are listed in ``__init__.pyi``, and each loads on first use. A figure from here is
whole in any Plotly viewer. The app, whose charts draw names and crowds of edges themselves, imports
the same functions from their modules, and so skips the stand-ins for those.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

import lazy_loader

_load, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> Callable[..., Any]:
    draw = _load(name)
    from rolescope.plots.standalone import standalone

    whole = globals()[name] = wraps(draw)(lambda *a, **options: standalone(draw(*a, **options)))
    return whole

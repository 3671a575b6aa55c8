"""Results in, Plotly figures out, for the pages, the command line and notebooks.

The public names are listed in ``__init__.pyi``, and each loads on first use. A figure from here is
whole in any Plotly viewer: it has stand-ins for the names and crowds of edges that our own chart
script draws. The same function, imported from its module, leaves those out.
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

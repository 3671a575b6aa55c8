"""Rolescope: the roles that nodes play in a network, from Personalized PageRank sequences.

The public names are listed in ``__init__.pyi``. Each loads on first use, so that importing the
package and ``rolescope --help`` are instant.
"""

import lazy_loader

__version__ = "0.3.0"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

"""Sphinx's settings for ``make docs``."""

import sys
from pathlib import Path

from rolescope import __version__

sys.path.insert(0, str(Path(__file__).parent))

project = "Rolescope"
release = __version__
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon", "reference_pages"]

myst_heading_anchors = 3
highlight_language = "none"

add_module_names = False
autodoc_member_order = "alphabetical"
napoleon_attr_annotations = False
napoleon_numpy_docstring = False
napoleon_use_ivar = True
napoleon_use_rtype = False
python_use_unqualified_type_names = True
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_title = "Rolescope"
html_copy_source = False
html_show_copyright = False
html_show_search_summary = False  # Summaries need a server.
html_show_sphinx = False

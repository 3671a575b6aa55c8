"""What pages show. Nearly all need those named here: charts, tables, words and a snippet."""

# ruff: noqa: F401
from pages.common.text import caption, notice, problem
from pages.widgets.charts import MAIN, UNDER_TABS, chart
from pages.widgets.snippet import code_of, show_snippet
from pages.widgets.tables import download, node_table, save_menu, show_table

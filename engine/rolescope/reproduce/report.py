"""Running the parts, and saving their exhibits as CSV files and one self-contained page."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby
from pathlib import Path

from plotly.offline import get_plotlyjs

from rolescope.core.limits import check_choice
from rolescope.core.progress import Progress, silent, stages
from rolescope.datasets.catalogue import CATALOGUE, DOWNLOADS, load
from rolescope.errors import InputError
from rolescope.io.write.files import write_bytes, write_table
from rolescope.methods.registry import make_method
from rolescope.reproduce import chapter3, chapter4, chapter5, walks
from rolescope.reproduce.plan import Exhibit, Graphs, Plan

PARTS = {
    "chapter3": ("Sab, chapter 3: consistency", chapter3.exhibits),
    "chapter4": ("Sab, chapter 4: PPR sequences", chapter4.exhibits),
    "chapter5": ("Sab, chapter 5: classification", chapter5.exhibits),
    "walks": ("De la Fuente and Panov: anonymous walks", walks.exhibits),
}
TITLE = "Rolescope: the papers' results, made again"
STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; max-width: 1000px; margin: 2em auto; padding: 0 1em }
h2 { margin-top: 2.5em; border-bottom: 1px solid #ccc } h3 { margin: 2em 0 .3em }
h3 a { font-size: 13px; font-weight: normal } section { overflow-x: auto }
table { border-collapse: collapse; font-size: 13px; white-space: nowrap }
td, th { padding: 2px 10px; text-align: right; border-bottom: 1px solid #e4e4e4 }
"""


def reproduce(
    plan: Plan, parts: Sequence[str] = tuple(PARTS), *, progress: Progress = silent
) -> Iterator[tuple[str, Exhibit]]:
    """Yield each part's name with each of its exhibits. What is missing is reported first."""
    for name in parts:
        check_choice("part", name, PARTS)
    graphs = _graphs(plan)
    if set(parts) != {"chapter4"}:  # The other parts need the neural extra.
        make_method("graphsage").check(graphs[plan.networks[0]])
    for name, stage in stages([name for name in PARTS if name in parts], progress):
        for exhibit in PARTS[name][1](plan, graphs, stage):
            yield name, exhibit


def _graphs(plan: Plan) -> Graphs:
    names = dict.fromkeys(plan.networks + plan.mirrored + plan.airports)
    try:
        return {name: load(name) for name in names}
    except InputError as error:
        files = [file for name in names for file in (CATALOGUE[name].edges, CATALOGUE[name].labels)]
        addresses = " ".join(DOWNLOADS[file]["url"] for file in files if file)
        raise InputError(f"{error} All the files that this run needs: {addresses}") from None


def write_report(
    folder: Path, plan: Plan, exhibits: Sequence[tuple[str, Exhibit]], *, complete: bool = True
) -> Path:
    """Save a CSV file an exhibit and ``report.html``, which contacts no host. Return its path."""
    links, body = [], []
    for name, own in groupby(exhibits, lambda pair: pair[0]):
        links.append(f'<li><a href="#{name}">{PARTS[name][0]}</a></li>')
        body.append(f'<h2 id="{name}">{PARTS[name][0]}</h2>')
        for _, exhibit in own:
            write_table(exhibit.table, folder / f"{exhibit.name}.csv")
            body.append(_section(exhibit))
    stopped = "" if complete else "<p><b>This run was stopped early, so parts are missing.</b></p>"
    page = (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{TITLE}</title>'
        f"<style>{STYLE}</style><script>{get_plotlyjs()}</script><h1>{TITLE}</h1>{stopped}"
        f"<p>{escape(str(plan))} A protein graph here is only a stand-in for the thesis's.</p>"
        f"<ul>{''.join(links)}</ul>{''.join(body)}</html>"
    )
    write_bytes(page.encode(), folder / "report.html")
    return folder / "report.html"


def _section(exhibit: Exhibit) -> str:
    if exhibit.figure is None:
        shown = exhibit.table.to_html(index=False, na_rep="", border=0, float_format=_number)
    else:
        shown = exhibit.figure.to_html(
            {"showSendToCloud": False, "displaylogo": False, "responsive": True},
            include_plotlyjs=False,
            full_html=False,
            default_height="480px",
            div_id=exhibit.name,
        )
    link = f'<a href="{exhibit.name}.csv">CSV</a>'
    return f"<h3>{escape(exhibit.title)} {link}</h3><section>{shown}</section>"


def _number(value: float) -> str:
    return f"{value:,.3f}".rstrip("0").rstrip(".")

"""The thesis's chapter 3: how consistent are GraphSAGE and struc2vec? PPR stands beside them."""

from collections.abc import Iterator, Sequence

import pandas as pd

from rolescope.analysis.experiments.ccdfs import consistency_ccdfs
from rolescope.analysis.experiments.consistency import MEASURES, consistency
from rolescope.analysis.summary import summarise
from rolescope.core.progress import Progress, stages
from rolescope.reproduce import published
from rolescope.reproduce.plan import Exhibit, Graphs, Plan

METHODS = ("graphsage", "struc2vec", "ppr", "ppr-context")
FIGURES = dict(
    zip(MEASURES, ("3.1–3.3", "3.4–3.6", "3.7–3.9", "3.10–3.12", "3.13–3.15"), strict=True)
)
TABLES = {"difference": "3.2", "jaccard-10": "3.3", "jaccard-10%": "3.4", "spearman": "3.5"}


def summaries(number: str, names: Sequence[str], graphs: Graphs) -> Exhibit:
    """Return table 3.1 or 5.1, with the thesis's values beside ours."""
    columns = {}
    for name in names:
        columns[name] = summarise(graphs[name], exact=True)["value"].round(2)
        columns[f"{name}, thesis"] = published.SUMMARIES[published.thesis_graph(name)]
    title = f"Table {number}: the graphs"
    return Exhibit(f"table-{number}", title, pd.DataFrame(columns).reset_index())


def exhibits(plan: Plan, graphs: Graphs, progress: Progress) -> Iterator[Exhibit]:
    """Yield table 3.1, figures 3.1 to 3.15 and tables 3.2 to 3.5."""
    yield summaries("3.1", plan.networks, graphs)
    tables = {}
    for name, stage in stages(plan.networks, progress):
        found = consistency(graphs[name], METHODS, plan.shares, progress=stage)
        tables[name] = found.table
        for measure, numbers in FIGURES.items():
            yield Exhibit(
                f"{measure.replace('%', '-percent')}-{name}",
                f"Figures {numbers}: {MEASURES[measure]}, {name}",
                consistency_ccdfs(found, measure),
                found.plot(measure=measure),
            )
    table = pd.concat(tables, names=["graph"]).reset_index("graph")
    reruns = table[table["share"] == 1].drop(columns="share")
    beside = reruns.merge(
        published.RERUNS.rename(columns={"graph": "thesis graph"}),
        "left",
        left_on=["measure", reruns["graph"].map(published.thesis_graph), "method"],
        right_on=["measure", "thesis graph", "method"],
    )
    for measure, number in TABLES.items():
        rows = beside[beside["measure"] == measure].drop(columns=["measure", "thesis graph"])
        yield Exhibit(f"table-{number}", f"Table {number}: {MEASURES[measure]}, rerun", rows)
    spearman = table[table["measure"] == "spearman"]
    means = spearman.pivot(index=["graph", "method"], columns="share", values="mean")
    means = means.iloc[:, ::-1].rename(columns="{:.0%}".format).rename_axis(columns=None)
    yield Exhibit("spearman-by-share", "Mean Spearman by nodes kept", means.reset_index())

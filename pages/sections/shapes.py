"""The view of the shapes benchmark, which uses generated graphs and not the visitor's."""

import streamlit as st

from pages.common.runtime import jobs
from pages.common.state import link, settings
from pages.common.widgets.chart import chart
from pages.common.widgets.experiments import NAMED_TITLES, decimals, methods_choice, methods_code
from pages.common.widgets.save import show_table
from pages.common.widgets.text import caption
from rolescope.analysis.experiments import shapes
from rolescope.datasets.generators import GENERATORS, generate

USUAL = [settings.SEQUENCES, "ppr-context", "graphwave", "rolx", "awe"]


def show_shapes() -> str:
    """Show the benchmark's controls, table and curve. Return the Python that repeats it."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        names = methods_choice("shape-methods", USUAL, titles=NAMED_TITLES)
        titles = {score: score[0].upper() + score[1:] for score in shapes.SCORES}
        score = link.choice("Curve of", "shape-score", titles, default="accuracy", width=150)
        with st.container(key="secondary-shapes", width="content"), st.popover("More"):
            kinds = {kind: GENERATORS[kind].title for kind in shapes.SHAPE_COUNTS}
            shape = link.choice("Graph", "shape", kinds)
            samples = link.number("Samples", "shape-samples", 10, 1, 50)
    clean = generate(shape, shapes=shapes.SHAPE_COUNTS[shape])
    methods = settings.usable_methods(clean, names)
    seconds = sum(method.expected_seconds(clean) for method in methods)
    noise = shapes.CURVE_NOISE
    rows = jobs.background(
        "shapes",
        (*(method.key for method in methods), shape, samples),
        lambda p: shapes.shapes_benchmark(methods, noise, shape=shape, samples=samples, progress=p),
        "Shapes benchmark",
        expected_seconds=seconds * samples * len(noise),
        lasting=True,
    )
    if rows:
        _show_scores(shapes.ShapesBenchmark(rows), score, kinds[shape])
    caption(
        f"{kinds[shape]}: {len(clean)} nodes in {clean.attributes['true role'].nunique()} known "
        "roles. Homogeneity is 1 if no cluster mixes roles, completeness if no role is split, and "
        "silhouette if clusters are tight. Accuracy and F1 take a node's role from its four "
        "nearest nodes."
    )
    call = f"{methods_code(methods)}, {noise}, shape={shape!r}, samples={samples}"
    return f"scores = rs.shapes_benchmark({call}).table\nprint(scores)"


def _show_scores(result: shapes.ShapesBenchmark, score: str, graph: str) -> None:
    reading = "How well the planted roles are found as noise grows; bands are one standard error."
    means = result.table
    chart(result.plot(score), "shapes", reading, means, view=score, subject=graph)
    table = means[means["noise"].isin(shapes.TABLE_NOISE)]
    show_table(
        table,
        "shapes-table",
        "Mean scores on the clean graph, and with 10% more edges placed at random.",
        hide_index=True,
        height="content",
        column_config=decimals(*shapes.SCORES)
        | {"noise": st.column_config.NumberColumn("edges added", format="percent")},
    )

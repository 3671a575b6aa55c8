"""The view of the shapes benchmark, which uses generated graphs and not the visitor's."""

from functools import partial

import streamlit as st

import rolescope as rs
from pages.common import jobs, link, settings
from pages.widgets import caption, chart, code_of, show_table
from rolescope.analysis.experiments import shapes
from rolescope.datasets.generators import GENERATORS

USUAL = [settings.SEQUENCES, "ppr-context", "graphwave", "rolx", "awe"]


def show_shapes() -> str:
    """Show the benchmark's controls, table and curve. Return the Python that repeats it."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        names = settings.methods_choice("shape-methods", USUAL, settings.NAMED_TITLES)
        titles = {score: score[0].upper() + score[1:] for score in shapes.SCORES}
        score = link.choice("Curve of", "shape-score", titles, default="accuracy", width=150)
        with link.more():
            kinds = {kind: GENERATORS[kind].title for kind in shapes.SHAPE_COUNTS}
            shape = link.choice("Graph", "shape", kinds)
            samples = link.number("Samples", "shape-samples", 10, 1, 50)
    clean = rs.generate(shape, shapes=shapes.SHAPE_COUNTS[shape])
    methods = settings.usable_methods(clean, names)
    noise = shapes.CURVE_NOISE
    work = partial(shapes.shapes_benchmark, methods, noise, shape=shape, samples=samples)
    seconds = sum(method.expected_seconds(clean) for method in methods) * samples * len(noise)
    if rows := jobs.results("Shapes benchmark", work, seconds, lasts="visit"):
        _show_scores(shapes.ShapesBenchmark(rows), score, kinds[shape])
    caption(
        f"{kinds[shape]}: {len(clean)} nodes in {clean.attributes['true role'].nunique()} known "
        "roles. Homogeneity is 1 if no cluster mixes roles, completeness if no role is split, and "
        "silhouette if clusters are tight. Accuracy and F1 take a node's role from its four "
        "nearest nodes."
    )
    return f"scores = {code_of(work)}.table\nprint(scores)"


def _show_scores(result: shapes.ShapesBenchmark, score: str, graph: str) -> None:
    reading = "How well the planted roles are found as noise grows; bands are one standard error."
    means = result.table
    chart(result.plot(score), "shapes", reading, means, view=score, subject=graph)
    show_table(
        means[means["noise"].isin(shapes.TABLE_NOISE)],
        "shapes-table",
        "Mean scores on the clean graph, and with 10% more edges placed at random.",
        hide_index=True,
        height="content",
        places=3,
        column_config={"noise": st.column_config.NumberColumn("edges added", format="percent")},
    )

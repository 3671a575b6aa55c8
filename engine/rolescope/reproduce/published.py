"""The figures that the papers print, with graphs and methods under our names."""

import pandas as pd

SUMMARIES = {
    "facebook": [224, 3192, 1, 99, 28.50, 22, 0.54, 1, 224, 9, 2.52],
    "proteins": [14755, 228431, 1, 722, 30.96, 17, 0.18, 68, 3312, 7, 2.77],
    "usa": [1190, 13599, 1, 238, 22.86, 6, 0.50, 3, 1186, 8, 3.07],
    "brazil": [131, 1074, 1, 81, 16.40, 10, 0.64, 1, 131, 4, 2.19],
    "europe": [399, 5995, 1, 202, 30.05, 15, 0.54, 1, 399, 5, 2.32],
}
"""Sab (2021), tables 3.1 and 5.1, in the order of :func:`rolescope.summarise`."""

_RERUNS = {
    "difference": [
        (-0.00667, 0.098, -0.00408, 0.02951, 0.277, 0.03050),
        (-0.00051, 0.106, -0.00089, 0.00670, 0.270, 0.00318),
        (0.00998, 0.102, 0.00999, -0.00953, 0.261, -0.00759),
    ],
    "jaccard-10": [
        (0.221, 0.135, 0.176, 0.755, 0.160, 0.818),
        (0.219, 0.208, 0.111, 0.559, 0.253, 0.538),
        (0.126, 0.152, 0.053, 0.722, 0.219, 0.818),
    ],
    "jaccard-10%": [
        (0.213, 0.096, 0.189, 0.798, 0.120, 0.833),
        (0.196, 0.079, 0.185, 0.365, 0.100, 0.392),
        (0.084, 0.036, 0.077, 0.632, 0.179, 0.597),
    ],
    "spearman": [
        (0.371, 0.129, 0.361, 0.875, 0.118, 0.929),
        (0.280, 0.120, 0.286, 0.904, 0.054, 0.926),
        (0.065, 0.054, 0.063, 0.873, 0.071, 0.888),
    ],
}
RERUNS = pd.DataFrame(
    [
        (measure, graph, method, *values)
        for measure, rows in _RERUNS.items()
        for graph, row in zip(("facebook", "proteins", "usa"), rows, strict=True)
        for method, values in (("graphsage", row[:3]), ("struc2vec", row[3:]))
    ],
    columns=["measure", "graph", "method", "thesis mean", "thesis sd", "thesis median"],
)
"""Sab (2021), tables 3.2 to 3.5."""

SHAPES = pd.DataFrame(
    [
        (0.0, "graphwave", "1.00 / 1.00 / 1.00 / 1.00 / 1.00"),
        (0.0, "rolx", "1.00 / 1.00 / 1.00 / 1.00 / 1.00"),
        (0.0, "deepwalk", "0.17 / 0.17 / 0.33 / 0.15 / 0.23"),
        (0.0, "node2vec", "0.36 / 0.37 / 0.18 / 0.17 / 0.24"),
        (0.0, "struc2vec", "1.00 / 1.00 / 0.88 / 1.00 / 1.00"),
        (0.0, "awe-set2vec", "1.00 / 1.00 / 0.88 / 1.00 / 1.00"),
        (0.1, "graphwave", "0.60 / 0.59 / 0.44 / 0.52 / 0.62"),
        (0.1, "rolx", "0.68 / 0.69 / 0.48 / 0.74 / 0.80"),
        (0.1, "deepwalk", "0.26 / 0.26 / 0.35 / 0.19 / 0.29"),
        (0.1, "node2vec", "0.31 / 0.33 / 0.17 / 0.27 / 0.36"),
        (0.1, "struc2vec", "0.61 / 0.66 / 0.55 / 0.58 / 0.68"),
        (0.1, "awe-set2vec", "0.78 / 0.78 / 0.86 / 0.89, one missing"),
    ],
    columns=["noise", "method", "paper"],
)
"""De la Fuente and Panov, table 1. The paper does not state its share of noise."""


def thesis_graph(name: str) -> str:
    """Return the thesis's graph that this one of the catalogue is, or stands in for."""
    return name.removesuffix("-string")

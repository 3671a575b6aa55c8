"""Lesson 8: anonymous walks see what return probabilities miss."""

import pandas as pd

import rolescope as rs
from pages.common import link
from pages.course.lesson import Answer, Lesson, View
from rolescope.methods.awe import AWE
from rolescope.plots import walks
from rolescope.plots.lessons import two_samples

PAIR = ("0", "2")
LENGTHS = range(3, 8)
PATTERNS = 6
YES, NO = "Yes, if walks are long enough", "No, they fail too"


def _shares(graph: rs.Graph, length: int, seed: int = 0) -> pd.DataFrame:
    """Return each pattern's share of a sample of walks, with a column for each of the two nodes."""
    method = AWE(length=length, seed=seed)
    found = {f"From node {node}": method.frequent_walks(graph, node).to_dict() for node in PAIR}
    walked = pd.Index(sorted(set().union(*found.values())), name="walk", tupleize_cols=False)
    return pd.DataFrame(
        {name: [own.get(w, 0) for w in walked] for name, own in found.items()}, walked
    )


def _gaps(graph: rs.Graph, length: int) -> tuple[float, float]:
    """Return the share of walks that differ between the nodes, and between two samples of one."""
    shares = _shares(graph, length)
    first, second = (shares[name] for name in shares)
    again = _shares(graph, length, seed=1)[first.name]
    return (first - second).abs().sum() / 2, first.sub(again, fill_value=0).abs().sum() / 2


def _told_apart(graph: rs.Graph, length: int) -> bool:
    between, chance = _gaps(graph, length)
    return between > max(3 * chance, 0.02)


def answer(graph: rs.Graph) -> Answer:
    least = next((length for length in LENGTHS if _told_apart(graph, length)), None)
    return Answer(
        YES if least else NO,
        f"Shorter walks look the same from both, but those of {least} nodes or more do not. "
        "Anonymous walks record **every revisit**, not just those of home. The price is that they "
        "are sampled, not exact.",
    )


def explore(graph: rs.Graph) -> View:
    length = link.number("Nodes in a walk", "lesson.length", 5, LENGTHS[0], LENGTHS[-1])
    shares, (between, chance) = _shares(graph, length), _gaps(graph, length)
    shown = shares.iloc[(-shares.diff(axis=1).iloc[:, 1].abs()).argsort()[:PATTERNS]]
    finding = f"Too short to tell: {between:.1%} of walks differ, which sampling alone can give."
    if _told_apart(graph, length):
        finding = f"Told apart: {between:.0%} of walks differ, against {chance:.0%} by chance."
    LESSON.show_chart(
        two_samples(walks.frequent_walks(shown.iloc[:, 0], PATTERNS), shown),
        "lesson-walks",
        f"{finding} Rows are the patterns that differ most.",
        shares.rename(walks.spell),
        view=length,
    )
    return "methods", {"maps": ["ppr", "awe"], "awe.length": length, "select": [0, 2]}


LESSON = Lesson(
    "Anonymous walks",
    "Walks without names",
    "seven-nodes",
    "Take a random walk and forget the names: call each node by the place where it first appeared. "
    "The walk `a b a c` becomes `1 2 1 4`. Then count how often each pattern occurs.",
    "Can these patterns tell apart nodes 0 and 2, where PPR failed?",
    (YES, NO),
    answer,
    explore,
    PAIR,
)

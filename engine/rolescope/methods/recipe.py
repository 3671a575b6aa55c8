"""What goes into the role signature, and how much of each.

A saved role model holds its recipe, so the default can improve while old models keep their meaning.
The measures themselves must never change: add one under a new name instead.
"""

from dataclasses import dataclass
from typing import NamedTuple

SIZES = ("degree", "strength", "triangles")
RETURNS = ("return at 2", "return at 4", "return at 8")
SUMS = ("{} within 1 step", "{} within 2 steps", "{} received", "local peak {}")
ONE_WAY = ("in-degree", "out-degree", "in-weight", "out-weight")
DETAIL = 0.1
"""The weight of a column that serves classifiers and breaks ties, and moves a node little."""


class Ingredient(NamedTuple):
    """One measure. Its column is ``weight × (value - mean) / sqrt(variance + floor²)``.

    Attributes:
        measure: Its name.
        weight: Its weight on an undirected graph, or 0 to leave it out there.
        directed_weight: The same on a directed graph.
        floor: The spread below which a measure hardly varies, and so is not magnified.
        neighbours: The weight of its mean over the node's neighbours, as a share of its own.
    """

    measure: str
    weight: float
    directed_weight: float
    floor: float
    neighbours: float = 0


@dataclass(frozen=True, repr=False)
class Recipe:
    """All that decides the signature's columns, besides the graph, α and T.

    Attributes:
        ingredients: The measures, in the order of their columns.
        isolated_apart: Whether isolated nodes are kept out of every scale.
        estimated_steps: The most steps that an estimate walks. Later ones are mostly noise.
    """

    ingredients: tuple[Ingredient, ...]
    isolated_apart: bool = True
    estimated_steps: int = 16

    def __repr__(self) -> str:
        return "default" if self == DEFAULT else "saved"

    def weights(self, directed: bool) -> dict[Ingredient, float]:
        """Return the ingredients that count on this kind of graph, with their weights."""
        weights = {
            each: each.directed_weight if directed else each.weight for each in self.ingredients
        }
        return {each: weight for each, weight in weights.items() if weight}


def details(*measures: str) -> list[Ingredient]:
    """Return these measures, and then the sums around a node, each with the weight of a detail."""
    sums = [pattern.format(name) for pattern in SUMS for name in SIZES + RETURNS]
    return [
        Ingredient(name, DETAIL * (name not in ONE_WAY), DETAIL, 0.05)
        for name in [*measures, *sums]
    ]


DEFAULT = Recipe(
    (
        # Size weighs more beside direction, or a busy sink would share its role with leaves.
        Ingredient("strength", 2.75, 7, 0.1, 0.5),
        Ingredient("root degree", 2, 4.75, 0.4),
        Ingredient("triangles", 3.25, 3.25, 0.8, 0.5),
        Ingredient("largest neighbour", 2, 2, 0.4, 0.5),
        Ingredient("persistence", 3, 3, 0.4, 0.5),
        Ingredient("reach", 1.5, 1.5, 0.4, 0.5),
        Ingredient("edge weight", 4, 4, 0.2, 0.5),
        Ingredient("unevenness", 3.5, 3.5, 0.2, 0.5),
        Ingredient("level", 0, 18, 0.4, 0.5),
        Ingredient("steps upstream", 0, 2.5, 0.4, 0.5),
        Ingredient("steps downstream", 0, 1, 0.4, 0.5),
        Ingredient("reciprocity", 0, 1, 0.4, 0.5),
        Ingredient("degree", DETAIL, DETAIL, 0.05, 0.5),
        Ingredient("return at 2", DETAIL, DETAIL, 0.05, 0.5),
        Ingredient("return at 8", DETAIL, DETAIL, 0.05, 0.5),
        Ingredient("clustering", DETAIL, DETAIL, 0.05, 0.5),
        Ingredient("share of one edge", DETAIL, DETAIL, 0.05, 0.5),
        Ingredient("late persistence", 0.03, 0.03, 0.05),
        *details("return at 4", "self-loop", *ONE_WAY),
    )
)
MEASURES = {each.measure: each.weight > 0 for each in DEFAULT.ingredients}
"""Every measure that there is, and whether an undirected graph has it."""

"""What turns the content of an older model file into that of the current version."""

from typing import Any

from rolescope.analysis.roles.nouns import NOUNS
from rolescope.methods.recipe import Ingredient, details

_MAIN_WEIGHTS = {
    "degree": (2, 5),
    "triangles": (2.25, 2.25),
    "return at 2": (1, 1),
    "return at 8": (0.5, 0.5),
    "persistence": (1, 1),
    "edge weight": (2, 2),
    "unevenness": (2, 2),
    "clustering": (0.1, 0.1),
    "share of one edge": (0.1, 0.1),
    "level": (0, 7),
    "steps upstream": (0, 3.5),
    "steps downstream": (0, 1),
    "reciprocity": (0, 1),
}
_FIRST_INGREDIENTS = [
    *(Ingredient(name, *weights, 0.05, 0.4) for name, weights in _MAIN_WEIGHTS.items()),
    Ingredient("strength", 0.1, 0.1, 0.05),
    Ingredient("return at 4", 0.1, 0.1, 0.05),
    Ingredient("late persistence", 0.03, 0.03, 0.05),
    *details("self-loop", "in-degree", "out-degree", "in-weight", "out-weight"),
]


def from_version_1(content: dict[str, Any]) -> dict[str, Any]:
    """Spell out what version 1 took for granted.

    It had one recipe, treated isolated nodes like any others, and knew nothing of relations, or of
    the sizes of roles and their ties. It did not record whether its graph had weights.
    """
    settings = content["settings"]
    if content["method"] == "ppr-context":
        ingredients = [list(each) for each in _FIRST_INGREDIENTS]
        recipe = {"ingredients": ingredients, "isolated_apart": False, "estimated_steps": 2_000}
        settings = settings | {"recipe": recipe}
    nouns = [name.rpartition(": ")[2].partition(",")[0] for name in content["names"]]
    return content | {
        "version": 2,
        "settings": settings,
        "nouns": [noun if noun in NOUNS else "" for noun in nouns],
        "weighted": None,
        "relations": [],
        "isolated_apart": False,
        "ties": [],
        "ranges": None,
    }

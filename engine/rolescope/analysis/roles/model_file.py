"""A role model as one JSON file. Its parts are the fields of :class:`.LearntRoles`.

The file also has a ``format`` and a ``version``. The method is its name and ``settings``. The
partition is ``ties``, ``ranges`` and, under ``modes``, each mode's ``origin``, ``axes``,
``centres``, ``stretch`` and ``penalties``. ``directions`` is null if the columns serve as they are.

Every later version of Rolescope must read these files and give the same roles. Numbers are written
in full, so a model that is read back is equal to the last bit.
"""

import io
import json
import os
from pathlib import Path
from typing import IO, Any

import numpy as np

from rolescope.analysis.roles.clustering import Clusters
from rolescope.analysis.roles.learnt import LearntRoles
from rolescope.analysis.roles.migrations import from_version_1
from rolescope.analysis.roles.mixture import Mixture
from rolescope.analysis.roles.naming import with_names
from rolescope.analysis.roles.partition import Partition
from rolescope.core.arrays import Floats
from rolescope.core.limits import MAX_ROLES, check_limit
from rolescope.errors import InputError
from rolescope.methods.recipe import MEASURES, Ingredient, Recipe
from rolescope.methods.registry import make_method

FORMAT = "rolescope role model"
VERSION = 2
MAX_BYTES = 100_000_000


def model_text(model: LearntRoles) -> str:
    """Return a model as JSON, with one line for each of its parts."""
    model.method.check_comparable()
    settings = model.method.get_params()
    settings.pop("client", None)
    plain = np.array_equal(model.directions, np.eye(model.directions.shape[1]))
    content = {
        "format": FORMAT,
        "version": VERSION,
        "names": model.names,
        "nouns": model.nouns,
        "directed": model.directed,
        "weighted": model.weighted,
        "relations": model.relations,
        "isolated_apart": model.isolated_apart,
        "method": model.method.name,
        "settings": settings,
        "notes": model.notes,
        "columns": model.columns,
        "directions": None if plain else model.directions,
        "modes": {
            mode: {"origin": own.origin, "axes": own.axes, **vars(own.mixture)}
            for mode, own in model.partition.clusters.items()
        },
        "ties": model.partition.ties,
        "ranges": model.partition.ranges,
        "means": model.means,
        "radii": model.radii,
        "clustering": model.clustering,
    }
    lines = [f'  "{name}": {json.dumps(value, default=_plain)}' for name, value in content.items()]
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _plain(value: Any) -> Any:
    return vars(value) if isinstance(value, Recipe) else value.tolist()


def read_learnt(source: str | os.PathLike[str] | bytes | IO[bytes]) -> LearntRoles:
    """Return what a model file of any version holds."""
    content = _content(source)
    version = content.get("version")
    if isinstance(version, int) and version > VERSION:
        raise InputError(
            f"This role model is of version {version}, from a newer Rolescope. This one reads "
            f"up to version {VERSION}. Upgrade Rolescope."
        )
    try:
        return _model(from_version_1(content) if version == 1 else content)
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError, InputError) as error:
        problem = f"It lacks {error}." if isinstance(error, KeyError) else str(error)
        raise InputError(f"This role model is damaged. {problem} Save the roles again.") from None


def _content(source: str | os.PathLike[str] | bytes | IO[bytes]) -> dict[str, Any]:
    if isinstance(source, str | os.PathLike):
        try:
            with Path(source).expanduser().open("rb") as file:
                return _content(file)
        except OSError as error:
            raise InputError(f"Could not read {os.fspath(source)!r}: {error.strerror}.") from None
    data = (io.BytesIO(source) if isinstance(source, bytes) else source).read(MAX_BYTES + 1)
    check_limit("The role model's size in bytes", len(data), MAX_BYTES, "Choose another file.")
    remedy = "Choose a .json file of roles that Rolescope saved."
    try:
        content = json.loads(data)
    except (ValueError, RecursionError):
        raise InputError(f"This file is damaged, or is no role model. {remedy}") from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise InputError(f"This file is no role model. {remedy}")
    return content


def _model(content: dict[str, Any]) -> LearntRoles:
    _require(content["version"] == VERSION, "version")
    for part in ("directed", "isolated_apart", "weighted"):
        _require(
            isinstance(content[part], bool) or (part, content[part]) == ("weighted", None), part
        )
    settings = dict(content["settings"].items())
    _require("client" not in settings, "settings")
    if content["method"] == "ppr-context":
        settings["recipe"] = _recipe(settings["recipe"])
    method = make_method(content["method"], **settings)
    names, nouns, columns = (_texts(content, part) for part in ("names", "nouns", "columns"))
    means = _numbers(content, "means", None, None)
    count, width = means.shape
    extra = len(names) - count
    _require(count <= MAX_ROLES and 0 <= extra <= content["isolated_apart"], "names")
    _require(len(nouns) == len(names), "nouns")
    if content["directions"] is None:
        _require(width == len(columns) <= 5_000, "columns")
        directions = np.eye(width)
    else:
        directions = _numbers(content, "directions", None, width)
    modes = {mode: _clusters(own, width) for mode, own in sorted(content["modes"].items())}
    kinds = (1 + content["directed"]) * max(len(content["relations"]), 1)
    ties = [] if content["ties"] == [] else list(_numbers(content, "ties", kinds, count, count))
    ranges = None if content["ranges"] is None else _numbers(content, "ranges", count, 2)
    partition = Partition(modes, ties, ranges)
    _require(len(modes) <= 2 and len(partition.modes) == count, "modes")
    return LearntRoles(
        method=method,
        columns=columns,
        directed=content["directed"],
        weighted=content["weighted"],
        relations=_texts(content, "relations"),
        isolated_apart=content["isolated_apart"],
        directions=directions,
        partition=partition,
        names=with_names(names, dict(enumerate(names, 1))),
        nouns=nouns,
        means=means,
        radii=_numbers(content, "radii", count),
        clustering=_numbers(content, "clustering", count, 2),
        notes=list(_texts(content, "notes")),
    )


def _recipe(content: dict[str, Any]) -> Recipe:
    ingredients = tuple(Ingredient(*each) for each in content["ingredients"])
    numbers = _numbers({"recipe": [each[1:] for each in ingredients]}, "recipe", None, 4)
    measures = [each.measure for each in ingredients]
    known = all(
        each.measure in MEASURES and (MEASURES[each.measure] or not each.weight)
        for each in ingredients
    )
    _require(known and len(set(measures)) == len(measures) and numbers[:, 2].min() > 0, "recipe")
    apart, steps = content["isolated_apart"], content["estimated_steps"]
    _require(isinstance(apart, bool) and isinstance(steps, int) and steps > 0, "recipe")
    return Recipe(ingredients, apart, steps)


def _clusters(content: dict[str, Any], width: int) -> Clusters:
    axes = _numbers(content, "axes", width, None)
    origin = _numbers(content, "origin", width)
    centres = _numbers(content, "centres", None, axes.shape[1])
    stretch = _numbers(content, "stretch", axes.shape[1], axes.shape[1])
    penalties = _numbers(content, "penalties", len(centres))
    _require(bool((penalties >= 0).all()), "penalties")
    return Clusters(origin, axes, Mixture(centres, stretch, penalties))


def _texts(content: dict[str, Any], part: str) -> tuple[str, ...]:
    texts = content[part]
    _require(isinstance(texts, list) and all(isinstance(text, str) for text in texts), part)
    return tuple(texts)


def _numbers(content: dict[str, Any], part: str, *shape: int | None) -> Floats:
    """Return a part as finite numbers of this shape, in which ``None`` is any length."""
    cells = np.array(content[part], dtype=object)
    _require(cells.ndim == len(shape) and {type(cell) for cell in cells.flat} <= {int, float}, part)
    numbers = cells.astype(np.float64)
    fitting = all(wanted in (None, size) for wanted, size in zip(shape, numbers.shape, strict=True))
    _require(fitting and numbers.size > 0 and bool((abs(numbers) < 1e100).all()), part)
    return numbers


def _require(holds: bool, part: str) -> None:
    if not holds:
        raise ValueError(f"Its {part!r} does not fit the rest.")

"""Sizes past which input is refused. Each is far above real use."""

from collections.abc import Collection
from numbers import Integral, Real

from rolescope.errors import InputError

MAX_HORIZON = 2_000
MAX_ALPHAS = 2_001
MAX_PROBES = 65_536
MAX_BASIS_VALUES = 100_000_000
MAX_ROLES = 60
MAX_ALIGNED_NODES = 20_000
MAX_ALIGNED_EDGES = 500_000
MAX_RESULT_VALUES = 1_000_000_000
MAX_METHOD_MEGABYTES = 8_000
MAX_GENERATED_NODES = 500_000
MAX_GENERATED_EDGES = 2_500_000
MAX_FILE_BYTES = 500_000_000
MAX_DECLARED_NODES = 5_000_000
MAX_CELLS = 100_000_000
MAX_SHEET_CELLS = 20_000_000
MAX_COLUMNS = 20_000
MAX_NESTING = 100
MAX_ARCHIVE_MEMBERS = 10_000
MAX_WRAPPINGS = 3
MAX_DOT_EDGES = 2_000_000
MAX_DEFAULT_VALUES = 5_000_000
MAX_RELATIONS = 50
MAX_PERIODS = 200
MAX_SNAPSHOT_EDGES = 20_000_000
MAX_CLASSES = 200
MAX_SPLITS = 200
MAX_SVM_NODES = 20_000
MAX_CLASSIFIER_VALUES = 250_000_000


def check_limit(what: str, value: float, limit: float, remedy: str) -> None:
    """Refuse ``value`` if it is past ``limit``.

    >>> check_limit("T", 5000, 2000, "Lower T.")
    Traceback (most recent call last):
    rolescope.errors.InputError: T is 5,000, over the limit of 2,000. Lower T.
    """
    if value > limit:
        raise InputError(f"{what} is {value:,.0f}, over the limit of {limit:,.0f}. {remedy}")


def check_number(what: str, value: float, low: float, high: float, *, whole: bool) -> None:
    """Refuse anything but a number, whole if asked, from ``low`` to ``high``."""
    if not (isinstance(value, Integral if whole else Real) and low <= value <= high):
        raise InputError(
            f"{what} is {value!r}. Give a {'whole ' * whole}number from {low:,} to {high:,}."
        )


def check_choice(what: str, value: object, known: Collection[str]) -> None:
    """Refuse a name that is not among the ``known`` ones, and list those."""
    if not (isinstance(value, str) and value in known):
        raise InputError(f"There is no {what} {value!r}. Choose from: {', '.join(known)}.")


def check_seed(seed: int) -> None:
    """Refuse a seed that some library behind a method or an experiment would."""
    check_number("The seed", seed, 0, 2**31 - 1, whole=True)

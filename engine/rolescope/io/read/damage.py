"""What other libraries raise on a damaged file, which can be anything, as an ``InputError``."""

from collections.abc import Iterator
from contextlib import contextmanager

from rolescope.errors import InputError


@contextmanager
def refusing_damage(message: str) -> Iterator[None]:
    """Raise ``message`` in place of any failure but a refusal of our own or a lack of memory."""
    try:
        yield
    except (InputError, MemoryError):
        raise
    except Exception as error:
        raise InputError(message) from error

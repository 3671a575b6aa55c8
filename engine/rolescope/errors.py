"""The exceptions that Rolescope raises on purpose."""


class InputError(ValueError):
    """A graph, file or setting cannot be used. The message names the cause and a remedy."""


class Cancelled(Exception):  # noqa: N818 - a request, not an error
    """Raised by a progress callback to stop the work that called it."""


class WeightError(InputError):
    """An edge weight is negative, infinite or missing. Reading without weights gets past it."""

    @property
    def problem(self) -> str:
        """What is wrong and where, for a caller that words its own remedy."""
        return str(self.args[0])

    def __str__(self) -> str:
        return f"{self.problem} Correct it, or ignore weights (weight=None)."

"""The exceptions that Rolescope raises on purpose."""

from typing import Any

from rolescope.core.wording import option, some


class InputError(ValueError):
    """A graph, file or setting cannot be used. The message names the cause and a remedy."""


class Cancelled(Exception):  # noqa: N818 - a request, not an error
    """Raised by a progress callback to stop the work that called it."""


class WeightError(InputError):
    """An edge weight is negative, infinite or missing. Reading without weights gets past it."""

    def __init__(self, problem: str) -> None:
        super().__init__(problem)
        self._remedy = f"Correct it, or use {option(weight=None)} to ignore weights."

    @property
    def problem(self) -> str:
        """What is wrong and where, for a caller that words its own remedy."""
        return str(self.args[0])

    def __str__(self) -> str:
        return f"{self.problem} {self._remedy}"


class ColumnError(InputError):
    """A table can be read in more than one way, or gives a graph that cannot be meant.

    Attributes:
        problem: What the doubt is.
        columns: The names of the columns to choose from.
        likeliest: The options that most likely settle it, to pass to the function that raised
            this. It is empty if no reading is likely.
    """

    def __init__(self, problem: str, columns: list[str], likeliest: dict[str, Any]) -> None:
        super().__init__(problem, columns, likeliest)
        self.problem, self.columns, self.likeliest = problem, columns, likeliest
        self._remedy = f" For the likeliest reading, use {option(**likeliest)}." * bool(likeliest)

    def __str__(self) -> str:
        return f"{self.problem} The columns are {some(self.columns, 60)}.{self._remedy}"

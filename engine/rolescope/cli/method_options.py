"""The groups of options that choose a method and its settings."""

import json
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

import rolescope as rs
from rolescope.errors import InputError

if TYPE_CHECKING:
    from rolescope.methods.base import Method

Seed = Annotated[int, Option(min=0, max=2**31 - 1, help="Equal seeds give equal results.")]


def _method(text: str, *flags: str, metavar: str | None = None) -> Any:
    return Option(*flags, help=text, metavar=metavar, rich_help_panel="Method")


@dataclass(frozen=True)
class Settings:
    """α, T and the other settings of a method."""

    alpha: Annotated[
        list[float] | None, _method("A restart probability α. Repeat for several.")
    ] = None
    exponents: Annotated[
        tuple[float, float, float] | None,
        _method("α = 10^a over this range of a. Default: -4 -1 0.5.", metavar="LOW HIGH STEP"),
    ] = None
    horizon: Annotated[
        int | None, _method("T, the number of steps. Default: 50.", "--horizon", "-T")
    ] = None
    assignments: Annotated[
        list[str] | None,
        _method("A setting of the method. Repeat for several.", "--set", metavar="NAME=VALUE"),
    ] = None
    seed: Seed = 0

    def settings(self) -> dict[str, Any]:
        """Return the settings that the user gave, apart from the seed unless it came by --set."""
        if self.alpha and self.exponents:
            raise InputError("Give either --alpha or --exponents, not both.")
        alphas = rs.alpha_grid(*self.exponents) if self.exponents else self.alpha or None
        given = {"alphas": alphas, "horizon": self.horizon}
        given = {name: value for name, value in given.items() if value is not None}
        for assignment in self.assignments or []:
            name, _, value = assignment.partition("=")
            try:
                given[name.strip().replace("-", "_")] = json.loads(value)
            except ValueError:
                raise InputError(
                    f"--set {assignment!r} gives no number. Write it as in --set horizon=20."
                ) from None
        return given


@dataclass(frozen=True)
class MethodChoice(Settings):
    """A method of the registry and its settings."""

    method: Annotated[
        str | None,
        _method(
            "An embedding method: `rolescope methods` lists them. "
            "Default: ppr-log for embed, mirror and propose, and otherwise ppr-context.",
            "--method",
            "-m",
        ),
    ] = None

    def make(self, usual: str = "ppr-context", **more: Any) -> "Method":
        """Return the method asked for, or else the ``usual`` one, with its settings checked."""
        return rs.make_method(self.method or usual, **{"seed": self.seed} | self.settings() | more)


@dataclass(frozen=True)
class RoleMethod(MethodChoice):
    """The method by which roles are found."""

    exact: Annotated[bool, Option("--exact", help="Never estimate, however long it takes.")] = False

    def settings(self) -> dict[str, Any]:
        return super().settings() | ({"exact": True} if self.exact else {})


@dataclass(frozen=True)
class MethodList(Settings):
    """Several methods. Each setting goes to those that have it."""

    method: Annotated[
        list[str] | None,
        _method("A method that `rolescope methods` lists. Repeat for several.", "--method", "-m"),
    ] = None

    def make(self, usual: list[str]) -> list["Method"]:
        """Return the methods asked for, or else the ``usual`` ones."""
        from rolescope.methods.registry import make_methods

        settings = {"seed": self.seed, **self.settings()}
        return list(make_methods(self.method or usual, **settings).values())

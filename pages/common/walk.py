"""The sidebar's α, T and scale, and their controls."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import streamlit as st

import rolescope as rs
from pages.common import link, session
from pages.common.text import caption
from rolescope.core.arrays import Floats
from rolescope.core.limits import MAX_HORIZON
from rolescope.core.wording import count

LOWEST_EXPONENT = -8.0
ALPHA, STEP, HORIZON = (-4.0, -1.0), 0.5, 50
STEPS = (0.01, 0.025, 0.05, 0.1, 0.2, 0.25, 0.5, 1.0, 2.0)
HORIZONS = (*range(1, 61), *range(70, 101, 10), 150, 200, 300, 500, 1000, MAX_HORIZON)
SCALES = {"log": "Log", "linear": "Linear"}


@dataclass(frozen=True)
class Settings:
    """The α exponents, the horizon T and the scale."""

    low: float
    high: float
    step: float
    horizon: int
    log: bool

    @property
    def alphas(self) -> Floats:
        """The restart probabilities."""
        return rs.alpha_grid(self.low, self.high, self.step)

    @property
    def alphas_code(self) -> str:
        """:attr:`alphas` in Python."""
        return f"rs.alpha_grid({self.low:g}, {self.high:g}, {self.step:g})"


def current(moves: Iterable[str] = ("walk", "scale")) -> Settings:
    """Return the sidebar's settings, and note that the page ``moves`` with these controls."""
    session().used.update(dict.fromkeys(moves))
    values = session().values
    low, high = values.get("alpha", ALPHA, _is_range)
    if low > high:
        values.remarks.append(
            f"This link's α range ran backwards, from {low:g} to {high:g}, so it is shown "
            "the other way round. Put the lower exponent first."
        )
        low, high = high, low
        values.update({"alpha": (low, high)})
    step = values.number("step", STEP, 0.005, 8)
    horizon = values.number("T", HORIZON, 1, MAX_HORIZON)
    scale = values.get("scale", "log", SCALES.__contains__)
    return Settings(low, high, step, horizon, scale == "log")


def _is_range(ends: tuple[float, ...]) -> bool:
    return len(ends) == 2 and all(LOWEST_EXPONENT <= end <= 0 for end in ends)


def alpha_choice() -> float:
    """Show a choice of one of the α values, which stays as near as it can when they change."""
    exponents = np.log10(current().alphas).round(6).tolist()
    wanted = session().values.number("exponent", -2.0, LOWEST_EXPONENT, 0)
    nearest = int(np.abs(np.subtract(exponents, wanted)).argmin())
    if len(exponents) > 1:
        link.control(
            st.select_slider,
            "α for these curves",
            f"exponent:{exponents[0]}:{exponents[-1]}:{len(exponents)}",
            exponents[nearest],
            lambda exponent: link.update(exponent=exponent),
            {exponent: f"{10**exponent:.4g}" for exponent in exponents},
            width=280,
        )
    return float(current().alphas[nearest])


def controls() -> None:
    """Show α and T."""
    chosen = current(moves=())
    link.control(
        st.slider,
        "Restart chance α, as a power of 10",
        "alpha",
        (chosen.low, chosen.high),
        min_value=LOWEST_EXPONENT,
        max_value=0.0,
        value=ALPHA,
        step=0.25,
        format="%g",
        help="Roles come from how often a random walker finds its way home. At each step it jumps "
        "home with chance α, so a small α lets it see further.",
    )
    with st.container(key="secondary-step", gap="xsmall"):
        steps = {size: f"{size:g}" for size in sorted({*STEPS, chosen.step})}
        link.choice("Gap between the powers", "step", steps, st.select_slider, default=STEP)
        caption(_about_alphas(chosen))
    horizons = {steps: str(steps) for steps in sorted({*HORIZONS, chosen.horizon})}
    about = "How far each walker goes."
    link.choice("Steps T", "T", horizons, st.select_slider, default=HORIZON, help=about)


def scale_control() -> None:
    """Show the scale of the sequences."""
    about = "A linear scale lets a tiny component crush the rest. The role signature has its own."
    link.choice("Scale of sequences", "scale", SCALES, st.segmented_control, help=about)


def _about_alphas(chosen: Settings) -> str:
    """List the α values, with the step between them where the range does not hold the one set."""
    shown = [f"{alpha:.3g}" for alpha in chosen.alphas]
    listed = shown if len(shown) <= 7 else [*shown[:3], "…", shown[-1]]
    about = f"{count(len(shown), 'value')} of α: {', '.join(listed)}"
    used = (chosen.high - chosen.low) / max(len(shown) - 1, 1)
    if len(shown) > 1 and not np.isclose(used, chosen.step):
        about += f". To reach both ends, the step used is {used:.3g}."
    return about

"""The settings that all pages share, the methods that they make, and their controls."""

from collections.abc import Callable

import numpy as np
import streamlit as st

from pages.common.state import link
from pages.common.state.session.methods import (
    DEFAULTS,
    LOWEST_EXPONENT,
    MAX_SEED,
    METHOD_TITLES,
    PLAIN_TITLES,
    ROLES_PAGE,
    SEQUENCES,
    SIGNATURE,
    Settings,
    method_code,
    page_key,
)
from pages.common.state.visitor import session, used
from pages.common.widgets.text import caption, notice
from rolescope.core.graph import Graph
from rolescope.core.limits import MAX_HORIZON
from rolescope.core.wording import count
from rolescope.methods.base import Method
from rolescope.methods.walking import WalkMethod

STEPS = (0.01, 0.025, 0.05, 0.1, 0.2, 0.25, 0.5, 1.0, 2.0)
HORIZONS = (*range(1, 61), *range(70, 101, 10), 150, 200, 300, 500, 1000, MAX_HORIZON)
ABOUT_METHODS = (
    "How each node's place in the graph is turned into numbers. The role signature suits most "
    "questions. The Methods page gives each one's published name and its settings."
)


def current() -> Settings:
    """Return the sidebar's settings, for a page that depends on them all."""
    used().update(["walk", "scale"])
    return session().settings


def adopt(low: float, high: float, step: float, horizon: int) -> None:
    """Move the sidebar's controls. Call it from a callback."""
    link.update(alpha=(float(low), float(high)), step=float(step), T=int(horizon))


def method(name: str = SEQUENCES, page: str = "") -> Method:
    """Return a method with the sidebar's α and T, the page's seed, and its own settings."""
    made = session().method(name, page)
    if isinstance(made, WalkMethod):
        used().update(["walk", "scale"] if name == SEQUENCES else ["walk"])
    return made


def code(chosen: Method) -> str:
    """Return the Python that makes a method."""
    return method_code(chosen, session().settings)


def titled(label: str) -> str:
    """Return a method's name or label under its plain title.

    >>> titled("awe (length=5)"), titled("degree alone")
    ('Anonymous walks (length=5)', 'degree alone')
    """
    name, bracket, rest = label.partition(" (")
    return PLAIN_TITLES.get(name, name) + bracket + rest


def in_words(chosen: Method) -> str:
    """Return a method's plain title with its settings."""
    if not isinstance(chosen, WalkMethod):
        return titled(chosen.label)
    alphas = np.atleast_1d(chosen.alphas)
    return titled(f"{chosen.name} (α {alphas.min():.3g} to {alphas.max():.3g}, T {chosen.horizon})")


def method_name(page: str) -> str:
    """Return the name of the method that was chosen on a page."""
    default = SIGNATURE if page == ROLES_PAGE else SEQUENCES
    return link.value(page_key(page, "method"), default, METHOD_TITLES.__contains__)


def method_choice(shown: str = "", then: Callable[[], object] = lambda: None) -> str:
    """Show this page's own choice of one method, and return its name.

    ``shown`` is a method that is in use in place of the chosen one, and ``then`` follows a change.
    """

    def keep(name: str) -> None:
        link.update(**{page_key(session().page, "method"): name})
        then()

    return link.control(
        st.selectbox,
        "Method",
        "method",
        shown.replace("ppr-log", SEQUENCES) or method_name(session().page),
        keep,
        options=list(METHOD_TITLES),
        format_func=METHOD_TITLES.get,
        width=175,
        help=ABOUT_METHODS,
    )


def seed_choice() -> int:
    """Show this page's own seed."""
    return link.number("Seed", page_key(session().page, "seed"), 0, 0, MAX_SEED, st.number_input)


def usable_methods(graph: Graph, names: list[str]) -> list[Method]:
    """Return the named methods if they can run, and say which settings and edges they use."""
    if not names:
        notice("Choose at least one method.")
    methods = [method(name) for name in names]
    for each in methods:
        each.check(graph)
    remarks = [
        remark.replace(each.name, titled(each.name), 1)
        for each in methods
        for remark in each.notes(graph)
    ]
    changed = [in_words(each) for name, each in zip(names, methods, strict=True) if _was_set(name)]
    if changed:
        remarks.append(f"As set on the Methods page: {', '.join(changed)}.")
    if remarks:
        caption(" ".join(remarks))
    return methods


def _was_set(name: str) -> bool:
    return any(key.startswith(f"{name}.") for key in session().values.spelt())


def alpha_choice() -> float:
    """Show a choice of one of the α values, which stays as near as it can when they change."""
    exponents = np.log10(current().alphas).round(6).tolist()
    wanted = link.value("exponent", -2.0, lambda exponent: LOWEST_EXPONENT <= exponent <= 0)
    nearest = int(np.abs(np.subtract(exponents, wanted)).argmin())
    if len(exponents) > 1:
        link.control(
            st.select_slider,
            "α for these curves",
            f"exponent:{exponents[0]}:{exponents[-1]}:{len(exponents)}",
            exponents[nearest],
            lambda exponent: link.update(exponent=exponent),
            options=exponents,
            format_func=lambda exponent: f"{10**exponent:.4g}",
            width=280,
        )
    return float(current().alphas[nearest])


def walk_controls() -> None:
    """Show α and T."""
    chosen = session().settings
    link.control(
        st.slider,
        "Restart chance α, as a power of 10",
        "alpha",
        (chosen.low, chosen.high),
        min_value=LOWEST_EXPONENT,
        max_value=0.0,
        value=DEFAULTS["alpha"],
        step=0.25,
        format="%g",
        help="Roles come from how often a random walker finds its way home. At each step it jumps "
        "home with chance α, so a small α lets it see further.",
    )
    with st.container(key="secondary-step", gap="xsmall"):
        steps = {size: f"{size:g}" for size in sorted({*STEPS, chosen.step})}
        link.choice("Exponent step", "step", steps, st.select_slider, default=DEFAULTS["step"])
        caption(_about_alphas(chosen))
    horizons = {steps: str(steps) for steps in sorted({*HORIZONS, chosen.horizon})}
    link.choice(
        "Steps T",
        "T",
        horizons,
        st.select_slider,
        default=DEFAULTS["T"],
        help="How far each walker goes.",
    )


def scale_control() -> None:
    """Show the scale of the sequences."""
    link.choice(
        "Scale of sequences",
        "scale",
        {"log": "Log", "linear": "Linear"},
        st.segmented_control,
        help="On the linear scale a tiny component can crush the rest. "
        "The role signature has a scale of its own.",
    )


def _about_alphas(chosen: Settings) -> str:
    """List the α values, with the step between them where the range does not hold the one set."""
    shown = [f"{alpha:.3g}" for alpha in chosen.alphas]
    listed = shown if len(shown) <= 7 else [*shown[:3], "…", shown[-1]]
    about = f"{count(len(shown), 'value')} of α: {', '.join(listed)}"
    used = (chosen.high - chosen.low) / max(len(shown) - 1, 1)
    if len(shown) > 1 and not np.isclose(used, chosen.step):
        about += f". To reach both ends, the step used is {used:.3g}."
    return about

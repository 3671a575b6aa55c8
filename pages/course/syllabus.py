"""The lessons, in order."""

from pages.course import (
    anonymous,
    bridges,
    broken_mirror,
    communities,
    dead_end,
    failure,
    horizon,
    repeatable,
    restart,
    walker,
)

_MODULES = (
    walker,
    restart,
    horizon,
    communities,
    repeatable,
    broken_mirror,
    failure,
    anonymous,
    dead_end,
    bridges,
)
LESSONS = {number: module.LESSON for number, module in enumerate(_MODULES, 1)}

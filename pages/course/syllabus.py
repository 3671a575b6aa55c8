"""The lessons, in order."""

from importlib import import_module

from pages.course.lesson import Lesson

_FILES = ["walker", "restart", "horizon", "communities", "repeatable", "broken_mirror", "failure"]
_FILES += ["anonymous", "dead_end", "bridges"]
LESSONS: dict[int, Lesson] = {
    number: import_module(f"pages.course.{name}").LESSON for number, name in enumerate(_FILES, 1)
}

"""What is all this?"""

from pathlib import Path

import streamlit as st

import rolescope as rs
from pages.common import link, remember, session
from pages.course.lesson import verdict
from pages.course.syllabus import LESSONS

# On a phone the buttons lie far down, and what they bring would be off the screen.
scroll_to_top = st.components.v2.component(
    "lesson-scroll",
    js="""
    export default ({ data }) => {
      const moved = (window.rolescopeLesson ?? data.at) !== data.at
      window.rolescopeLesson = data.at
      if (moved && innerWidth < 800) document.querySelector(".st-key-lesson-parts").scrollIntoView()
    }
    """,
)

st.html(Path(__file__).parent / "course" / "lessons.css")
tags = {number: f"**{number}** {lesson.tag}" for number, lesson in LESSONS.items()}
number = link.choice("Lesson", "lesson", tags, st.segmented_control, label_visibility="collapsed")
lesson = LESSONS[number]
graph = rs.sample(lesson.sample)
# Answers stay out of the address, so that a copied link opens on the question.
guesses: dict[int, str | None] = session().store("guesses", dict)


def ask_again() -> None:
    """Bring this lesson's question back."""
    guesses.pop(number, None)


# The style sheet sets these side by side. On a phone they keep this order until the answer shows.
with st.container(key="lesson-parts"):
    setup, picture, words = (st.container(gap="xsmall") for _ in range(3))
setup.subheader(lesson.title, anchor=False)

if number not in guesses:
    setup.markdown(lesson.setup)
    with picture:
        lesson.show_plain_drawing(graph)
    key = f"guess:{number}"
    words.radio(f"**{lesson.question}**", lesson.guesses, None, key=key)
    words.container(key="lesson-buttons").button(
        "Show the answer",
        type="primary",
        on_click=lambda: guesses.update({number: st.session_state[key]}),
    )
else:
    st.html("<style>.st-key-lesson-parts > :nth-child(2) { order: 1 }</style>")
    setup.container(key="secondary-setup").markdown(lesson.setup)
    with words, st.spinner("Computing…"):
        answer = remember(lambda _: lesson.answer(graph), number, keep=len(LESSONS), lasting=True)
    with picture:
        page, settings = lesson.explore(graph)
    words.markdown(f"**{lesson.question}**")
    words.info(f"{verdict(guesses[number], answer)}\n\n{answer.takeaway}")
    with words.container(horizontal=True, gap="xsmall", key="lesson-buttons"):
        if number < len(LESSONS):
            st.button("Next", type="primary", on_click=link.update, kwargs={"lesson": number + 1})
        st.button("Ask again", on_click=ask_again)
        present = {"present": True} if link.value("present", False) else {}
        address = link.address(page, {"graph": lesson.sample} | settings | present)
        st.link_button("Open in the explorer", address)
scroll_to_top(key="lesson-scroll", data={"at": f"{number} {number in guesses}"})

"""The lessons on a projector and on a phone."""

from pages.course.syllabus import LESSONS

PARTS = ".st-key-lesson-parts :is(button, a, .rs-chart, .rs-caption):visible"


def bottom(part):
    box = part.bounding_box()
    return box["y"] + box["height"]


def test_a_lecturer_never_scrolls(visit):
    visitor = visit("lessons?present=true")
    page = visitor.page
    for number, lesson in LESSONS.items():
        assert lesson.title in visitor.text
        assert bottom(page.get_by_role("button", name="Show the answer")) <= 720
        page.get_by_role("radio", name=lesson.guesses[0], exact=True).press("Space")
        visitor.click("Show the answer")
        assert "You were right" in visitor.text or "Not quite" in visitor.text
        parts = page.locator(PARTS).all()
        below = [part.inner_text() for part in parts if bottom(part) > 720]
        assert [text for text in below if text] == []
        assert (
            min(stage.bounding_box()["height"] for stage in page.locator(".rs-stage").all()) > 270
        )
        if number == 3:
            for _ in range(4):
                visitor.repaint(
                    "lesson-horizon", lambda: visitor.slider("Steps T").press("ArrowRight")
                )
            assert "6 groups at T = 6" in visitor.settle().text
            address = page.get_by_role("link", name="Open in the explorer").get_attribute("href")
            explorer = visit(address)
            assert "6 distinct positions" in explorer.text
            assert not explorer.page.get_by_role("combobox", name="Projection").is_visible()
            page.bring_to_front()
        if number < len(LESSONS):
            visitor.click("Next")
    assert "Show the answer" in visitor.click("Ask again").text


def test_a_student_with_the_link_sees_the_drawing_and_then_the_question(visit):
    lecturer = visit("lessons?lesson=7").click("Show the answer")
    student = visit(lecturer.page.url.removeprefix(lecturer.url), width=390, height=844)
    assert "The answer:" not in student.text
    question = student.page.get_by_text(LESSONS[7].question)
    assert bottom(student.chart("lesson-drawing")) <= question.bounding_box()["y"]
    for _ in range(2):
        answer = student.click("Show the answer").page.get_by_test_id("stAlert")
        assert 0 < answer.bounding_box()["y"] < bottom(answer) <= 844
        title = student.click("Next").page.get_by_role("heading", level=3)
        assert 0 < title.bounding_box()["y"] < 400

"""Every page from a cold link, on a projector, a small laptop and a phone."""

import pytest

from app import PAGES

FAULTS = """() => {
  const main = document.querySelector("[data-testid=stMain]")
  const shown = selector => [...main.querySelectorAll(selector)].filter(part => part.offsetHeight)
  const box = part => part.getBoundingClientRect()
  const squeezed = shown(".rs-caption, [data-testid=stWidgetLabel] p")
    .filter(part => box(part).width < 100 && box(part).height > 70)
  const cut = shown(".rs-chart, .rs-player > *, [data-testid=stSlider], [data-testid=stSelectbox]")
    .filter(part => box(part).right > innerWidth)
  const covered = shown(".rs-player")
    .filter(part => box(part).bottom > box(part.parentNode.querySelector(".rs-stage")).top + 1)
  return [...squeezed, ...cut, ...covered].map(part => part.innerText || part.className)
}"""


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_opens_on_a_chart_and_nothing_is_squeezed_or_cut(visit, page):
    visitor = visit("" if page.name == "graph" else page.name)
    chart = visitor.page.locator(".rs-chart").first
    assert visitor.page.locator("h1").first.inner_text() == page.title
    assert 200 < chart.bounding_box()["height"] <= 720 - chart.bounding_box()["y"]
    assert not visitor.page.locator(".rs-problem").count()
    for width, height in ((1024, 768), (390, 844)):
        visitor.page.set_viewport_size({"width": width, "height": height})
        assert visitor.settle().page.evaluate(FAULTS) == [], width
        assert chart.bounding_box()["y"] <= 0.65 * height

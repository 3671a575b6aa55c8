"""Every page on a projector, a small laptop and a phone."""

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


@pytest.mark.parametrize(("cold", "pages"), [("groups", PAGES[:5]), ("consistency", PAGES[5:])])
def test_pages_open_on_a_chart_and_nothing_is_squeezed_or_cut(visit, cold, pages):
    """These start on the two pages to which no other test opens a cold link."""
    visitor, faults = visit(cold), {}
    chart = visitor.page.locator(".rs-chart").first
    for page in pages:
        visitor.go(page.title)
        box = chart.bounding_box()
        assert 200 < box["height"] <= 720 - box["y"], page.title
        assert not visitor.page.locator(".rs-problem").count(), page.title
        for width, height in ((1024, 768), (390, 844)):
            visitor.page.set_viewport_size({"width": width, "height": height})
            found = visitor.settle().page.evaluate(FAULTS)
            late = chart.bounding_box()["y"] > 0.65 * height
            faults[page.title, width] = found + ["a late chart"] * late
        visitor.page.set_viewport_size({"width": 1280, "height": 720})
    assert {place: found for place, found in faults.items() if found} == {}

import re
from xml.etree import ElementTree

import pytest

import rolescope as rs
from rolescope.plots import style, traces

MARKUP = '</script><a href="x">![](y)'


@pytest.fixture
def figure():
    return traces.figure([traces.scatter([1, 2], [3, 4])], style.plain(MARKUP), "y")


def test_html_is_self_contained(figure):
    page = rs.figure_html(figure)
    assert '"showSendToCloud": false' in page
    assert "<script src" not in page and '<a href="x">' not in page


def test_a_png_is_a_png(figure, chromium):
    assert rs.figure_bytes(figure, "png").startswith(b"\x89PNG")


def test_markup_and_control_characters_stay_text_in_a_valid_svg(chromium):
    graph = rs.Graph.from_edges(["a\x07b", "c\x00", "d"], [0, 1], [1, 2])
    figure = rs.plots.walk_figure(graph, "a\x07b", title="\x1b")
    figure.layout.xaxis.title.text = style.plain(MARKUP)
    words = set(ElementTree.fromstring(rs.figure_bytes(figure, "svg")).itertext())
    assert {"a\ufffdb", MARKUP} <= words


def test_a_short_log_axis_writes_its_numbers_in_full(chromium):
    figure = rs.plots.alpha_figure(rs.sample("karate"), "mean", alphas=[0.03, 0.5])
    words = set(ElementTree.fromstring(rs.figure_bytes(figure, "svg")).itertext())
    assert {"0.05", "0.1", "0.2"} <= words and not words & set("23456789")


def test_a_picture_is_a_column_wide_and_legible_there(chromium):
    figure = rs.find_roles(rs.sample("les-miserables")).plot(title="A <b>novel")
    style.stamp(figure, "Estimated.")
    svg = ElementTree.fromstring(rs.figure_bytes(figure, "svg"))
    assert svg.get("width") == "85.00mm"
    points_a_pixel = 85 / 25.4 * 72 / float(svg.get("viewBox").split()[2])
    sizes = re.findall(r'font-size(?:: |=")([\d.]+)', ElementTree.tostring(svg, "unicode"))
    assert min(map(float, sizes)) * points_a_pixel >= 7
    words = list(svg.itertext())
    assert "Valjean" in words and words.count("Estimated.") == 1
    assert any(line.startswith("A <b>novel: 77 nodes") for line in words)
    pdf = rs.figure_bytes(figure, "pdf", width_mm=180)
    (width,) = re.findall(rb"/MediaBox \[0 0 ([\d.]+)", pdf)
    assert float(width) / 72 * 25.4 == pytest.approx(180, abs=0.4)
    assert b"/Font" in pdf and b"/Subtype /Image" not in pdf


def test_images_need_a_browser(figure, tmp_path, monkeypatch):
    monkeypatch.setenv("ROLESCOPE_BROWSER", str(tmp_path / "absent"))
    with pytest.raises(rs.InputError, match="save as HTML"):
        rs.write_figure(figure, tmp_path / "f.png")

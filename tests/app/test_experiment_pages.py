"""The Classification and Consistency pages, without a browser."""

import pytest

from rolescope.core.notes import PARTIAL
from rolescope.errors import Cancelled


def test_the_sentence_reports_the_chosen_score(open_page, said):
    sentences = " ".join(said(open_page("classification", score="macro F1", splits="2"), "caption"))
    assert "Macro F1 of Walk sequences, log" in sentences
    assert "Accuracy" not in sentences


def test_what_is_shown_and_saved_after_cancel_is_marked_partial(
    open_page, saved, charts, monkeypatch
):
    def cancel(*arguments, **options):
        raise Cancelled

    link = {"experiment": "Compare methods", "rivals": "ppr,rolx", "splits": "1"}
    assert PARTIAL not in saved(open_page("classification", **link), "methods").attrs["notes"]
    monkeypatch.setattr("rolescope.methods.rolx.RolX.embed", cancel)
    app = open_page("classification", **link)
    assert "Partial" in str(charts(app)["methods"]["layout"])
    assert PARTIAL in saved(app, "methods").attrs["notes"]


def test_another_classifier_does_not_embed_again(open_page, finish, monkeypatch):
    app = open_page("classification", method="rolx", splits="2")
    monkeypatch.setattr("rolescope.methods.rolx.RolX.embed", None)
    app.selectbox(key="classifier").set_value("svm")
    (result,) = finish(app).session_state["session"].jobs["Scoring"].results
    assert result.scores.setting["classifier"] == "svm"


def test_a_graph_without_labels_is_told_how_to_get_some(open_page):
    app = open_page("classification", graph="four-nodes")
    assert any("no labels to predict" in element.proto.body for element in app.get("html"))


@pytest.mark.parametrize("measure", ["distance", "difference", "jaccard-10", "spearman"])
def test_consistency_shows_a_curve_a_share_and_its_summary(open_page, charts, measure):
    app = open_page("consistency", measure=measure, checked="ppr,degree", shares="1,0.5")
    assert len(charts(app)["consistency"]["data"]) == 4
    assert app.dataframe[0].value["mean"].iloc[0] == (measure not in ("distance", "difference"))


@pytest.mark.parametrize("page", ["classification", "consistency"])
def test_no_method_is_asked_for_and_is_no_error(open_page, page):
    app = open_page(page, experiment="Compare methods", rivals="", checked="")
    assert any("at least one method" in element.proto.body for element in app.get("html"))


def test_start_again_starts_slow_work_at_once(open_page, finish, charts, monkeypatch):
    def cancel(*arguments, **options):
        raise Cancelled

    monkeypatch.setattr("rolescope.methods.degree.Degree.expected_seconds", lambda *given: 60)
    app = open_page("consistency", checked="degree", shares="1")
    with monkeypatch.context() as stopped:
        stopped.setattr("rolescope.methods.degree.Degree.embed", cancel)
        next(button for button in app.button if ": start" in button.label).click()
        finish(app)
    next(button for button in app.button if button.label == "Start again").click()
    assert "consistency" in charts(finish(app))

"""The pages of the papers' experiments, in a browser."""

import pandas as pd

TRAP = "<img src=x onerror=alert(1)> ![](picture)"


def own_labels_are_scored_and_the_rest_predicted(here, tmp_path):
    edges, labels = tmp_path / "stars.csv", tmp_path / "kinds.csv"
    edges.write_text("".join(f"h{hub},{hub}{leaf}\n" for hub in range(9) for leaf in "abc"))
    labels.write_text("node,kind\n" + "".join(f"h{n},{TRAP}\n{n}a,leaf\n" for n in range(8)))
    here.upload(edges, labels)
    box = here.chart("scores").bounding_box()
    assert box["y"] + box["height"] < 720
    assert "degree alone" in here.chart("scores").text_content()
    assert "<img src=x" in here.chart("confusion").text_content()
    assert "16 of 36 nodes have a label" in here.text
    predicted = pd.read_csv(here.save("predictions", "CSV")).set_index("node")["predicted"]
    assert (predicted["h8"], predicted["8c"]) == (TRAP, "leaf")


def a_cancelled_grid_keeps_its_finished_cells(here):
    here.choose("Classifier", "Extra trees").click("T and α step", "tab", jobs=False)
    if "Scoring: start" in here.text:
        here.click("Scoring: start", jobs=False)
    here.chart("grid").wait_for()
    here.click("Cancel")
    assert "What had finished is shown" in here.text
    saved = here.save("grid", "CSV")
    assert 0 < pd.read_csv(saved)["T"].count() < 63
    assert "Partial" in saved.read_text()


def consistency_changes_measure_without_running_again(here):
    here.go("Consistency")
    assert here.plotted("consistency", "plot.data.length") == 10
    here.choose("Measure", "Top-10 Jaccard", jobs=False)
    assert "Comparing runs" not in here.text
    table = pd.read_csv(here.save("consistency-summary", "CSV"))
    assert table[["share", "measure", "mean"]].iloc[0].tolist() == [1, "jaccard-10", 1]


def a_new_graph_takes_the_old_scores_off_the_screen(here):
    here.page.evaluate("""() => new MutationObserver(() => {
        window.wiped ||= !document.querySelector("[data-chart=scores]")
    }).observe(document.body, {subtree: true, childList: true})""")
    here.choose("Graph", "Karate club")
    assert here.page.evaluate("window.wiped")
    assert here.chart("scores").is_visible()


def test_the_experiments(visit, tmp_path):
    here = visit("classification?splits=2&checked=ppr")
    own_labels_are_scored_and_the_rest_predicted(here, tmp_path)
    a_new_graph_takes_the_old_scores_off_the_screen(here)
    a_cancelled_grid_keeps_its_finished_cells(here)
    consistency_changes_measure_without_running_again(here)

"""Visitors' own files: failures change nothing, and their text stays text."""

import re

import pandas as pd

NAMES = ["![](picture.png)", '<a href="elsewhere">x</a>', "=1+1", "007"]


def count(visitor, metric):
    return int(re.search(rf"{metric}\s+(\d+)", visitor.text)[1])


def headings_in(visitor, dialog):
    found = dialog.get_by_role("columnheader", include_hidden=True)
    found.first.wait_for(state="attached")
    visitor.settle()
    return found.all_text_contents()


def a_pasted_graph_opens(visitor):
    visitor.page.get_by_label("One edge a line").fill("ann bob\nbob cy\nbob ann")
    visitor.page.get_by_role("button", name="Open the graph").click()
    visitor.page.get_by_role("dialog").wait_for(state="detached")
    assert (count(visitor.settle(), "Nodes"), count(visitor, "Edges")) == (3, 2)
    assert "repeat" in visitor.text


def a_failed_upload_changes_nothing_and_one_click_ignores_weights(visitor, tmp_path):
    (tmp_path / "signed.csv").write_text("source,target,weight\na,b,1\nb,c,-2\n")
    visitor.upload(tmp_path / "signed.csv")
    assert "line 3" in visitor.page.locator(".rs-problem").inner_text().lower()
    assert count(visitor, "Nodes") == 34
    assert all(part in visitor.page.url for part in ("graph=karate", "T=12", "select=3"))
    visitor.click("Ignore weights")
    assert (count(visitor, "Nodes"), count(visitor, "Edges")) == (3, 2)
    assert "T=12" in visitor.page.url


def a_file_is_read_differently(visitor, tmp_path):
    rows = "from,to,via,km\na,b,x,1\nb,a,x,1\nb,b,y,2\nc,d,y,3\n"
    (tmp_path / "trips.csv").write_text(rows)
    visitor.upload(tmp_path / "trips.csv")
    visitor.page.get_by_text("Preview, and read it differently").click()
    assert count(visitor.settle(), "Edges") == 3
    assert count(visitor.choose("Direction", "Directed"), "Edges") == 4
    visitor.page.get_by_text("Keep self-loops").click()
    assert count(visitor.settle(), "Edges") == 3
    assert "weighted." in visitor.choose("Weight", "km").text
    visitor.page.get_by_text("Largest component only").click()
    assert count(visitor.settle(), "Nodes") == 2
    assert count(visitor.choose("Target", "via"), "Nodes") == 5
    assert "weighted." in visitor.choose("Encoding", "Western").text
    assert all(part in visitor.page.url for part in ("weights=%22km%22", "via%22"))
    visitor.choose("Separator", "Semicolon")
    assert visitor.page.locator(".rs-problem").count() == 1
    assert count(visitor, "Nodes") == 5


def names_stay_text(visitor, tmp_path):
    edges = pd.DataFrame({"source": NAMES[:-1] + NAMES[:1], "target": NAMES[1:] + NAMES[2:3]})
    edges.to_csv(tmp_path / "![](name.png).csv", index=False)
    labels = pd.DataFrame({"node": [*NAMES, "![](stray.png)"], NAMES[0]: [*NAMES, "x"]})
    labels.to_csv(tmp_path / "labels.csv", index=False)
    visitor.upload(tmp_path / "![](name.png).csv", tmp_path / "labels.csv")
    visitor.choose("Colour by", "picture").choose("Find a node", "<a href")
    assert NAMES[1] in visitor.chart("drawing").text_content()
    assert "'=1+1" in visitor.save("drawing", "CSV").read_text()
    assert "<a " not in visitor.save("drawing", "SVG").read_text()
    for title in ("Graph", "Trajectories", "Role map", "Mirror test", "Methods", "Alignment"):
        visitor.go(title)
        assert not visitor.page.locator("img[src$='.png'], a[*|href$='elsewhere']").count()


def a_doubt_is_no_error_but_a_preview_to_accept_or_change(visitor, tmp_path):
    rows = "id,gene,symbol,drug,year\n1,11,A,X,2001\n2,11,A,Y,2002\n3,12,B,X,2003\n4,13,C,X,2004\n"
    (tmp_path / "drugs.csv").write_text(rows)
    (tmp_path / "labels.csv").write_text("name,kind\nA,gene\nX,drug\n")
    visitor.click("Upload or paste")
    dialog = visitor.page.get_by_role("dialog")
    dialog.locator("input[type=file]").first.set_input_files(tmp_path / "drugs.csv")
    dialog.get_by_text("The likeliest reading is shown").wait_for()
    assert not dialog.locator(".rs-problem").count()
    visitor.settle().choose("Source", "drug")  # It was the target, so the two trade places.
    dialog.get_by_text("5 nodes and 4 edges").wait_for()
    assert headings_in(visitor, dialog)[:2] == ["Source: drug", "Target: symbol"]
    dialog.locator("input[type=file]").nth(1).set_input_files(tmp_path / "labels.csv")
    dialog.get_by_text("matched rows to nodes by 'name'").wait_for()
    visitor.settle().click("Open the graph")
    assert (count(visitor, "Nodes"), count(visitor, "Edges")) == (5, 4)
    assert "use “Direction: Directed”" in visitor.text


def the_preview_follows_the_likeliest_layout(visitor):
    visitor.click("Upload or paste").click("Paste", "tab")
    rows = "Giver Taker\n" + "".join(f"Hub Kid{letter}\n" for letter in "abcdefghijkl")
    visitor.page.get_by_label("One edge a line").fill(rows)
    visitor.page.keyboard.press("Control+Enter")
    dialog = visitor.page.get_by_role("dialog")
    dialog.get_by_text("13 nodes and 12 edges").wait_for()
    assert headings_in(visitor, dialog) == ["Source: Giver", "Target: Taker"]


def test_files_that_need_a_second_look(visit, tmp_path):
    visitor = visit("?graph=karate&T=12&select=3")
    a_failed_upload_changes_nothing_and_one_click_ignores_weights(visitor, tmp_path)
    a_doubt_is_no_error_but_a_preview_to_accept_or_change(visitor, tmp_path)
    a_file_is_read_differently(visitor, tmp_path)


def test_pasted_text_and_odd_names(visit, tmp_path):
    visitor = visit("?repeats=1")
    the_preview_follows_the_likeliest_layout(visitor)
    a_pasted_graph_opens(visitor)
    names_stay_text(visitor, tmp_path)

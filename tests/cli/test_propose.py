from rolescope.cli import main


def test_a_saved_curve_says_that_it_comes_from_a_sample(tmp_path):
    (tmp_path / "path.txt").write_text("".join(f"{node} {node + 1}\n" for node in range(300)))
    assert (
        main(["propose", str(tmp_path / "path.txt"), "--plot", str(tmp_path / "curve.html")]) == 0
    )
    assert "From 256 sampled nodes." in (tmp_path / "curve.html").read_text("utf-8")

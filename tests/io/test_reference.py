"""The guide to reading files states every limit."""

import re
from pathlib import Path

from rolescope.core import limits

DOCS = Path(__file__).parents[2] / "docs"


def test_every_limit_is_documented_with_its_value():
    rows = re.findall(r"\| ([\d,]+) \| `(MAX_\w+)` \|", (DOCS / "formats.md").read_text("utf-8"))
    stated = {name: int(value.replace(",", "")) for value, name in rows}
    assert stated == {name: value for name, value in vars(limits).items() if name[:4] == "MAX_"}

"""Which format a file is in. Content decides; the name counts only where content cannot."""

import re
from collections.abc import Callable

from rolescope.errors import InputError
from rolescope.io.read.formats import dl, dot, gexf, gml, graphml, json_graphs, matlab, npz, pajek
from rolescope.io.read.formats.matrix_market import read_matrix_market
from rolescope.io.read.listing import Listing
from rolescope.io.read.source import File

# Each gets a file's content, the part that is asked for, and the notes to add to.
READERS: dict[str, Callable[[bytes, str | None, list[str]], Listing]] = {
    "matrix market": read_matrix_market,
    "pajek": pajek.read_pajek,
    "gml": gml.read_gml,
    "graphml": graphml.read_graphml,
    "gexf": gexf.read_gexf,
    "json": json_graphs.read_json,
    "dot": dot.read_dot,
    "dl": dl.read_dl,
    "npz": npz.read_npz,
    "matlab": matlab.read_matlab,
}
TABLES = ("edge list", "matrix", "adjacency list")
FORMATS = (*TABLES, "sif", *READERS)
_TEXT = [format for format in FORMATS if format not in ("npz", "matlab")]

_COMMENTS = r"(?:\s++|[#%][^\n]*+)*+"
_PROLOGUE = r"(?s)(?:\s++|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*+(?:\[.*?\])?\s*>)*+"
_SIGNS = {
    "matrix market": r"(?i)\s*%+\s*MatrixMarket",
    "pajek": rf"(?i){_COMMENTS}\*\s?(vertices|network|partition|vector)\b",
    "gml": rf'(?i){_COMMENTS}(?:(?!graph\b)\w++\s++(?:"[^"]*+"|[\d.]++){_COMMENTS})*+graph\s*\[',
    "graphml": rf"{_PROLOGUE}<(\w+:)?graphml\b",
    "gexf": rf"{_PROLOGUE}<(\w+:)?gexf\b",
    "dot": r"(?is)(?:\s++|//[^\n]*+|#[^\n]*+|/\*.*?\*/)*+(strict\s+)?(di)?graph"
    r'(\s*"(?:[^"\\]|\\.)*+"|\s+[^\s{,;]++)?\s*(//[^\n]*+\s*)?\{',
    "dl": r"(?i)\s*dl[\s,]+(n[rcm]?[\s=]+\d|format\s*=|(row |col\w* )?labels\b)",
    "json": r'\s*(\{\s*["}]|\[\s*[\[{]|\[\s*\]\s*$|\[[^\[\]\n]*,[^\[\]\n]*\]\n|[\[{]\s*\n)',
}
_ENDINGS = {"sif": "sif", "adjlist": "adjacency list", "json": "json", "jsonl": "json"}
_ENDINGS |= {"cyjs": "json", "graphml": "graphml", "gexf": "gexf", "gml": "gml"}
_ENDINGS |= {"gv": "dot", "dot": "dot", "paj": "pajek"}
# Each of these could pass for a list of edges, and is not one.
_FOREIGN_ENDINGS = {"tgf": "TGF", "lgl": "LGL", "metis": "METIS", "yaml": "YAML", "yml": "YAML"}
_FOREIGN = {
    "a web page": rf"(?i)\s*<!DOCTYPE html|(?s:{_PROLOGUE[4:]})<html\b",
    "XML, but neither GraphML nor GEXF": r"\s*<(\?xml|graph\b)",
    "Netdraw's VNA": r"(?i)\s*\*(node|tie) (data|properties)",
    "a LEDA or Tulip graph": rf"{_COMMENTS}(LEDA\.GRAPH|\(tlp\b)",
    "a script of Cypher": r"(?i)(?:\s++|//[^\n]*+)*+(:begin|(create|merge|unwind) ?[(\[])",
    "RDF": r"\s*@(prefix|base)\s",
    "a Python value": r"\s*(\[\s*\(|\{\s*('|\d+:))",
    "GDF": r"(?i)\s*nodedef>",
    "DIMACS": r"(c\b[^\n]*+\n++)*+p \w+ \d+ \d+",
    "a Git LFS pointer, not the data": r"version https://git-lfs",
    "a PDF or RTF document": r"%PDF-|\{\\rtf",
}
_SIF_TYPES = r"(?:\S+[ \t]+(?:pp|pd|pr|rc|cr|gl|pm|mp)[ \t]+\S[^\n]*+\n?){2}"


def detect(file: File, asked: str | None) -> str | None:
    """Return the file's format, or ``None`` for a table, whose layout has to tell."""
    if asked is not None:
        possible = [file.kind] if file.kind in READERS else TABLES if file.kind else _TEXT
        if asked not in possible:
            choices = ", ".join(possible)
            raise InputError(f"The file cannot be read as {asked!r}. Choose from: {choices}.")
        return asked
    if file.kind:
        return file.kind if file.kind in READERS else None
    top = file.data[:20_000].decode(errors="ignore")
    for format, sign in _SIGNS.items():
        if re.match(sign, top):
            return format
    if file.ending in ("graphml", "gexf") and re.search(f"<{file.ending}", top):
        return file.ending
    foreign = (kind for kind, sign in _FOREIGN.items() if re.match(sign, top))
    if kind := next(foreign, _FOREIGN_ENDINGS.get(file.ending)):
        raise InputError(f"The file is {kind}. Export the graph as CSV, GraphML or GEXF.")
    return _ENDINGS.get(file.ending) or ("sif" if re.match(_SIF_TYPES, top) else None)

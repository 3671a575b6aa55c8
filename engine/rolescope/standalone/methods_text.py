"""The report's paragraph on methods, ready to adapt for a paper, and its references."""

from rolescope import __version__
from rolescope.analysis.roles.clustering import AXES
from rolescope.analysis.roles.evidence import REWIRED_COPIES, THINNED_COPIES, Evidence
from rolescope.analysis.roles.report import RoleReport
from rolescope.core.wording import count
from rolescope.methods.base import Method
from rolescope.methods.ppr_context import PPRContext
from rolescope.methods.recipe import DETAIL
from rolescope.methods.walking import WalkMethod

THESIS = (
    "Gabriel Augusto Amim Sab. Building Deterministic Node Representations from Personalized "
    "PageRank Sequences. Master's thesis, COPPE, Federal University of Rio de Janeiro, 2021."
)
"""What Rolescope is built on, and so is cited whichever method ran."""


def references(method: Method) -> list[str]:
    """Return the works that :func:`methods_paragraph` cites, in the order of their numbers."""
    return [THESIS, *filter(None, [method.citation])]


def methods_paragraph(roles: RoleReport, evidence: Evidence | None) -> str:
    """Say how the roles were found, with the version and every setting that bears on them."""
    method = roles.embedding.method
    walks = isinstance(method, WalkMethod)
    cited = " [2]" * bool(method.citation)
    sentences = [
        f"Roles were found with Rolescope {__version__}, which builds on Personalized PageRank "
        "sequences [1].",
        f"Nodes were embedded by the method {method.name}{cited} (“{method.summary.rstrip('.')}”)"
        f"{_settings(roles)}.",
        *_recipe(roles),
        *method.notes(roles.graph),
        *(roles.embedding.caveats or ["Return probabilities were exact."] * walks),
        _grouping(roles),
        "The map shows the first two principal components of the embedding.",
    ]
    if evidence:
        sentences += [f"Stability was measured on {THINNED_COPIES} copies without 5% of the edges."]
    if evidence and evidence.times_chance is not None:
        sentences += [
            f"The ties between roles were set against those in {REWIRED_COPIES} rewired graphs "
            "with the same degrees."
        ]
    return " ".join(sentences)


def _settings(roles: RoleReport) -> str:
    method = roles.embedding.method
    unused = {"client", "estimate", "exact", "recipe"}  # Other sentences tell of these.
    if roles.basis == "exact":
        unused |= {"probes"} if method.uses_chance else {"probes", "seed"}
    listed = [
        f"{name} = {_spell(value)}"
        for name, value in method.get_params().items()
        if name not in unused
    ]
    return f", with {'; '.join(listed)}" if listed else ""


def _spell(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(_spell, value))
    return f"{value:.6g}" if isinstance(value, float) else str(value)


def _recipe(roles: RoleReport) -> list[str]:
    """Return the sentences on the measures and weights that decide the role signature."""
    method, graph = roles.embedding.method, roles.graph
    if not isinstance(method, PPRContext):
        return []
    weights = method.recipe.weights(graph.directed)
    main = [each for each, weight in weights.items() if weight > DETAIL]
    listed = "; ".join(f"{each.measure}, {weights[each]:g} and {each.floor:g}" for each in main)
    shares = ", ".join(dict.fromkeys(f"{each.neighbours:g}" for each in main))
    return [
        "Each measure of a node, with sizes and returns on a log scale, was centred, divided by "
        "the root of its variance plus a squared floor, and weighted. The measures, with their "
        f"weights and floors, were: {listed}. Their means over a node's neighbours were added at "
        f"{shares} of that weight, and {len(weights) - len(main)} more measures at a weight of "
        f"{DETAIL:g} or less.",
        *["The main measures were also taken within each relation."]
        * bool(graph.several_relations),
    ]


def _grouping(roles: RoleReport) -> str:
    found = count(roles.count, "role")
    if roles.applied:
        return f"Each node was given the nearest of the {found} of a model that was fitted before."
    origin = (
        "the number that was chosen from the graph"
        if roles.count == roles.suggested
        else f"a number chosen by the analyst, where the default is {roles.suggested}"
    )
    ties = ", in which a node's role also depends on the roles of its neighbours"
    return (
        f"The nodes were grouped into {found}, {origin}. The grouping is deterministic: where the "
        "nodes fall into a few identical sets each is a role, and otherwise k-means on "
        f"{AXES} principal axes is followed by a Gaussian mixture"
        f"{ties * bool(len(roles.partition.ties))}. Isolated nodes take no part."
    )

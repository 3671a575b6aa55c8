"""``rolescope roles``: each node's role, and what the roles are."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from rolescope.cli.method_options import MethodChoice
from rolescope.cli.output import Output, Plot, output, progress_bar, save_figure, say, say_notes
from rolescope.cli.shared import GraphFile, Reading
from rolescope.errors import InputError

if TYPE_CHECKING:
    from rolescope.analysis.roles.report import RoleReport

RoleCount = Annotated[
    int | None, Option("--count", "-k", help="The number of roles. Default: chosen from the graph.")
]
Exact = Annotated[bool, Option("--exact", help="Never estimate, however long it takes.")]


class Table(StrEnum):
    """The tables of a role report."""

    nodes = "nodes"
    cards = "cards"
    spread = "spread"
    connections = "connections"
    blocks = "blocks"
    labels = "labels"
    test = "test"
    evidence = "evidence"


def run(
    file: GraphFile,
    reading: Reading,
    choice: MethodChoice,
    count: RoleCount = None,
    exact: Exact = False,
    model: Annotated[
        Path | None, Option(help="Apply the roles in this .json file, from --model-out.")
    ] = None,
    name: Annotated[
        list[str] | None, Option(metavar="ROLE=NAME", help="Rename a role. Repeat for several.")
    ] = None,
    explain: Annotated[
        list[str] | None, Option(metavar="NODE", help="Say why a node has its role.")
    ] = None,
    test: Annotated[
        list[str] | None,
        Option(
            metavar="ATTRIBUTE", help="Test the roles against an attribute. Repeat for several."
        ),
    ] = None,
    table: Annotated[Table, Option(help="Which table to print or save.")] = Table.nodes,
    label: Annotated[str, Option(help="The attribute for --table labels.")] = "label",
    out: Output = None,
    graph_out: Annotated[
        Path | None, Option(help="Also save the graph with its roles, as .graphml or .gexf.")
    ] = None,
    model_out: Annotated[
        Path | None, Option(help="Also save the roles as .json, to apply to another graph.")
    ] = None,
    plot: Plot = None,
) -> None:
    """Group the nodes into roles and describe each, or apply roles that were saved."""
    from rolescope.core.notes import merge_notes
    from rolescope.io.write.files import format_of, write_graph

    if graph_out:
        format_of(graph_out, ("graphml", "gexf"))
    if model_out:
        format_of(model_out, ("json",))
    names = dict(map(_new_name, name or []))
    report = _report(file, reading, choice, count, exact, model, bool(model_out)).renamed(names)
    explanations = [report.explain(node) for node in explain or []]
    tests = [report.test(each) for each in test or [label] * (table == Table.test)]
    say_notes(merge_notes(report.notes, *(each.notes for each in tests)))
    for role, card in report.cards.iterrows():
        size = f"{card['nodes']:,} of {len(report.graph):,} nodes"
        say(f"Role {role}, {card['name']}, {size}: {card['description']}")
        if card["rule"]:
            say(f"    Rule: {card['rule']}. {report.about_rule(role)}")
    for sentence in [*explanations, *(text for each in tests for text in [each, *each.findings])]:
        say(str(sentence))
    if table == Table.evidence:
        with progress_bar("Testing the roles") as progress:
            evidence = report.evidence(progress=progress)
        say(str(evidence))
        output(evidence.table, out)
    elif table == Table.test:
        output(tests[0].table, out)
    else:
        output(report.against(label) if table == Table.labels else getattr(report, table), out)
    if graph_out:
        write_graph(report.graph, graph_out, attributes=report.attributes)
    if model_out:
        report.model.save(model_out)
        say(f"Saved the roles to {model_out}.")
    if plot:
        save_figure(report.plot(), plot)


def _new_name(text: str) -> tuple[int, str]:
    role, _, name = text.partition("=")
    if not role.strip().isdecimal():
        raise InputError(f"--name {text!r} gives no role. Write it as in --name 1=leader.")
    return int(role), name


def _report(
    file: str,
    reading: Reading,
    choice: MethodChoice,
    count: int | None,
    exact: bool,
    model: Path | None,
    saving: bool,
) -> "RoleReport":
    """Find the roles, or apply the model's."""
    from rolescope.analysis.roles.fitting import ROLE_METHOD, find_roles
    from rolescope.analysis.roles.report import read_role_model

    settings: dict[str, object] = {"exact": True} if exact else {}
    if model is None:
        method = choice.make(ROLE_METHOD, **settings)
        if saving:
            method.check_comparable()
        graph = reading.read(file)
        with progress_bar("Embedding") as progress:
            return find_roles(graph, count, method, progress=progress)
    if count is not None or choice.method:
        raise InputError("A model has its own roles and method. Drop --count and --method.")
    if choice.seed:
        settings["seed"] = choice.seed
    saved, graph = read_role_model(model), reading.read(file)
    with progress_bar("Embedding") as progress:
        return saved.apply(graph, progress=progress, **(choice.settings() | settings))

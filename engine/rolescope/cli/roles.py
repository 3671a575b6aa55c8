"""``rolescope roles``: each node's role, and what the roles are."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Option

import rolescope as rs
from rolescope.cli.method_options import RoleMethod
from rolescope.cli.output import Saves, Saving, progress_bar, say, say_notes
from rolescope.cli.shared import GraphFile, Reading
from rolescope.errors import InputError

RoleCount = Annotated[
    int | None, Option("--count", "-k", help="The number of roles. Default: chosen from the graph.")
]
ModelOutput = Annotated[
    Path | None,
    Option(help="Also save the roles as .json, to apply to another graph."),
    Saves("json"),
]
Table = Literal["nodes", "cards", "spread", "connections", "blocks", "labels", "test", "evidence"]


def run(
    file: GraphFile,
    reading: Reading,
    saving: Saving,
    choice: RoleMethod,
    count: RoleCount = None,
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
    table: Annotated[Table, Option(help="Which table to print or save.")] = "nodes",
    label: Annotated[str, Option(help="The attribute for --table labels.")] = "label",
    graph_out: Annotated[
        Path | None,
        Option(help="Also save the graph with its roles, as .graphml or .gexf."),
        Saves("graphml gexf"),
    ] = None,
    model_out: ModelOutput = None,
) -> None:
    """Group the nodes into roles and describe each, or apply roles that were saved."""
    names = dict(map(_new_name, name or []))
    if model is None:
        method = choice.make()
        if model_out:
            method.check_comparable()
        find = partial(rs.find_roles, count=count, method=method)
    elif count is not None or choice.method:
        raise InputError("A model has its own roles and method. Drop --count and --method.")
    else:
        settings: dict[str, Any] = {"seed": choice.seed} if choice.seed else {}
        find = partial(rs.read_role_model(model).apply, **choice.settings() | settings)
    graph = reading.read(file)
    with progress_bar("Embedding") as progress:
        report = find(graph, progress=progress).renamed(names)
    explanations = [report.explain(node) for node in explain or []]
    tests = [report.test(each) for each in test or [label] * (table == "test")]
    say_notes(note for each in [report, *tests] for note in each.notes)
    for role, card in report.cards.iterrows():
        size = f"{card['nodes']:,} of {len(report.graph):,} nodes"
        say(f"Role {role}, {card['name']}, {size}: {card['description']}")
        if card["rule"]:
            say(f"    Rule: {card['rule']}. {report.about_rule(role)}")
    for sentence in [*explanations, *(text for each in tests for text in [each, *each.findings])]:
        say(str(sentence))
    if table == "evidence":
        with progress_bar("Testing the roles") as progress:
            evidence = report.evidence(progress=progress)
        say(str(evidence))
        saving.save(report, evidence.table)
    elif table == "test":
        saving.save(report, tests[0].table)
    else:
        saving.save(report, report.against(label) if table == "labels" else getattr(report, table))
    if graph_out:
        rs.write_graph(report.graph, graph_out, attributes=report.attributes)
    if model_out:
        report.model.save(model_out)
        say(f"Saved the roles to {model_out}.")


def _new_name(text: str) -> tuple[int, str]:
    role, _, name = text.partition("=")
    if not role.strip().isdecimal():
        raise InputError(f"--name {text!r} gives no role. Write it as in --name 1=leader.")
    return int(role), name

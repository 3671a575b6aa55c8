"""Traits against NetworkX, and every name and rule against the columns that a user can see."""

import re
from dataclasses import replace

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

import rolescope as rs
from rolescope.analysis.roles import traits
from rolescope.analysis.roles.fitting import roles_of
from rolescope.analysis.roles.nouns import NOUNS
from rolescope.io.convert import as_graph

REAL = ["worm", "usa", "ward", "mushroom-left", "florida-bay", "Java.gexf", "diseasome.gexf"]
REAL += ["galFiltered.sif"]  # Nearly a tree, so that most nodes are small.


def claims(table):
    """Return, for each noun and phrase, the rows whose columns bear it out."""
    linked = table[table.core > 0]
    degree, clustering, theirs = table.degree, table.clustering, table["neighbour degree"]
    size = (degree.rank(pct=True) + table.strength.rank(pct=True)) / 2
    sent, got = (table.get(f"{way}-degree", np.nan * degree) for way in ("out", "in"))
    result = {
        "isolated": table.core == 0,
        "hub": degree > linked.degree.median(),
        "core": size > 0.45,
        "source": got == 0,
        "sink": sent == 0,
        "leaf": (table.core == 1) & (table.brokerage == 1),
        "sender": sent >= 2 * got,
        "receiver": got >= 2 * sent,
        "broker": (clustering <= 0.5) & (table.brokerage >= 2),
        "chain link": (table.brokerage == 2) & (clustering == 0),
        "satellite": theirs > degree,
        "clique member": clustering >= 0.9,
        "relay": (sent > 0) & (got > 0),
        "group member": clustering >= 0.1,
        "connector": (clustering < 0.1) & (degree > 2),
        "semi-core": size > 0.6,
        "periphery": size < 0.4,
        "fringe": (table.core <= 2) & (table.brokerage <= 2),
        "semi-periphery": size.between(0.3, 0.7),
    }
    for trait, low, high in [
        ("degree", "few ties", "many ties"),
        ("in-degree", "receives few ties", "receives many ties"),
        ("out-degree", "sends few ties", "sends many ties"),
        ("clustering", "less tightly knit neighbours", "tightly knit neighbours"),
        ("edge weight", "weak ties", "strong ties"),
        ("neighbour degree", "small neighbours", "large neighbours"),
    ]:
        if trait in table:
            middle = linked[trait].median()
            result |= {low: table[trait] <= middle, high: table[trait] >= middle}
    return result


@pytest.fixture(scope="module", params=REAL)
def embedding(request, data_folder, files_folder):
    name = request.param
    path = files_folder / name if "." in name else data_folder.parent / "roles" / f"{name}.csv"
    return rs.make_method("ppr-context").embed(rs.read_graph(path))


@pytest.mark.parametrize("count", [2, None, 11])
def test_every_word_is_true_of_most_members_on_real_graphs(embedding, count):
    report = roles_of(embedding, count)
    tests = claims(report.traits)
    assert report.cards.name.is_unique
    assert report.nouns[report.own[report.graph.degrees.argmax()]] != "periphery"
    assert count == 2 or {"hub", "core"} & set(report.nouns)
    for role, (card, noun) in enumerate(zip(report.cards.itertuples(), report.nouns, strict=True)):
        meaning, _, phrases = card.description.partition("; ")
        assert meaning == NOUNS[noun].meaning
        assert noun in card.name
        assert len(card.name) <= 32
        assert not re.search(r"\d|#|ordinary|mixed|mostly", card.name)
        for word in [noun, *filter(None, phrases.split(", "))]:
            assert tests[word][report.own == role].mean() >= 0.5, (card.name, word)


def test_a_rule_is_a_query_that_picks_what_its_card_says(embedding):
    report, scores = roles_of(embedding), []
    for role, card in report.cards.iterrows():
        picked = report.nodes.query(card.rule).role
        assert card.rule.count(" and ") <= 2
        assert [(picked == role).sum(), (picked != role).sum()] == card[
            ["members picked", "others picked"]
        ].tolist()
        scores.append(2 * (picked == role).sum() / (len(picked) + card.nodes))
    assert np.mean(scores) > 0.8


def test_rules_hold_within_a_mode_and_quote_a_relations_name():
    women = rs.find_roles(nx.davis_southern_women_graph())
    ties = rs.sample("karate"), rs.sample("karate").with_edges(np.arange(78) % 3 == 0)
    odd = rs.Graph.from_relations(dict(zip(['a `b` "c"', "@d #e"], ties, strict=True)))
    for report in (women, rs.find_roles(odd, 8)):
        picks = [len(report.nodes.query(rule)) for rule in report.cards.rule]
        assert picks == (report.cards["members picked"] + report.cards["others picked"]).tolist()
    assert women.count <= 8
    assert report.cards.rule.str.contains("(", regex=False).any()


def test_every_nodes_own_description_is_true(embedding):
    nodes = roles_of(embedding).nodes
    tests = claims(nodes) | {"no ties to other nodes": nodes.core == 0}
    said = nodes[nodes.description != "near the middle in every trait"]
    for description, members in said.groupby("description").groups.items():
        for phrase in description.split(", "):
            assert tests[phrase][members].all(), phrase
    assert nodes.nlargest(5, "degree").description.str.contains("many ties").all()


def test_carried_names_that_are_untrue_here_say_so():
    model = rs.find_roles(nx.star_graph(9)).model
    assert model.nouns == ("hub", "leaf")
    assert model.apply(nx.star_graph(12)).notes == []
    wheel = model.apply(nx.wheel_graph(12))
    assert set(wheel.nodes.degree[wheel.nodes.name == "leaf"]) == {3}
    assert "untrue of 11 nodes, named 'leaf'" in wheel.nodes.attrs["notes"][-1]
    assert "single neighbour" not in wheel.cards.description[2]
    assert "untrue" not in " ".join(wheel.renamed({2: "rim"}).nodes.attrs["notes"])


@pytest.mark.parametrize("seed", range(4))
def test_traits_agree_with_networkx(seed):
    graph = nx.gnm_random_graph(40, 60 + 90 * seed, seed=seed, directed=bool(seed % 2))
    plain = nx.Graph(graph.edges)
    graph.add_edge(0, 0)
    nx.set_edge_attributes(graph, {edge: 1 + sum(edge) % 3 for edge in graph.edges}, "weight")
    cores, steps = nx.core_number(plain), {}
    for part in nx.connected_components(plain):
        innermost = {u for u in part if cores[u] == max(map(cores.get, part))}
        steps |= nx.multi_source_dijkstra_path_length(plain, innermost)
    expected = {
        "degree": dict(graph.degree),
        "strength": dict(graph.degree(weight="weight")),
        "edge weight": {u: graph.degree(u, "weight") / graph.degree(u) for u in plain},
        "clustering": nx.clustering(plain),
        "triangles": nx.triangles(plain),
        "brokerage": nx.effective_size(plain),
        "core": cores,
        "steps from core": steps,
        "neighbour degree": nx.average_neighbor_degree(plain),
        "largest neighbour": {u: max(map(plain.degree, plain[u])) for u in plain},
        "attention": dict(zip(plain, rs.return_probabilities(plain, 2)[:, 2], strict=True)),
    }
    if graph.is_directed():
        expected |= {"in-degree": dict(graph.in_degree), "out-degree": dict(graph.out_degree)}
        expected["reciprocity"] = nx.reciprocity(graph, graph)
    table = pd.DataFrame(expected).loc[list(plain)]
    found = traits.node_traits(as_graph(graph)).loc[table.index, table.columns]
    np.testing.assert_allclose(found, table, atol=1e-8)


def test_one_declaration_carries_a_new_trait_everywhere(monkeypatch):
    new = replace(traits.TRAITS[0], name="twice", meaning="Twice the degree.", by_relation=False)
    new = replace(new, compute=lambda graph: 2 * graph.degrees)
    monkeypatch.setattr(traits, "TRAITS", (new, *traits.TRAITS))
    report = rs.find_roles(nx.lollipop_graph(6, 9), 3)
    assert report.cards.rule.str.contains("twice").any()
    assert "twice" in report.explain(0).table.index
    assert "<dd>Twice the degree." in rs.report_html(report, evidence=False)


def test_plain_shapes_get_plain_names():
    rings = [f"{ring} chain link" for ring in ("nearest", "near", "outlying", "remote", "remotest")]
    assert rs.find_roles(rs.sample("barbell")).names == ("core", "clique member", *rings)
    loner = nx.union(nx.star_graph(6), nx.empty_graph([9]))
    assert rs.find_roles(loner).names == ("hub", "leaf", "isolated")
    chain = rs.find_roles(nx.path_graph(4, nx.DiGraph), 4).nodes.name
    assert chain.tolist() == ["source", "upstream core", "downstream core", "sink"]


def test_leaves_are_not_called_middling_where_most_nodes_are_small(files_folder):
    nodes = rs.find_roles(rs.read_graph(files_folder / "galFiltered.sif")).nodes
    names = nodes.name[nodes.degree == 1]
    assert names.str.contains("fringe|satellite").mean() > 0.9
    assert (nodes.degree[nodes.name.str.contains("fringe")] <= 2).mean() >= 0.8


def test_a_role_that_no_noun_fits_claims_nothing():
    """A third of the nodes have one neighbour, a third two and a third three."""
    graph = nx.cycle_graph(60)
    graph.add_edges_from((node, 60 + node) for node in range(0, 60, 2))
    card = rs.find_roles(graph, 1).cards.loc[1]
    assert (card["name"], card.description) == ("rank and file", "stands out in no trait")


@pytest.mark.parametrize("name", ["maayan-faa.edges", "dolphins.gml", "ca-netscience.mtx"])
def test_a_phrase_sets_its_role_apart_from_the_other_nodes(files_folder, name):
    report = rs.find_roles(rs.read_graph(files_folder / name), 2)
    chances = [
        roc_auc_score(report.nodes.role == role, sign * report.nodes[trait.name])
        for trait in report.trait_sample.traits.values()
        for sign, phrase in zip((-1, 1), trait.phrases, strict=False)
        for role, description in report.cards.description.items()
        if phrase in re.split("[;,] ", description)
    ]
    assert min(chances) >= 0.69


def test_sixty_roles_have_sixty_names():
    names = rs.find_roles(nx.powerlaw_cluster_graph(200, 2, 0.3, seed=0), 60).names
    assert len(set(names)) == 60


@pytest.mark.parametrize("seed", range(4))
def test_brokers_are_called_brokers(seed):
    for graph, post in [
        (rs.generate("brokers", seed=seed), "broker"),
        (rs.organisation(quarters=1, seed=seed)["Q1"], "liaison"),
    ]:
        report = rs.find_roles(graph)
        nouns = np.take(report.nouns, report.own)[graph.attributes["true role"] == post]
        assert np.mean(nouns == "broker") >= 0.8


def test_the_spread_is_each_roles_own():
    report = rs.find_roles(rs.sample("les-miserables"), 4)
    degrees = report.nodes.groupby("role").degree
    spread = report.spread.xs("degree", level="trait")
    np.testing.assert_array_equal(
        spread[["min", "median", "max"]], degrees.agg(["min", "median", "max"])
    )
    for role, own in degrees:
        assert own.between(spread["10%"][role], spread["90%"][role]).mean() >= 0.8


def test_an_explanation_gives_traits_that_favour_the_role():
    report, given = rs.find_roles(rs.sample("les-miserables"), 4), []
    for node, own in report.nodes.iloc[::6].iterrows():
        found = report.explain(node)
        assert (found.role, found.next_role) == (own["role"], own["next role"])
        assert found.role != found.next_role
        for trait in re.findall(r"its ([a-z ]+?) of \d", str(found).partition("the two is")[2]):
            near, far = (report.cards[trait][role] for role in (found.role, found.next_role))
            assert abs(own[trait] - near) < abs(own[trait] - far)
            given.append(trait)
    assert {"edge weight", "persistence"} <= set(given)
    assert "triangles" in found.table.index
    assert "is its degree of 9" in str(rs.find_roles(nx.star_graph(9)).explain(0))


def test_an_explanation_says_where_a_node_is_unlike_its_role():
    graph = nx.cycle_graph(30)
    graph.add_edge(0, 15)
    report = rs.find_roles(graph, 1)
    assert report.names == ("chain link",)
    unusual = "It is unusual in this role for its degree of 3 (typically 2)."
    said = {node: str(report.explain(node)) for node in graph}
    assert [node for node in graph if "unusual" in said[node]] == [0, 15]
    assert unusual in said[0]


@pytest.mark.parametrize("seed", range(3))
def test_the_largest_hub_is_no_exception_to_its_name(seed):
    report = rs.find_roles(nx.barabasi_albert_graph(400, 2, seed=seed), 2)
    largest = report.traits.degree.idxmax()
    assert report.nodes.name[largest] == "hub"
    assert report.traits.degree[largest] > 3 * report.cards.degree[1]
    assert "unusual" not in str(report.explain(largest))


def test_two_nodes_are_compared_by_the_method_and_not_by_their_sequences():
    """In a graph without cycles every walker is lost, so a hub and a leaf have equal sequences."""
    graph = nx.DiGraph([*((0, leaf) for leaf in range(1, 9)), (9, 1)])
    assert rs.first_difference(graph, 1, 2) is None
    report = rs.find_roles(graph)
    pair = report.compare(0, 2)
    assert pair.distance > 0
    assert "0 has role 1, “hub”, and 2 role" in pair.text
    assert "degree (8 against 1)" in pair.text
    assert report.compare(2, 3).text.startswith("2 and 3 are identical for this method. Both have")


def test_a_new_name_reaches_every_table_and_the_model():
    report = rs.find_roles(nx.star_graph(6))
    assert report.nodes.name[0] == "hub"
    renamed = report.renamed({1: " boss "})
    assert renamed.nodes.name[0] == renamed.cards.name[1] == renamed.model.names[0] == "boss"
    assert renamed.model.apply(nx.star_graph(7)).renamed({2: "staff"}).model.names == (
        "boss",
        "staff",
    )
    assert report.names == ("hub", "leaf")
    for names, message in [
        ({1: "leaf"}, "both be named"),
        ({0: "x"}, "from 1 to 2"),
        ({1: ""}, "1 to"),
    ]:
        with pytest.raises(rs.InputError, match=message):
            report.renamed(names)

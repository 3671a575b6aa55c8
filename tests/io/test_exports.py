"""Generated tables in the layouts of well-known exports. Each opens as its graph, or asks."""

import re

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import rolescope as rs
from rolescope.errors import ColumnError
from rolescope.io.read.graphs import read_listing
from tests.io.test_tables import edges


def fields(seed, nodes, rows):
    """Columns to build tables from. The edges run from u to v, with a few hubs and no loops."""
    rng = np.random.default_rng(seed)
    popularity = 1 / rng.permutation(np.arange(3, nodes + 3))
    u, v = rng.choice(nodes, (2, rows), p=popularity / popularity.sum())
    v[u == v] = (u[u == v] + 1) % nodes
    words = np.array([f"{'KLMNP'[n % 5]}{'aeiou'[n // 5 % 5]}ra {n}" for n in range(nodes)])
    classes, ages = rng.choice(["NUR", "PAT", "MED", "ADM"], nodes), rng.integers(18, 70, nodes)
    seconds = np.sort(rng.integers(rows * 2, size=rows)) * 20
    third = rng.integers(nodes, size=rows)
    found = {
        "row": np.arange(1, rows + 1),
        "shuffled": rng.permutation(rows) + 50_000,
        "t": seconds,
        "t2": seconds + 20,
        "unix": rng.integers(13 * 10**8, 14 * 10**8, rows),
        "date": pd.Timestamp("2020-01-01") + pd.to_timedelta(seconds * 60, "s"),
        "year": rng.integers(1990, 2020, rows),
        "w": rng.geometric(0.3, rows),
        "goals": rng.poisson(1.5, rows),
        "goals2": rng.poisson(1.2, rows),
        "score": rng.integers(150, 1000, rows),
        "score2": rng.integers(0, 1000, rows),
        "real": rng.random(rows).round(3) + 0.001,
        "kind": rng.choice(["binds", "blocks", "helps"], rows),
        "flag": rng.choice(["Y", "N"], rows),
        "text": [f"said {n}" for n in rng.permutation(rows)],
        "layer": np.sort(rng.integers(1, 4, rows)),
        "carrier": (carrier := rng.integers(1, 2 + nodes // 6, rows)),
        "line": [f"X{n}" for n in carrier],
        "club": [f"Club {n}" for n in v],
        "third": np.where((third == u) | (third == v), nodes + 1, third + 1),
        "rare": np.where(np.arange(rows) % 9, "-", [f"G{n}" for n in third]),
        "port": rng.integers(1024, 1024 + rows, rows),
    }
    for name, end in (("u", u), ("v", v)):
        found |= {name: end + 1, f"{name}0": end, f"{name}id": 1100 + 7 * end}
        found |= {name.upper(): words[end], f"{name}class": classes[end], f"{name}age": ages[end]}
        found |= {f"{name}code": [f"G{n}" for n in end], f"{name}lat": 40 + end / 997 + 0.0001}
    return pd.DataFrame(found)


def write(header, row, table):
    used = {name: table[name].tolist() for name in re.findall(r"(?<!{){(\w+)", row)}
    lines = [row.format(**{name: used[name][at] for name in used}) for at in range(len(table))]
    return "\n".join([header, *lines]).lstrip("\n").encode()


# Each is a header, a row, and the fields that are the ends and, if there is a third, the weight.
OPENED = {
    "SocioPatterns": ("", "{t}\t{uid}\t{vid}\t{uclass}\t{vclass}", "uid vid"),
    "SocioPatterns, bare": ("", "{t} {u} {v}", "u v"),
    "SocioPatterns, Unix times": ("", "{unix} {uid} {vid} {uclass} {vclass}", "uid vid"),
    "SocioPatterns, CSV": (",contact_time,day,id1,id2", "{row},{t},{layer},{u},{v}", "u v"),
    "SocioPatterns, households": ("h1,m1,h2,m2,duration", "{uclass},{u},{vclass},{v},{w}", "u v"),
    "Copenhagen": ("# timestamp,user_a,user_b,rssi", "{t},{u0},{v0},-{score}", "u0 v0"),
    "SNAP temporal": ("", "{u0} {v0} {unix}", "u0 v0"),
    "SNAP ratings": ("", "{u},{v},{w},{unix}", "u v w"),
    "SNAP MUSAE": ("id_1,id_2", "{u0},{v0}", "u0 v0"),
    "SNAP Reddit": (
        "SOURCE_SUBREDDIT\tTARGET_SUBREDDIT\tPOST_ID\tTIMESTAMP\tLINK_SENTIMENT\tPROPERTIES",
        "{ucode}\t{vcode}\t{text}\t{date}\t1\t{real},{w},{real}",
        "ucode vcode",
    ),
    "SNAP Higgs": ("", "{uid} {vid} {unix} {kind}", "uid vid"),
    "BioSNAP": ("#Drug\tGene", "{ucode}\t{club}", "ucode club"),
    "weights as large as ids": ("", "{u} {v} {score}", "u v score"),
    "weights that are node numbers too": ("", "{u} {v} {third}", "u v third"),
    "ids as large as times": ("", "1{uid}00001 1{vid}00001 {w}", "1{uid}00001 1{vid}00001 w"),
    "ids and names in turn": ("", "{ucode}\t{u}\t{vcode}\t{v}\t{real}", "ucode vcode"),
    "multiplex": ("", "{layer} {u} {v} 1", "u v"),
    "triples": ("", "{ucode}\t{kind}\t{vcode}", "ucode vcode"),
    "numbered triples": ("", "{uid}\t{kind}\t{vid}", "uid vid"),
    "TRRUST": ("", "{ucode}\t{vcode}\t{kind}\t{shuffled}", "ucode vcode"),
    "ABC": ("", "{U}\t{V}\t{real}", "U V real"),
    "memberships": ("", "{U},{club},{kind}", "U club"),
    "STRING": (
        "protein1 protein2 neighborhood fusion textmining combined_score",
        "9606.{ucode} 9606.{vcode} {score2} 0 {score} {w}",
        "9606.{ucode} 9606.{vcode} w",
    ),
    "BioGRID": (
        "#BioGRID Interaction ID\tEntrez Gene Interactor A\tEntrez Gene Interactor B\tOfficial "
        "Symbol Interactor A\tOfficial Symbol Interactor B\tExperimental System\tOrganism ID "
        "Interactor A\tOrganism ID Interactor B\tScore",
        "{shuffled}\t{u}\t{v}\t{ucode}\t{vcode}\t{kind}\t9606\t9606\t-",
        "ucode vcode",
    ),
    "MITAB": (
        "#ID(s) interactor A\tID(s) interactor B\tAlias(es) interactor A\tAlias(es) interactor B",
        'uniprot:{ucode}\tuniprot:{vcode}\tmi:"{uclass}"(name)\tmi:"{vclass}"(name)',
        "uniprot:{ucode} uniprot:{vcode}",
    ),
    "OmniPath": (
        "source\ttarget\tsource_genesymbol\ttarget_genesymbol\tis_directed",
        "{ucode}\t{vcode}\t{U}\t{V}\t{flag}",
        "ucode vcode",
    ),
    "OpenFlights": ("", "{line},{carrier},{ucode},{u},{vcode},{v},,0,{score}", "ucode vcode"),
    "OpenFlights, Kaggle": (
        "airline,airline ID, source airport, source airport id, destination apirport, "
        "destination airport id, codeshare",
        "{line},{carrier},{ucode},{u},{vcode},{v},{flag}",
        "u v",
    ),
    "nycflights": (
        '"","year","dep_time","arr_time","carrier","flight","origin","dest","distance"',
        '"{row}",2013,{score},{score2},"{line}",{port},"{ucode}","{vcode}",{score}',
        "ucode vcode",
    ),
    "flights by country": (
        "origin_country,dest_country,origin_iata,dest_iata,seats",
        "{uclass},{vclass},{ucode},{vcode},{score}",
        "ucode vcode",
    ),
    "bike trips": (
        "tripduration,starttime,stoptime,start station id,start station name,start station "
        "latitude,end station id,end station name,end station latitude,bikeid,usertype",
        "{score},{date},{date},{uid},{U},{ulat},{vid},{V},{vlat},{port},{kind}",
        "U V",
    ),
    "football": (
        "date,home_team,away_team,home_score,away_score,tournament,country,neutral",
        "{date},{U},{V},{goals},{goals2},{kind},{U},{flag}",
        "U V",
    ),
    "football-data": ("Div,Date,HomeTeam,AwayTeam,FTHG,FTAG", "E0,{date},{U},{V},{w},1", "U V"),
    "tennis": (
        "tourney_name,match_num,winner_id,winner_name,winner_age,loser_id,loser_name,loser_age",
        "{line},{row},{uid},{U},{uage},{vid},{V},{vage}",
        "U V",
    ),
    "cricket": ("id,season,team1,team2,winner,venue", "{row},{year},{U},{V},{V},{line}", "U V"),
    "chess": ("id,rated,white,white_rating,black", "{text},{flag},{U},{score},{V}", "U V"),
    "trade": ("t,i,j,k,v,q", "{year},{u},{v},{shuffled},{real},{real}", "u v"),
    "gravity": ("year,iso_o,iso_d,flow", "{year},{ucode},{vcode},{real}", "ucode vcode"),
    "alliances": (
        "version4id,ccode1,state_name1,ccode2,state_name2,dyad_st_year,defense",
        "{row},{u},{U},{v},{V},{year},{flag}",
        "U V",
    ),
    "transactions": (
        "TX_ID,SENDER_ACCOUNT_ID,RECEIVER_ACCOUNT_ID,TX_TYPE,TX_AMOUNT",
        "{row},{u0},{v0},{kind},{real}",
        "u0 v0",
    ),
    "unnamed transactions": ("TXN_ID,ACCT,PARTY,AMOUNT", "{row},{u},{v},{score}", "u v"),
    "PaySim": ("step,type,amount,nameOrig,nameDest", "{layer},{kind},{w},{U},{club}", "U club"),
    "packets": ("No.,Time,Source,Destination,Protocol", "{row},{real},{U},{V},{kind}", "U V"),
    "mail": ("date,from,to,subject", '{date},{U},{V},"re: {text}, again"', "U V"),
    "jobs": ("person,employer,from,to", "{U},{club},{year},{year}", "U club"),
    "spells": ('"onset","terminus","tail","head","edge.id"', "{t},{t2},{u},{v},{row}", "u v"),
    "R": ('"","V1","V2"', '"{row}",{u},{v}', "u v"),
    "R table": ('"giver" "taker" "n"', '"{row}" "{U}" "{V}" {w}', "U V"),
    "widyr": ("item1,item2,correlation", "{U},{V},{real}", "U V"),
    "Gephi": (
        "Source,Target,Type,Id,Label,timeset,Weight",
        "{u0},{v0},Undirected,{row},,,{w}",
        "u0 v0 w",
    ),
    "OSMnx": ("u,v,key,osmid,oneway,length", "{uid},{vid},0,{shuffled},{flag},{real}", "uid vid"),
    "connectome": ("Neuron 1,Neuron 2,Type,Nbr", "{ucode},{vcode},{kind},{w}", "ucode vcode"),
    "neuPrint": ("bodyId_pre,bodyId_post,roi,weight", "{uid},{vid},{line},{w}", "uid vid w"),
    "food web": ("site,consumer,resource,mass", "{kind},{U},{V},{real}", "U V"),
    "pollination": ("plant,pollinator,visits", "{U},{club},{w}", "U club"),
    "heroes": ("hero,comic", '"{U}","{club}"', "U club"),
    "boards": ("Name,Organisation,Role,Year", "{U},{club},{kind},{year}", "U club"),
    "classes first": ("class_a,class_b,giver,taker", "{uclass},{vclass},{u},{v}", "u v"),
    "cities last": ("giver,taker,city1,city2", "{u},{v},{uclass},{vclass}", "u v"),
    "Neo4j": (":START_ID(P),since:int,:END_ID(M),:TYPE", "{U},{year},{club},{kind}", "U club"),
    "Cypher": ("a.name,type(r),b.name", "{U},{kind},{V}", "U V"),
    "Hetionet": ("source\tmetaedge\ttarget", "{U}\t{kind}\t{club}", "U club"),
    "PrimeKG": (
        "relation,x_index,x_type,x_name,y_index,y_type,y_name",
        "{kind},{u0},{uclass},{U},{v0},{vclass},{V}",
        "U V",
    ),
    "plain words": ("Name,Organisation,Sector", "{U},{club},{kind}", "U club"),
    "loops": ("txn_id,sender_no,party_id,amount", "{row},{u},{v},{score}", "u v"),
    "MovieLens": (
        "userId,movieId,rating,timestamp",
        "{u},{v},{w},{unix}",
        "userId {u}|movieId {v}",
    ),
}
ASKED = {
    "a source that is a database": ("drug,target,source", "{U},{club},{kind}", "U club"),
    "two kinds and a relation": ("", "{ucode}\t{kind}\t{club}", "ucode club"),
    "numbered relations": ("", "{u} {layer} {v}", "u v"),
    "flows": ("src_ip,src_port,dst_ip,dst_port", "{ucode},{score},{vcode},{score2}", "ucode vcode"),
    "ids beside names": ("member_id,member,club", "{u},{U},{club}", "U club"),
    "numbered rows of two kinds": ("", "{row} {u} {vid}", "u vid"),
    "times before two kinds": ("", "{t} {u} {vid}", "u vid"),
    "three kinds": ("actor,film,studio", "{U},{club},{text}", "U club"),
    "ages last": ("giver,taker,age1,age2", "{u},{v},{uage},{vage}", "u v"),
    "related genes": ("symbol,drug,action,related", "{ucode},{club},{kind},{rare}", "ucode club"),
    "unrelated ages": ("husband,wife,age1,age2", "{U},{club},{w},{goals}", "U club"),
}


def expected(ends, table):
    parts = ends.split("|" if "|" in ends else " ")
    row = "\t".join(part if "{" in part else f"{{{part}}}" for part in parts)
    return edges(
        write("", row, table),
        separator="tab",
        header=False,
        columns=(1, 2),
        weight=3 if len(parts) > 2 else None,
    )


SIZES = [(0, 30, 150), (1, 300, 900)]


@pytest.fixture(scope="module", params=SIZES)
def table(request):
    return fields(*request.param)


@pytest.mark.parametrize("name", OPENED)
def test_an_export_opens_with_no_option(name, table):
    header, row, ends = OPENED[name]
    assert edges(write(header, row, table)) == expected(ends, table)


@pytest.mark.parametrize("name", ASKED)
def test_a_doubtful_export_is_never_misread(name, table):
    header, row, ends = ASKED[name]
    try:
        found = edges(write(header, row, table))
    except ColumnError as error:
        assert rs.read_graph(write(header, row, table), **error.likeliest or {"columns": (1, 2)})
    else:
        assert found == expected(ends, table)


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Id,Label,timeset,indegree,outdegree,Degree", "{row},{text},,{w},{goals},{uage}"),
        ("name,born,died", "{text},{U},{V}"),
        ("id,age,children,cars", "{row},{uage},{goals},{goals2}"),
        ("name,age,children,cars", "{text},{uage},{goals},{goals2}"),
        ("node label", "{row} {w}"),
        ("sepal_length,sepal_width,species", "{real},{ulat},{kind}"),
        ("", "{goals} {goals} {w} {goals2}"),
        ("", "{row} {layer}"),
        ("", "{text}\t{uclass}"),
        ("", "{row},{text},{ulat},{vlat}"),
        ("id,name,dept,age", "{row},{text},{uclass},{uage}"),
    ],
)
def test_a_table_that_holds_no_edges_is_refused(header, row, table):
    with pytest.raises(ColumnError):
        rs.read_graph(write(header, row, table))


@pytest.mark.parametrize("seed", range(30))
def test_a_numbered_tree_is_never_joined_by_its_other_numbers(seed):
    rng = np.random.default_rng(seed)
    case = np.arange(2, rng.choice([27, 82, 402]))
    tree = pd.DataFrame({"case": case, "infector": rng.integers(1, case // 4 + 2)})
    tree["age"], tree["days"] = rng.integers(1, rng.choice([9, 31, 71]), (2, len(case)))
    try:
        ends = read_listing(tree.to_csv(index=False).encode()).ends
    except ColumnError as doubt:
        assert doubt.columns == list(tree)
    else:
        assert ends == ("case", "infector")
    assert read_listing(tree.to_csv(index=False, header=False).encode()).ends == (
        "column 1",
        "column 2",
    )


def test_few_nodes_after_a_layer_are_found():
    pairs = [f"{u} {v}" for u in range(1, 7) for v in range(1, 7) if (u - v) % 3]
    layered = "\n".join(f"{layer} {pair}" for layer in (1, 2) for pair in pairs)
    assert edges(layered) == edges("\n".join(pairs))


def test_the_likeliest_reading_of_nominations_keeps_them_all():
    rows = [f"{n},{(n + 1) % 12},{(n + 3) % 12},{(n + 5) % 12}" for n in range(12)]
    with pytest.raises(ColumnError) as doubt:
        rs.read_graph(text := "\n".join(["kid,pick1,pick2,pick3", *rows]).encode())
    graph = rs.read_graph(text, **doubt.value.likeliest)
    assert (len(graph), graph.edge_count) == (12, 36)


@pytest.mark.parametrize("size", [5, 14, 60])
@pytest.mark.parametrize("name", ["{}", "n{}"])
def test_a_plain_weighted_list_opens_though_its_weights_are_node_numbers_too(size, name):
    rng = np.random.default_rng(size)
    hubs, tree = nx.barabasi_albert_graph(size, 2, seed=1), nx.full_rary_tree(4, size)
    for graph in (nx.path_graph(size), nx.star_graph(size), hubs, tree):
        rows = [(name.format(a), name.format(b), rng.integers(1, 7)) for a, b in graph.edges]
        text = "\n".join(" ".join(map(str, row)) for row in rows)
        assert edges(text) == edges(text, columns=(1, 2), weight=3)


def test_seconds_from_the_start_are_times_and_are_kept(table):
    contacts = table.assign(**{end: np.tile(table[end][: len(table) // 3], 3) for end in "uv"})
    assert edges(write("", "{u} {v} {t}", contacts)) == expected("u v", contacts)
    for row, time in (("{u} {v} {t}", "column 3"), ("{t} {u} {v} {kind}", "column 1")):
        listing = read_listing(write("", row, contacts))
        assert listing.weight is None
        assert listing.columns[time]().to_pylist() == list(map(str, table.t))


def test_a_third_column_of_row_numbers_is_never_a_weight(table):
    try:
        assert not rs.read_graph(write("", "{u} {v} {row}", table)).weighted
    except ColumnError as error:
        assert error.likeliest == {"weight": None}


def test_users_and_films_that_share_numbers_are_asked_about():
    rng = np.random.default_rng(0)
    ratings = pd.DataFrame(rng.integers(1, [41, 91, 6], (900, 3)), columns=[*"uvw"])
    with pytest.raises(ColumnError, match="two_mode=True"):
        rs.read_graph(text := write("", "{u}\t{v}\t{w}", ratings))
    assert [len(rs.read_graph(text, two_mode=two)) for two in (True, False)] == [130, 90]


def test_numbered_kinds_under_any_headings_are_asked_about():
    pairs = np.random.default_rng(0).integers(1, [151, 301], (1000, 2))
    with pytest.raises(ColumnError, match="two_mode=True"):
        rs.read_graph(write("doc,word", "{u},{v}", pd.DataFrame(pairs, columns=[*"uv"])))


def test_names_beside_their_copies_are_no_edges_though_one_looks_missing():
    names = ["Nan", *(f"Kara {n}" for n in range(30))]
    with pytest.raises(ColumnError, match="table of nodes"):
        edges("\n".join(["Id,Label", *(f"{name},{name}" for name in names)]))


def test_a_large_sparse_list_opens_though_a_sample_of_its_ends_hardly_overlaps():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.integers(1, [90_000, 90_000, 200], (150_000, 3))).sort_values(0)
    listing = read_listing(table.to_csv(index=False, header=False).encode())
    assert (listing.ends, listing.weight) == (("column 1", "column 2"), "column 3")

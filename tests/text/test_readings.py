"""Each reading that a refusal offers is then read without a doubt, and as its title says."""

import json

import pytest
import zeep

from soapwort.base.offers import Edit, edited
from tests.support import ROOT


class Refused(Exception):
    pass


def call(server, route, **request):
    headers = {"Content-Type": "application/json"}
    answer = server.request("POST", f"/json/{route}", json.dumps(request), headers)
    reply = json.loads(answer.body)
    if answer.status == 400:
        raise Refused(reply["error"]["diagnostics"][0])
    assert answer.status == 200, reply
    return reply


def first_words(server, given):
    reply = call(server, "automata/ListWords", language=given | {"format": "auto"}, count=3)
    return [word["text"] for word in reply["words"]]


def productions(server, given):
    reply = call(server, "parser/Analyze", grammar=given)
    rules = [" ".join([each["head"], "→", *each["body"]]) for each in reply["productions"]]
    return [f"start {reply['start']}", *rules]


def pushdown_words(server, given):
    reply = call(server, "pushdown/MatchWords", machine=given, words=["", "a", "e", "ab", "aab"])
    return [each["word"] for each in reply["verdicts"] if each["accepted"]]


def turing_outcome(server, given):
    return call(server, "turing/Run", machine=given, input="a")["outcome"]


def translation(server, given):
    reply = call(server, "automata/Translate", machine=given, words=["aa"])
    return reply["outputs"][0]["output"]


def token_kinds(text):
    def kinds(server, given):
        reply = call(server, "lexer/Tokenize", lexer=given, text=text)
        return [token["kind"] for token in reply["tokens"]]

    return kinds


def first_burst(server, given):
    return call(server, "scheduler/Schedule", policy="fcfs", **given)["outcomes"][0]["burst"]


def graph_size(server, given):
    graph = call(server, "graph/Inspect", graph=given)["graph"]
    return graph["directed"], graph["nodeCount"], graph["edgeCount"]


PDA = "start p\naccept q\n"
DOUBTS = [
    (
        first_words,
        "(0+1)*00",
        {
            "with + as union": ["00", "000", "100"],
            "with + as repetition": ["00", "0100", "00100"],
        },
    ),
    (
        first_words,
        "# 𝒜 comment\r\n  ab cd\n",
        {"with blanks ignored": ["abcd"], "with blanks as symbols": ["ab cd"]},
    ),
    (
        first_words,
        "a b+c",
        {
            "with + as union and blanks ignored": ["c", "ab"],
            "with + as union and blanks as symbols": ["c", "a b"],
            "with + as repetition and blanks ignored": ["abc", "abbc", "abbbc"],
            "with + as repetition and blanks as symbols": ["a bc", "a bbc", "a bbbc"],
        },
    ),
    (
        first_words,
        "(a|e)b",
        {"with 'e' as the empty word": ["b", "ab"], "with 'e' as itself": ["ab", "eb"]},
    ),
    (
        first_words,
        "(a|&)b",
        {"with '&' as the empty word": ["b", "ab"], "with '&' as itself": ["&b", "ab"]},
    ),
    (first_words, "aUb", {"with 'U' as union": ["a", "b"], "with 'U' as letters": ["aUb"]}),
    (
        first_words,
        "A -> b\nS -> aA",
        {"with 'A' as the start": ["b"], "with 'S' as the start": ["ab"]},
    ),
    (
        productions,
        "S -> a S | bc // kept",
        {
            "with 'bc' as several symbols": ["start S", "S → a S", "S → b c"],
            "with 'bc' as one symbol": ["start S", "S → a S", "S → bc"],
        },
    ),
    (
        productions,
        "S → aA | e\nA → b | e",
        {
            "with 'e' as the empty word": ["start S", "S → a A", "S →", "A → b", "A →"],
            "with 'e' as a terminal": ["start S", "S → a A", "S → e", "A → b", "A → e"],
        },
    ),
    (
        productions,
        "S -> a S | &",
        {
            "with '&' as the empty word": ["start S", "S → a S", "S →"],
            "with '&' as a terminal": ["start S", "S → a S", "S → &"],
        },
    ),
    (
        productions,
        "S -> a S ;",
        {
            "with ';' as the end of a rule": ["start S", "S → a S"],
            "with ';' as a terminal": ["start S", "S → a S ;"],
        },
    ),
    (
        productions,
        "S -> a* b",
        {
            "with 'a* b' as terminals": ["start S", "S → a * b"],
            "with 'a* b' as EBNF": ["start S", "S → a_rep b", "a_rep → a a_rep", "a_rep →"],
        },
    ),
    (
        productions,
        "A -> a\nS -> A A",
        {
            "with 'S' as the start symbol": ["start S", "A → a", "S → A A"],
            "with 'S' as a useless symbol": ["start A", "A → a", "S → A A"],
        },
    ),
    (
        productions,
        "S -> a |\n | b",
        {
            "with '|' as layout": ["start S", "S → a", "S → b"],
            "with '|' as an empty alternative": ["start S", "S → a", "S →", "S → b"],
        },
    ),
    (
        pushdown_words,
        f"{PDA}p a Z -> r A;\nr b A -> q A",
        {"with ';' as the end of each line": ["ab"], "with ';' as part of 'A;'": ["ab"]},
    ),
    (
        pushdown_words,
        f"{PDA}p e Z -> q e",
        {"with 'e' as the empty word": [""], "with 'e' as itself": ["e"]},
    ),
    (
        pushdown_words,
        "start p\naccept q\np a $ -> r A$\nr b A -> q ε",
        {"with the stack starting as '$'": ["ab"]},
    ),
    (
        turing_outcome,
        "start p\naccept q\np a -> p A R\np B -> q B R",
        {"with 'B' as the blank": "accepted", "with 'B' as a symbol": "rejected"},
    ),
    (
        translation,
        "start p\np a q/x\nq a p/y",
        {"as a Mealy machine": "xy", "as a Moore machine": "yxy"},
    ),
    (
        translation,
        "start p\np a/- q\nq a/- p",
        {"with '-' as no output": "", "with '-' as itself": "--"},
    ),
    (
        token_kinds('"+"'),
        'PLUS "+"\nOTHER .',
        {
            "without the quotes, as flex does": ["OTHER", "PLUS", "OTHER"],
            "with the quotes as part of the token": ["PLUS"],
        },
    ),
    (
        token_kinds("12"),
        "define digit [0-9]\nNUMBER digit+\nOTHER .",
        {
            "with 'digit' as the pattern of that name": ["NUMBER"],
            "with 'digit' as its own letters": ["OTHER", "OTHER"],
        },
    ),
    *(
        (first_burst, text, {"with the arrival first": 2, "with the burst first": 1})
        for text in (
            "A 1 2\nB 3 4",
            "# Ours\nA,1,2\nB,3,4",
            "A\t1\t2\nB\t3\t4",
            "| A | 1 | 2 |\n| B | 3 | 4 |",
        )
    ),
    (
        graph_size,
        "a b 1\nb a 2",
        {"as a directed graph": (True, 2, 2), "as an undirected graph": (False, 2, 1)},
    ),
    (
        graph_size,
        "4 2\n1 2\n3 4",
        {"with that line as counts": (False, 4, 2), "with that line as an edge": (False, 4, 3)},
    ),
    (
        graph_size,
        "0 1 2\n2 0 3\n1 2 0",
        {"as a matrix": (True, 3, 6), "as a list of edges": (False, 3, 3)},
    ),
]


def offered(server, meaning, text):
    with pytest.raises(Refused) as refusal:
        meaning(server, {"text": text})
    return json.loads(refusal.value.args[0]["readings"])


def ways_to_choose(text, reading):
    if reading["edits"]:
        yield {"text": edited(text, [Edit(*each) for each in reading["edits"]])}
    if reading["setting"]:
        name, value = reading["setting"].split("=")
        yield {"text": text, name: {"true": True, "false": False}.get(value, value)}


@pytest.mark.parametrize(("meaning", "text", "meant"), DOUBTS, ids=[each[1] for each in DOUBTS])
def test_each_way_to_choose_a_reading_gives_that_reading(server, meaning, text, meant):
    readings = offered(server, meaning, text)
    assert [reading["title"] for reading in readings] == list(meant)
    for reading in readings:
        found = [meaning(server, given) for given in ways_to_choose(text, reading)]
        assert found in ([meant[reading["title"]]], [meant[reading["title"]]] * 2)


def test_one_click_deletes_every_closing_sign_but_no_symbol(server):
    text = f"{PDA}p a Z -> r A; # so;\nr b A -> q B;\nq b B -> q \\;"
    chosen = next(ways_to_choose(text, offered(server, pushdown_words, text)[0]))
    assert chosen["text"] == f"{PDA}p a Z -> r A # so;\nr b A -> q B\nq b B -> q \\;"


def test_a_choice_leaves_the_next_doubt_to_be_asked(server):
    text = "S -> a S | bc | e"
    chosen = next(ways_to_choose(text, offered(server, productions, text)[0]))
    assert chosen["text"] == "S -> a S | bc | ε"
    assert "'bc'" in offered(server, productions, chosen["text"])[0]["title"]


def test_a_strict_client_of_the_first_release_reads_the_refusal(server):
    client = zeep.Client(str(ROOT / "tests/promises/releases/0.1.0/wsdl/automata.wsdl"))
    client.transport.session.trust_env = False
    service = client.create_service(next(iter(client.wsdl.bindings)), f"{server.url}/soap/automata")
    with client.transport.session, pytest.raises(zeep.exceptions.Fault) as fault:
        service.Inspect(language={"regex": "(0+1)*00"})
    [detail] = fault.value.detail
    assert detail[0].get("readings")
    refusal = client.get_element(detail.tag).parse(detail, client.wsdl.types)
    assert refusal.diagnostics[0].code == "two-readings"

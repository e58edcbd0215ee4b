import pytest

pytestmark = pytest.mark.browser


def test_a_chosen_word_is_stepped_with_its_stack(bench):
    bench.open("pushdown").click("aab").click("Next step").click("Next step")
    assert bench.texts(".configuration code") == ["aa•b", "AAZ", "q0 a A -> q0 AA"]
    assert (bench.texts(".pile li"), bench.texts(".pushed")) == (["A", "A", "Z"], ["A", "A"])
    assert bench.texts(".edge.lit text") == ["a, Z → AZ", "a, A → AA"]
    assert bench.texts(".taken") == ["a, A → AA"]
    assert bench.click("Last step").lit("A deterministic machine") == ["q1"]
    assert bench.texts(".configuration strong") == ["Rejected."]


def test_competing_moves_are_marked_and_a_machine_is_exported(bench):
    machine = "start p\naccept p\np a ε -> p <A1>\np b Z -> p ε\np a Z -> p ε"
    bench.open("pushdown", machine=machine, tab="moves")
    assert bench.rows("The moves") == [
        ["p", "a", "ε", "p", "<A1>", "competes"],
        ["p", "b", "Z", "p", "ε", ""],
        ["p", "a", "Z", "p", "ε", "competes"],
    ]
    bench.tab("Export").choose("Write as", "Graphviz picture")
    assert "b, Z → ε" in bench.download(bench.button("Download File"))


def test_a_grammar_becomes_the_machine(bench):
    bench.open("pushdown", grammar="S -> a S | b", words="aab\nε", tab="from")
    verdicts = bench.click("Run this machine").rows("Verdicts")
    assert [row[:2] for row in verdicts] == [["aab", "accepted"], ["ε", "rejected"]]


def test_a_word_that_separates_has_its_proof(bench):
    bench.open("pushdown").tab("Compare")
    assert bench.texts(".notice.no div") == ["They differ: only the other one has aab."]
    assert bench.rows("A leftmost derivation") == [["S"], ["a S"], ["a a b"]]
    bench.type("Another machine, or a grammar", "S -> a S b | a a b b")
    assert bench.rows("A shortest accepting run")[0] == ["q0", "ab", "Z"]


def test_the_bus_runs_a_machine_and_reads_oa(bench):
    bench.open("pushdown").tab("Dataflow")
    assert bench.rows("The bus")[0] == ["Bus", "Tape", "Set", '"aaabbb"']
    bench.tab("OA language").type("Program in the OA language", "Lamp.Set=dark")
    assert bench.texts(".underline-error") == ["dark"]

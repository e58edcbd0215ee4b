"""Ambiguous sentences and conflict examples, against counting and listing every short tree."""

import random
from collections import Counter, defaultdict
from itertools import combinations

import pytest

from soapwort.base.budget import Budget, Meter
from soapwort.base.errors import InvalidInput
from soapwort.drawing.writers import PictureFormat
from soapwort.subjects.parser.algorithms.parsing.augmented import ACCEPT
from soapwort.subjects.parser.algorithms.parsing.ll_table import ll1_table
from soapwort.subjects.parser.algorithms.parsing.llk_table import llk_table
from soapwort.subjects.parser.algorithms.parsing.lr_table import lalr1_table, lr0_table, lr1_table
from soapwort.subjects.parser.operations.ambiguity import Explainer, find_ambiguity
from soapwort.subjects.parser.operations.grammars import Grammar, read
from tests.support import limited, seeds, soapwort

LONGEST = 5
SMALL = limited(work=150_000)
PALINDROMES = "S -> aSa | bSb | ε"
LANGUAGE = """
program -> module id ; decls begin stmts end id .
decls -> decls decl | ε
decl -> var ids : type ; | const id = expr ; | proc id ( params ) ; decls begin stmts end ;
ids -> id | ids , id
params -> ε | formals
formals -> ids : type | formals ; ids : type
type -> int | bool | array num of type | record formals end
stmts -> stmt | stmts ; stmt
stmt -> place := expr | id ( args ) | begin stmts end | while expr do stmt | return expr
  | repeat stmts until expr | if expr then stmt | if expr then stmt else stmt
place -> id | place [ expr ] | place . id
args -> ε | exprs
exprs -> expr | exprs , expr
expr -> expr or both | both
both -> both and test | test
test -> sum | sum < sum | sum = sum
sum -> sum + term | sum - term | term
term -> term * factor | term / factor | factor
factor -> num | place | ( expr ) | not factor | id ( args )
"""


def random_grammar(seed):
    """ε-rules, cycles, duplicates and useless symbols all turn up."""
    rng = random.Random(seed)
    sizes = rng.choice([(0, 1, 2, 3), (1, 2, 2, 3), (0, 1, 2, 2, 3, 3, 4)])
    return "\n".join(
        f"{head} -> {' '.join(rng.choices('SABab', [1, 2, 2, 3, 3], k=rng.choice(sizes)))}"
        for head in "SAB"
        for _ in range(rng.randint(2, 3))
    )


def model(text):
    return read(Grammar(text), Budget()).grammar


def ambiguous_sentences(grammar):
    counts = [
        Counter({(s,): 1} if s in grammar.terminals else {}) for s in range(len(grammar.names))
    ]
    while True:
        before = list(counts)
        for head in grammar.nonterminals:
            total = Counter()
            for number in grammar.alternatives[head]:
                words = Counter({(): 1})
                for symbol in grammar.productions[number].body:
                    words, starts = Counter(), words
                    for start, ways in starts.items():
                        for end, more in counts[symbol].items():
                            if len(start + end) <= LONGEST:
                                words[start + end] += ways * more
                total += words
            counts[head] = Counter({word: min(ways, 2) for word, ways in total.items()})
        if counts == before:
            return [word for word, ways in counts[grammar.start].items() if ways > 1]


def checked(grammar, derivation):
    """The productions of a valid tree, in leftmost order."""
    children = defaultdict(list)
    for node in derivation.nodes:
        children[node.parent].append(node.symbol)
    assert children[None] == [grammar.names[grammar.start]]
    inner = [node for node in derivation.nodes if node.production]
    for node in inner:
        head, body = grammar.productions[node.production - 1]
        assert (node.symbol, *children[node.id]) == grammar.named((head, *body))
    words = [node.symbol for node in derivation.nodes if not node.production]
    assert set(words) <= set(grammar.named(grammar.terminals))
    assert " ".join(words) == derivation.sentence
    assert derivation.forms[-1] == (derivation.sentence or "ε")
    return [node.production - 1 for node in inner]


@pytest.mark.parametrize("seed", seeds(300))
def test_the_sentence_is_the_least_that_has_two_trees(seed):
    text = random_grammar(seed)
    grammar = model(text)
    least = min(ambiguous_sentences(grammar), key=lambda word: (len(word), word), default=None)
    for budget in Budget(), limited(lr_states=1):
        result = find_ambiguity(budget, Grammar(text), LONGEST)
        assert result.found == (least is not None)
        if least is None:
            assert result.searched_length == LONGEST
            continue
        one, other = result.derivations
        assert result.sentence == one.sentence == other.sentence == " ".join(grammar.named(least))
        assert checked(grammar, one) != checked(grammar, other)
    stopped = find_ambiguity(limited(work=1_000 + 20 * seed), Grammar(text), LONGEST)
    if least is not None and stopped.searched_length is not None:
        assert stopped.searched_length < len(least)


def short_derivations(grammar):
    """Every leftmost derivation of up to 7 steps."""
    forms = [((grammar.start,), ())]
    for form, used in forms:
        at = next((n for n, symbol in enumerate(form) if not grammar.is_terminal(symbol)), None)
        if at is None:
            yield form, used
        elif sum(symbol in grammar.nonterminals for symbol in form) + len(used) <= 7:
            for number in grammar.alternatives[form[at]]:
                body = grammar.productions[number].body
                forms.append((form[:at] + body + form[at + 1 :], (*used, number)))


def run(grammar, leftmost, top_down):
    """What a parser does to build a tree: each terminal that it reads, and each production."""
    productions, pending, actions = iter(leftmost), [("read", grammar.start)], []
    while pending:
        kind, number = pending.pop()
        if kind == "use" or grammar.is_terminal(number):
            actions.append((kind, number))
            continue
        production = next(productions)
        body = [("read", symbol) for symbol in grammar.productions[production].body]
        pending += reversed(
            [("use", production), *body] if top_down else [*body, ("use", production)]
        )
    return [*actions, ("read", 0)]


def parting(grammar, one, other, automaton=None, k=1):
    """Where two parses first differ: the cell, the terminals read so far, and the two actions."""
    runs = [run(grammar, each, automaton is None) for each in (one, other)]
    at = next(n for n, (left, right) in enumerate(zip(*runs, strict=False)) if left != right)
    ahead, also = ([n for kind, n in each[at:] if kind == "read"][:k] for each in runs)
    assert ahead == also
    position = sum(kind == "read" for kind, _ in runs[0][:at])
    used = {n for kind, n in (runs[0][at], runs[1][at]) if kind == "use"}
    if automaton is None:
        return (grammar.productions[min(used)].head, tuple(ahead)), position, used
    stack = [0]
    for kind, number in runs[0][:at]:
        symbol, body = grammar.productions[number] if kind == "use" else (number, ())
        del stack[len(stack) - len(body) :]
        stack.append(automaton.goto[stack[-1]][symbol])
    return (stack[-1], ahead[0]), position, used


def check_examples(grammar, examples, automaton=None, k=1):
    by_sentence, partings = defaultdict(list), defaultdict(list)
    for sentence, leftmost in short_derivations(grammar):
        by_sentence[sentence].append(leftmost)
    for sentence in by_sentence:
        for one, other in combinations(by_sentence[sentence][:6], 2):
            cell, _, used = parting(grammar, one, other, automaton, k)
            partings[cell].append((used, len(sentence)))
    for cell, productions, example in examples:
        assert example.parts()
        # An LL(k) cell holds only the productions of its own context.
        lengths = [length for used, length in partings[cell] if used <= set(productions)]
        if example.searched_length is not None:
            assert all(example.searched_length < length for length in lengths)
        if example.derivations:
            one, other = example.derivations
            assert example.found == (one.sentence == other.sentence)
            both = checked(grammar, one), checked(grammar, other)
            place, position, used = parting(grammar, *both, automaton, k)
            assert (place, position) == (cell, example.position)
            assert used <= set(productions) - {ACCEPT}


def explainer_for(grammar):
    """Its first conflict gets a third of a small budget."""
    return Explainer(grammar, SMALL, conflicts=3)


@pytest.mark.parametrize("seed", range(60))
def test_lr_examples_diverge_at_their_conflict(seed):
    grammar = model(random_grammar(seed))
    table = (lr0_table, lalr1_table, lr1_table)[seed % 3](grammar, Budget())
    examples = [
        (
            (cell.state, cell.symbol),
            cell.reductions,
            explainer_for(grammar).lr(table.automaton, cell),
        )
        for cell in table.conflicts(Meter(Budget()))
    ]
    check_examples(grammar, examples, table.automaton)


@pytest.mark.parametrize("seed", range(60))
def test_ll_examples_diverge_at_their_conflict(seed):
    grammar, k = model(random_grammar(seed)), 1 + seed % 2
    table = llk_table(grammar, k, Budget())
    cells = [(grammar.productions[ps[0]].head, word, ps) for _, word, ps in table.conflicts()]
    examples = [(cell[:2], cell[2], explainer_for(grammar).ll(*cell[1:])) for cell in cells[:12]]
    check_examples(grammar, examples, k=k)


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("E -> E + E | id", "id + id + id"),
        ("S -> S S | ( S ) | ε", ""),
        ("S -> a | a", "a"),
        ("S -> a | b A\nA -> A | c", "b c"),
        ("S -> a b c | a b c | b A\nA -> A B | c\nB -> ε | d", "b c"),
        (LANGUAGE, "module id ; begin if id then if id then return id else return id end id ."),
    ],
)
def test_shortest_sentences(text, sentence):
    result = find_ambiguity(limited(work=1_000_000), Grammar(text))
    assert result.sentence == sentence
    assert "search-stopped" not in [each.code for each in result.diagnostics]


@pytest.mark.parametrize(
    "text",
    [
        "E -> E + id | id",
        "S -> a | U\nU -> U U | U b\nV -> c | c",
        "S -> a A d | b B d | a B e | b A e\nA -> c\nB -> c",
    ],
)
def test_a_table_without_conflicts_is_a_proof(text):
    result = find_ambiguity(Budget(), Grammar(text))
    assert result.proved_unambiguous
    assert result.report().yes


def test_a_search_that_ends_proves_nothing():
    whole = find_ambiguity(Budget(), Grammar(PALINDROMES), 8)
    assert (whole.found, whole.proved_unambiguous, whole.searched_length) == (False, False, 8)
    assert not whole.diagnostics
    stopped = find_ambiguity(SMALL, Grammar(PALINDROMES))
    assert not stopped.proved_unambiguous
    assert 0 < stopped.searched_length < 50
    assert [each.code for each in stopped.diagnostics] == ["search-stopped"]


def test_precedence_is_ignored_with_a_note():
    result = find_ambiguity(Budget(), Grammar("%token N\n%left '+'\n%%\ne : e '+' e | N ;"))
    assert result.sentence == "N + N + N"
    assert [each.code for each in result.diagnostics] == ["precedence-ignored"]


@pytest.mark.parametrize("length", [-1, 1_001])
def test_a_length_out_of_range(length):
    with pytest.raises(InvalidInput, match="maxLength"):
        find_ambiguity(Budget(), Grammar("S -> a"), length)


def test_one_picture_holds_both_trees():
    result = find_ambiguity(Budget(), Grammar("S -> a | a"), export=PictureFormat.DOT)
    assert result.handout.count('"S"') == 2


def test_the_command_exits_with_1_when_ambiguous():
    done = soapwort("parser", "find-ambiguity", "E -> E + E | id", text=True)
    assert done.returncode == 1
    assert "id + id + id" in done.stdout


def lr_examples(text, budget):
    grammar = model(text)
    table = lalr1_table(grammar, Budget())
    cells = list(table.conflicts(Meter(Budget())))
    explainer = Explainer(grammar, budget, len(cells))
    return [explainer.lr(table.automaton, cell) for cell in cells]


def test_the_dangling_else_of_a_whole_language():
    (example,) = lr_examples(LANGUAGE, limited(work=1_000_000))
    assert example.found
    assert example.sentence.split()[example.position] == "else"
    assert [each.action for each in example.derivations] == [
        "shift in stmt → if expr then stmt • else stmt",
        "reduce stmt → if expr then stmt",
    ]


def test_a_conflict_without_ambiguity_gets_two_sentences():
    (example,) = lr_examples("S -> A x y | B x z\nA -> a\nB -> a", Budget())
    verdict, table = example.parts()
    assert verdict == "No sentence of up to 100 symbols has two trees that diverge here."
    assert table.rows == [("a • x y", "reduce A → a"), ("a • x z", "reduce B → a")]


def test_a_hard_conflict_leaves_work_for_the_next():
    examples = lr_examples("S -> P | x E\nP -> a P a | b P b | ε\nE -> E + E | n", SMALL)
    assert sorted(example.found for example in examples) == [False, False, True]


def test_running_out_of_work_is_a_result():
    (example,) = lr_examples("E -> E + E | id", limited(work=1))
    assert (example.found, example.searched_length) == (False, None)


def test_a_tree_too_large_to_show_is_a_result():
    doubling = "".join(f"\nA{n} -> A{n + 1} A{n + 1}" for n in range(40))
    grammar = model(f"S -> x A0 | x A0{doubling}\nA40 -> ε")
    ((_, terminal, productions),) = ll1_table(grammar, Budget()).conflicts()
    assert not explainer_for(grammar).ll((terminal,), productions).derivations


def test_more_rival_productions_than_can_be_paired():
    result = find_ambiguity(SMALL, Grammar("S -> " + " | ".join(["a"] * 300)))
    assert result.sentence == "a"
    assert result.diagnostics[-1].code == "search-stopped"

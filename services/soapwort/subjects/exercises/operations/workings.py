"""Each exercise worked out by the services that do such work, for a sheet of solutions."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, product

from soapwort.base.budget import Budget
from soapwort.grading.kinds import Task, Working
from soapwort.reports.tables import Table
from soapwort.subjects.automata.algorithms.words import words_in_order
from soapwort.subjects.automata.operations.converting import convert
from soapwort.subjects.automata.operations.forms import Form
from soapwort.subjects.automata.operations.languages import alphabet_of, read_language
from soapwort.subjects.exercises.operations.grades import Submission
from soapwort.subjects.exercises.operations.grammars import read_grammar, read_word, without_marker
from soapwort.subjects.exercises.operations.languages import DEFAULT_WORDS, grade_words
from soapwort.subjects.exercises.readers.vocabulary import Vocabulary
from soapwort.subjects.parser.algorithms.grammars.sentences import shortest_sentences
from soapwort.subjects.parser.operations.methods import TableMethod
from soapwort.subjects.parser.operations.parsing import DerivationOrder, ParsingMethod, parse
from soapwort.subjects.parser.operations.plain import plain_grammar
from soapwort.subjects.parser.operations.tables import build_table
from soapwort.subjects.pushdown.algorithms.to_grammar import grammar_for
from soapwort.subjects.pushdown.operations.machines import read_to_run

# Words outside a language are looked for among so many of the shortest over its alphabet.
_SHORT_WORDS = 40


def subsets(task: Task, budget: Budget) -> Working:
    return convert(budget, task.arguments["automaton"], Form.DFA, explain=True).report(budget).parts


def classes(task: Task, budget: Budget) -> Working:
    result = convert(budget, task.arguments["automaton"], Form.MINIMAL, explain=True)
    return result.report(budget).parts


def lr_table(task: Task, budget: Budget) -> Working:
    """The item sets, and the table, which has their gotos."""
    method = TableMethod(task.arguments["method"])
    return build_table(budget, task.arguments["grammar"], method).report(budget).parts


def cyk(task: Task, budget: Budget) -> Working:
    grammar, word = task.arguments["grammar"], _spaced_word(task, budget)
    return parse(budget, grammar, ParsingMethod.CYK, word, trace=True).report().parts


def derivation(task: Task, budget: Budget) -> Working:
    grammar, word = task.arguments["grammar"], _spaced_word(task, budget)
    is_rightmost = task.arguments["order"] == DerivationOrder.RIGHTMOST
    order = DerivationOrder.RIGHTMOST if is_rightmost else DerivationOrder.LEFTMOST
    return parse(budget, grammar, ParsingMethod.EARLEY, word, derivation=order).report().parts


def trace(task: Task, budget: Budget) -> Working:
    grammar, word = task.arguments["grammar"], _spaced_word(task, budget)
    method = ParsingMethod(task.arguments["method"])
    return parse(budget, grammar, method, word, trace=True, summary_only=True).report().parts


def _spaced_word(task: Task, budget: Budget) -> str:
    """Cut into terminals as the marker cuts it, so that the parser cannot cut it otherwise."""
    grammar, _ = read_grammar(task.arguments["grammar"], budget)
    return " ".join(read_word(task.arguments["word"], Vocabulary(without_marker(grammar)), budget))


def words(task: Task, budget: Budget) -> Working:
    inside, outside = sorted_words(task, budget)
    rows = [*([word, "yes"] for word in inside), *([word, "no"] for word in outside)]
    return [Table("", ["Word", "In the language"], rows)] if rows else []


def sorted_words(task: Task, budget: Budget) -> tuple[list[str], list[str]]:
    """Those inside and those outside: the words to sort, or as many short ones as are asked for."""
    arguments = task.arguments
    wanted = [arguments.get(side, DEFAULT_WORDS) for side in ("inside", "outside")]
    tried = arguments.get("sort") or _candidates(task, wanted[0], budget)
    # An answer that claims them all is right about just those that are inside.
    answer = Submission("", word_lists(list(dict.fromkeys(tried)), []))
    (grade,) = grade_words(budget, (answer,), **arguments).grades
    claims = [part for part in grade.parts if part.line]
    inside = [part.name for part in claims if part.verdict == "right"]
    outside = [part.name for part in claims if part.name not in inside]
    if arguments.get("sort"):
        return inside, outside
    return inside[: wanted[0]], outside[: wanted[1]]


def word_lists(inside: Sequence[str], outside: Sequence[str]) -> str:
    """As a student writes them. Quotes keep a word whole, even if it holds a comma."""
    sides = (("in", inside), ("not in", outside))
    lists = ((label, ", ".join(f'"{word}"' for word in side)) for label, side in sides if side)
    return "".join(f"{label}: {listed}\n" for label, listed in lists)


def _candidates(task: Task, count: int, budget: Budget) -> list[str]:
    """The language's first words, and then the first words over its alphabet."""
    own: Sequence[Sequence[str]]
    if regular := task.arguments.get("regular"):
        reading = read_language(regular, budget, "regular")
        symbols = tuple(islice(alphabet_of(regular, reading, "regular").in_order(), _SHORT_WORDS))
        own = list(islice(words_in_order(reading.nfa(), budget), count))
    else:
        if machine := task.arguments.get("machine"):
            read, mode = read_to_run(machine, task.arguments.get("accept_by"), budget)
            grammar = grammar_for(read.pda, mode, budget)
        else:
            written, _ = read_grammar(task.arguments["grammar"], budget)
            grammar = plain_grammar(without_marker(written), budget)
        symbols = grammar.named(grammar.terminals)
        own = [grammar.named(each) for each in shortest_sentences(grammar, count, budget)]
    between = " " if any(len(symbol) > 1 for symbol in symbols) else ""
    return [between.join(word) for word in chain(own, islice(_all_words(symbols), _SHORT_WORDS))]


def _all_words(symbols: Sequence[str]) -> Iterator[tuple[str, ...]]:
    for length in range(_SHORT_WORDS):
        yield from product(symbols, repeat=length)

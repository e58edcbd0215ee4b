"""How automata, sets and words read in a report."""

from collections.abc import Iterable, Sequence

from soapwort.base.budget import DEFAULT_BUDGET, Budget
from soapwort.reports.report import Report, counted
from soapwort.reports.tables import Table
from soapwort.subjects.automata.operations.records import Automaton, read_automaton
from soapwort.subjects.automata.pictures.automata import automaton_table
from soapwort.subjects.automata.readers.classes import write_label
from soapwort.text.charset import CharSet

# Stands for a character that XML cannot carry.
_UNKNOWN = CharSet.of("\ufffd")


def automaton_parts(
    state_count: int, automaton: Automaton | None, budget: Budget = DEFAULT_BUDGET
) -> list[str | Table]:
    if not state_count:
        return ["No states: the language is empty."]
    if automaton is None:
        return [f"{counted(state_count, 'state')}."]
    notes = {
        n: state.token or braces(state.members)
        for n, state in enumerate(automaton.states)
        if state.token or state.members
    }
    named = read_automaton(automaton, "automaton")
    heading = "Accepts" if any(state.token for state in automaton.states) else "Stands for"
    return [automaton_table(named, budget, counted(state_count, "state"), notes, heading)]


def verdicts_report(
    verdicts: Sequence[tuple[str, bool, str | None]], traces: Iterable[Table]
) -> Report:
    """A verdict is a word, whether it was accepted, and why not."""
    rows = [
        [visible_word(word), "yes" if accepted else "no", reason or ""]
        for word, accepted, reason in verdicts
    ]
    count = sum(accepted for _, accepted, _ in verdicts)
    title = f"{count} of {counted(len(rows), 'word')} accepted"
    table = Table(title, ["Word", "Accepted", "Why not"], rows)
    return Report([*traces, table], yes=count == len(rows))


def braces(names: Iterable[str]) -> str:
    return f"{{{', '.join(names)}}}" if names else "∅"


def visible_word(word: str) -> str:
    """A word in which blanks, unprintable characters and emptiness all show."""
    if word.isprintable() and not set(word) & set(" \\ε"):
        return word or "ε"
    return "".join("␣" if c == " " else write_label(CharSet.of(c) or _UNKNOWN) for c in word)

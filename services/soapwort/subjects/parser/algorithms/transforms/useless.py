"""Remove the symbols that can be in no sentence. Cost: linear in the grammar."""

from soapwort.subjects.parser.algorithms.grammars.analysis import (
    productive_symbols,
    reachable_symbols,
)
from soapwort.subjects.parser.algorithms.transforms.draft import Draft


def remove_useless_symbols(draft: Draft) -> None:
    """The order matters: losing an unproductive symbol can put others out of reach."""
    remove_unproductive(draft)
    reachable = reachable_symbols(draft.grammar())
    for head in [head for head in draft.rules if head not in reachable]:
        draft.drop(head, f"Remove {draft.names[head]}, which the start symbol never reaches")


def remove_unproductive(draft: Draft) -> None:
    productive = productive_symbols(draft.grammar())
    for head, bodies in list(draft.rules.items()):
        if head not in productive:
            draft.drop(head, f"Remove {draft.names[head]}, which derives no string of terminals")
        elif draft.start not in productive:
            draft.drop(head, f"Remove {draft.names[head]}, since the language is empty")
        elif lost := {symbol for body in bodies for symbol in body} - productive:
            action = f"Remove what uses the unproductive {draft.show(sorted(lost), ', ')}"
            draft.rewrite(head, action, {head: filter(lost.isdisjoint, bodies)})


def remove_emptied(draft: Draft) -> None:
    """BNF would read a nonterminal that has lost its last production as a terminal."""
    if not all(draft.rules.values()):
        remove_unproductive(draft)

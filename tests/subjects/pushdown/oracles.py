"""Random machines and grammars, and slow, obvious ways to tell what they accept."""

from itertools import product

from soapwort.subjects.pushdown.algorithms.model import Move, Pda

WORDS = ["".join(word) for length in range(5) for word in product("ab", repeat=length)]


def random_machine(random):
    size = random.randint(1, 3)
    moves = tuple(
        Move(
            random.randrange(size),
            random.choice(["", "", "a", "a", "b", "b", "ab"]),
            tuple(random.choice(["", "", "A", "A", "Z", "Z", "AZ", "AA"])),
            random.randrange(size),
            tuple(random.choice(["", "", "", "A", "Z", "AZ", "AA", "AAZ"])),
        )
        for _ in range(random.randint(1, 7))
    )
    accepting = frozenset(state for state in range(size) if random.random() < 0.5)
    initial = ("Z",) if random.random() < 0.8 else ()
    return Pda(tuple(f"q{n}" for n in range(size)), 0, accepting, moves, initial)


def after(move, configuration):
    state, unread, stack = configuration
    if state == move.source and unread.startswith(move.read) and stack[: len(move.pop)] == move.pop:
        return move.target, unread[len(move.read) :], move.push + stack[len(move.pop) :]
    return None


def accepts(pda, mode, configuration):
    state, unread, stack = configuration
    final, empty = state in pda.accepting, not stack
    return not unread and {"finalState": final, "emptyStack": empty, "both": final and empty}[mode]


def distances(pda, word, most_moves=7):
    """The fewest moves to each configuration, breadth first, and whether there are no others."""
    found = {(pda.start, word, pda.initial_stack): 0}
    level = list(found)
    for distance in range(1, most_moves + 1):
        level = {after(move, each) for each in level for move in pda.moves} - {None} - found.keys()
        found |= dict.fromkeys(level, distance)
    return found, not level


def sentences(grammar, longest=4):
    """Each sentence up to a length, with nothing between its terminals."""
    words = [{n} if grammar.is_terminal(s) else set() for s, n in enumerate(grammar.names)]
    size = None
    while size != (size := sum(map(len, words))):
        for head, body in grammar.productions:
            made = {""}
            for symbol in body:
                made = {a + b for a in made for b in words[symbol] if len(a + b) <= longest}
            words[head] |= made
    return words[grammar.start]

"""Read the state machines of one class of an Umple file."""

from collections.abc import Iterator, Sequence
from itertools import islice

from soapwort.base.budget import Budget, Meter, allow_deep_recursion
from soapwort.base.diagnostics import Diagnostic, did_you_mean, one_of, quoted
from soapwort.base.errors import InvalidInput, invalid
from soapwort.base.source import Source
from soapwort.formats.umple.naming import Tree
from soapwort.formats.umple.numbering import Numbering
from soapwort.formats.umple.outline import Outline, Part, read_outline
from soapwort.formats.umple.states import WRAP_HINT, Block, BlockReader, passed_over
from soapwort.formats.umple.tokens import Cursor, scan
from soapwort.models.statemachines.model import StateMachine


def read_umple(
    source: Source, wanted: str | None, budget: Budget
) -> tuple[StateMachine, list[Diagnostic]]:
    """`wanted` is a class, a machine or Class.machine. By default it is the first class."""
    allow_deep_recursion()
    cursor = Cursor(source, list(scan(source, budget)), len(source.text))
    outline = read_outline(cursor, budget)
    warnings, meter = outline.warnings, Meter(budget)
    owner, parts = _chosen(outline, wanted, source)
    for parent in outline.parents.get(owner, ()):
        if parent.text in outline.classes:
            warnings.append(passed_over(cursor, parent, f"the machine of {quoted(parent.text)}"))
    reader = BlockReader(cursor, budget, warnings)
    trees: dict[str, Tree] = {}
    for part in parts:
        tree = trees.setdefault(part.name.text, Tree(part.name, source, meter, warnings))
        for body in _bodies(part, outline, source):
            cursor.position = body
            tree.merge(reader.read(Block(part.name)), tree.root)
            meter.spend(20 * (cursor.position - body))
    # Beside real machines, one without transitions is Umple's way to write an enumeration.
    machines = [tree for tree in trees.values() if tree.arcs] or list(trees.values())
    links = [link for tree in machines for link in tree.links()]
    numbered = Numbering([tree.root for tree in machines], links, source, meter, warnings)
    if not numbered.states:
        raise source.invalid("no-machine", "this machine has no states", parts[0].name.span)
    machine = StateMachine(
        owner or parts[0].name.text,
        numbered.states,
        numbered.regions,
        numbered.top,
        numbered.transitions,
        list(reader.guards.names),
        reader.timers,
    )
    return machine, warnings


def _chosen(outline: Outline, wanted: str | None, source: Source) -> tuple[str, Sequence[Part]]:
    reused = {p.definition.text for ps in outline.classes.values() for p in ps if p.definition}
    unused = {name: parts for name, parts in outline.definitions.items() if name not in reused}
    owners = outline.classes | {
        name: unused[name] for name in unused if name not in outline.classes
    }
    if not owners:
        message = "the text has no state machine"
        raise InvalidInput(
            (Diagnostic("error", "no-machine", message, source.name, hint=WRAP_HINT),)
        )
    if wanted is None:
        names = [name or parts[0].name.text for name, parts in islice(owners.items(), 10)]
        if len(names) > 1:
            message = f"only the machines of {quoted(names[0])} are read"
            hint = f"for others, give the name {one_of([quoted(name) for name in names[1:]])}"
            note = Diagnostic("note", "several-classes", message, source.name, hint=hint)
            outline.warnings.append(note)
        return next(iter(owners.items()))
    if wanted in owners:
        return wanted, owners[wanted]
    for owner, parts in (outline.definitions | owners).items():
        name = wanted.removeprefix(f"{owner}.")
        if matching := [part for part in parts if part.name.text == name]:
            return owner, matching
    known = [*owners, *(part.name.text for parts in owners.values() for part in parts)]
    close = did_you_mean(wanted, known)
    message = f"no machine, and no class with one, is named {quoted(wanted)}"
    raise invalid("no-machine", f"{message}: {close}" if close else message, source.name)


def _bodies(part: Part, outline: Outline, source: Source) -> Iterator[int]:
    if part.definition:
        name = part.definition.text
        if name not in outline.definitions:
            message = f"no statemachine is named {quoted(name)}"
            hint = did_you_mean(name, outline.definitions)
            raise source.invalid("no-machine", message, part.definition.span, hint)
        yield from (each.body for each in outline.definitions[name] if each.body is not None)
    if part.body is not None:
        yield part.body

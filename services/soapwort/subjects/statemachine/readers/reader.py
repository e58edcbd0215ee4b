"""Read the state machines of one class of an Umple file."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from soapwort.base.budget import Budget, Meter
from soapwort.base.diagnostics import Diagnostic, did_you_mean, one_of, quoted
from soapwort.base.errors import InvalidInput, invalid
from soapwort.base.source import Source
from soapwort.subjects.statemachine.algorithms.model import UNSPECIFIED, StateMachine
from soapwort.subjects.statemachine.readers.code import Code
from soapwort.subjects.statemachine.readers.mixsets import Mixsets
from soapwort.subjects.statemachine.readers.naming import Tree
from soapwort.subjects.statemachine.readers.numbering import Numbering
from soapwort.subjects.statemachine.readers.outline import (
    MachineDeclaration,
    Outline,
    omitted_braces,
    read_outline,
)
from soapwort.subjects.statemachine.readers.states import WRAP_HINT, Block, BlockReader
from soapwort.subjects.statemachine.readers.tokens import Cursor, scan

_WRITE_IT_OUT = "write the machine out as it should be, in one class"
_MAX_CLASSES_NAMED = 10
# The `work` of reading a token of a machine's body, and of following an `isA`.
_WORK_PER_TOKEN = 20
_WORK_PER_PARENT = 10


def read_umple(
    source: Source, wanted: str | None, budget: Budget, *, to_run: bool = True
) -> tuple[StateMachine, list[Diagnostic]]:
    """`wanted` is a class, a machine or Class.machine. Code matters only if it is `to_run`."""
    meter, warnings = Meter(budget), list[Diagnostic]()
    mixsets = Mixsets(source, list(scan(source, budget)), meter)
    supplied = omitted_braces(mixsets.tokens)
    cursor = Cursor(source, [*mixsets.tokens, *supplied], len(source.text))
    outline = read_outline(cursor, budget)
    owner, declarations = _chosen(outline, wanted, source, meter)
    lineage = _lineage(outline, owner, meter)
    code = Code(source, (each for name in lineage for each in outline.members.get(name, ())), meter)
    reader = BlockReader(cursor, code, budget)
    trees: dict[str, Tree] = {}
    for declaration in declarations:
        tree = trees.setdefault(
            declaration.name.text, Tree(declaration.name, source, meter, warnings)
        )
        for body in _bodies(declaration, outline, source):
            cursor.seek(body)
            tree.merge(reader.read(Block(declaration.name)), tree.root)
            meter.spend(_WORK_PER_TOKEN * (cursor.position - body))
    # Beside real machines, one without transitions is Umple's way to write an enumeration.
    machines = [tree for tree in trees.values() if tree.arcs] or list(trees.values())
    for tree in machines:
        tree.refuse_ambiguous_initial_state(mixsets.mixed_in)
    links = [link for tree in machines for link in tree.links()]
    if supplied and any(each.code == "undeclared-state" for each in warnings):
        message = "the machine is never closed, and some of its states seem to be cut off"
        raise source.invalid("umple-syntax", message, declarations[-1].name.span)
    numbered = Numbering([tree.root for tree in machines], links, source, meter)
    if not numbered.states:
        raise source.invalid("no-machine", "this machine has no states", declarations[0].name.span)
    names = [
        declaration.name.text for name in lineage for declaration in outline.classes.get(name, ())
    ]
    pooled = {
        declaration.name.text for declaration in declarations if _is_pooled(declaration, outline)
    }
    machine = StateMachine(
        owner or declarations[0].name.text,
        numbered.states,
        numbered.regions,
        numbered.top,
        numbered.transitions,
        code.attributes(reader.guards.names, names),
        reader.timers(),
        pooled=bool(pooled),
    )
    if to_run:
        code.refuse_outside_control(set(machine.events), set(trees), machine.attributes)
        if pooled:
            plain = [tree for tree in machines if tree.root.name.text not in pooled]
            _refuse_unsupported_pool(machine, plain, source)
    return machine, warnings


def _chosen(
    outline: Outline, wanted: str | None, source: Source, meter: Meter
) -> tuple[str, Sequence[MachineDeclaration]]:
    """The class or the definition that `wanted` names, and the machines to read from it."""
    declared = list(chain.from_iterable(outline.classes.values()))
    reused = {each.definition.text for each in declared if each.definition}
    unused = [name for name in outline.definitions if name not in reused]
    name = _only_owner(outline, unused, source, meter) if wanted is None else wanted
    if declarations := _machines_of(outline, name, source, meter) or outline.definitions.get(name):
        return name, declarations
    owner, _, machine = name.rpartition(".")
    owners = [owner] if owner else _classes_declaring(outline, name)
    if len(owners) > 1:
        raise _several_classes([f"{each}.{name}" for each in owners], source)
    for each in owners:
        declarations = _machines_of(outline, each, source, meter)
        if matching := [
            declaration for declaration in declarations if declaration.name.text == machine
        ]:
            return each, matching
    known = [*outline.classes, *(each.name.text for each in declared)]
    close = did_you_mean(name, [*known, *outline.definitions])
    message = f"no machine, and no class with one, is named {quoted(name)}"
    raise invalid("no-machine", f"{message}: {close}" if close else message, source.name)


def _classes_declaring(outline: Outline, machine: str) -> list[str]:
    return [
        owner
        for owner, declarations in outline.classes.items()
        if any(each.name.text == machine for each in declarations)
    ]


def _only_owner(outline: Outline, definitions: Sequence[str], source: Source, meter: Meter) -> str:
    """The class to use when none is named.

    A class is preferred to those that it inherits from. But if several classes inherit the only
    machines in the file, the trait or the parent that declares them is used.
    """
    parents = {parent.text for each in outline.parents.values() for parent in each}
    heirs = [
        name
        for name in dict.fromkeys([*outline.classes, *outline.parents])
        if name not in parents and outline.classes.keys() & _lineage(outline, name, meter)
    ]
    is_shared = len(outline.classes) == 1 and len(heirs) > 1
    classes = list(outline.classes) if is_shared or not heirs else heirs
    with_transitions = [
        name for name in classes if outline.with_transitions & set(_lineage(outline, name, meter))
    ]
    owners = [*(with_transitions or classes), *definitions]
    if not owners:
        raise invalid("no-machine", "the text has no state machine", source.name, WRAP_HINT)
    if len(owners) > 1:
        raise _several_classes(
            [name or outline.classes[name][0].name.text for name in owners], source
        )
    return owners[0]


def _several_classes(names: Sequence[str], source: Source) -> InvalidInput:
    message = "several classes have machines, and an answer is about one"
    hint = f"give the name {one_of([quoted(name) for name in islice(names, _MAX_CLASSES_NAMED)])}"
    return invalid("several-classes", message, source.name, hint)


def _lineage(outline: Outline, name: str, meter: Meter) -> list[str]:
    """The class, after the classes and traits that it inherits from."""
    lineage, seen = [name], {name}
    for each in lineage:
        for parent in outline.parents.get(each, ()):
            meter.spend(_WORK_PER_PARENT)
            if parent.text not in seen:
                seen.add(parent.text)
                lineage.append(parent.text)
    return lineage[::-1]


def _machines_of(
    outline: Outline, name: str, source: Source, meter: Meter
) -> list[MachineDeclaration]:
    declarations: list[MachineDeclaration] = []
    owners: dict[str, str] = {}
    for owner in _lineage(outline, name, meter):
        operator = outline.trait_operators.get(owner)
        if operator and outline.classes.keys() & _lineage(outline, owner, meter)[:-1]:
            message = "changing a trait with '<…>' is not supported"
            raise source.invalid("unsupported", message, operator.span, _WRITE_IT_OUT)
        for declaration in outline.classes.get(owner, ()):
            if (first := owners.setdefault(declaration.name.text, owner)) != owner:
                message = f"redefining the inherited machine of {quoted(first)} is not supported"
                raise source.invalid("unsupported", message, declaration.name.span, _WRITE_IT_OUT)
            declarations.append(declaration)
    return declarations


def _is_pooled(declaration: MachineDeclaration, outline: Outline) -> bool:
    reused = outline.definitions[declaration.definition.text] if declaration.definition else ()
    return any(each.pooled for each in (declaration, *reused))


def _refuse_unsupported_pool(machine: StateMachine, others: Sequence[Tree], source: Source) -> None:
    if others:
        message = "a machine that is not pooled, beside one that is, is not supported"
        raise source.invalid("unsupported", message, others[0].root.name.span)
    for transition in machine.transitions:
        if transition.trigger == UNSPECIFIED:
            message = "'unspecified' is not supported in a pooled machine, where an event waits"
            raise source.invalid("unsupported", message, transition.span)


def _bodies(declaration: MachineDeclaration, outline: Outline, source: Source) -> Iterator[int]:
    if declaration.definition:
        name = declaration.definition.text
        if name not in outline.definitions:
            message = f"no statemachine is named {quoted(name)}"
            hint = did_you_mean(name, outline.definitions)
            raise source.invalid("no-machine", message, declaration.definition.span, hint)
        yield from (each.body for each in outline.definitions[name] if each.body is not None)
    if declaration.body is not None:
        yield declaration.body

"""The name under which each declaration goes on the stack.

The memory finds the topmost quadruplet of a name, which is dynamic scope, and it keeps methods and
variables together. A suffix makes that agree with the language's lexical scope. It is added only
where it is needed, so that ordinary programs keep their plain names.
"""

from collections import Counter

from soapwort.base.graphs import propagate
from soapwort.subjects.minijaja.algorithms.checker import Checked
from soapwort.subjects.minijaja.algorithms.syntax import Declaration, Method, Program, Variable

Names = dict[Program | Declaration | Variable, str]


def stack_names(checked: Checked) -> Names:
    program = checked.program
    names = _class_names(program)
    methods = [each for each in program.declarations if isinstance(each, Method)]
    # Sets of the class's names are bitsets, and methods are numbered. The owner None is main.
    bit = {names[each]: 1 << rank for rank, each in enumerate(program.declarations)}
    number = {method: rank for rank, method in enumerate(methods)}
    owners = [*methods, None]
    calls, used_directly = [], []
    for owner in owners:
        uses = checked.uses[owner]
        calls.append([number[each] for each in uses if isinstance(each, Method)])
        used_directly.append(sum(bit[names[each]] for each in uses))
    reached = propagate(calls, used_directly)

    for owner, callees in zip(owners, calls, strict=True):
        # The names that are looked for while the owner's locals lie above them.
        sought = 0
        for callee in callees:
            sought |= bit[names[methods[callee]]] | reached[callee]
        variables = (*owner.parameters, *owner.body.variables) if owner else program.main.variables
        for variable in variables:
            name, scope = variable.name.text, owner.name.text if owner else "main"
            names[variable] = f"{name}@{scope}" if sought & bit.get(name, 0) else name
    return names


def source_name(stack_name: str) -> str:
    return stack_name.partition("@")[0]


def _class_names(program: Program) -> Names:
    """Overloads, and a method named like a variable, are numbered."""
    declared = Counter(declaration.name.text for declaration in program.declarations)
    numbered: Counter[str] = Counter()
    class_name = program.name.text
    names: Names = {program: f"{class_name}@class" if class_name in declared else class_name}
    for declaration in program.declarations:
        name = declaration.name.text
        if isinstance(declaration, Method) and declared[name] > 1:
            numbered[name] += 1
            name = f"{name}@{numbered[name]}"
        names[declaration] = name
    return names

"""Right compilers that make other code than ours, and listings that are one edit from ours."""

from dataclasses import replace

from soapwort.base.budget import Budget
from soapwort.base.source import Source
from soapwort.subjects.minijaja.algorithms import syntax
from soapwort.subjects.minijaja.algorithms.jajacode.compiler import _Compiler, compile_program
from soapwort.subjects.minijaja.algorithms.jajacode.instructions import BINARY, Code
from soapwort.subjects.minijaja.algorithms.jajacode.watched_machine import WatchedMachine
from soapwort.subjects.minijaja.algorithms.machine import Alarm, Watch
from soapwort.subjects.minijaja.algorithms.memory.heap import Block
from soapwort.subjects.minijaja.algorithms.memory.quadruplets import Kind, Quadruplet
from soapwort.subjects.minijaja.limits import STEPS
from soapwort.subjects.minijaja.operations.programs import analyze

HABITS = (
    "numbers its names",
    "gives each name a scope",
    "has temporaries",
    "inlines constants",
    "declares and then assigns",
    "expands +=",
    "turns tests round",
    "makes a method of main",
    "leaves the stack full",
    "pushes nothing for omega",
)


def checked(source):
    return analyze(Source(source, "source"), Budget()).checked


def listing(source, habits=()):
    program = checked(source)
    return str(OtherCompiler(program, habits).program(program.program))


class OtherCompiler(_Compiler):
    def __init__(self, checked, habits):
        super().__init__(checked)
        self.habits, self.inlined = habits, {}
        for number, (declared, name) in enumerate(self.names.items()):
            if "numbers its names" in habits:
                self.names[declared] = f"v{number}"
            elif "gives each name a scope" in habits or "declares and then assigns" in habits:
                self.names[declared] = f"{name.partition('@')[0]}@{number}"

    def program(self, program):
        span, entries = program.name.span, 0
        self.emit(span, "init")
        for declared in program.declarations:
            entries += self.outer_declaration(declared)
        if is_method := "makes a method of main" in self.habits:
            self.emit(span, "push", self.here + 3)
            self.emit(span, "new", "main", syntax.Type.VOID, Kind.METH, 0)
            past_main = self.emit(span, "goto")
        of_main = sum(map(self.outer_declaration, program.main.variables))
        self.block(program.main.instructions, tail=False)
        if is_method:
            for mnemonic in ["pop"] * of_main + ["return"]:
                self.emit(span, mnemonic)
            self.patch_jump(past_main)
            self.emit(span, "invoke", "main")
        if "leaves the stack full" not in self.habits:
            for _ in range(entries + (1 if is_method else of_main)):
                self.emit(span, "pop")
        self.emit(span, "jcstop")
        return Code(self.code)

    def outer_declaration(self, declared):
        """Gives the number of entries that it puts on the stack."""
        span = declared.name.span
        match declared:
            case syntax.Scalar(final=True, initial=syntax.Number()):
                if "inlines constants" in self.habits and not self.checked.initialised_by_call:
                    self.inlined[declared] = declared.initial
                    return 0
        if has_temporary := "has temporaries" in self.habits:
            self.emit(span, "push", 1)
            self.emit(span, "new", f"tmp{self.here}", syntax.Type.INT, Kind.VAR, 0)
        self.declaration(declared)
        return 1 + has_temporary

    def declaration(self, declared):
        span, name = declared.name.span, self.names[declared]
        match declared:
            case syntax.Scalar(sort, _, None, False) if "pushes nothing for omega" in self.habits:
                self.emit(span, "new", name, sort, Kind.VAR, 0)
            case syntax.Scalar(sort, _, value, False) if value and self.assigns_later():
                self.emit(span, "push", None)
                self.emit(span, "new", name, sort, Kind.VAR, 0)
                self.expression(value)
                self.emit(span, "store", name)
            case _:
                super().declaration(declared)

    def assigns_later(self):
        return "declares and then assigns" in self.habits and not self.checked.initialised_by_call

    def change(self, place, value, mnemonic):
        if mnemonic == "inc" and isinstance(place, syntax.Name) and "expands +=" in self.habits:
            value, mnemonic = syntax.Binary("+", value, place, place.span, place.span), "store"
        super().change(place, value, mnemonic)

    def conditional(self, branch, *, tail):
        if "turns tests round" in self.habits:
            negated = syntax.Unary("!", branch.condition, branch.span)
            branch = syntax.If(negated, branch.otherwise, branch.then, branch.span)
        super().conditional(branch, tail=tail)

    def loop(self, loop):
        if "turns tests round" not in self.habits:
            return super().loop(loop)
        to_test = self.emit(loop.span, "goto")
        self.block(loop.body, tail=False)
        self.patch_jump(to_test)
        self.expression(loop.condition)
        return self.emit(loop.span, "if", to_test + 1)

    def expression(self, expression):
        variable = self.checked.variable_of.get(expression)
        super().expression(self.inlined.get(variable, expression))


KIN = [
    tuple(BINARY.values()),
    ("write", "writeln"),
    ("store", "inc"),
    ("astore", "ainc"),
    ("neg", "not"),
    ("goto", "if"),
]


def mutants(source):
    """Our listing with one instruction changed, in every way that `changes` knows."""
    code = compile_program(checked(source))
    original = list(code.instructions)
    names = sorted({each.operands[0] for each in original if each.mnemonic.startswith("new")})
    for place, instruction in enumerate(original):
        for mnemonic, operands in changes(instruction, names, len(original)):
            if (mnemonic, operands) != (instruction.mnemonic, instruction.operands):
                changed = replace(instruction, mnemonic=mnemonic, operands=operands)
                yield Code([*original[:place], changed, *original[place + 1 :]])


def changes(instruction, names, size):
    mnemonic, operands = instruction.mnemonic, instruction.operands
    yield "nop", ()
    yield from ((other, operands) for kin in KIN if mnemonic in kin for other in kin)
    match operands:
        case (bool(value),):
            yield mnemonic, (not value,)
        case (int(value),):
            allowed = range(-(2**31), 2**31) if mnemonic == "push" else range(1, size + 1)
            yield from ((mnemonic, (each,)) for each in (value - 1, value + 1) if each in allowed)
        case (str(text),) if mnemonic == "push":
            yield mnemonic, (f"{text}!",)
        case (None,):
            yield mnemonic, (1,)
        case (str(name),):
            yield mnemonic, (names[(names.index(name) + 1) % len(names)],)


def behaviour(code, steps):
    """The output, the error, and the last value of each variable declared outside a call."""
    numbered = enumerate(code.instructions, 1)
    declarations = {address for address, each in numbered if each.mnemonic.startswith("new")}
    variables, has_declared = [], False

    def wake(step, point, depth):
        nonlocal has_declared
        top = machine.stack[-1] if has_declared else None
        if isinstance(top, Quadruplet) and top.kind is not Kind.METH:
            variables.append(top)
        has_declared = depth == 0 and point.address in declarations
        return Alarm(step + 1)

    def shown(value):
        return repr(value.cells if isinstance(value, Block) else value)

    watch = Watch(Alarm(0), wake, lambda _: False)
    with WatchedMachine(Code(code.instructions), Budget({STEPS: steps}), False, watch) as machine:
        run = machine.run()
        values = [(entry.name, shown(entry.value)) for entry in variables]
    return run.output, run.failure and run.failure.cause, values

"""Compile a checked program to WebAssembly text: a function for each method, and one for the rest.

Every value is an i32, and an array is the address of its block. A variable `n` is `$vn`; one that
may hold omega also has a flag `$sn`, which is tested only where the variable may still be unset.
A method that can end without a `return` gives a second result, true if the first is real.
`$depth` has the calls that a function may still make.
"""

from collections.abc import Mapping
from typing import assert_never

from soapwort.base.budget import Budget
from soapwort.base.source import Span
from soapwort.subjects.minijaja.algorithms.checker import Checked
from soapwort.subjects.minijaja.algorithms.execution import Failure, Overrun, Problem
from soapwort.subjects.minijaja.algorithms.syntax import (
    AddTo,
    Array,
    Assign,
    Binary,
    Block,
    Body,
    Boolean,
    Call,
    Cell,
    Expression,
    If,
    Instruction,
    Length,
    Method,
    Name,
    Number,
    Return,
    Scalar,
    Type,
    Unary,
    Variable,
    While,
    Write,
)
from soapwort.subjects.minijaja.algorithms.wasm.code import Code
from soapwort.subjects.minijaja.algorithms.wasm.inlining import ROOM, Size
from soapwort.subjects.minijaja.algorithms.wasm.module import (
    CELLS_OFFSET,
    FINAL_VALUE_BYTES,
    WORD_BYTES,
    Compiled,
    Module,
    may_be_omega,
)
from soapwort.subjects.minijaja.limits import DEPTH, STEPS_PER_CHECKED_WORK, STEPS_PER_TURN

_OPERATORS = {
    "+": "i32.add",
    "-": "i32.sub",
    "*": "i32.mul",
    "==": "i32.eq",
    "<": "i32.lt_s",
    ">": "i32.gt_s",
    "&&": "i32.and",
    "||": "i32.or",
}


def compile_program(
    checked: Checked,
    budget: Budget,
    omega_as_zero: bool,
    sizes: Mapping[Method, Size] | None = None,
) -> Compiled:
    """Given the `sizes` that a plain translation found, the code is written for an optimiser."""
    module = Module(checked, omega_as_zero, sizes)
    room = 0 if sizes is None else ROOM // max(1, len(checked.method_of))
    methods = [each for each in checked.program.declarations if isinstance(each, Method)]
    functions = [_Function(module, each, room).method(each) for each in methods]
    functions.append(_Function(module, None, room).entry(budget))
    return module.assemble(functions, budget)


class _Function(Code):
    """Translates one method, or the rest of the program."""

    def __init__(self, module: Module, method: Method | None, room: int, level: int = 0) -> None:
        super().__init__(module, level)
        self.checked = module.checked
        self.current = method
        self.room = room  # How much code may stand for each of its calls.
        self.calls = 0
        # A bitset of the variables known to have a value here. None ever loses its value.
        self.assigned = 0

    def entry(self, budget: Budget) -> str:
        program = self.checked.program
        self.emit(f"i32.const {budget.allowed(DEPTH)} local.set $depth")
        for rank, declaration in enumerate(program.declarations):
            if not isinstance(declaration, Method):
                self.declare(declaration)
            if rank >= self.module.first_uncertain:
                self.emit(f"i32.const {rank + 1} global.set $declared")
        self.body(program.main)
        self.charge()
        self.check_steps(program.main.end)
        for slot, (_, variable) in enumerate(self.module.final_variables):
            at = slot * FINAL_VALUE_BYTES
            flag = self.get(variable, "s") if may_be_omega(variable) else "i32.const 1"
            self.emit("global.get $final_values", self.get(variable), f"i32.store offset={at}")
            self.emit("global.get $final_values", flag, f"i32.store offset={at + WORD_BYTES}")
        if self.module.uses_heap:
            self.code.insert(0, "call $open_heap")
        return self.text('(export "main") (local $depth i32) (local $steps i64)')

    def method(self, method: Method) -> str:
        self.method_body(method)
        self.emit("local.get $steps")
        name = f"$m{self.module.number(method)}"
        parameters = "".join(f"(param {self.name(each)} i32)" for each in method.parameters)
        counters = "(param $depth i32) (param $steps i64)"
        text = self.text(f"{name} {parameters} {counters} {self.results(method)} (result i64)")
        self.module.sizes[method] = Size(len(text), self.calls)
        return text

    def method_body(self, method: Method) -> None:
        self.emit(f"block $return {self.results(method)}")
        self.body(method.body)
        self.charge()
        if method in self.module.may_lack_result:
            self.emit("i32.const 0 i32.const 0")
        elif method.type is not Type.VOID:
            self.emit("unreachable")
        self.emit("end")
        for variable in method.body.variables:
            if isinstance(variable, Array):
                self.emit(self.get(variable))
                self.call_heap("$release", variable.name.span)

    def result_count(self, method: Method) -> int:
        if method.type is Type.VOID:
            return 0
        return 2 if method in self.module.may_lack_result else 1

    def results(self, method: Method) -> str:
        return "(result i32)" * self.result_count(method)

    # Variables

    def check_declared(self, declared: Variable | Method, span: Span) -> None:
        """A method called by an initialiser may name what the class has not declared yet."""
        rank = self.module.rank.get(declared, -1)
        if self.current and rank >= self.module.first_uncertain:
            self.emit(f"global.get $declared i32.const {rank} i32.le_s")
            self.fail_if(Failure(Problem.NOT_YET_DECLARED, span, declared.name.text))

    def variable(self, name: Name, use: Span | None = None) -> Variable:
        variable = self.checked.variable_of[name]
        self.check_declared(variable, use or name.span)
        return variable

    def newly_assigned(self, variable: Variable) -> bool:
        """Note that a variable has a value from here on, and tell whether that was unknown."""
        if not may_be_omega(variable):
            return False
        before = self.assigned
        self.assigned |= 1 << self.module.number(variable)
        return self.assigned != before

    def load(self, name: Name) -> None:
        variable = self.variable(name)
        # A variable with no value holds zero, so reading omega as zero only takes the check away.
        if not self.module.omega_as_zero and self.newly_assigned(variable):
            self.emit(self.get(variable, "s"), "i32.eqz")
            self.fail_if(Failure(Problem.OMEGA_READ, name.span, name.text))
        self.emit(self.get(variable))

    def store(self, name: Name) -> None:
        variable = self.variable(name)
        if isinstance(variable, Array):
            self.emit(self.get(variable))
            self.call_heap("$share", name.span)
        elif isinstance(variable, Scalar) and variable.final:
            self.emit(self.get(variable, "s"))
            self.fail_if(Failure(Problem.CONSTANT_REASSIGNED, name.span, name.text))
        self.set_and_mark(variable)

    def set_and_mark(self, variable: Variable) -> None:
        self.emit(self.set(variable))
        if self.newly_assigned(variable):
            self.emit("i32.const 1", self.set(variable, "s"))

    def declare(self, variable: Scalar | Array) -> None:
        self.uncharged += 1
        if self.storage(variable) == "local":
            for part in "vs" if may_be_omega(variable) else "v":
                self.locals[self.name(variable, part)] = None
        if isinstance(variable, Array):
            self.allocate(variable)
        elif variable.initial:
            self.expression(variable.initial)
            self.emit(self.set(variable))
        elif self.level:  # An inlined body finds its locals as its last run left them.
            self.emit("i32.const 0", self.set(variable), "i32.const 0", self.set(variable, "s"))

    def allocate(self, array: Array) -> None:
        self.module.uses_heap = True
        self.expression(array.size)
        self.emit("local.tee $a i32.const 0 i32.lt_s")
        negative = Failure(Problem.NEGATIVE_SIZE, array.size.span, array.name.text)
        self.fail_if(negative, "local.get $a global.set $value")
        self.emit("local.get $a")
        self.call_heap("$allocate", array.size.span)
        self.emit(self.set(array), self.get(array), "i32.eqz")
        self.fail_if(Failure(Overrun.HEAP, array.size.span))

    def address(self, cell: Cell) -> None:
        """Turn the index on the stack into the address of the cell, less the block's header."""
        self.uncharged += STEPS_PER_CHECKED_WORK
        self.emit(self.get(self.variable(cell.array, cell.span)), "local.set $array")
        self.emit("local.tee $a local.get $array i32.load i32.ge_u")
        details = "local.get $a global.set $value local.get $array i32.load global.set $length"
        self.fail_if(Failure(Problem.INDEX_OUT_OF_RANGE, cell.span, cell.array.text), details)
        self.emit("local.get $array local.get $a i32.const 2 i32.shl i32.add")

    # Instructions

    def body(self, body: Body) -> None:
        for variable in body.variables:
            self.declare(variable)
        self.block(body.instructions)

    def block(self, block: Block) -> None:
        for instruction in block:
            self.instruction(instruction)

    def branch(self, block: Block) -> int:
        """Compile a block that may not run, and give what is assigned after it if it does."""
        before = self.assigned, self.uncharged
        self.block(block)
        self.charge()
        after = self.assigned
        self.assigned, self.uncharged = before
        return after

    def instruction(self, instruction: Instruction) -> None:
        self.uncharged += 1
        match instruction:
            case Assign():
                self.assign(instruction)
            case AddTo():
                self.add_to(instruction)
            case Call():
                method = self.call(instruction)
                self.emit(*["drop"] * self.result_count(method))
            case Return(value):
                self.expression(value)
                self.charge()
                if self.current in self.module.may_lack_result:
                    self.emit("i32.const 1")
                self.emit("br $return")
            case Write():
                self.write(instruction)
            case If(condition, then, otherwise):
                self.expression(condition)
                self.emit("if")
                after_then = self.branch(then)
                self.emit("else")
                self.assigned = after_then & self.branch(otherwise)
                self.uncharged = 0  # Either branch has charged them.
                self.emit("end")
            case While():
                self.loop(instruction)
            case _:
                assert_never(instruction)

    def loop(self, loop: While) -> None:
        self.charge()
        self.loops.append(loop.span)
        self.emit("loop $turn")
        self.uncharged += STEPS_PER_TURN
        self.expression(loop.condition)
        self.emit("if")
        self.branch(loop.body)
        self.check_steps(loop.span)
        self.emit("br $turn end end")
        self.loops.pop()

    def assign(self, assign: Assign) -> None:
        if isinstance(assign.place, Name):
            self.expression(assign.value)
            self.store(assign.place)
            return
        # The value comes before the check, because a call in it may give the array another block.
        self.expression(assign.place.index)
        self.expression(assign.value)
        self.emit("local.set $b")
        self.address(assign.place)
        self.emit(f"local.get $b i32.store offset={CELLS_OFFSET}")

    def add_to(self, addition: AddTo) -> None:
        place, amount = addition.place, addition.amount or Number(1, addition.span)
        if isinstance(place, Name):
            self.expression(amount)
            self.expression(place)
            self.emit("i32.add")
            self.set_and_mark(self.checked.variable_of[place])
            return
        self.expression(place.index)
        self.expression(amount)
        self.emit("local.set $b")
        self.address(place)
        self.emit(f"local.tee $a local.get $a i32.load offset={CELLS_OFFSET}")
        self.emit(f"local.get $b i32.add i32.store offset={CELLS_OFFSET}")

    def write(self, write: Write) -> None:
        self.uncharged += STEPS_PER_CHECKED_WORK
        site = self.module.site(Failure(Overrun.OUTPUT, write.span))
        end = "\n" if write.newline else ""
        if isinstance(write.value, str):
            self.emit(self.writing(write.value + end, site))
            return
        self.expression(write.value)
        if self.checked.type_written[write] is Type.INT:
            self.emit(f"i32.const {len(end)} i32.const {site} call $write_int")
        else:
            true, false = self.writing("true" + end, site), self.writing("false" + end, site)
            self.emit("if", true, "else", false, "end")

    def writing(self, text: str, site: int) -> str:
        data = text.encode()
        arguments = (self.module.string(data), len(data), len(text), site)
        return "".join(f"i32.const {each} " for each in arguments) + "call $write_text"

    # Expressions

    def expression(self, expression: Expression) -> None:
        self.uncharged += 1
        match expression:
            case Name():
                self.load(expression)
            case Number(value) | Boolean(value):
                self.emit(f"i32.const {value:d}")
            case Binary(operator, left, right):
                self.expression(left)
                self.expression(right)
                if operator == "/":
                    self.divide(right, expression.operator_span)
                else:
                    self.emit(_OPERATORS[operator])
            case Cell():
                self.expression(expression.index)
                self.address(expression)
                self.emit(f"i32.load offset={CELLS_OFFSET}")
            case Length(array):
                self.emit(self.get(self.variable(array, expression.span)), "i32.load")
            case Call(name):
                if self.call(expression) in self.module.may_lack_result:
                    self.emit("i32.eqz")
                    self.fail_if(Failure(Problem.NO_RESULT, expression.span, name.text))
            case Unary(operator, operand):
                self.expression(operand)
                self.emit("i32.eqz" if operator == "!" else "i32.const -1 i32.mul")
            case _:
                assert_never(expression)

    def divide(self, divisor: Expression, span: Span) -> None:
        if isinstance(divisor, Number) and divisor.value:
            self.emit("i32.div_s")
            return
        self.uncharged += STEPS_PER_CHECKED_WORK
        self.emit("local.set $b local.set $a local.get $b i32.eqz")
        self.fail_if(Failure(Problem.DIVISION_BY_ZERO, span))
        # WebAssembly traps on the smallest int divided by -1, where MiniJaJa wraps.
        self.emit("local.get $b i32.const -1 i32.eq if (result i32)")
        self.emit("i32.const 0 local.get $a i32.sub else local.get $a local.get $b i32.div_s end")

    def call(self, call: Call) -> Method:
        method = self.checked.method_of[call]
        for argument in call.arguments:
            self.expression(argument)
        self.check_declared(method, call.span)
        # The inlined calls around this one are in progress too, though $depth does not show them.
        self.emit(f"local.get $depth i32.const {self.level} i32.le_s")
        self.fail_if(Failure(Overrun.DEPTH, method.name.span))
        self.calls += 1
        self.uncharged += STEPS_PER_CHECKED_WORK
        self.charge()
        self.check_steps(call.span)
        sizes = self.module.plain_sizes
        may_repeat = self.current or self.loops  # Otherwise it is main's, and is made once.
        if sizes and may_repeat and sizes[method].fits(self.room):
            self.inline(method, sizes[method].room_per_call(self.room))
        else:
            self.emit(f"local.get $depth i32.const {self.level + 1} i32.sub local.get $steps")
            self.emit(f"call $m{self.module.number(method)} local.set $steps")
        return method

    def inline(self, method: Method, room: int) -> None:
        """The method's body, in place of a call whose arguments are on the stack."""
        inner = _Function(self.module, method, room, self.level + 1)
        for parameter in reversed(method.parameters):
            inner.locals[inner.name(parameter)] = None
            inner.emit(inner.set(parameter))
        inner.method_body(method)
        self.code += inner.code
        self.locals |= inner.locals

"""Random well-typed programs that always end, though often in a runtime error.

Names come from a small pool that variables and methods share, so that hiding and overloading are
common. Every loop and every call spends from one class-level counter, which bounds the run.
"""

import random

NAMES = "abcde"
TYPES = ("int", "boolean")
NUMBERS = (0, 1, 1, 2, 2, 3, 7, 46341, 2147483647)


class Generator:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.scope = {}  # From a name to its kind (var, cst, vcst or tab) and type.
        self.methods = []

    def program(self):
        rng, parts, pending = self.rng, [], []
        variables = rng.sample(NAMES, rng.randint(2, 5))
        signatures = {(rng.choice(NAMES), self.parameter_types()) for _ in range(rng.randint(1, 4))}
        order = [*variables, *sorted(signatures)]
        if rng.random() < 0.3:
            rng.shuffle(order)
        for item in order:
            if isinstance(item, str):
                parts.append(self.variable(item))
            else:
                self.methods.append((*item, rng.choice((*TYPES, "int", "void"))))
                pending.append(len(parts))
                parts.append(None)
        of_class = self.scope
        for place, method in zip(pending, self.methods, strict=True):
            self.scope = dict(of_class)
            parts[place] = self.method(*method)
        self.scope = dict(of_class)
        lines = [f"class {rng.choice('aC')} {{ int fuel = 40;", *parts]
        return "\n".join([*lines, f"main {{ {self.locals(NAMES)} {self.block('void', 3, 6)} }} }}"])

    def parameter_types(self):
        return tuple(self.rng.choices(TYPES, k=self.rng.randint(0, 2)))

    def variable(self, name):
        type_ = self.rng.choice((*TYPES, "int"))
        kind = self.rng.choices(("var", "omega", "cst", "vcst", "tab"), (10, 1, 2, 1, 5))[0]
        value, wild = self.expression(type_, 2), f"({self.expression('int', 1)}) / 500000000"
        size = wild if self.rng.random() < 0.05 else self.rng.randint(2, 4)
        self.scope[name] = ("var" if kind == "omega" else kind, type_)
        rest = {"var": f" = {value}", "cst": f" = {value}", "tab": f"[{size}]"}.get(kind, "")
        return f"{'final ' * kind.endswith('cst')}{type_} {name}{rest};"

    def locals(self, names):
        chosen = self.rng.sample(list(names), self.rng.randint(0, min(3, len(names))))
        return "\n".join(map(self.variable, chosen))

    def method(self, name, types, result):
        names = self.rng.sample(NAMES, len(types))
        self.scope |= {each: ("var", type_) for each, type_ in zip(names, types, strict=True)}
        parameters = ", ".join(f"{self.scope[each][1]} {each}" for each in names)
        # Calls stand only behind the test of the fuel, so these parts see no methods.
        methods, self.methods = self.methods, []
        variables = self.locals([each for each in NAMES if each not in names])
        last = "" if result == "void" else f"return {self.expression(result, 2)};"
        self.methods = methods
        if last and self.rng.random() < 0.1:
            last = f"if (fuel > 20) {{ {last} }};"
        guarded = f"fuel += -1; if (fuel > 0) {{ {self.block(result, 2, 3)} }};"
        return f"{result} {name}({parameters}) {{ {variables}\n{guarded} {last} }};"

    def named(self, kinds, type_=None):
        return [n for n, (kind, t) in self.scope.items() if kind in kinds and type_ in (t, None)]

    def block(self, result, depth, size):
        return "\n".join(self.instruction(result, depth) for _ in range(self.rng.randint(1, size)))

    def instruction(self, result, depth):
        rng, type_ = self.rng, self.rng.choice(TYPES)
        choices = [lambda: f"{rng.choice(('write', 'writeln'))}({self.expression(type_, 3)});"] * 2
        choices.append(lambda: f"{self.call(rng.choice(self.methods), 2)};")
        if scalars := self.named(("var",), type_):
            choices += [lambda: f"{rng.choice(scalars)} = {self.expression(type_, 3)};"] * 2
        if deferred := self.named(("vcst",), type_):
            choices += [lambda: f"{rng.choice(deferred)} = {self.expression(type_, 0)};"] * 6
        if arrays := self.named(("tab",), type_):
            choices.append(lambda: f"{self.cell(arrays, 2)} = {self.expression(type_, 2)};")
            choices.append(lambda: f"{rng.choice(arrays)} = {rng.choice(arrays)};")
        if places := self.named(("var",), "int") + [f"{t}[1]" for t in self.named(("tab",), "int")]:
            choices.append(lambda: f"{rng.choice(places)}++;")
            choices.append(lambda: f"{rng.choice(places)} += {self.expression('int', 2)};")
        if result != "void":
            choices.append(lambda: f"return {self.expression(result, 2)};")
        if depth:

            def inner():
                return f"{{ {self.block(result, depth - 1, 3)} }}"

            condition = self.expression("boolean", 2)
            choices.append(lambda: f"if ({condition}) {inner()};")
            choices.append(lambda: f"if ({condition}) {inner()} else {inner()};")
            choices.append(
                lambda: f"while (fuel > 0 && ({condition})) {{ fuel += -3; {inner()[1:]};"
            )
        return rng.choice(choices)()

    def cell(self, arrays, depth):
        wild = self.rng.random() < 0.05
        index = self.expression("int", depth) if wild else self.rng.randint(0, 1)
        return f"{self.rng.choice(arrays)}[{index}]"

    def call(self, method, depth):
        return f"{method[0]}({', '.join(self.expression(each, depth) for each in method[1])})"

    def expression(self, type_, depth):
        rng = self.rng

        def operand(of):
            return f"({self.expression(of, depth - 1)})"

        choices = [lambda: str(rng.choice(NUMBERS if type_ == "int" else ("true", "false")))]
        if names := self.named(("var", "cst", "vcst"), type_):
            choices += [lambda: rng.choice(names)] * 3
        if arrays := self.named(("tab",), type_):
            choices.append(lambda: self.cell(arrays, max(0, depth - 1)))
        if type_ == "int" and (measured := self.named(("tab",))):
            choices.append(lambda: f"length({rng.choice(measured)})")
        if depth and (methods := [each for each in self.methods if each[2] == type_]):
            choices += [lambda: self.call(rng.choice(methods), depth - 1)] * 3
        if depth and type_ == "int":
            choices += [lambda: rng.choice("++--**/").join((operand("int"), operand("int")))] * 3
            choices.append(lambda: f"-{operand('int')}")
        elif depth:
            choices += [
                lambda: rng.choice(("<", ">", "==")).join((operand("int"), operand("int")))
            ] * 2
            choices.append(
                lambda: rng.choice(("&&", "||", "==")).join((operand(type_), operand(type_)))
            )
            choices.append(lambda: f"!{operand(type_)}")
        return rng.choice(choices)()

"""Random C functions over all the integer types, for random_test.py."""
import random

TYPES = {"signed char": (-2**7, 2**7 - 1), "unsigned char": (0, 2**8 - 1), "short": (-2**15, 2**15 - 1),
         "unsigned short": (0, 2**16 - 1), "int": (-2**31, 2**31 - 1), "unsigned": (0, 2**32 - 1),
         "long long": (-2**63, 2**63 - 1), "unsigned long long": (0, 2**64 - 1), "_Bool": (0, 1)}
CONSTANTS = ["0", "1", "2", "3", "5", "7", "10", "100", "127", "128", "255", "0xF0", "32767", "65535", "1u", "3u",
             "(-1)", "(-3)", "(-128)", "'a'", "2147483647", "4294967295u", "0x5A5A5", "5LL", "HIGH"]
PRELUDE = """enum { LOW, HIGH = 9 };
static const short table[4] = {3, -7, 300};
static int clip(int v) { if (v > 50) return 50; return v; }
"""


class Function:
    """`text` defines it, with three parameters of the `types`."""

    def __init__(self, name, seed):
        self.dice = random.Random(seed)
        self.name = name
        self.types = [self.type() for _ in range(3)]
        self.result = self.type()
        self.counters = 0
        self.names = ["a", "b", "c"]
        locals_ = f"{self.type()} x = {self.value(1)}; {self.type()} y = {self.value(1)};"
        self.names += ["x", "y"]
        locals_ += f" {self.type()} v[3] = {{x, {self.value(0)}}}; struct {{ {self.type()} p, q; }} s = {{.q = y}};"
        self.names += ["v[0]", "v[(unsigned char)a % 3]", "s.p", "s.q"]
        parameters = ", ".join(f"{kind} {name}" for kind, name in zip(self.types, "abc"))
        body = "\n    ".join(self.statement(2, False) for _ in range(self.dice.randint(1, 3)))
        self.text = (f"{self.result} {name}({parameters}) {{\n    {locals_}\n    {body}\n"
                     f"    return {self.value(1)} ^ 0 ? {self.value(2)} : x;\n}}\n")

    def pick(self, *options):
        return self.dice.choice(options)

    def type(self):
        return self.pick("int", "int", *TYPES)

    def value(self, depth):
        if depth == 0:
            return self.pick(*self.names) if self.dice.random() < 0.75 else self.pick(*CONSTANTS)
        a, b = self.value(depth - 1), self.value(self.dice.randrange(depth))
        small = self.pick("1", "2", "3", "7")
        return self.pick(
            f"({a} + {b})", f"({a} - {b})", f"({a} + {b})", f"({a} * {self.pick(*CONSTANTS)})", f"({a} * {b})",
            f"({a} {self.pick('/', '%')} {self.pick(*CONSTANTS[1:], b)})", f"({a} {self.pick('<<', '>>')} {small})",
            f"({a} {self.pick('<<', '>>')} ({b} & 7))", f"({a} {self.pick(*'&|^')} {self.pick(*CONSTANTS, b, b)})",
            f"({self.pick(*'-~!')}{a})", f"(({self.type()}){a})", f"({self.condition(0)} ? {a} : {b})",
            f"({self.condition(0)})", f"table[{a} & 3]", f"clip({a})")

    def condition(self, depth):
        if depth and self.dice.random() < 0.4:
            return f"{self.pick('', '!')}({self.condition(depth - 1)} {self.pick('&&', '||')} {self.condition(0)})"
        return f"{self.value(depth)} {self.pick('<', '<=', '>', '>=', '==', '!=')} {self.value(0)}"

    def loop(self, depth):
        self.counters += 1
        i = f"i{self.counters}"
        bound = self.pick("2", "3", "(b & 3)", "11")
        body = self.statement(depth - 1, True)
        return self.pick(f"for (int {i} = 0; {i} < {bound}; {i}++) {{ {body} }}",
                         f"{{ int {i} = {bound}; while ({i}-- > 0) {{ {body} }} }}",
                         f"{{ int {i} = 0; do {{ {body} }} while (++{i} < {bound} && {i} < 3); }}")

    def statement(self, depth, in_loop):
        target = self.pick(*self.names[2:])
        kind = self.dice.randrange(9) if depth else self.dice.randrange(3)
        if kind == 0:
            return f"{target} = {self.value(1)};"
        if kind == 1:
            return f"{target} {self.pick(*'+-*/%&|^', '>>')}= {self.pick('3', '1', self.value(0))};"
        if kind == 2:
            return self.pick(f"{target}++;", f"--{target};", f"{target} += {self.value(1)};")
        if kind == 3:
            jump = self.pick("break", "continue") if in_loop else f"return {self.value(1)}"
            return f"if ({self.condition(1)}) {jump}; {self.statement(0, in_loop)}"
        if kind <= 5:
            return (f"if ({self.condition(1)}) {{ {self.statement(depth - 1, in_loop)} }} "
                    f"else {{ {self.statement(0, in_loop)} }}")
        if kind == 6:
            parts = [self.statement(0, in_loop) for _ in range(3)]
            return (f"switch (c + {self.value(1)}) {{ case 1: {parts[0]} {self.pick('', 'break;')} "
                    f"default: {parts[1]} break; case HIGH: case 2: {parts[2]} }}")
        return self.loop(depth)

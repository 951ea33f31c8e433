"""Random expressions and predicates over a vocabulary."""
import random

import terms
from terms import SMALL, conjunction, disjunction, display, infix, name, number, strict


class Choices:
    """Two of these with one label choose alike, up to the choice that is numbered `slip`."""

    def __init__(self, label, slip=None):
        self.random, self.slip, self.made = random.Random(label), slip, 0

    def pick(self, choices):
        choices = list(choices)
        self.made += 1
        return choices[(self.random.randrange(len(choices)) + (self.made == self.slip)) % len(choices)]

    def chance(self, share):
        return self.random.random() < share


class Formulas:
    """`words` maps a kind to functions that each make a term of it, given this object. `sorts` may be quantified over.

    The kind "small" is that of integers from 0 to 2, "ints" that of sets of them, and "truth" that of predicates.
    Terms of the kinds "set" and "map" hold elements of `given`.
    """

    def __init__(self, choices, words, sorts, given="G", depth=0):
        self.choices, self.words, self.sorts, self.given, self.depth = choices, words, sorts, given, depth
        self.pick, self.chance = choices.pick, choices.chance

    def knowing(self, variables):
        words = {kind: list(makers) for kind, makers in self.words.items()}
        for variable, sort in variables.items():
            kind = "small" if sort.kind == "int" else sort.kind
            words.setdefault(kind, []).extend([lambda _, variable=variable: name(variable)] * 2)
        return Formulas(self.choices, words, self.sorts, self.given, self.depth + 1)

    def word(self, kind):
        return self.pick(self.words[kind])(self)

    def small(self):
        return self.word("small") if self.words.get("small") and self.chance(0.7) else number(self.pick(range(3)))

    def argument(self):
        """From -1 to 2."""
        return infix(self.small(), "-", number(1)) if self.chance(0.15) else self.small()

    def integer(self, depth=1):
        if self.words.get("int") and self.chance(0.35):
            return self.word("int")
        if self.words.get("map") and self.words.get(self.given) and self.chance(0.25):
            return strict("(_~_)", terms.applied, self.word("map"), self.word(self.given))
        if self.words.get("set") and self.chance(0.15):
            return terms.size(self.word("set"))
        if not depth or self.chance(0.55):
            return self.small()
        if self.chance(0.15):
            return terms.conditional(self.atom(0), self.integer(0), self.integer(0))
        return infix(self.integer(0), self.pick(["+", "+", "-", "-", "*", "\\div", "\\mod"]), self.small())

    def set(self, depth=1):
        if depth and self.chance(0.35):
            return infix(self.set(0), self.pick(["\\cup", "\\cap", "\\setminus"]), self.set(0))
        if self.words.get("set") and self.chance(0.55):
            return self.word("set")
        if self.words.get("map") and self.chance(0.3):
            return strict("(\\dom _)", lambda pairs: frozenset(dict(pairs)), self.word("map"))
        if self.words.get(self.given) and self.chance(0.6):
            return display(*(self.word(self.given) for _ in range(self.pick([1, 1, 2]))))
        return self.pick([name(self.given), name(self.given), terms.literal(f"\\emptyset[{self.given}]", frozenset())])

    def map(self):
        if self.words.get(self.given) and self.chance(0.6):
            return strict("(_ \\oplus \\{ _ \\mapsto _ \\})",
                          lambda pairs, key, value: frozenset({**dict(pairs), key: value}.items()),
                          self.word("map"), self.word(self.given), self.small())
        return infix(self.set(0), "\\ndres", self.word("map"))

    def term(self, kind):
        makers = {"int": self.integer, "set": self.set, "map": self.map}
        return makers[kind]() if kind in makers else self.word(kind)

    def comparison(self, left, signs, make_right):
        """Seldom of a term with itself."""
        right = make_right()
        return infix(left, self.pick(signs), make_right() if right.z == left.z else right)

    def atom(self, depth=1):
        known = [kind for kind in (self.given, self.given, "set", "V", "V", "ints", "truth") if self.words.get(kind)]
        kind = self.pick(["int", "int", *known])
        if kind == "truth":
            return self.word(kind)
        if kind == "int":
            return self.comparison(self.integer(depth), ["=", "\\neq", "<", "\\leq", ">"], lambda: self.integer(0))
        if kind == "ints":
            return infix(self.small(), self.pick(["\\in", "\\notin"]), self.word(kind))
        if kind == "set":
            return self.comparison(self.set(depth), ["=", "\\neq", "\\subseteq", "\\subset"], lambda: self.set(0))
        if kind == self.given and self.chance(0.4):
            return infix(self.word(kind), self.pick(["\\in", "\\notin"]), self.set(depth))
        return self.comparison(self.word(kind), ["=", "\\neq"], lambda: self.word(kind))

    def variables(self, count):
        """New ones, which hide no others."""
        return {letter + "abcdefgh"[self.depth]: self.pick([SMALL, *self.sorts]) for letter in "xyz"[:count]}

    def predicate(self, depth=1, has_disjunctions=True):
        if not depth or self.chance(0.4):
            return self.atom()
        if self.chance(0.45) or not has_disjunctions:
            variables = self.variables(self.pick([1, 1, 2]))
            body = self.knowing(variables).predicate(depth - 1, has_disjunctions)
            return self.pick([terms.some, terms.every])(variables, body)
        connective = self.pick([conjunction, disjunction, terms.implication, lambda a, b: infix(a, "\\iff", b),
                                lambda a, b: terms.negation(conjunction(a, b))])
        return connective(self.predicate(depth - 1), self.predicate(depth - 1))

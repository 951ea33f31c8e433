"""A random state, and operations on it: boxes, and their combinations in the schema calculus.

All operations have the same variables, and each implies its declarations. So brute force need try no other values,
and a meaning takes the declarations for granted.
"""
from typing import NamedTuple

import terms
from scopes import Scope, exists
from terms import G, SMALL, Term, conjunction, disjunction, infix, name

BULK = 20  # pairs of components, which make a state large enough for the lean encodings


class Operation(NamedTuple):
    name: str
    paragraph: str
    meaning: Term
    branches: tuple = ()  # the named disjuncts
    is_plain: bool = False  # it has one disjunct, so what a case calls determined is so in the whole operation


def primed(sorts):
    return {key + "'": sort for key, sort in sorts.items()}


def renamed(predicate, renames):
    return Term(predicate.z, lambda scope: predicate.at(Scope(scope, renames=renames)))


def hiding(sorts, predicate):
    return Term(predicate.z, lambda scope: exists(scope, sorts, predicate.at))


def schema_box(title, declarations, predicates):
    where = " \\where " + " \\\\ ".join(predicate.z for predicate in predicates) if predicates else ""
    return f"\\begin{{schema}}{{{title}}} {declarations}{where} \\end{{schema}}"


def bulk(choices):
    """The components of a large part of the state, and its invariants."""
    sorts, invariants = {}, []
    for i in range(BULK):
        limit, held = name(f"limit{i}"), name(f"held{i}")
        sorts.update({limit.z: SMALL, held.z: terms.subsets(SMALL)._replace(kind="ints")})
        invariants.append(terms.every({"x": terms.members(held, "int")}, infix(name("x"), "\\leq", limit)))
        invariants.append(terms.every({"x": terms.members(held, "int")}, infix(name("x"), "\\neq", terms.number(i))))
        if i % 5 == 4:
            invariants.append(infix(name(f"limit{i - 4}"), choices.pick(["\\leq", "\\neq"]), limit))
    return sorts, invariants


class Machine:
    def __init__(self, theory, choices, is_large):
        pick = choices.pick
        self.theory = theory
        second = pick([terms.subsets(G), terms.subsets(G, "\\finset"),
                       terms.functions(G, "\\pfun", terms.numbers(0, 1)), *theory.sorts[-2:]])
        self.core = {"n": SMALL, "s": second}
        self.inputs = {"a?": pick([SMALL, *theory.sorts])}
        self.inputs["b?"] = pick([SMALL, G, self.inputs["a?"]])
        self.outputs = {"r!": pick([SMALL, SMALL, G])}
        self.bulk, bulk_invariants = bulk(choices) if is_large else ({}, [])
        self.state = {**self.core, **self.bulk}
        self.before, self.results = {**self.state, **self.inputs}, {**primed(self.state), **self.outputs}
        self.variables = {**self.before, **self.results}
        invariants = [infix(name("n"), pick(["\\leq", "\\neq"]), name("k"))] if choices.chance(0.3) else []
        self.paragraphs = [schema_box("S", terms.declarations(self.core), invariants)]
        self.paragraphs += [schema_box("Bulk", terms.declarations(self.bulk), bulk_invariants)] * is_large
        self.is_valid = conjunction(*invariants, *bulk_invariants)
        self.to_after = {key: key + "'" for key in self.state}
        self.frame = conjunction(renamed(conjunction(*invariants), self.to_after), self.unchanged(self.bulk),
                                 self.is_valid)

    @staticmethod
    def unchanged(sorts):
        return Term("", lambda scope: all(scope[key] == scope[key + "'"] for key in sorts))

    def formulas(self, choices):
        return self.theory.formulas(choices).knowing({**self.core, **self.inputs, **dict(list(self.bulk.items())[:2])})

    def effect(self, formulas, key, sort):
        result = name(key)
        if key.endswith("'") and formulas.chance(0.3):
            return infix(result, "=", name(key[:-1]))
        if sort.kind == "G" and not formulas.words.get("G"):
            formulas = formulas.knowing({key: sort})
        if key == "r!" and sort.kind == "int" and formulas.words.get("int") and formulas.chance(0.5):
            return infix(result, "=", formulas.word("int"))
        loose = {"int": ["<", "\\leq", "\\neq"], "set": ["\\subseteq"], "map": ["\\subseteq"]}.get(sort.kind, ["\\neq"])
        return infix(result, "=" if formulas.chance(0.7) else formulas.pick(loose), formulas.term(sort.kind))

    def box(self, title, choices):
        formulas, is_plain = self.formulas(choices), choices.chance(0.6)
        predicates = [formulas.predicate(1, not is_plain) for _ in range(choices.pick([1, 1, 2]))]
        is_query = choices.chance(0.25)
        for key, sort in {**({} if is_query else primed(self.core)), **self.outputs}.items():
            if choices.chance(0.9):
                predicates.append(self.effect(formulas, key, sort))
        implied = [self.unchanged(self.core)] * is_query
        if not is_query and choices.chance(0.1):
            same = self.unchanged(self.core)._replace(z="\\theta S' = \\theta S")
            predicates.append(choices.pick([same, terms.negation(same)]))
            is_plain = False
        included = ["\\Xi S" if is_query else "\\Delta S", *["\\Xi Bulk"] * bool(self.bulk)]
        paragraph = schema_box(title, "; ".join([*included, terms.declarations({**self.inputs, **self.outputs})]),
                               predicates)
        meaning = conjunction(*predicates, *implied, self.frame)
        return Operation(title, paragraph, meaning._replace(z=title), is_plain=is_plain and "\\IF" not in paragraph)

    def composition(self, left, right):
        middle = {key: key + " between" for key in self.state}
        both = conjunction(renamed(left, {key + "'": between for key, between in middle.items()}),
                           renamed(right, middle))
        return hiding({middle[key]: sort for key, sort in self.state.items()}, both)._replace(
            z=f"({left.z} \\semi {right.z})")

    def part(self, choices, a, b):
        """A schema with some of the variables, which need not imply their declarations."""
        key = choices.pick(["r!", "n'", "s'", "a?", "n"])
        hidden = hiding({key: self.variables[key]}, a)
        outside_state = {other: sort for other, sort in self.variables.items() if other not in self.core}
        parts = [a, b, terms.implication(a, b), infix(a, "\\iff", b), self.composition(a, b),
                 hidden._replace(z=f"({a.z} \\hide ({key}))"),
                 hidden._replace(z=f"(\\exists {key} : {self.variables[key].z} @ {a.z})"),
                 hiding(self.results, a)._replace(z=f"(\\pre {a.z})"),
                 hiding(self.results, b)._replace(z=f"(\\pre {b.z})"),
                 hiding(outside_state, a)._replace(z=f"({a.z} \\project S)"),
                 renamed(a, {"n": "n'", "n'": "n"})._replace(z=f"{a.z}[n'/n, n/n']")]
        if self.inputs["a?"] is self.inputs["b?"]:
            parts += [renamed(a, {"a?": "b?", "b?": "a?"})._replace(z=f"{a.z}[b?/a?, a?/b?]"),
                      renamed(a, {"b?": "a?"})._replace(z=f"{a.z}[a?/b?]")]
        part = choices.pick(parts)
        return terms.negation(part) if choices.chance(0.4) else part

    def combination(self, title, choices, operations):
        a, b, c = (operation.meaning for operation in choices.random.sample(operations, 3))
        way = choices.pick(range(2 if self.bulk else 6))
        if way < 2:
            meaning = disjunction(a, b, *[c] * way)
        elif way == 2:
            meaning = self.composition(a, b)
        else:
            meaning = conjunction(c, self.part(choices, a, b))
        return Operation(title, f"\\begin{{zed}} {title} \\defs {meaning.z} \\end{{zed}}", meaning._replace(z=title),
                         (a, b, *[c] * way) if way < 2 else ())

"""The whole specification that a seed stands for, and a second version of it."""
import functools
from typing import NamedTuple

import terms
import theories
from formulas import Choices, Formulas
from schemas import Machine
from scopes import Budget, Scope, TooLarge, first
from terms import Term, infix, name

STEPS = 6000  # for one question
SIZES = range(1, 4)  # of the given set, in the search for what a proof denies
LEAST_SIZE = 2  # a proof counts as checked once that search has finished this size


class Conjecture(NamedTuple):
    z: str
    variables: dict  # those of its outer \forall
    body: Term
    is_generic: bool = False


def conjecture(variables, body, is_generic=False):
    claim = terms.every(variables, body) if variables else body
    return Conjecture("[X] " * is_generic + "\\vdash? " + claim.z, variables, body, is_generic)


def numbered(prefix, count):
    return frozenset(f"{prefix}{i}" for i in range(count))


class Specification:
    """Seeds take the features in turn, with others at random. Each round ends with one that has a large state."""

    def __init__(self, seed, is_changed=False):
        choices = Choices(f"{seed}")
        turn = seed % (len(theories.FEATURES) + 1)
        self.seed, self.is_large = seed, turn == len(theories.FEATURES)
        features = theories.FEATURES[turn:turn + 1] + [one for one in theories.FEATURES[:-1] if choices.chance(0.1)]
        self.shift = int(theories.definitions in features[:1])
        slips = {} if self.shift or not is_changed else {choices.pick("ABC"): choices.pick(range(1, 9))}
        self.theory = theories.Theory(f"{seed} theory", features, self.shift * is_changed)
        self.machine = Machine(self.theory, Choices(f"{seed} state"), self.is_large)
        self.operations = [self.machine.box(title, Choices(f"{seed} {title}", slips.get(title))) for title in "ABC"]
        for title in "D" if self.is_large else "DE":
            self.operations.append(self.machine.combination(title, Choices(f"{seed} {title}"), self.operations))
        self.by_name = {operation.name: operation for operation in self.operations}
        choices = Choices(f"{seed} conjectures")
        makers = [self.about_constants, self.about_features, self.about_any_set, self.about_an_operation] * 2
        self.conjectures = [make(choices) for make in [*makers, self.about_sizes, self.about_emptiness]]

    def about_constants(self, choices):
        formulas = self.theory.formulas(choices)
        variables = formulas.variables(choices.pick(range(3)))
        body = formulas.knowing(variables).predicate(choices.pick([1, 2]))
        return conjecture(variables, body)

    def about_features(self, choices):
        formulas = self.theory.formulas(choices)
        body = formulas.word("truth") if "truth" in formulas.words else formulas.atom()
        return conjecture({}, choices.pick([body, terms.implication(infix(name("k"), "=", terms.number(2)), body)]))

    def about_sizes(self, choices):
        x, y, z = name("x"), name("y"), name("z")
        body = choices.pick([terms.some({"x": terms.G, "y": terms.G}, infix(x, "\\neq", y)),
                             terms.some(dict.fromkeys("xyz", terms.G), terms.conjunction(
                                 infix(x, "\\neq", y), infix(z, "\\notin", terms.display(x, y))))])
        return conjecture({}, choices.pick([body, terms.negation(body)]))

    def about_emptiness(self, choices):
        claim = infix(name("k"), choices.pick([">", "\\neq"]), terms.number(choices.pick([0, 0, 1])))
        has_member = terms.some({"x": self.theory.sorts[-1]}, terms.literal("true", True))
        return conjecture({}, choices.pick([has_member, terms.implication(has_member, claim)]))

    def about_any_set(self, choices):
        parameter = terms.elements("X")
        formulas = Formulas(choices, {"set": [lambda _: terms.literal("\\emptyset[X]", frozenset())]},
                            [parameter, parameter, terms.subsets(parameter, "\\finset")], "X")
        variables = formulas.variables(choices.pick(range(2)))
        inner = formulas.knowing(variables)
        bound = {"u": parameter}
        body = choices.pick([terms.some, terms.some, terms.every])(bound, inner.knowing(bound).predicate())
        body = choices.pick([body, body, terms.disjunction(body, inner.atom())])
        return conjecture(variables, body, is_generic=True)

    def about_an_operation(self, choices):
        operation = choices.pick(self.operations).meaning
        claim = self.machine.formulas(choices).knowing({"n'": terms.SMALL, **self.machine.outputs}).predicate()
        return Conjecture(f"\\vdash? \\forall {operation.z} @ {claim.z}", self.machine.variables,
                          terms.implication(operation, claim))

    def text(self):
        return "\n".join([*self.theory.paragraphs, *self.machine.paragraphs,
                          *(operation.paragraph for operation in self.operations),
                          *(f"\\begin{{zed}} {claim.z} \\end{{zed}}" for claim in self.conjectures)]) + "\n"

    def world(self, budget, variables, carriers, values=()):
        """A scope in which the constants and these variables are still to be chosen, but for `values`."""
        return Scope(budget, {**self.theory.constants, **variables},
                     {"points of f": theories.POINTS, **carriers, **dict(values)})

    def find(self, variables, predicate, parameter_sizes=(0,), without=None):
        """A model of the axioms, other than `without`, in which the variables can make the predicate true."""
        def is_wanted(scope):
            return predicate(scope) and self.theory.holds(scope, without) and terms.declared(variables).at(scope)
        budget = Budget(STEPS)
        for size in SIZES:
            try:
                found = first((self.world(budget, variables, {"G": numbered("g", size), "X": numbered("x", other)})
                               for other in parameter_sizes), is_wanted)
            except TooLarge:
                if size <= LEAST_SIZE:
                    raise
                break
            if found is not None:
                return found
        return None

    @functools.cached_property
    def model(self):
        budget, finite = Budget(STEPS), [numbered("g", size + 1) for size in range(theories.SPARE)]
        return first((self.world(budget, {}, {"G": whole}) for whole in [*finite, finite[-1] | {terms.MANY}]),
                     self.theory.holds)

    @property
    def is_inconsistent(self):
        return self.model is None

    def refute(self, variables, predicate, parameter_sizes=(0,)):
        """What contradicts a proof that the predicate is never true, or None.

        Inconsistent axioms prove nothing. There the proof must hold without some axiom that makes them so.
        """
        if not self.is_inconsistent:
            return self.find(variables, predicate, parameter_sizes=parameter_sizes)
        found = [self.find(variables, predicate, parameter_sizes=parameter_sizes, without=axiom)
                 for axiom in self.theory.axioms if self.find({}, lambda scope: True, without=axiom) is not None]
        return found[0] if found and None not in found else None

"""The global part of a random specification: given sets, constants, generics, free types and axioms.

Each feature adds paragraphs, their meaning, and words for formulas. Axioms never need more than SPARE elements
besides those that a case names, or else infinitely many. So a search of those sizes can refute a case.
"""
import terms
from formulas import Choices, Formulas
from terms import G, SMALL, Term, conjunction, disjunction, display, every, infix, literal, name, number, some, strict

SPARE = 4
POINTS = range(3)  # where formulas apply a function on the naturals
NOTHING = frozenset()


class Theory:
    def __init__(self, label, features, shift):
        """`shift` is added to what the definitions define, and is all that differs between versions."""
        self.choices, self.shift = Choices(label), shift
        self.pick, self.chance = self.choices.pick, self.choices.chance
        self.paragraphs = ["\\begin{zed} [G] \\\\ KEY == G \\end{zed}"]
        self.constants = {}  # the sorts of those that brute force chooses
        self.derived = {}  # the terms for the other names that a case may give a value
        self.axioms, self.words, self.sorts = [], {}, [G, G]
        self.needs_induction = False  # to show that it has no model, if it has none
        self.constant("k", SMALL)
        for feature in FEATURES:
            if feature in features:
                feature(self)

    def formulas(self, choices):
        return Formulas(choices, self.words, self.sorts)

    def word(self, kind, make):
        self.words.setdefault(kind, []).append(make)

    def box(self, declarations, *axioms):
        where = " \\where " + " \\\\ ".join(axiom.z for axiom in axioms) if axioms else ""
        self.paragraphs.append(f"\\begin{{axdef}} {declarations}{where} \\end{{axdef}}")
        self.axioms += axioms

    def constant(self, key, sort, *axioms, is_word=True):
        if key not in self.constants:
            self.constants[key] = sort
            self.box(f"{key} : {sort.z}", *axioms)
            if is_word:
                self.word("small" if sort.kind == "int" else sort.kind, lambda _: name(key))
        return name(key)

    def constraint(self, axiom):
        self.paragraphs.append(f"\\begin{{zed}} {axiom.z} \\end{{zed}}")
        self.axioms.append(axiom)

    def holds(self, scope, without=None):
        return (all(axiom.at(scope) for axiom in self.axioms if axiom is not without)
                and terms.declared(self.constants).at(scope))


def two_elements(theory):
    is_word = theory.chance(0.3)
    return theory.constant("p", G, is_word=is_word), theory.constant("q", G, is_word=is_word)


def lower_bound(theory):
    p, q = two_elements(theory)
    way = theory.pick(range(5))
    if way < 2:
        third = [infix(name("o"), "\\notin", display(p, q))] * way
        theory.constant("o", G, infix(p, "\\neq", q), *third, is_word=False)
    elif way == 2:
        theory.constant("c", terms.subsets(G), infix(terms.size(name("c")), theory.pick("=>"), name("k")))
    elif way == 3:
        theory.constant("code", terms.functions(terms.numbers(0, theory.pick([1, 2])), "\\inj", G)._replace(given="G"),
                        is_word=False)
    else:
        theory.constraint(some({"x": G}, infix(name("x"), "\\neq", p)))


def upper_bound(theory):
    p, q = two_elements(theory)
    way = theory.pick(range(6))
    if way < 2:
        table = strict("\\{ _ \\mapsto 1, _ \\mapsto 2 \\}", lambda a, b: frozenset({(a, 1), (b, 2)}), p, q)
        theory.constant("w", terms.functions(G, "\\fun", SMALL), infix(name("w"), "=", table), is_word=bool(way))
    elif way == 2:
        theory.constant("w", terms.functions(G, "\\inj", terms.numbers(0, theory.pick(range(3)))), is_word=False)
    elif way == 3:
        theory.constraint(infix(terms.size(name("G")), theory.pick(["=", "\\leq"]), infix(name("k"), "+", number(1))))
    elif way == 4:
        theory.constraint(every({"x": G}, disjunction(infix(name("x"), "=", p), infix(name("x"), "=", q))))
    else:
        theory.constant("e", terms.subsets(G), infix(name("e"), "=", name("G")),
                        infix(name("e"), "\\subseteq", display(p, q)), is_word=False)


def endless(theory):
    """No finite set will do, so a case must leave the size of G open."""
    theory.needs_induction = True
    declaration, axiom = theory.pick([("next : G \\inj G", "\\ran next \\neq G"),
                                      ("fresh : \\finset G \\fun G", "\\forall t : \\finset G @ fresh~t \\notin t")])
    theory.box(declaration, Term(axiom, lambda scope: terms.MANY in scope["G"]))


def free_type(theory):
    if theory.chance(0.35):
        domain, kind, given = theory.constant("pool", terms.subsets(G), is_word=theory.chance(0.5)), "G", "G"
    else:
        low = theory.pick([1, 1, 2])
        domain, kind, given = infix(number(low), "\\upto", name("k")), "int", None
    plain = frozenset({"none"} if theory.chance(0.3) else ())
    theory.paragraphs.append(f"\\begin{{zed}} V ::= {'none | ' * len(plain)}v \\ldata {domain.z} \\rdata \\end{{zed}}")
    whole = Term("V", lambda scope: plain | {("v", payload) for payload in domain.at(scope)})
    theory.sorts += [terms.members(whole, "V", given)] * 3
    theory.word("truth", lambda _: infix(whole, "=", literal("\\emptyset", NOTHING)))
    if plain:
        theory.word("V", lambda _: literal("none", "none"))
    payload = theory.constant("p", G) if kind == "G" else None

    def construct(formulas):
        argument = payload or formulas.small()
        return Term(f"(v~{argument.z})",
                    lambda scope: ("v", argument.at(scope)) if argument.at(scope) in domain.at(scope) else None)
    theory.word("V", construct)
    if theory.chance(0.3):
        theory.constant("spare", theory.sorts[-1], is_word=False)


def loose_generics(theory):
    """A generic constant has one value for each actual set, however that is written."""
    theory.paragraphs += ["\\begin{gendef}[X] nil : X \\end{gendef}",
                          "\\begin{gendef}[X] part : \\power X \\end{gendef}",
                          "\\begin{zed} PAIR == 1 \\upto 2 \\end{zed}"]
    theory.constants["nil of G"] = G
    for spelling in ("nil[G]", "nil[KEY]"):
        theory.derived[spelling] = Term(spelling, name("nil of G").at)
        theory.word("G", lambda _, spelling=spelling: theory.derived[spelling])
    if theory.chance(0.4):
        p = theory.constant("p", G)
        theory.derived["nil[\\{ p \\}]"] = p._replace(z="nil[\\{ p \\}]")
        theory.word("G", lambda _: theory.derived["nil[\\{ p \\}]"])
    for top in range(3):
        theory.constants[f"part of {top}"] = terms.subsets(terms.numbers(1, top))
    for actual, top in (("1 \\upto k", name("k")), ("PAIR", number(2)), ("\\{ 1, 2 \\}", number(2)),
                        ("1 \\upto 0", number(0))):
        term = Term(f"part[{actual}]", lambda scope, top=top: scope[f"part of {top.at(scope)}"])
        theory.derived[term.z] = term
        theory.word("ints", lambda _, term=term: term)
    for pair in (("nil[G]", "nil[KEY]"), ("part[PAIR]", "part[1 \\upto k]"), ("part[PAIR]", "part[\\{ 1, 2 \\}]")):
        theory.word("truth", lambda _, pair=pair: infix(theory.derived[pair[0]], "=", theory.derived[pair[1]]))


def defined_generics(theory):
    theory.paragraphs += [
        "\\begin{gendef}[X] rest : \\power X \\fun \\power X \\where "
        "\\forall t : \\power X @ rest~t = X \\setminus t \\end{gendef}",
        "\\begin{zed} Twins[X] == \\{ x, y : X | x \\neq y \\} \\end{zed}",
        "\\begin{schema}{Cell}[X] held : X \\end{schema}"]

    def plain(formulas):
        return formulas.set(0)
    theory.word("truth", lambda f: infix(strict("rest[_]~(_)", lambda whole, t: whole - t if t <= whole else None,
                                                plain(f), plain(f)), f.pick(["=", "\\neq"]), plain(f)))
    theory.word("truth", lambda f: strict("(Twins[_] = \\emptyset)", lambda whole: len(whole) < 2, plain(f)))
    theory.word("truth", lambda f: strict("(\\exists Cell[_] @ true)", bool, plain(f)))
    theory.word("truth", lambda f: strict("(\\forall Cell[_] @ held > 1)", lambda whole: all(n > 1 for n in whole),
                                          infix(f.small(), "\\upto", f.small())))


def definitions(theory):
    base = theory.pick([infix(name("k"), "-", number(1)), number(0), infix(number(2), "-", number(1))])
    value = infix(base, "+", number(theory.shift))
    if theory.chance(0.15):
        theory.paragraphs.append(f"\\begin{{zed}} d == {value.z} \\end{{zed}}")
    else:
        theory.box("d : \\nat", Term(f"d = {value.z}", lambda scope: value.at(scope) >= 0))
    d = theory.derived["d"] = Term("d", value.at)
    if theory.chance(0.5):
        theory.word("int", lambda _: d)
    if theory.chance(0.7):
        theory.box("fee : (0 \\upto 1) \\fun \\num", literal("fee~0 = d", True), literal("fee~1 = 2", True))
        theory.word("int", lambda f: Term(*application("fee", f, lambda scope, n: {0: d.at(scope), 1: 2}.get(n))))
    else:
        theory.box("h : \\nat \\fun \\num", literal("\\forall n : \\nat @ h~n = n + d", True))
        theory.word("int", lambda f: Term(*application("h", f, lambda scope, n: n + d.at(scope))))


def application(function, formulas, result):
    argument = formulas.argument()

    def at(scope):
        n = argument.at(scope)
        return result(scope, n) if n >= 0 else None
    return f"({function}~{argument.z})", at


class FinitePart:
    """The values of f in a scope. Each is a constant of its own there, which is chosen only when it is read."""

    def __init__(self, scope):
        self.scope = scope

    def __iter__(self):
        return iter(self.scope["points of f"])

    def __getitem__(self, n):
        return self.scope[f"f~{n}"]


def rises(f, k):
    return all(f[b] - f[a] >= b - a for a in f for b in f if a < b)


DESCENT = "\\forall n : \\nat @ f~(n + 1) < f~n"

# An axiom about f, and whether a finite part f that has POINTS extends to a function on all naturals that meets it.
LAWS = [
    ("\\forall n : \\nat @ f~n > n", lambda f, k: all(f[n] > n for n in f)),
    ("\\forall n : \\nat @ f~n \\leq n", lambda f, k: all(f[n] <= n for n in f)),
    ("\\forall n : \\nat @ f~n < k", lambda f, k: all(f[n] < k for n in f)),
    ("\\forall n : \\nat @ f~n = 2 * n", lambda f, k: all(f[n] == 2 * n for n in f)),
    ("\\forall n : \\nat @ f~n = n - k", lambda f, k: all(f[n] == n - k for n in f)),
    ("\\forall n : \\nat @ f~n = 7 - k * n", lambda f, k: k == 0 and all(f[n] == 7 for n in f)),
    ("\\forall n : \\nat | n > 4 @ f~n < k", lambda f, k: k > 0 and all(f[n] < k for n in f if n > 4)),
    ("\\forall a, b : \\nat | a < b @ f~a < f~b", rises),
    ("(\\forall n : \\nat @ f~n < f~(n + 1)) \\land f~1 \\leq k", lambda f, k: rises(f, k) and f[1] <= k),
    ("\\forall n : \\nat @ k * f~n = n", lambda f, k: k == 1 and all(f[n] == n for n in f)),
    ("\\forall n : \\nat @ 2 * f~n = n", lambda f, k: False),
    (DESCENT, lambda f, k: False),
    ("\\forall n : \\nat @ f~n + n \\leq 9", lambda f, k: False),
]
RESULTS = terms.numbers(0, 7)._replace(has=lambda scope, value: value >= 0)


def function_on_naturals(theory):
    z, extends = theory.pick(LAWS)
    theory.needs_induction = z == DESCENT
    theory.constants.update({f"f~{n}": RESULTS for n in POINTS})

    def at(scope):
        part = FinitePart(scope)
        return extends(part, scope["k"]) and all(n >= 0 and part[n] >= 0 for n in part)
    theory.box("f : \\nat \\fun \\nat", Term(z, at))
    for _ in range(2):
        theory.word("int", lambda f: Term(*application("f", f, lambda scope, n: scope[f"f~{n}"])))


def random_axiom(theory):
    two_elements(theory)
    words = {"small": [lambda _: name("k"), lambda _: name("j")], "G": [lambda _: name("p"), lambda _: name("q")]}
    theory.constant("j", SMALL, is_word=theory.chance(0.5))
    formulas = Formulas(theory.choices, words, theory.sorts)
    theory.constraint(conjunction(formulas.predicate(2), infix(name("j"), theory.pick(["\\leq", "\\neq"]), name("k"))))


FEATURES = [lower_bound, upper_bound, free_type, definitions, loose_generics, defined_generics, random_axiom,
            function_on_naturals, endless]

"""Z with its meaning. An undefined term has the value None, and the connectives follow strong Kleene logic."""
import functools
import itertools
import operator
from typing import Callable, NamedTuple

from scopes import exists

MANY = "infinitely many more"  # a set that has this member is infinite. No variable is equal to it


class Term(NamedTuple):
    z: str
    at: Callable  # its value in a scope


class Sort(NamedTuple):
    """A declared set."""
    z: str
    kind: str  # which terms it may be compared with: "int", "set", "map", "V", or a given set's name
    values: Callable  # its members in a scope
    has: Callable  # whether it has a value in a scope
    given: str = None  # the given set whose elements its members hold


def name(z):
    return Term(z, operator.itemgetter(z))


def literal(z, value):
    return Term(z, lambda scope: value)


def number(value):
    return literal(str(value), value)


def strict(pattern, function, *parts):
    """Undefined wherever a part is. Each `_` of the pattern stands for a part."""
    def at(scope):
        values = [part.at(scope) for part in parts]
        return None if None in values else function(*values)
    return Term(pattern.replace("%", "%%").replace("_", "%s") % tuple(part.z for part in parts), at)


def applied(pairs, key):
    return next((value for argument, value in pairs if argument == key), None)


INFIX = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "\\div": lambda a, b: a // b if b else None,
    "\\mod": lambda a, b: a % b if b else None, "\\cup": operator.or_, "\\cap": operator.and_,
    "\\setminus": operator.sub, "\\upto": lambda a, b: frozenset(range(a, b + 1)),
    "\\ndres": lambda keys, pairs: frozenset(pair for pair in pairs if pair[0] not in keys),
    "=": operator.eq, "\\neq": operator.ne, "<": operator.lt, "\\leq": operator.le, ">": operator.gt,
    "\\subseteq": operator.le, "\\subset": operator.lt, "\\in": lambda a, b: a in b, "\\notin": lambda a, b: a not in b,
    "\\iff": operator.eq,
}


def infix(left, sign, right):
    return strict(f"(_ {sign} _)", INFIX[sign], left, right)


def display(*members):
    return strict("\\{ " + ", ".join("_" for _ in members) + " \\}", lambda *values: frozenset(values), *members)


def size(collection):
    return strict("\\# (_)", lambda values: None if MANY in values else len(values), collection)


def negation(predicate):
    return strict("(\\lnot _)", operator.not_, predicate)


def junction(sign, decisive, parts):
    def at(scope):
        answer = not decisive
        for part in parts:
            truth = part.at(scope)
            if truth is decisive:
                return decisive
            answer = None if truth is None else answer
        return answer
    return Term("(" + f" {sign} ".join(part.z for part in parts) + ")", at)


def conjunction(*parts):
    return junction("\\land", False, parts)


def disjunction(*parts):
    return junction("\\lor", True, parts)


def implication(premise, conclusion):
    return Term(f"({premise.z} \\implies {conclusion.z})", disjunction(negation(premise), conclusion).at)


def conditional(condition, then, otherwise):
    def at(scope):
        truth = condition.at(scope)
        return None if truth is None else (then if truth else otherwise).at(scope)
    return Term(f"(\\IF {condition.z} \\THEN {then.z} \\ELSE {otherwise.z})", at)


def declarations(sorts, separator="; "):
    return separator.join(f"{variable} : {sort.z}" for variable, sort in sorts.items())


def declared(sorts):
    """That each variable is in its set."""
    return Term(declarations(sorts), lambda scope: all(sort.has(scope, scope[key]) for key, sort in sorts.items()))


def some(sorts, body):
    return Term(f"(\\exists {declarations(sorts)} @ {body.z})", lambda scope: exists(scope, sorts, body.at))


def every(sorts, body):
    return Term(f"(\\forall {declarations(sorts)} @ {body.z})", negation(some(sorts, negation(body))).at)


def members(collection, kind, given=None):
    """A term, which is never undefined, as a declared set."""
    return Sort(collection.z, kind, lambda scope: sorted(collection.at(scope), key=repr),
                lambda scope, value: value in collection.at(scope), given)


def numbers(low, high):
    return Sort(f"{low} \\upto {high}", "int", lambda scope: range(low, high + 1),
                lambda scope, value: value in range(low, high + 1))


def elements(given):
    return members(Term(given, lambda scope: scope[given] - {MANY}), given, given)


@functools.cache
def all_subsets(values):
    return [frozenset(chosen) for count in range(len(values) + 1) for chosen in itertools.combinations(values, count)]


def subsets(sort, sign="\\power"):
    def values(scope):
        is_endless = sign == "\\power" and sort.given and MANY in scope[sort.given]
        return all_subsets((*sort.values(scope), *[MANY] * bool(is_endless)))
    return Sort(f"{sign} ({sort.z})", "set", values,
                lambda scope, value: all(member == MANY or sort.has(scope, member) for member in value), sort.given)


@functools.cache
def all_functions(keys, results):
    return [frozenset(pair for pair in zip(keys, chosen) if pair[1] is not None)
            for chosen in itertools.product(results, repeat=len(keys))]


def functions(source, arrow, target):
    """The arrow is \\pfun, \\fun or \\inj."""
    def has(scope, pairs):
        return (all(source.has(scope, key) and target.has(scope, result) for key, result in pairs)
                and len(dict(pairs)) == len(pairs)
                and (arrow == "\\pfun" or len(pairs) == len(source.values(scope)))
                and (arrow != "\\inj" or len({result for _, result in pairs}) == len(pairs)))

    def values(scope):
        gaps = (None,) if arrow == "\\pfun" else ()
        return all_functions(tuple(source.values(scope)), gaps + tuple(target.values(scope)))
    return Sort(f"{source.z} {arrow} ({target.z})", "map", values, has, source.given)


SMALL = numbers(0, 2)
G = elements("G")

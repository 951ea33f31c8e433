"""A case in plain form, and the search for a model of the whole specification that it is part of."""
import itertools

import terms
import theories
from scopes import Budget, first
from specifications import STEPS, numbered

DECORATIONS = {"state": "", "inputs": "?", "after": "'", "outputs": "!", "hidden": ""}
WHOLE = ("state", "inputs", "after", "outputs")
MOST_ELEMENTS = 9


class Unreadable(Exception):
    """A variable's value has no plain form, or the case names too many elements."""


def from_plain(plain):
    if isinstance(plain, list):
        return frozenset(tuple(member) if isinstance(member, list) else from_plain(member) for member in plain)
    if isinstance(plain, dict) and "tag" in plain:
        return plain["tag"], plain["value"]
    if plain is None or isinstance(plain, dict):
        raise Unreadable
    return plain


def to_plain(value):
    if isinstance(value, frozenset):
        return sorted(list(member) if isinstance(member, tuple) else member for member in value)
    return {"tag": value[0], "value": value[1]} if isinstance(value, tuple) else value


def plain_parts(case):
    """A case of ttf's output, in the form of a request to an adapter."""
    return {"given": case["given"], **{part: {key: value.get("value") for key, value in case[part].items()}
                                       for part in ("constants", *DECORATIONS)}}


def elements_in(plain):
    if isinstance(plain, str):
        return {plain} - {"none"}
    if isinstance(plain, dict):
        return elements_in([member for key, member in plain.items() if key != "tag"])
    return set().union(*map(elements_in, plain)) if isinstance(plain, list) else set()


def table_over(keys, table):
    return frozenset({**dict.fromkeys(keys, table["default"]), **dict(table["except"])}.items())


class Case:
    """Takes the values of `variables` from these parts. Those that it does not give are left to the search."""

    def __init__(self, specification, plain, variables, parts=("state", "inputs")):
        self.specification, self.variables, self.given = specification, variables, plain["given"]
        self.values, self.tables, self.equations = {}, {}, []
        self.named = {"G": elements_in(list(plain["constants"].values())), "X": set()}
        for part in parts:
            for key, value in plain[part].items():
                if key + DECORATIONS[part] in variables:
                    self.values[key + DECORATIONS[part]] = from_plain(value)
                    self.named[variables[key + DECORATIONS[part]].given or "G"] |= elements_in(value)
        for key, value in plain["constants"].items():
            if value is not None:
                self.take_constant(key, value)

    def take_constant(self, key, value):
        theory = self.specification.theory
        if key == "f":
            if isinstance(value, dict):
                value = table_over(range(max(dict(value["except"]), default=0) + 12), value)
            self.values.update({f"f~{n}": result for n, result in value})
            self.values["points of f"] = sorted({*theories.POINTS, *dict(value)})
        elif key in theory.constants and isinstance(value, dict) and "default" in value:
            self.tables[key] = value
        elif key in theory.constants:
            self.values[key] = from_plain(value)
        elif key in theory.derived:
            self.equations.append((theory.derived[key], from_plain(value)))

    def carriers(self, given, spare):
        """One that the case does not list may have more elements than it names, or be infinite."""
        if given in self.given:
            return [frozenset(self.given[given])]
        if len(self.named[given]) > MOST_ELEMENTS - spare:
            raise Unreadable
        finite = [self.named[given] | numbered(f"other{given}", extra) for extra in range(spare + 1)]
        return finite + [finite[-1] | {terms.MANY}] * bool(spare)

    def find(self, predicate, is_generic=False, has_axioms=True):
        """A model of all axioms that has the case's values and makes the predicate true, or None."""
        budget, theory = Budget(STEPS), self.specification.theory
        sizes = itertools.product(self.carriers("G", theories.SPARE), self.carriers("X", 3 * is_generic))
        worlds = (self.specification.world(
            budget, self.variables, {"G": frozenset(whole), "X": frozenset(other)},
            {**self.values, **{key: table_over(whole, table) for key, table in self.tables.items()}})
            for whole, other in sizes if whole)
        return first(worlds, lambda scope: all(term.at(scope) == value for term, value in self.equations)
                     and predicate(scope) and (not has_axioms or theory.holds(scope))
                     and terms.declared(self.variables).at(scope))

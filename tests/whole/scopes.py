"""Brute force. A variable is given values only once a predicate reads it, so the others cost nothing."""
import contextlib


class TooLarge(Exception):
    """A search has used up its steps, and has shown nothing."""


class Unbound(Exception):
    """Its arguments are a scope, a variable that has no value in it yet, and the values to try."""


class Scope(dict):
    """Values by name. Its own variables are the keys of `sorts`. Other names are the parent's, after `renames`."""

    def __init__(self, parent, sorts=None, values=(), renames=None):
        super().__init__(values)
        self.parent, self.sorts, self.renames = parent, sorts or {}, renames or {}
        self.budget = parent.budget

    def __missing__(self, name):
        if name in self.sorts:
            raise Unbound(self, name, self.sorts[name].values(self))
        return self.parent[self.renames.get(name, name)]


class Budget:
    """The steps that are left to one question. It is the parent of the outermost scope."""

    def __init__(self, steps):
        self.steps, self.budget = steps, self

    def spend(self):
        self.steps -= 1
        if self.steps < 0:
            raise TooLarge


def outcomes(scope, predicate):
    """The truth of the predicate under each binding of the variables that it reads, while the scope holds that."""
    scope.budget.spend()
    try:
        truth = predicate(scope)
    except Unbound as unbound:
        owner, name, values = unbound.args
        if owner is not scope:
            raise
    else:
        yield truth
        return
    for scope[name] in values:
        yield from outcomes(scope, predicate)
    scope.pop(name, None)


def exists(parent, sorts, predicate):
    """True, False, or None where the predicate is never true and somewhere undefined."""
    if not all(sort.values(parent) for sort in sorts.values()):
        return False
    answer = False
    for truth in outcomes(Scope(parent, sorts), predicate):
        if truth:
            return True
        answer = None if truth is None else answer
    return answer


def first(scopes, predicate):
    """The first of the scopes in which the predicate can be true, with the values that make it so, or None."""
    for scope in scopes:
        with contextlib.closing(outcomes(scope, predicate)) as search:
            if any(search):
                return scope
    return None

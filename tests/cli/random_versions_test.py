"""Random small operations, which may be loose, partial or undefined: `diff` and `prove --relation` against brute force.

A term is a pair of its Z and a function from a binding to its value, which is None where it is undefined.
ROUNDS and SEED in the environment make a longer run.
"""
import itertools
import json
import operator
import os
import random
import subprocess
import tempfile
import unittest
from pathlib import Path

TTF = os.environ.get("TTF", "build/ttf")
SEEDS = range(int(os.environ.get("SEED", 0)), int(os.environ.get("SEED", 0)) + int(os.environ.get("ROUNDS", 6)))
VALUES = range(-1, 3)
INPUTS = list(itertools.product(VALUES, repeat=2))


def strict(function):
    return lambda a, b: None if a is None or b is None else function(a, b)


def either(a, b):
    return True if a or b else None if None in (a, b) else False


def negation(a):
    return None if a is None else not a


ARITHMETIC = {"+": strict(operator.add), "-": strict(operator.sub), "\\div": strict(lambda a, b: a // b if b else None)}
RELATIONS = {"=": strict(operator.eq), "<": strict(operator.lt), "\\neq": strict(operator.ne)}
CONNECTIVES = {"\\lor": either, "\\land": lambda a, b: negation(either(negation(a), negation(b))),
               "\\implies": lambda a, b: either(negation(a), b), "\\iff": strict(operator.eq)}


def joined(table, sign, left, right):
    return f"({left[0]} {sign} {right[0]})", lambda v: table[sign](left[1](v), right[1](v))


def variable(name):
    return name, lambda v: v[name]


class Maker:
    """Two makers with one seed make the same choices, but for the one that is numbered `slip`."""

    def __init__(self, seed, slip=None):
        self.random, self.slip, self.made = random.Random(seed), slip, 0

    def pick(self, choices):
        self.made += 1
        return list(choices)[(self.random.randrange(len(choices)) + (self.made == self.slip)) % len(choices)]

    def expression(self, names, depth):
        kind = self.random.randrange(6 if depth else 3)
        if kind < 3:
            number = self.random.randrange(3)
            return variable(self.pick(names)) if kind else (str(number), lambda v: number)
        a, b = self.expression(names, depth - 1), self.expression(names, depth - 1)
        if kind < 5:
            return joined(ARITHMETIC, self.pick(ARITHMETIC), a, b)
        c = self.predicate(names, 0)
        return f"(\\IF {c[0]} \\THEN {a[0]} \\ELSE {b[0]})", lambda v: {True: a[1](v), False: b[1](v)}.get(c[1](v))

    def predicate(self, names, depth):
        if depth:
            left, right = self.predicate(names, depth - 1), self.predicate(names, 0)
            return joined(CONNECTIVES, self.pick(CONNECTIVES), left, right)
        return joined(RELATIONS, self.pick(RELATIONS), variable(self.pick(names)), self.expression(names, 1))

    def effect(self, result):
        branches = []
        for _ in range(2):
            sign = self.pick(["=", "=", "=", "<"])
            value = joined(RELATIONS, sign, variable(result), self.expression(["x?", "y?"], 2))
            guard = self.predicate(["x?", "y?"], self.random.randrange(2))
            branches.append(joined(CONNECTIVES, "\\land", guard, value))
        return joined(CONNECTIVES, "\\lor", *branches)

    def operation(self, path, results):
        """Writes it, and returns the results that it allows for each input."""
        effects = [self.effect(result) for result in results]
        path.write_text(f"\\begin{{schema}}{{f}} x?, y?, {', '.join(results)} : -1 \\upto 2 \\where "
                        + " \\\\ ".join(z for z, _ in effects) + " \\end{schema}\n")
        return {(x, y): {values for values in itertools.product(VALUES, repeat=len(results))
                         if all(holds({"x?": x, "y?": y, **dict(zip(results, values))}) for _, holds in effects)}
                for x, y in INPUTS}


def ttf(*words):
    done = subprocess.run([TTF, *words, "--format", "json", "--timeout", "200"], capture_output=True, check=False)
    return json.loads(done.stdout)


def point(case):
    return case["inputs"]["x"]["value"], case["inputs"]["y"]["value"]


def where(folder, predicates, mark):
    """For each list of conjuncts, the inputs at which it is true."""
    path = folder / "conditions.tex"
    path.write_text("".join(
        f"\\begin{{schema}}{{C{i}}} s : \\power (\\num \\cross \\num) \\where "
        f"s = \\{{ x{mark}, y{mark} : -1 \\upto 2 | {conjunction(conjuncts)} \\}} \\end{{schema}}\n"
        for i, conjuncts in enumerate(predicates)))
    return [{tuple(pair) for pair in row["case"]["state"]["s"]["value"]} if "case" in row else None
            for row in (ttf("solve", path)["classes"] if predicates else [])]


def conjunction(conjuncts):
    return " \\land ".join(f"({conjunct})" for conjunct in conjuncts) or "true"


class BruteForce(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def check_conditions(self, found, kinds, key, mark):
        """`kinds` says how each input should be reported. A condition that is undefined somewhere has no set."""
        regions = where(self.folder, [one["predicate"] for one in found], mark)
        self.assertEqual({one[key] for one in found}, set(kinds.values()))
        for one, region in zip(found, regions):
            self.assertEqual({kinds.get(inputs) for inputs in {point(one["case"]), *(region or [])}}, {one[key]}, one)
        if None not in regions:
            self.assertEqual(set().union(*regions), set(kinds))

    def test_diff(self):
        for seed in SEEDS:
            with self.subTest(seed=seed):
                results = ["r!", "s!"][:1 + seed % 2]
                maker = Maker(seed)
                old = maker.operation(self.folder / "old.tex", results)
                new = Maker(seed, maker.random.randint(1, maker.made)).operation(self.folder / "new.tex", results)
                kinds = {inputs: "added" if not old[inputs] else "changed" if new[inputs] else "removed"
                         for inputs in INPUTS if old[inputs] != new[inputs]}
                found = ttf("diff", self.folder / "old.tex", self.folder / "new.tex", "--max-classes",
                            "1" if seed % 3 == 0 else "40")
                self.assertNotIn("reason", found["operations"][0])
                self.check_conditions(found["differences"], kinds, "change", "?")

    def test_relation(self):
        for seed in SEEDS:
            with self.subTest(seed=seed):
                f = Maker(seed).operation(self.folder / "f.tex", ["r!"])
                kinds = {(x, y): "refuted" if f[x, y] and f[y, x] else "undefined" for x, y in INPUTS
                         if bool(f[x, y]) != bool(f[y, x]) or len(f[x, y] | f[y, x]) > 1}
                found = ttf("prove", self.folder / "f.tex", "--relation", "f(x, y) = f(y, x)")["conjectures"][0]
                self.assertEqual("reason" in found, not any(f.values()))
                self.check_conditions(found["failures"], kinds, "status", "")


unittest.main()

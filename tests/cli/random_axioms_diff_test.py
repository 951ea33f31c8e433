"""Random pairs of versions whose axioms differ: `diff` against brute force over all constants.

Whichever constants are taken to be two, equivalent versions must allow the same behaviours, where a behaviour is what
the operation does on all inputs in one model. Versions with the same models, and the same behaviour in each, must not
be called different. ROUNDS and SEED in the environment make a longer run.
"""
import itertools
import json
import os
import random
import subprocess
import tempfile
import unittest
from pathlib import Path

TTF = os.environ.get("TTF", "build/ttf")
FIRST = int(os.environ.get("SEED", 0))
SEEDS = range(FIRST, FIRST + int(os.environ.get("ROUNDS", 25)))
VALUES = range(4)
NAMES = ["a", "b", "f~lo", "f~hi"]
MODELS = [dict(zip(NAMES, values)) for values in itertools.product(VALUES, repeat=len(NAMES))]
SIGNS = {"=": int.__eq__, "<": int.__lt__, "\\geq": int.__ge__, "\\neq": int.__ne__}


def comparison(choose, names):
    """Its Z, and its truth for a binding."""
    left, right = choose.sample(names, 2)
    sign, number = choose.choice(["=", "=", *SIGNS]), choose.randrange(3)
    if choose.random() < 0.5:
        return f"{left} {sign} {number}", lambda v: SIGNS[sign](v[left], number)
    return f"{left} {sign} {right} + {number}", lambda v: SIGNS[sign](v[left], v[right] + number)


def write(path, axioms, guard, result):
    """Returns the behaviour in each model."""
    path.write_text("\\begin{zed} K ::= lo | hi \\end{zed}\n"
                    "\\begin{axdef} a, b : 0 \\upto 3; f : K \\fun 0 \\upto 3 \\where "
                    + " \\\\ ".join(z for z, _ in axioms) + " \\end{axdef}\n"
                    f"\\begin{{schema}}{{Op}} x?, r! : 0 \\upto 3 "
                    f"\\where {guard[0]} \\\\ r! = {result} \\end{{schema}}\n")
    return {number: tuple({**model, "x?": x}[result] if guard[1]({**model, "x?": x}) else None for x in VALUES)
            for number, model in enumerate(MODELS) if all(holds(model) for _, holds in axioms)}


def running(behaviours):
    return {behaviour for behaviour in behaviours.values() if set(behaviour) != {None}}


class BruteForce(unittest.TestCase):
    def compare(self, seed, folder):
        choose = random.Random(seed)
        axioms = [comparison(choose, NAMES) for _ in range(choose.randint(1, 4))]
        guard, result = comparison(choose, ["x?", "x?", choose.choice(NAMES)]), choose.choice(["x?", *NAMES])
        old = write(folder / "old.tex", axioms, guard, result)
        if choose.random() < 0.7:
            axioms.pop(choose.randrange(len(axioms)))
        axioms.append(comparison(choose, NAMES))
        new = write(folder / "new.tex", axioms, guard, choose.choice([result, result, result, *NAMES]))
        done = subprocess.run([TTF, "diff", folder / "old.tex", folder / "new.tex", "--format", "json"],
                              capture_output=True, check=False)
        status = json.loads(done.stdout)["operations"][0]["status"]
        if status == "equivalent":
            self.assertEqual(running(old), running(new))
            self.assertTrue(running(old))
        elif status == "different":
            self.assertTrue(old and new)
            self.assertNotEqual(old, new)
        return status if running(old) and running(new) else None

    def test_diff(self):
        statuses = []
        for seed in SEEDS:
            with self.subTest(seed=seed), tempfile.TemporaryDirectory() as folder:
                statuses.append(self.compare(seed, Path(folder)))
        self.assertLess(statuses.count("unknown"), len(statuses) / 4)


unittest.main()

"""The conditions that `diff` and `prove --relation` print for the case studies, against brute force."""
import itertools
import json
import os
import re
import subprocess
import unittest

TTF = os.environ.get("TTF", "build/ttf")
WORDS = {word: word for word in "female male yes no mon tue wed thu fri sat sun".split()}
SIGNS = {"≤": "<=", "≥": ">=", "≠": "!=", "=": "==", "∧": " and ", "∨": " or ", "¬": " not ", "−": "-", "?": ""}
VISIT = {"age": range(121), "sex": ["female", "male"], "resident": ["yes", "no"], "memorial": ["yes", "no"],
         "month": [1, 2, 3, 12], "day": ["tue", "wed", "thu"], "hour": [0, 14, 15, 23]}


def ttf(status, *words):
    done = subprocess.run([TTF, *words, "--format", "json", "--markup", "unicode", "--timeout", "200"],
                          capture_output=True, text=True, check=False)
    assert done.returncode == status, done.stdout + done.stderr
    return json.loads(done.stdout)


def as_function(predicate, names):
    text = " and ".join(f"({conjunct})" for conjunct in predicate)
    return eval(f"lambda {', '.join(names)}: " + re.sub(".", lambda c: SIGNS.get(c[0], c[0]), text), dict(WORDS))


def inputs_of(case, names):
    return [case["inputs"][name]["value"] for name in names]


def fee(visit, women_from=50, has_memorial_day=True, has_winter=False):
    age, sex, resident, memorial, month, day, hour = visit
    rates = {0: age <= 3, 40: age <= 12, 50: resident == "yes", 60: age >= 60,
             65: sex == "female" and age >= women_from, 67: has_winter and month <= 2, 70: hour >= 15,
             80: has_memorial_day and memorial == "yes", 90: day == "wed", 100: True}
    return min(rate for rate, applies in rates.items() if applies)


EDITS = {"women_from": 55, "has_memorial_day": False, "has_winter": True}


def faulty_median(u, v, w):
    return w if v <= u < w else sorted([u, v, w])[1]


class Conditions(unittest.TestCase):
    def test_differences_in_the_fee_are_exact(self):
        differences = ttf(1, "diff", "casestudies/admission.tex", "casestudies/admission_new.tex")["differences"]
        conditions = [as_function(difference["predicate"], VISIT) for difference in differences]
        for visit in itertools.product(*VISIT.values()):
            self.assertEqual(any(holds(*visit) for holds in conditions), fee(visit) != fee(visit, **EDITS), visit)
        shown = set()
        for difference, holds in zip(differences, conditions):
            visit = inputs_of(difference["case"], VISIT)
            self.assertTrue(holds(*visit))
            self.assertEqual([difference[version]["outputs"]["percent"]["value"] for version in ("old", "new")],
                             [fee(visit), fee(visit, **EDITS)])
            causes = [name for name, value in EDITS.items() if fee(visit, **{name: value}) != fee(visit)]
            shown.update(causes if len(causes) == 1 else [])
        self.assertEqual(shown, set(EDITS))

    def test_refactored_fee_is_equivalent(self):
        found = ttf(0, "diff", "casestudies/admission.tex", "casestudies/admission_refactored.tex")
        self.assertEqual((found["differences"], found["operations"][0]["status"]), ([], "equivalent"))

    def test_failures_of_the_faulty_median_are_exact(self):
        for order in "xzy", "yxz":
            relation = f"faultyMedian(x, y, z) = faultyMedian({', '.join(order)})"
            failures = ttf(1, "prove", "casestudies/median.tex", "--relation", relation)["conjectures"][0]["failures"]
            conditions = [as_function(failure["predicate"], "xyz") for failure in failures]
            for point in itertools.product(range(-1, 3), repeat=3):
                swapped = [point["xyz".index(name)] for name in order]
                self.assertEqual(any(holds(*point) for holds in conditions),
                                 faulty_median(*point) != faulty_median(*swapped), point)
            for failure, holds in zip(failures, conditions):
                self.assertTrue(holds(*inputs_of(failure["case"], "xyz")))


unittest.main()

"""Generates C functions from a seed, compiles them, and compares them with their extracted Z.

The compiled function is the oracle, with UBSan's traps to show undefined behaviour. It must give each generated case's
expected result. It is also called on extreme inputs, which the cases seldom have: where it is defined the Z must allow
just its result, and where it traps the Z must allow none.

Usage: random_test.py [FIRST_SEED [COUNT]]
"""
import json
import os
import pathlib
import random
import subprocess
import sys
import tempfile

from programs import PRELUDE, TYPES, Function

TTF = pathlib.Path(os.environ.get("TTF", "build/ttf")).resolve()
SAMPLES = 10
DRIVER = """#include <stdio.h>
#include <stdlib.h>
int main(int count, char **words) {
    unsigned long long a = strtoull(words[2], 0, 10), b = strtoull(words[3], 0, 10), c = strtoull(words[4], 0, 10);
    switch (atoi(words[1])) {%s}
}
"""


def ttf(*words):
    done = subprocess.run([TTF, *words], capture_output=True, text=True, timeout=250)
    assert done.returncode in (0, 1, 3), f"ttf {' '.join(words)}:\n{done.stderr}"
    return done.stdout


def build(functions):
    calls = ""
    for i, f in enumerate(functions):
        form, kind = ("%lld", "long long") if TYPES[f.result][0] else ("%llu", "unsigned long long")
        calls += f'case {i}: printf("{form}", ({kind}){f.name}(a, b, c)); break;\n'
    pathlib.Path("all.c").write_text(PRELUDE + "".join(f.text for f in functions) + DRIVER % calls)
    # GCC would fold some undefined operations away before it checks them.
    subprocess.run(["clang", "-w", "-fsanitize=undefined", "-fsanitize-trap=undefined", "-o", "all", "all.c"],
                   check=True)


def real_result(index, inputs):
    """None if the call is undefined."""
    done = subprocess.run(["./all", str(index), *map(str, inputs)], capture_output=True, text=True)
    return int(done.stdout) if done.returncode == 0 else None


def check_cases(index):
    suite = json.loads(ttf("gen", "f.tex", "--strategy", "dnf", "--format", "json", "--max-classes", "20",
                           "--solver", "enum", "--timeout", "0.1"))
    cases = [row["case"] for row in suite["classes"] if "case" in row]
    for case in cases:
        inputs = [int(case["inputs"][name]["value"]) for name in "abc"]
        expected = int(case["outputs"]["result"]["value"])
        assert real_result(index, inputs) == expected, f"{inputs}: {expected} is not {real_result(index, inputs)}"
    return len(cases)


def check_samples(index, function, dice):
    """Returns how many are decided. The others lie beyond the unrolling bound."""
    samples = []
    schemas = ""
    for i in range(SAMPLES):
        inputs = []
        for low, high in (TYPES[kind] for kind in function.types):
            value = dice.choice([low, high, low + 1, high - 1, dice.randint(low, high), *dice.sample(range(-9, 10), 5)])
            inputs.append(max(low, min(high, value)))
        samples.append(inputs)
        fixed = " \\land ".join(f"{name}? = {value}" for name, value in zip("abc", inputs))
        schemas += f"\\begin{{zed}} Sample{i} \\defs [ {function.name} | {fixed} ] \\end{{zed}}\n"
    pathlib.Path("samples.tex").write_text(schemas)
    suite = json.loads(ttf("solve", "f.tex", "samples.tex", "--schema", "Sample.*", "--format", "json",
                           "--solver", "enum"))
    decided = [(inputs, row) for inputs, row in zip(samples, suite["classes"]) if row["status"] != "unknown"]
    for inputs, row in decided:
        expected = int(row["case"]["outputs"]["result"]["value"]) if row["status"] == "covered" else None
        assert real_result(index, inputs) == expected, f"{inputs}: {expected} is not {real_result(index, inputs)}"
    return len(decided)


def main(first=1, count=12):
    if not TTF.with_name("ttf-extract").exists():
        sys.exit(77)
    functions = [Function(f"f{seed}", seed) for seed in range(first, first + count)]
    cases = samples = 0
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        build(functions)
        for index, function in enumerate(functions):
            try:
                pathlib.Path("f.c").write_text(PRELUDE + function.text)
                ttf("extract", "f.c", "--function", function.name, "-o", "f.tex", "--timeout", "0.001")
                cases += check_cases(index)
                samples += check_samples(index, function, random.Random(first + index))
            except AssertionError as error:
                sys.exit(f"{function.text}\n{error}")
    print(f"{cases} cases and {samples} samples agree")
    assert cases > 0 and samples >= count * SAMPLES / 2


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

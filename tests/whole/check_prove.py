"""`ttf prove`: a proof has no counterexample, and a counterexample is one."""
from cases import Case, plain_parts
from trials import require, require_none


def check_prove(trial):
    specification = trial.specification
    _, report, _ = trial.ttf("prove", "spec.tex")
    for conjecture, row in zip(specification.conjectures, report["conjectures"] if report else []):
        body, subject = conjecture.body.at, f"line {row['line']}"
        if row["status"] == "proved":
            with trial.check("proved", subject):
                require_none(specification.refute(conjecture.variables, lambda scope: not body(scope),
                                                  range(4 if conjecture.is_generic else 1)), "it is not true at")
        elif row["status"] == "unknown":
            trial.counts["conjecture", "unknown"] += 1
        else:
            with trial.check(row["status"], subject):
                plain, truth = plain_parts(row["case"]), {"refuted": False, "undefined": None}[row["status"]]
                case = Case(specification, plain, conjecture.variables, ["hidden"])
                require(case.find(lambda scope: body(scope) is truth, conjecture.is_generic) is not None,
                        f"it is so in no model: {plain}")

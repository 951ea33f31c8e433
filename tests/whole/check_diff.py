"""`ttf diff`, against a version with one slip in an operation or with other values for the defined constants."""
import re

from cases import WHOLE, Case, plain_parts
from scopes import exists
from specifications import Specification
from trials import require, require_none


def as_seen_by(version, old, case):
    """Where the versions define d differently, that name is the new one's, and the old one's is d_old."""
    plain = plain_parts(case)
    if version is old and old.shift:
        plain["constants"]["d"] = plain["constants"].get("d_old")
    return plain


def check_difference(old, new, row):
    """An axiom that only one version has counts as a guard of that version's operations."""
    machine, title = old.machine, row["operation"]
    for version, case in ((old, row["old"]), (new, row["new"])):
        if case:
            found = Case(version, as_seen_by(version, old, case), machine.variables, WHOLE).find(
                version.by_name[title].meaning.at)
            require(found is not None, f"its case is true in no model: {plain_parts(case)}")

    def allows(version, scope):
        return bool(version.by_name[title].meaning.at(scope) and version.theory.holds(scope))

    def change(scope):
        runs = [exists(scope, machine.results, lambda inner: allows(version, inner)) for version in (old, new)]
        if all(runs) and exists(scope, machine.results, lambda inner: allows(old, inner) != allows(new, inner)):
            return "changed"
        return {(True, False): "removed", (False, True): "added"}.get(tuple(runs))
    runner = new if row["new"] else old
    plain = as_seen_by(runner, old, row["case"])
    case = Case(runner, plain, machine.before)
    kinds = {row["change"], "changed"} if "whether it has another" in row.get("remark", "") else {row["change"]}
    require(case.find(lambda scope: change(scope) in kinds) is not None, f"nothing is {row['change']}: {plain}")


def changed_operations(old, new):
    """The names of those that may differ, and of one that cannot."""
    if old.shift:
        return "".join(old.by_name)
    changed = ""
    for a, b in zip(old.operations, new.operations):
        if a.paragraph != b.paragraph or (changed and re.search(rf"\b[{changed}]\b", a.paragraph)):
            changed += a.name
    return changed + next(title for title in old.by_name if title not in changed)


def check_diff(trial):
    old, new = trial.specification, Specification(trial.specification.seed, is_changed=True)
    (trial.folder / "new.tex").write_text(new.text())
    _, report, _ = trial.ttf("diff", "spec.tex", "new.tex", "--op", f"[{changed_operations(old, new)}]")
    for row in report["operations"] if report else []:
        trial.counts["comparison", "unknown"] += row["status"] == "unknown"
        if row["status"] == "equivalent":
            with trial.check("equivalent", row["name"]):
                a, b = (version.by_name[row["name"]].meaning.at for version in (old, new))
                require_none(old.refute(old.machine.variables, lambda scope: bool(a(scope)) != bool(b(scope))
                                        and (old.is_inconsistent or new.theory.holds(scope))), "they differ at")
    for row in report["differences"] if report else []:
        with trial.check("difference", row["operation"]):
            check_difference(old, new, row)

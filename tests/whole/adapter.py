"""adapter.py SEED LOG: answers each case of that specification rightly, wrongly or in part, and logs which.

A reply counts as right, or as wrong, only if it is so in every model that the request fits.
"""
import json
import random
import sys

from cases import WHOLE, Case, Unreadable, to_plain
from scopes import TooLarge
from specifications import Specification
from terms import MANY


def reply_of(results):
    return {part: {key[:-1]: to_plain(value) for key, value in results.items() if key.endswith(mark)}
            for part, mark in (("state", "'"), ("outputs", "!"))}


def answer(specification, request, chooser):
    machine, meaning = specification.machine, specification.by_name[request["operation"]].meaning.at

    def can_be(is_allowed, results):
        reply = reply_of(results)
        case = Case(specification, {**request, "after": reply["state"], "outputs": reply["outputs"]}, machine.variables,
                    WHOLE)
        return case.find(lambda scope: bool(meaning(scope)) == is_allowed) is not None

    if request.get("negative"):
        changed = {**request["state"], "n": (request["state"]["n"] + 1) % 3}
        return chooser.choice([("right", {"error": "refused"}), ("wrong", {"state": changed, "outputs": {}})])
    world = Case(specification, request, machine.variables).find(meaning)
    if world is None or MANY in world["G"]:
        return "unsure", {}
    right = {key: world[key] for key in machine.results}
    key = chooser.choice(["n'", "s'", "r!"])
    other = {**right, key: chooser.choice(machine.results[key].values(world))}
    aim = chooser.choice(["right", "wrong", "incomplete"])
    if aim != "right" and not can_be(True, other):
        return aim, reply_of(other if aim == "wrong" else {name: right[name] for name in right if name != key})
    results = other if can_be(True, other) else right
    return "unsure" if can_be(False, results) else "right", reply_of(results)


def main():
    specification = Specification(int(sys.argv[1]))
    for line in sys.stdin:
        request = json.loads(line)
        try:
            kind, reply = answer(specification, request, random.Random(f"{specification.seed} {request['id']}"))
        except (TooLarge, Unreadable):
            kind, reply = "unsure", {}
        with open(sys.argv[2], "a", encoding="utf-8") as log:
            print(request["id"], kind, file=log)
        print(json.dumps(reply), flush=True)


main()

"""Random valid inputs, as someone would write them for property-based tests: uniform within modest bounds.

Each generator gives a state and inputs in plain form. States are valid by construction, and inputs are drawn from the
same few names as the state, so that they often meet.
"""
from random import Random
from typing import Any, Callable

Plain = dict[str, Any]
Generator = Callable[[Random, str, Plain], tuple[Plain, Plain]]


def satellite(dice: Random, operation: str, constants: Plain) -> tuple[Plain, Plain]:
    def some_bytes(least: int, most: int) -> list[int]:
        return [dice.randint(0, 255) for _ in range(dice.randint(least, most))]

    announced = dice.randint(0, 12)
    buffer = some_bytes(0, announced)
    state = {"mode": dice.choice(["idle", "loading"]), "memory": some_bytes(0, 12), "buffer": buffer,
             "announced": announced, "frames": dice.randint(0, len(buffer))}
    inputs: dict[str, Plain] = {
        "Announce": {"size": dice.randint(0, 20)},
        "Load": {"number": dice.randint(1, 13), "data": some_bytes(1, 4)},
        "Dump": {"from": dice.randint(1, 13), "count": dice.randint(1, 4)},
    }
    return state, inputs.get(operation, {})


def scheduler(dice: Random, operation: str, constants: Plain) -> tuple[Plain, Plain]:
    names = [f"process{number}" for number in range(2, 10)]
    unused = dice.sample(names, len(names))
    running = unused.pop() if operation == "Block" or dice.random() < 0.5 else constants["idle"]
    state = {"running": running, "ready": [unused.pop() for _ in range(dice.randint(0, 3))],
             "blocked": [unused.pop() for _ in range(dice.randint(0, 3))]}
    return state, {"process": dice.choice(names)} if operation in ("Kill", "Wake") else {}


def joint(dice: Random, operation: str, constants: Plain) -> tuple[Plain, Plain]:
    accounts = [f"account{number}" for number in range(1, 4)]
    people = [f"person{number}" for number in range(1, 5)]
    state: Plain = {"owners": [], "balance": [], "overdraft": [], "spent": []}
    for account in dice.sample(accounts, dice.randint(0, 3)):
        overdraft = dice.randint(0, constants["maxOverdraft"])
        state["owners"] += [[account, person] for person in dice.sample(people, dice.randint(1, 3))]
        state["balance"].append([account, dice.randint(-overdraft, 30)])
        state["overdraft"].append([account, overdraft])
        state["spent"].append([account, dice.randint(0, constants["allowance"])])
    further: dict[str, Plain] = {"Join": {"partner": dice.choice(people)}, "Pay": {"amount": dice.randint(1, 30)},
                                 "SetLimit": {"limit": dice.randint(0, 30)}}
    return state, {"account": dice.choice(accounts), "person": dice.choice(people), **further.get(operation, {})}


GENERATORS: dict[str, Generator] = {"satellite": satellite, "scheduler": scheduler, "joint": joint}

#!/usr/bin/env python3
"""Between `ttf run` and joint.py."""
from typing import Callable

import stub
from joint import Account, Bank, Refusal
from stub import REPORT, Constants, State


def attempt(constants: Constants, state: State, request: Callable[[Bank], None]) -> REPORT:
    accounts = {number: Account(sorted(person for owned, person in state.owners if owned == number),
                                balance, state.overdraft[number], state.spent[number])
                for number, balance in state.balance.items()}
    report: REPORT = "ok"
    try:
        request(Bank(constants.allowance, constants.maxOverdraft, accounts))
    except Refusal as refusal:
        report = refusal.args[0]
    state.owners = {(number, person) for number, account in accounts.items() for person in account.owners}
    state.balance = {number: account.balance for number, account in accounts.items()}
    state.overdraft = {number: account.overdraft for number, account in accounts.items()}
    state.spent = {number: account.spent for number, account in accounts.items()}
    return report


def run_Join(constants: Constants, state: State, given: stub.JoinInputs) -> stub.JoinOutputs:
    return stub.JoinOutputs(
        attempt(constants, state, lambda bank: bank.join(given.account, given.person, given.partner)))


def run_Leave(constants: Constants, state: State, given: stub.LeaveInputs) -> stub.LeaveOutputs:
    return stub.LeaveOutputs(attempt(constants, state, lambda bank: bank.leave(given.account, given.person)))


def run_Pay(constants: Constants, state: State, given: stub.PayInputs) -> stub.PayOutputs:
    return stub.PayOutputs(attempt(constants, state, lambda bank: bank.pay(given.account, given.person, given.amount)))


def run_SetLimit(constants: Constants, state: State, given: stub.SetLimitInputs) -> stub.SetLimitOutputs:
    return stub.SetLimitOutputs(
        attempt(constants, state, lambda bank: bank.set_limit(given.account, given.person, given.limit)))


stub.serve(globals())

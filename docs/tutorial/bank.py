"""A bank with a bug, for docs/tutorial.md."""
from typing import Literal

Report = Literal["ok", "noSuchAccount", "overLimit", "insufficientFunds"]


class Bank:
    def __init__(self, limit: int, balances: dict[str, int]) -> None:
        self.limit = limit
        self.balances = balances

    def withdraw(self, account: str, amount: int) -> Report:
        if account not in self.balances:
            return "noSuchAccount"
        if amount > self.limit:
            return "overLimit"
        if amount >= self.balances[account]:
            return "insufficientFunds"
        self.balances[account] -= amount
        return "ok"

"""The bank of joint.tex. A request that is refused raises Refusal and changes nothing."""
from dataclasses import dataclass

MAX_OWNERS = 3


class Refusal(Exception):
    """Its argument is the specification's report."""


@dataclass
class Account:
    owners: list[str]
    balance: int
    overdraft: int
    spent: int


def covers(balance: int, overdraft: int, amount: int) -> bool:
    return balance - amount >= -overdraft


@dataclass
class Bank:
    allowance: int
    max_overdraft: int
    accounts: dict[str, Account]

    def owned(self, number: str, person: str) -> Account:
        account = self.accounts.get(number)
        if account is None or person not in account.owners:
            raise Refusal("notAnOwner")
        return account

    def join(self, number: str, person: str, partner: str) -> None:
        account = self.owned(number, person)
        if partner in account.owners:
            raise Refusal("alreadyAnOwner")
        if len(account.owners) >= MAX_OWNERS:
            raise Refusal("tooManyOwners")
        account.owners.append(partner)

    def leave(self, number: str, person: str) -> None:
        account = self.owned(number, person)
        if len(account.owners) == 1:
            raise Refusal("lastOwner")
        account.owners.remove(person)

    def pay(self, number: str, person: str, amount: int) -> None:
        account = self.owned(number, person)
        if account.spent + amount > self.allowance:
            raise Refusal("overAllowance")
        if not covers(account.balance, account.overdraft, amount):
            raise Refusal("overLimit")
        account.balance -= amount
        account.spent += amount

    def set_limit(self, number: str, person: str, limit: int) -> None:
        account = self.owned(number, person)
        if limit > self.max_overdraft or not covers(account.balance, limit, 0):
            raise Refusal("limitRefused")
        account.overdraft = limit

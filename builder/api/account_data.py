"""An account's API tokens: exported and deleted."""

from builder.accounts.models import User
from builder.accounts.registry import AccountData, Files


def export(user: User) -> Files:
    yield "api-tokens.json", list(user.tokens.values("name", "created_at", "used_on"))


def delete(user: User) -> None:
    user.tokens.all().delete()


ACCOUNT_DATA = AccountData(export, delete, close=delete)

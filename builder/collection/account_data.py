"""An account's miniatures: exported, handed over and deleted."""

from builder.accounts.models import User
from builder.accounts.registry import AccountData, Files
from builder.collection import services


def export(user: User) -> Files:
    yield "collections.json", list(user.collections.values("game", "counts"))


def delete(user: User) -> None:
    user.collections.all().delete()


ACCOUNT_DATA = AccountData(export, delete, services.merge)

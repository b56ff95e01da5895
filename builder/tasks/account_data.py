"""An account's tasks: stopped and deleted. They last a day, so none is exported."""

from builder.accounts.models import User
from builder.accounts.registry import AccountData, Files


def export(user: User) -> Files:
    return iter(())


def delete(user: User) -> None:
    user.tasks.all().delete()


ACCOUNT_DATA = AccountData(export, delete, close=delete)

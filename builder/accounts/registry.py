"""What each app holds for an account. Apps register in `ready()`, so this imports none of them."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from django.db import transaction

from builder.accounts.models import User
from builder.accounts.viewer import Viewer

#: Each file's name in the download, and its content: bytes, or what to write as JSON.
Files = Iterator[tuple[str, object]]


@dataclass(frozen=True)
class AccountData:
    #: The app's files in "Download everything".
    export: Callable[[User], Files]
    #: Deletes what is left of the user's rows, in the transaction that deletes the user.
    delete: Callable[[User], None]
    #: Gives a visitor's rows to another visitor or to a user. None if visitors can own none.
    hand_over: Callable[[Viewer, Viewer], None] | None = None
    #: Ends at once all that others can see or use. It may raise Refused, which keeps the account.
    close: Callable[[User], None] | None = None
    #: For rows that can be many: deletes a few, or gives False if there are none.
    delete_some: Callable[[User], bool] | None = None


_registered: dict[str, AccountData] = {}


def register(app_label: str, data: AccountData) -> None:
    _registered[app_label] = data


def registered() -> Mapping[str, AccountData]:
    return _registered


def export(user: User) -> Files:
    for data in _registered.values():
        yield from data.export(user)


@transaction.atomic
def hand_over(giver: Viewer, taker: Viewer) -> None:
    if giver == taker:
        return
    for data in _registered.values():
        if data.hand_over:
            data.hand_over(giver, taker)


@transaction.atomic
def close(user: User) -> None:
    for data in _registered.values():
        if data.close:
            data.close(user)


def delete_some(user: User) -> bool:
    """False once only a few rows are left, for `delete`."""
    return any(data.delete_some(user) for data in _registered.values() if data.delete_some)


@transaction.atomic
def delete(user: User) -> None:
    """Deletes the user and all that they own."""
    for data in _registered.values():
        data.delete(user)
    user.delete()

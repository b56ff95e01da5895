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
    #: The app's files in "Download my data".
    export: Callable[[User], Files]
    #: Deletes the user's rows. It may raise Refused, which keeps the whole account.
    delete: Callable[[User], None]
    #: Gives a visitor's rows to another visitor or to a user. None if visitors can own none.
    hand_over: Callable[[Viewer, Viewer], None] | None = None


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
def delete(user: User) -> None:
    """Deletes the user and all that they own."""
    for data in _registered.values():
        data.delete(user)
    user.delete()

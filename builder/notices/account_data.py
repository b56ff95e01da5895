"""An account's notices and its wish for e-mail: exported and deleted."""

from builder.accounts.models import User
from builder.accounts.registry import AccountData, Files
from builder.notices import subscriptions
from builder.notices.kinds import visible
from builder.notices.models import Subscription


def export(user: User) -> Files:
    notices = visible(user).values("text", "detail", "address", "created_at", "unread")
    mail = Subscription.objects.filter(user=user).values("address", "confirmed", "active")
    yield "notices.json", list(notices)
    yield "notice-mail.json", list(mail)


def delete(user: User) -> None:
    user.notices.all().delete()
    subscriptions.forget(user)


ACCOUNT_DATA = AccountData(export, delete, close=delete)

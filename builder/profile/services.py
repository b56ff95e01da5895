"""Changes to an account."""

from allauth.account.models import EmailAddress
from django.db import transaction

from builder.accounts.closing import lock_open
from builder.accounts.models import User
from builder.notices import subscriptions


@transaction.atomic
def set_email(user: User, email: str) -> None:
    """Replace or remove the address. Links that went to the old one stop working."""
    lock_open(user)
    EmailAddress.objects.filter(user=user).delete()
    if email.lower() != user.email:
        subscriptions.forget(user)
    user.email = email.lower()
    user.save(update_fields=["email"])

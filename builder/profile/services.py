"""Changes to an account."""

from allauth.account.models import EmailAddress
from django.db import transaction

from builder.accounts.closing import lock_open
from builder.accounts.models import User


@transaction.atomic
def set_email(user: User, email: str) -> None:
    """Replace or remove the address. Reset links that went to the old one stop working."""
    lock_open(user)
    EmailAddress.objects.filter(user=user).delete()
    user.email = email.lower()
    user.save(update_fields=["email"])

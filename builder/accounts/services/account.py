"""Changing and deleting an account."""

from allauth.account.models import EmailAddress
from django.db import transaction

from builder.accounts.models import User
from builder.accounts.viewer import Viewer
from builder.clubs.services import members
from builder.lists.services import shelf


@transaction.atomic
def set_email(user: User, email: str) -> None:
    """Replace or remove the address. Reset links that went to the old one stop working."""
    EmailAddress.objects.filter(user=user).delete()
    user.email = email.lower()
    user.save(update_fields=["email"])


@transaction.atomic
def delete(user: User) -> None:
    """Delete all that the user owns. What they handed in to events stays, with no name."""
    for member in members.memberships(user):
        if member.club.memberships.exclude(pk=member.pk).exists():
            members.remove(member, member)
        else:
            members.close(member)
    user.players.filter(submissions=None).delete()
    user.players.update(user=None, name="")
    for fleet_list in shelf.owned(Viewer(user)):
        shelf.destroy(fleet_list)
    for rows in shelf.belongings(Viewer(user)):
        rows.delete()
    user.delete()

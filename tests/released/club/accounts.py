from allauth.account.models import EmailAddress, EmailConfirmation
from django.contrib.admin.models import ADDITION, LogEntry
from django.contrib.auth.models import Group, Permission
from django.contrib.sessions.backends.db import SessionStore

from builder.accounts.models import User
from builder.api import tokens
from builder.notices.models import Subscription


def populate():
    owner = User.objects.create_superuser("owner", "owner@example.org", "a long password")
    clubmate = User.objects.create_user("clubmate")
    tokens.issue(owner, "Script")
    EmailConfirmation.create(EmailAddress.objects.create(user=owner, email=owner.email))
    Subscription.objects.create(user=owner, address=owner.email)
    group, permission = Group.objects.create(name="Readers"), Permission.objects.first()
    group.permissions.add(permission)
    clubmate.groups.add(group)
    clubmate.user_permissions.add(permission)
    LogEntry.objects.log_actions(owner.pk, Group.objects.all(), ADDITION)
    SessionStore().create()
    return owner, clubmate

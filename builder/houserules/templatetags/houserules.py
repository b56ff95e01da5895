from django import template
from django.contrib.auth.models import AnonymousUser

from builder.accounts.models import User
from builder.houserules.services import announcements

register = template.Library()


@register.inclusion_tag("houserules/announcements.html")
def house_rule_announcements(user: User | AnonymousUser) -> dict[str, object]:
    return {"announcements": announcements.unread(user) if isinstance(user, User) else ()}

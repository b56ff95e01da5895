from django import template
from django.contrib.auth.models import AnonymousUser

from builder.accounts.models import User
from builder.houserules.services import announcements, drafts

register = template.Library()
register.filter(drafts.is_own_game)


@register.inclusion_tag("houserules/announcements.html")
def house_rule_announcements(user: User | AnonymousUser) -> dict[str, object]:
    return {"announcements": announcements.unread(user) if isinstance(user, User) else ()}

from datetime import UTC, datetime

import pytest

from builder.events.services import events, reports
from builder.events.services.access import event_access
from rules.engine.limits import Refused
from rules.models import RuleSet


def event_of(owner, club, game):
    member, rules = club.memberships.get(user=owner.user), RuleSet.objects.filter(key=game)[0]
    deadline = datetime(2999, 1, 1, tzinfo=UTC)
    event = events.create(member, rules, name="Open", deadline=deadline, time_zone="UTC")
    return event_access(owner.user, event.pk)


def test_a_format_can_ban_a_mixed_fleet_but_not_the_one_that_it_locks(owner, club):
    access, extras = event_of(owner, club, "acta"), {"banned_factions": ["league"]}
    saved = events.save_format(access, None, name="Round", values={}, extras=extras)
    assert "No Combined League" in reports.terms(saved)
    with pytest.raises(Refused, match="no list could be legal"):
        events.save_format(access, None, name="Round", values={"fleet": "league"}, extras=extras)

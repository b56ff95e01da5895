import io
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.utils import timezone

from builder.events.services import events, submissions
from builder.events.services.access import event_access
from builder.lists import edits, revisions, shares
from builder.lists.models import FleetList, Revision
from builder.upkeep import visits
from builder.upkeep.models import Visit
from rules.engine.limits import Refused
from tests.support.cast import now
from tests.support.lists import fleet

NARN = fleet("narn", "narn/gquan")


def tidy(*arguments):
    call_command("tidy", *arguments, stdout=(out := io.StringIO()))
    return out.getvalue()


def age(days):
    then = timezone.now() - timedelta(days)
    FleetList.objects.update(updated_at=then)
    Revision.objects.update(created_at=then)
    Visit.objects.update(day=then.date())


def rename(person, fleet_list, *names):
    for name in names:
        revisions.apply_edit(person.viewer, fleet_list.pk, edits.Settings(name=name))


def numbers(fleet_list):
    return sorted(fleet_list.revisions.values_list("number", flat=True))


def test_a_visitors_list_goes_after_three_years_and_a_users_never(visitor, narn):
    visitor.start(NARN)
    age(1090)
    assert "lists: 0" in tidy()
    age(1100)
    assert "lists: 0" in tidy("--visitor-days=2000")
    assert "Would remove abandoned lists: 1" in tidy("--dry-run")
    assert FleetList.objects.count() == 2
    assert "Removed abandoned lists: 1" in tidy()
    assert list(FleetList.objects.all()) == [narn]
    assert not Visit.objects.exists()


def test_opening_any_page_keeps_a_visitors_lists_and_is_noted_once_a_day(visitor):
    visitor.start(NARN)
    age(1100)
    visitor.read("/")
    assert "lists: 1" in tidy("--dry-run")
    del visitor.cookies[visits.COOKIE]
    visitor.read("/")
    assert "lists: 0" in tidy()


def test_a_visitors_printed_or_shared_list_stays(visitor):
    printed, shared, _ = (visitor.start(NARN) for _ in range(3))
    printed.revisions.update(printed=True)
    shares.create(shared)
    age(5000)
    tidy()
    assert set(FleetList.objects.all()) == {printed, shared}


def test_only_revisions_both_old_and_far_back_go_and_undo_stops_there(owner, narn):
    rename(owner, narn, *"bcdef")
    age(360)
    assert "revisions: 0" in tidy("--revisions=3")
    age(370)
    assert "revisions: 0" in tidy()
    assert "revisions: 3" in tidy("--revisions=3", "--dry-run")
    assert len(numbers(narn)) == 6
    tidy("--revisions=3")
    assert numbers(narn) == [4, 5, 6]
    assert [
        revisions.apply_edit(owner.viewer, narn.pk, edits.Undo()).evaluated.roster.name
        for _ in "12"
    ] == ["e", "d"]
    assert now(narn).revision.undo_to is None
    with pytest.raises(Refused, match="nothing to undo"):
        revisions.apply_edit(owner.viewer, narn.pk, edits.Undo())
    assert "Undid: Changed the list's name" in owner.read(f"/lists/{narn.pk}/history/")


def test_the_next_steps_of_undo_and_redo_stay_however_far_back_they_are(owner, narn):
    rename(owner, narn, *"bcdef")
    for _ in range(4):
        revisions.apply_edit(owner.viewer, narn.pk, edits.Undo())
    age(370)
    tidy("--revisions=3")
    assert numbers(narn) == [1, 8, 9, 10]
    assert (
        revisions.apply_edit(owner.viewer, narn.pk, edits.Undo()).evaluated.roster.name == "Kha'Ri"
    )
    assert [
        revisions.apply_edit(owner.viewer, narn.pk, edits.Redo()).evaluated.roster.name
        for _ in "12"
    ] == ["b", "c"]


@pytest.mark.parametrize("record", ["printed", "pinned", "submitted"])
def test_a_list_with_a_record_keeps_its_whole_history(owner, narn, club, record):
    if record == "printed":
        narn.revisions.update(printed=True)
    elif record == "pinned":
        shares.create(narn, fixed=True)
    else:
        terms = {"name": "Open", "deadline": timezone.now() + timedelta(1), "time_zone": "UTC"}
        event = events.create(owner.user.memberships.get(), narn.ruleset, **terms)
        access = event_access(owner.user, event.pk)
        raid = events.save_format(access, None, name="Raid", values={}, extras={})
        submissions.submit(access, raid, narn.revisions.get())
    rename(owner, narn, *"bcd")
    age(5000)
    tidy("--revisions=2")
    assert numbers(narn) == [1, 2, 3, 4]


def test_only_expired_sessions_go(owner, clubmate):
    Session.objects.filter(pk=owner.session.session_key).update(expire_date=timezone.now())
    assert "expired sessions: 1" in tidy()
    assert Session.objects.get().pk == clubmate.session.session_key


def test_a_limit_that_would_keep_nothing_is_refused():
    with pytest.raises(CommandError, match="--revisions must be from 2"):
        tidy("--revisions=0")

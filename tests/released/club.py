"""A small club that has used every part of the site."""

import json
from dataclasses import replace
from datetime import UTC, datetime

from allauth.account.models import EmailAddress, EmailConfirmation
from django.conf import settings
from django.contrib.admin.models import ADDITION, LogEntry
from django.contrib.auth.models import Group, Permission
from django.contrib.sessions.backends.db import SessionStore

from builder.accounts.models import User
from builder.accounts.viewer import Viewer, digest
from builder.api import tokens
from builder.battles import services as battles
from builder.clubs.services import library, members
from builder.collection import services as collection
from builder.events.services import organising, seats, submitting
from builder.exports import formats
from builder.houserules.services import uploads
from builder.lists.services import designs, sharing, writing
from builder.lists.services.examples import examples
from builder.lists.services.opening import open_list, open_roster, pinned
from builder.upkeep.services import retention
from rules.engine import edits, listfile
from rules.engine.roster import Roster
from tests.support import battlescribe
from tests.support.lists import fleet, pick


def populate():
    """Gives the owner's legal list."""
    owner, clubmate = _accounts()
    member = members.create(owner, "Tuesday Club")
    mate = members.join(clubmate, member.club)
    viewer, visitor = Viewer(owner), Viewer(visitor=digest("v" * 32))

    flagship = {**pick("narn/gquan", name="G'Tok 旗艦 🚀", notes='a\t"b"\n\\N'), "id": "flag"}
    roster = listfile.parse(fleet("narn", flagship, pick("narn/katoc", 2)), settings.LIMITS)
    narn = writing.create(viewer, open_roster(roster, viewer))
    writing.apply_edit(viewer, narn.pk, _more_flagships, "a key")
    opened = writing.undo(viewer, narn.pk).opened
    narn.refresh_from_db()
    formats.export(opened, "pdf")
    sharing.to_print(sharing.create(narn), opened.revision)
    library.comment(mate, library.share(member, narn), "Bring more fighters.")
    designs.save(viewer, opened, "flag")
    collection.record(viewer, "acta", {"narn/gquan": 1})
    battle = battles.start(viewer, opened)
    battles.make_move(battle, lambda play: "Looked at the table")

    deadline = datetime(2999, 1, 1, 12, 0, 0, 123456, UTC)
    event = organising.create(
        member, opened.ruleset, name="Open", deadline=deadline, time_zone="UTC"
    )
    seat = seats.seat(owner, event.pk)
    raid = organising.save_format(seat, None, name="Raid", values={}, extras={})
    submitting.submit(seat, raid, submitting.build(seat, raid, roster).revisions.get())

    army = next(r for (game, _), r in examples().items() if game == "tomorrows-war")
    writing.create(visitor, open_roster(army, visitor))
    retention.note_visit(visitor.visitor)

    files = {f"{n}.json": json.dumps(d).encode() for n, d in enumerate(battlescribe.documents())}
    data, _ = uploads.add(files, member.club)
    force = battlescribe.pick(battlescribe.FLEET, battlescribe.pick("admiral", count=2))
    void = Roster(data.game.key, name="Two admirals", selections=(force,))
    writing.create(Viewer(clubmate), pinned(void, data))
    return open_list(narn)


def _more_flagships(opened):
    return replace(opened, roster=edits.count_by(opened.roster, "flag", 9)), "Added nine"


def _accounts():
    owner = User.objects.create_superuser("owner", "owner@example.org", "a long password")
    clubmate = User.objects.create_user("clubmate")
    tokens.issue(owner, "Script")
    EmailConfirmation.create(EmailAddress.objects.create(user=owner, email=owner.email))
    group, permission = Group.objects.create(name="Readers"), Permission.objects.first()
    group.permissions.add(permission)
    clubmate.groups.add(group)
    clubmate.user_permissions.add(permission)
    LogEntry.objects.log_actions(owner.pk, Group.objects.all(), ADDITION)
    SessionStore().create()
    return owner, clubmate

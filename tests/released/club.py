"""A small club that has used every part of the site."""

import json
from datetime import UTC, datetime

from allauth.account.models import EmailAddress, EmailConfirmation
from django.conf import settings
from django.contrib.admin.models import ADDITION, LogEntry
from django.contrib.auth.models import Group, Permission
from django.contrib.sessions.backends.db import SessionStore

from builder.accounts.models import User
from builder.accounts.viewer import Viewer, digest
from builder.api import tokens
from builder.battles.services import battles, moves
from builder.battles.services.access import battle_access
from builder.battles.services.sent_moves import SentMove
from builder.clubs.services import library, members
from builder.collection import services as collection
from builder.collection.edits import CountEdit
from builder.events.services import events, submissions
from builder.events.services.access import event_access
from builder.exports.exporters import EXPORTERS
from builder.houserules.services import uploads
from builder.lists import designs, edits, revisions, shares
from builder.lists.evaluation import evaluate_list, evaluate_roster, pinned
from builder.lists.examples import examples
from builder.upkeep.services import retention
from rules.engine import listfile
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
    narn = revisions.create(viewer, evaluate_roster(roster, viewer))
    revisions.apply_edit(viewer, narn.pk, edits.Update(id="flag", count=10), "a key")
    evaluated = revisions.apply_edit(viewer, narn.pk, edits.Undo()).evaluated
    narn.refresh_from_db()
    EXPORTERS["pdf"].export(evaluated)
    shares.to_print(shares.create(narn), evaluated.revision)
    library.comment(mate, library.share(member, narn), "Bring more fighters.")
    designs.save(viewer, evaluated, "flag")
    collection.change(viewer, "acta", CountEdit({"narn/gquan": 1}).apply)
    battle = battles.start(viewer, evaluated)
    moves.record(battle_access(viewer, battle.pk), SentMove(id="first", stage=1))

    deadline = datetime(2999, 1, 1, 12, 0, 0, 123456, UTC)
    event = events.create(
        member, evaluated.ruleset, name="Open", deadline=deadline, time_zone="UTC"
    )
    access = event_access(owner, event.pk)
    raid = events.save_format(access, None, name="Raid", values={}, extras={})
    submissions.submit(access, raid, submissions.build(access, raid, roster).revisions.get())

    army = next(r for (game, _), r in examples().items() if game == "tomorrows-war")
    revisions.create(visitor, evaluate_roster(army, visitor))
    retention.note_visit(visitor.visitor)

    files = {f"{n}.json": json.dumps(d).encode() for n, d in enumerate(battlescribe.documents())}
    [(data, _)] = uploads.add(files, member.club)
    force = battlescribe.pick(battlescribe.FLEET, battlescribe.pick("admiral", count=2))
    void = Roster(data.game.key, name="Two admirals", selections=(force,))
    revisions.create(Viewer(clubmate), pinned(void, data))
    return evaluate_list(narn)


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

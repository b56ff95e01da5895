"""Every route, as each of the cast, with the owner's ids in the address and in the body."""

import io
import json
import zipfile
from datetime import UTC, datetime
from types import SimpleNamespace
from urllib.parse import urlencode

import pytest
from django.db import transaction
from django.urls import reverse

from builder.accounts.visitors import COOKIE
from builder.api import tokens
from builder.battles.models import Battle
from builder.battles.services import battles
from builder.clubs.models import ClubRuleSet
from builder.clubs.services import library
from builder.events.services import events, submissions
from builder.events.services.access import event_access
from builder.houserules.owners import Player
from builder.houserules.services import drafts
from builder.houserules.services.own_games import armoury
from builder.houserules.services.upload_tasks import Upload
from builder.lists import designs, folders, shares
from builder.lists.models import Revision
from builder.notices.models import Subscription
from builder.tasks import services as tasks
from rules import store
from rules.engine.catalogue import Entry
from tests.support.audiences import ROUTES, routes
from tests.support.campaigns import Season
from tests.support.cast import Person, newest, now
from tests.support.games import example_game
from tests.support.lists import army, bundled, pdf_text, pick
from tests.support.server import ROOT
from tests.support.tournaments import next_round

SECRETS = {"zzprivate", "zzhidden", "zznotes", "zzdraft", "zzlibrary", "zzhouse"}
MAY_SEE = {
    "owner": SECRETS,
    "clubmate": {"zzlibrary", "zzhouse"},
    "outsider": set(),
    "visitor": set(),
}


def house_rules(club, secret):
    base = bundled("tomorrows-war").catalogue
    entry = Entry(key="special", name=secret, kind="strike", cost=1)
    changes = {"key": "ours", "based_on": base.name, "entries": (*base.entries, entry)}
    ruleset = store.create_draft(base.model_copy(update=changes))
    ClubRuleSet.objects.create(club=club, ruleset=ruleset)
    return ruleset


@pytest.fixture
def world(owner, club):
    store.publish(rules := house_rules(club, "zzhouse"))
    draft, member = house_rules(club, "zzdraft"), club.memberships.get(user=owner.user)

    personal = drafts.copy(Player(owner.user), newest("gothic"), "zzprivate")
    game = drafts.create_game(member, example_game("zzdraft"))
    parts = {"game-faction": "wardens", "game-stat": "move", "game-unit": "wardens/marshal"}
    parts |= {
        "game-weapon": next(iter(armoury(store.catalogue(game)))),
        "game-weapon-stat": "range",
    }

    def start(name, *selections):
        unit = {**pick("leader", name=name, notes="zznotes"), "id": "unit"}
        document = army(unit, *selections, name=name, notes="zznotes")
        return owner.start({**document, "ruleset": vars(rules.ref)})

    private, shared, hidden = (start(n, "special") for n in ("zzprivate", "zzlibrary", "zzhidden"))
    listing = library.share(member, shared)
    deadline = datetime(2999, 1, 1, tzinfo=UTC)
    event = events.create(member, rules, name="Open", deadline=deadline, time_zone="UTC")
    access = event_access(owner.user, event.pk)
    event_format = events.save_format(access, None, name="Round", values={}, extras={})
    submission = submissions.submit(access, event_format, now(hidden).revision)
    event.players.create(name="Walk-in")
    game_one = next_round(access).pairings.get()
    design = designs.save(owner.viewer, now(private), "unit")
    tokens.issue(owner.user, "zzprivate")
    (stranger := Person()).start(army())
    subscription = Subscription.objects.create(user=owner.user, address=owner.user.email)
    upload = {"club": club.pk}
    battle, open_battle = (
        battles.start(owner.viewer, now(one)) for one in (private, start("Open"))
    )
    Battle.objects.filter(pk=open_battle.pk).update(report_token="report")
    season, rival = Season(club, owner, ruleset=rules), Person("rival")
    club.memberships.create(user=rival.user)
    legal = json.loads(
        (ROOT / "fixtures/tomorrows-war/examples/mechanised-platoon.json").read_text()
    )
    roster, _ = (
        season.join(one, {**legal, "name": "zzlibrary", "notes": "zznotes"})
        for one in (owner, rival)
    )
    arguments = {
        "campaign_id": season.campaign.pk,
        "roster_id": roster.pk,
        "engagement_id": season.ready(owner, rival, points=(9_999, 9_999)).pk,
        "entry_number": 2,
        "ship_key": season.fleet(owner).ships[0].key,
        "order_key": "spend",
        "list_id": private.pk,
        "folder_id": folders.named(owner.viewer, "zzprivate").pk,
        "number": 1,
        "battle_id": battle.pk,
        "address": private.get_absolute_url()[1:],
        "design_id": design.pk,
        "share_id": shares.create(private).pk,
        "club_id": club.pk,
        "member_id": member.pk,
        "comment_id": library.comment(member, listing, "zzlibrary").pk,
        "event_id": event.pk,
        "format_id": event_format.pk,
        "player_id": submission.player_id,
        "submission_id": submission.pk,
        "pairing_id": game_one.pk,
        "token_id": owner.user.tokens.get().pk,
        "ruleset_id": draft.pk,
        "key": "ours",
        "version": rules.version,
        "entry_key": "special",
        "game": "acta",
        "slug": "rangers",
        "task_id": tasks.start(Upload, "zzprivate", upload, total=1, owner=owner.user).pk,
        "uidb36": "1",
        "notice_id": 1,
    }
    in_library = "listing comment delete-comment withdraw api:library-detail api:library-export"
    in_library += " api:comment-list api:comment-detail"
    special = {name: {"list_id": shared.pk} for name in in_library.split()} | {
        # A link may show the entries that its list uses, but no others.
        "shared": {"token": shares.create(start("Public")).token},
        "campaign-ship-order": {"order_key": "rename"},
        "house-revise": {"ruleset_id": rules.pk},
        **{name: {"ruleset_id": game.pk} for name in ROUTES if name.startswith("game-")},
        **{name: {"ruleset_id": game.pk, "key": key} for name, key in parts.items()},
        "give-game": {"ruleset_id": personal.pk},
        "delete-game": {"ruleset_id": personal.pk},
        "house-priced": {"key": "extra"},
        "house-entry": {"key": "special"},
        "house-constraint": {"key": "support-share"},
        "house-limit": {"key": "at-most"},
        "house-price": {"key": "grid"},
        "house-rates": {"key": "dice"},
        "house-setting": {"key": "supply_adjustment"},
        "join-battle": {"token": open_battle.sides.get(number=1).token},
        "shared-report": {"token": "report"},
        "confirm-mail": {"token": subscription.confirm_token},
        "unsubscribe": {"token": subscription.stop_token},
        "join": {"token": club.invitation},
        "recover": {"token": stranger.cookies[COOKIE].value},
    }
    named = {**army(), "ruleset": vars(rules.ref)}
    form = {
        "list": private.pk,
        "fleet_list": private.pk,
        "a": private.get_absolute_url(),
        "b": submission.get_absolute_url(),
        "op": "add-design",
        "which": design.pk,
        "design": design.pk,
        "entry": "special",
        "to": "ours.1",
        "ruleset": rules.pk,
        "source": rules.pk,
        "format": event_format.pk,
        "text": json.dumps({**named, "selections": [pick("special")]}),
    }
    bodies = [
        {**named, "selections": [pick("special")]},
        {"format": event_format.pk, "list": private.pk},
        {"list": private.pk},
    ]
    return SimpleNamespace(arguments=arguments, special=special, form=form, bodies=bodies)


def requests(person, name, url, world):
    """Each way of asking. Redirects are followed, so a list that was made is also read."""
    if name.startswith("api:"):
        yield lambda: person.get(url + ("?as=json" if "export" in name else ""))
        yield lambda: person.delete(url)
        for body in world.bodies:
            yield lambda body=body: person.post(url, body, "application/json")
        yield lambda: person.put(
            url, world.bodies[0], "application/json", headers={"If-Match": "*"}
        )
    else:
        # Joining is how an outsider comes to see the club's things.
        follow = name not in ("join", "join-battle")
        yield lambda: person.get(f"{url}?{urlencode(world.form)}", follow=follow)
        yield lambda: person.post(url, world.form, follow=follow)


def readable(response):
    content = response.getvalue()
    if content.startswith(b"%PDF"):
        return pdf_text(content).lower()
    if content.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(content))
        return str([archive.read(name) for name in archive.namelist()])
    return content.decode()


def got_in(response):
    sent_to_sign_in = any("/sign-in/?" in url for url, _ in getattr(response, "redirect_chain", ()))
    return response.status_code not in (401, 403, 404, 405) and not sent_to_sign_in


def test_every_route_is_known():
    assert sorted(name for name, _ in routes()) == sorted(ROUTES)


@pytest.mark.sqlite
@pytest.mark.parametrize("who", MAY_SEE)
def test_no_route_shows_or_changes_what_is_not_yours(request, owner, world, who):
    person = request.getfixturevalue(who)
    own = person.start(army())
    if person.user:
        person.defaults["HTTP_AUTHORIZATION"] = f"Bearer {tokens.issue(person.user, 'walk')}"
    cookies, entered, seen = str(person.cookies), set(), set()
    owners_revisions = Revision.objects.filter(
        fleet_list__owner=owner.user, fleet_list__binned_at=None
    )
    before = owners_revisions.count()
    for name, needs in routes():
        given = world.arguments | world.special.get(name, {})
        variants = [given, {**given, "list_id": own.pk}] if "list_id" in needs else [given]
        for arguments in variants:
            url = reverse(name, kwargs={key: arguments[key] for key in needs})
            for send in requests(person, name, url, world):
                with transaction.atomic():
                    response = send()
                    assert who == "owner" or owners_revisions.count() == before, url
                    transaction.set_rollback(True)
                person.cookies.clear()
                person.cookies.load(cookies.replace("Set-Cookie: ", ""))
                assert response.status_code < 500, url
                text = readable(response)
                seen |= {secret for secret in SECRETS if secret in text}
                assert seen <= MAY_SEE[who], url
                if arguments is given and got_in(response):
                    entered.add(name)
    assert entered == {name for name, audience in ROUTES.items() if who in audience}
    assert seen == MAY_SEE[who]


def test_the_admin_is_for_staff_alone(owner, visitor):
    for person in (owner, visitor):
        assert not got_in(person.get("/admin/rules/entry/", follow=True))


def test_a_former_members_list_keeps_working(owner, clubmate, club, world):
    theirs = clubmate.start(json.loads(world.form["text"]))
    club.memberships.filter(user=clubmate.user).delete()
    clubmate.edit(theirs, op="add", entry="special")
    assert now(theirs).verdict.spent == 2
    assert clubmate.get("/new/ours/").status_code == 404

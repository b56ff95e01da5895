"""A game of one's own, through its pages."""

import base64
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from builder.accounts import registry
from builder.clubs.services import members
from builder.events.services import events, submissions
from builder.events.services.access import event_access
from builder.houserules.gamesheet import writer
from builder.houserules.owners import Player
from builder.houserules.services import drafts, own_games
from builder.imports import importer
from builder.lists import shares
from builder.lists.models import FleetList
from rules import store
from rules.engine.roster import Roster
from rules.games import evaluator_for
from rules.models import RuleSet
from tests.builder.houserules.conftest import Draft, Submitted
from tests.support.cast import now, text_of
from tests.support.games import EXAMPLE, game_from

SHEET = b"Name,Points,Move,Max\nScout,10,6,2\nBoss,30,4,1\n"


class Game(Draft):
    def __init__(self, person, url):
        self.person, self.ruleset = person, RuleSet.objects.get(pk=url.split("/")[2])
        self.url = f"/my-games/{self.ruleset.pk}/"

    def remove(self, page):
        return self.send(page, {"delete": ""})


def previewed(person, data, url="/my-games/spreadsheet/"):
    """What the preview's first form would send."""
    page = person.post(url, {"file": SimpleUploadedFile("Our_game.csv", data)}).content.decode()
    return Submitted(page.partition("</form>")[0].rpartition("<form")[2].partition(">")[2]).values


def published(person, data=SHEET):
    reply = person.post("/my-games/spreadsheet/", previewed(person, data) | {"publish": ""})
    return RuleSet.objects.filter(key=reply.url.split("/")[2]).first()


def list_of(ruleset, *entries):
    picks = [{"entry": entry} for entry in entries]
    return {"game": ruleset.game.key, "settings": {"points": 50}, "selections": picks}


@pytest.fixture
def blank(owner):
    form = {"name": "Mine", "unit": "credits", "points": 50}
    return Game(owner, owner.post("/my-games/blank/", form).url)


@pytest.fixture
def example(owner):
    form = {"data": base64.b64encode(EXAMPLE).decode(), "seen": "new"}
    return Game(owner, owner.post("/my-games/spreadsheet/", form).url)


def test_a_blank_game_is_filled_in_by_forms(blank):
    for name in ("Orcs", "Elves"):
        blank.save("game/new-faction/", {"name": name})
    blank.save("game/new-stat/", {"label": "Wounds", "track": "on"})
    blank.save("game/new-weapon-stat/", {"label": "Range"})
    unit = {"name": "Boss", "cost": 30, "stats.wounds": 3, "weapons": "2x Axe", "traits": "Tough"}
    blank.save("game/new-unit/", unit)
    (axe,) = own_games.armoury(blank.catalogue)
    blank.save(f"game/weapons/{axe}/", {"stats.range": '2"'})
    blank.save("game/trait/?name=Tough", {"text": "It ignores the first hit."})
    game = blank.catalogue
    boss = game.entry["orcs/boss"]
    assert (boss.stats, [w.stats for w in boss.weapons]) == ({"wounds": 3}, [{"range": '2"'}] * 2)
    assert own_games.explanations(game) == [("Tough", "It ignores the first hit.")]
    document = list_of(blank.ruleset, "orcs/boss", "orcs/boss") | {"settings": {"faction": "elves"}}
    assert blank.errors(document) == {"over-budget", "own-faction"}
    assert "60 credits" in " ".join(p.message for p in blank.verdict(document).problems)
    assert game_from(writer.workbook(game), game) == game


def test_a_game_with_no_units_is_not_published(blank):
    reply = blank.person.post(f"{blank.url}publish/", blank.filled("publish/"), follow=True)
    assert "no units yet" in text_of(reply)


def test_every_form_sent_as_it_stands_changes_nothing(example):
    before = example.catalogue
    pages = ["edit", "factions/raiders", "stats/wounds", "weapon-stats/dice"]
    pages += [f"units/{key}" for key in before.entry]
    pages += [f"weapons/{key}" for key in own_games.armoury(before)]
    for page in (*(f"{page}/" for page in pages), "trait/?name=Hidden"):
        example.save(f"game/{page}")
        assert example.catalogue == before, page


def test_a_renamed_stat_keeps_its_values_and_a_removed_one_loses_them(example):
    example.save("game/stats/move/", {"label": "Speed"})
    example.remove("game/stats/save/")
    example.remove("game/weapon-stats/range/")
    gun = example.catalogue.entry["hired-gun"]
    assert (gun.stats, gun.weapons[0].stats) == ({"move": 6, "wounds": 2}, {"dice": 1})


@pytest.mark.parametrize(
    ("page", "form", "cause"),
    [
        ("new-faction/", {"name": " raiders"}, "already a faction"),
        ("new-stat/", {"label": "Points"}, "meaning of its own"),
        ("new-unit/", {"name": "CHIEF", "faction": "raiders", "cost": 1}, "already a unit"),
        ("new-unit/", {"name": "A\x01", "cost": 1}, "control character"),
        ("new-weapon/", {"name": "Club"}, "Tick the units"),
        ("factions/raiders/", {"delete": ""}, "still has units"),
        ("units/wardens/marshal/", {"delete": ""}, "no unit to apply to"),
    ],
)
def test_a_change_that_would_spoil_the_game_is_refused(example, page, form, cause):
    assert cause in example.refusal(f"game/{page}", form)


def test_a_minimum_binds_each_faction_from_when_it_can_field_it(example):
    def errors(*entries):
        document = list_of(example.ruleset, *entries) | {"settings": {"faction": "ghosts"}}
        return [p.message for p in example.verdict(document).problems if p.severity == "error"]

    example.save("game/new-faction/", {"name": "Ghosts"})
    example.save(
        "game/new-unit/", {"name": "Shade", "faction": "ghosts", "group": "Troops", "cost": 5}
    )
    assert errors("ghosts/shade", "hired-gun") == []
    example.save(
        "game/new-unit/", {"name": "Lich", "faction": "ghosts", "group": "leader", "cost": 9}
    )
    assert "at least 1 leader" in errors("ghosts/shade", "hired-gun")[0]


def test_a_removed_unit_takes_its_own_limits_with_it(example):
    before = {row.name for row in example.catalogue.constraints}
    example.remove("game/units/wardens/marksman/")
    gone = before - {row.name for row in example.catalogue.constraints}
    assert gone == {"Limit on the Marksman", "What goes with the Hired gun"}


def test_a_limit_follows_its_units_new_name(example):
    example.save("game/units/raiders/chief/", {"name": "Warlord"})
    names = " ".join(row.name for row in example.catalogue.constraints)
    assert ("Warlord" in names, "Chief" in names) == (True, False)


def test_house_rules_have_no_pages_for_a_whole_game(acta):
    pages = ("game/", "game/edit/", "game/spreadsheet/", "game.xlsx")
    assert {acta.person.get(acta.url + page).status_code for page in pages} == {404}


def test_a_preview_stores_nothing_and_a_second_press_adds_nothing(owner):
    form = previewed(owner, SHEET) | {"publish": ""}
    assert not RuleSet.objects.filter(public=False).exists()
    assert len({owner.post("/my-games/spreadsheet/", form).url for _ in range(2)}) == 1
    assert [str(one) for one in drafts.owned(Player(owner.user))] == ["Our game, version 1"]


def test_a_second_upload_is_the_next_version_and_lists_move_to_it(owner):
    first = published(owner)
    mine = owner.start(list_of(first, "scout", "boss"))
    form = previewed(owner, b"Name,Pts\nNewcomer,5\nboss,35\nScout,10\n")
    second = Game(owner, owner.post("/my-games/spreadsheet/", form).url)
    assert "40 of 50" in second.person.read(f"{second.url}publish/").replace(" / ", " of ")
    second.save("publish/")
    second.ruleset.refresh_from_db()
    moved = now(mine).under(second.ruleset).verdict
    assert (second.ruleset.key, second.ruleset.version) == (first.key, 2)
    assert (moved.legal, moved.spent, moved.terms) == (True, 45, ())


def test_a_preview_of_a_draft_that_has_since_changed_is_shown_again(example):
    url = f"{example.url}game/spreadsheet/"
    form = {"data": base64.b64encode(EXAMPLE).decode(), "seen": example.catalogue.digest}
    example.save("game/units/hired-gun/", {"cost": 21})
    assert "Check this new preview" in text_of(example.person.post(url, form))
    assert example.catalogue.entry["hired-gun"].cost == 21


def test_two_owners_games_of_one_name_stay_apart(owner, outsider, visitor):
    mine, theirs = published(owner), published(outsider, SHEET.replace(b"Boss", b"Secret"))
    assert mine.game.key != theirs.game.key
    assert now(owner.start(list_of(theirs, "secret"))).ruleset is None
    link = shares.create(outsider.start(list_of(theirs, "scout"))).get_absolute_url()
    page = visitor.read(link)
    assert ("Scout" in page, "Secret" in page) == (True, False)


def test_a_list_goes_out_as_a_file_and_as_text_and_comes_back(owner):
    mine = owner.start(list_of(published(owner), "scout", "boss"))
    page = shares.create(mine).get_absolute_url()
    for kind in ("json", "txt"):
        text = owner.get(page, {"as": kind}).getvalue()
        back = importer.open_any(text, owner.viewer)
        assert (back.ruleset, back.verdict.spent) == (now(mine).ruleset, 40)


def test_a_game_given_to_a_club_gets_events_that_outlive_its_maker(owner, clubmate, member):
    ruleset = published(clubmate)
    early = clubmate.start(list_of(ruleset, "boss"))
    maker = member.club.memberships.get(user=clubmate.user)
    members.set_role(member, maker, "organiser")
    clubmate.post(f"/my-games/{ruleset.pk}/give/", {"club": member.club_id})
    deadline = datetime(2999, 1, 1, tzinfo=UTC)
    event = events.create(member, ruleset, name="Open", deadline=deadline, time_zone="UTC")
    access = event_access(owner.user, event.pk)
    round_one = events.save_format(access, None, name="One", values={"points": 50}, extras={})
    entered = submissions.submit(
        event_access(clubmate.user, event.pk), round_one, now(early).revision
    )
    events.reveal(access)
    registry.delete(clubmate.user)
    assert "30 of 50 points" in owner.read(entered.get_absolute_url())


def test_a_club_gets_a_game_that_its_members_can_use(owner, clubmate, member):
    url = f"/clubs/{member.club_id}/rules/spreadsheet/"
    assert clubmate.get(url).status_code == 403
    owner.post(url, previewed(owner, SHEET, url) | {"publish": ""})
    ruleset = drafts.owned(member).get()
    assert not now(clubmate.start(list_of(ruleset, "boss", "boss"))).verdict.legal
    assert store.catalogue(ruleset).name == "Our game"


def test_a_game_with_no_usual_size_asks_for_one_and_keeps_the_faction(owner):
    player, game = Player(owner.user), game_from("Name,Faction,Points\nA,Frogs,5\nB,Rats,5")
    game = own_games.with_basics(game, replace(own_games.basics_of(game), points=None))
    draft = drafts.create_game(player, game)
    rules = drafts.publish(player, draft, draft.digest)
    text = text_of(owner.post(f"/new/{rules.key}/", {"faction": "rats", "value.points": ""}))
    assert "Fill in Points to start the list." in text
    assert "Start with Rats" in text
    assert not FleetList.objects.exists()
    problems = evaluator_for(game).evaluate(Roster(game.game.key)).verdict.problems
    assert {"Set it to Frogs or Rats.", "Set it to a whole number from 1 to 1,000,000."} <= {
        problem.remedy for problem in problems
    }

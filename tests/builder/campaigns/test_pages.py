"""The pages of a campaign, for every game."""

import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from builder.campaigns import next_steps
from builder.campaigns.forms.report import ReportForm
from builder.campaigns.forms.setup import PlacesForm, RulesForm
from builder.campaigns.services import engagements, forces, players, reports
from builder.houserules.services import uploads
from rules.engine.limits import Refused
from tests.support.campaigns import NARN, Season
from tests.support.cast import newest, now, queries, text_of
from tests.support.datafiles import data, rosz
from tests.support.lists import fleet, pdf_text, pick
from tests.support.server import ROOT

EXAMPLES = {
    "acta": "narn-raid",
    "gothic": "imperial-patrol",
    "ship-types": "carrier-group",
    "tomorrows-war": "mechanised-platoon",
    "vargr": "deneb-task-force",
}


def example(game):
    return json.loads((ROOT / f"fixtures/{game}/examples/{EXAMPLES[game]}.json").read_text())


def as_shown(form):
    values = {one.html_name: one.value() for one in form}
    return {name: value for name, value in values.items() if value is not None}


def play_a_turn(season, first, second, points):
    """Everything goes to battle through the editor, and the first ship is lost."""
    battle = season.arrange(first, second, points=(points, points))
    draft = forces.draw(season.at(first), battle.pk)
    places = [line.id for line in now(draft).verdict.every_line() if line.container] or [None]
    for place in places:
        for offer in now(draft).evaluation.offers(place):
            first.edit(draft, op="add", entry=offer.entry, id=place or "")
    assert "Send to battle" in first.read(draft.get_absolute_url())
    forces.send(season.at(first), battle.pk, seen=now(draft).revision.number)
    season.send(second, battle)
    engagements.take_to_table(season.at(first), battle.pk)
    book, doomed = season.book, season.fleet(first).ships[0]
    battle = book.engagement(battle.pk)
    form = as_shown(ReportForm(None, book, battle, reports.from_table(book, battle)))
    url = battle.get_absolute_url()
    assert first.post(f"{url}report/", form | {f"{doomed.key}-fate": "lost"}).status_code == 302
    second.post(f"{url}act/", {"do": "confirm", "seen": 1})
    season.advance(2)
    assert [ship.key for ship in season.book.state.ships.values() if ship.fate] == [doomed.key]
    roster = season.at(first).player.get_absolute_url()
    pages = [season.url, url, roster, f"{season.url}rules/", f"{season.url}ships/{doomed.key}/"]
    pages += dict.fromkeys(re.findall(r'href="([^"]*/orders/[^"]*)"', first.read(roster)))
    assert all("Border War" in first.read(page) for page in pages)
    assert "roll of honour" in pdf_text(first.get(f"{roster}roster.pdf").content).lower()


@pytest.mark.parametrize("game", EXAMPLES)
def test_any_game_plays_a_turn(club, owner, clubmate, game):
    season, document = Season(club, owner, game), example(game)
    for person in (owner, clubmate):
        season.join(person, document)
    play_a_turn(
        season, owner, clubmate, 20 if game == "acta" else document["settings"].get("points")
    )
    before = len(season.fleet(owner).ships)
    season.award(owner, 100)
    newcomers = fleet("narn", "narn/katoc") if game == "acta" else document
    season.order(owner, "reinforce-from-list", list=owner.start(newcomers).pk)
    assert len(season.fleet(owner).ships) == before + (1 if game == "acta" else before)


def test_an_uploaded_game_plays_a_turn(club, owner, clubmate):
    [(ruleset, _)] = uploads.add(data(), None)
    season = Season(club, owner, ruleset=ruleset)
    for person in (owner, clubmate):
        made = person.post("/import/", {"file": SimpleUploadedFile("Patrol.rosz", rosz())})
        players.join(season.at(person), made.url.split("/")[2], {})
    play_a_turn(season, owner, clubmate, None)


def test_vargr_draws_replacements_and_keeps_plots_secret_until_their_week(club, owner, clubmate):
    season = Season(club, owner, "vargr")
    player, world = season.join(clubmate, example("vargr")), season.book.rules.setup.places[0]
    grant = {"place": world.key, "reason": "Home", "price": 0}
    owner.post(f"{player.get_absolute_url()}orders/grant/", grant)
    assert "plots 3 weeks ahead, up to week 4" in clubmate.read(season.url)
    season.order(clubmate, "plot", week=2, orders="Jump to Regina")
    with pytest.raises(Refused, match="plotted already"):
        season.order(clubmate, "plot", week=2, orders="Hold")
    pages = (player.get_absolute_url(), f"{season.url}ledger/", f"{season.url}ledger/4/")
    assert ["Regina" in one.read(page) for one in (clubmate, owner) for page in pages] == [
        True
    ] * 3 + [False] * 3
    season.advance(2)
    assert all("Regina" in owner.read(page) for page in pages)
    assert 2 <= season.money(clubmate) - world.income <= 12


def test_the_organiser_changes_figures_resources_and_places(season, owner, clubmate):
    assert "one fan source" in clubmate.read(season.url)
    rules, stale = as_shown(RulesForm(None, season.book)), as_shown(PlacesForm(None, season.book))
    changes = {"figure:skirmish": 7, "resource-1.name": "Fuel", "resource-1.income": 3}
    for _ in range(2):
        assert owner.post(f"{season.url}rules/change/", rules | changes).status_code == 302
    assert (
        season.book.entries[3:][0].reason
        == "RR for skirmish level: 6 → 7; Added Fuel (0 to start, 3 income)"
    )
    assert "Changed from 6" in clubmate.read(f"{season.url}rules/")

    depot = {"place-1.name": "Depot", "place-1.income": 2}
    assert "has changed the campaign" in text_of(owner.post(f"{season.url}places/", stale | depot))
    places = as_shown(PlacesForm(None, season.book)) | depot | {"place-1.resource": "resource-1"}
    owner.post(f"{season.url}places/", places)
    roster = season.at(clubmate).player.get_absolute_url()
    owner.post(f"{roster}orders/grant/", {"place": "place-1", "reason": "Home"})
    season.advance()
    season.order(clubmate, "reinforce", entry="narn/katoc")
    assert season.fleet(clubmate).balances == {"rr": 10 - 7, "resource-1": 3 + 2}
    without = as_shown(PlacesForm(None, season.book)) | {"place-1.name": ""}
    assert "must stay" in text_of(owner.post(f"{season.url}places/", without))


def test_a_players_text_stays_text(season, clubmate):
    name = '<b>#panic("x")</b> $'
    season.order(clubmate, "rename", "G'Tok", name=name)
    roster = season.at(clubmate).player.get_absolute_url()
    for page in (roster, f"{season.url}ledger/", f"{season.url}ships/{season.ship(name).key}/"):
        assert b"&lt;b&gt;#panic" in clubmate.get(page).content
        assert b"<b>#panic" not in clubmate.get(page).content
    assert name in pdf_text(clubmate.get(f"{roster}roster.pdf").content)


def test_pages_take_the_same_queries_at_two_sizes(
    season, owner, clubmate, rival, django_assert_num_queries
):
    battle = season.ready(clubmate, rival)
    season.settle(battle)
    season.arrange(clubmate, rival)
    roster, ship = season.at(clubmate).player.get_absolute_url(), season.ship("G'Tok").key
    pages = [season.url, roster, f"{season.url}ledger/", f"{season.url}ships/{ship}/"]
    pages += [battle.get_absolute_url(), f"/clubs/{season.campaign.club_id}/campaigns/"]

    def counts():
        clubmate.get(season.url)
        return [queries(lambda page=page: clubmate.get(page)) for page in pages]

    small = counts()
    season.join(owner, fleet("narn", pick("narn/katoc", 9)))
    Season(season.campaign.club, owner).join(clubmate, NARN)
    for name in ("Katoc 1", "Katoc 2"):
        season.award(clubmate, 6)
        season.order(clubmate, "reinforce", entry="narn/katoc", name=name)
        season.arrange(owner, clubmate)
    assert counts() == small
    with django_assert_num_queries(3):
        assert len(list(next_steps.agenda(clubmate.user))) == 4


def test_the_chart_names_fleets_as_the_standings_do(season, clubmate):
    legend = clubmate.get(season.url).text.partition("<figcaption>")[2]
    assert "<bdi>Lion</bdi>" in legend.partition("</figcaption>")[0]


def test_a_long_resource_has_a_short_column_and_a_singular(club, owner):
    setup = Season(club, owner, "vargr").book.rules.setup
    assert setup.money.short_name == "RP"
    assert [setup.in_words(n) for n in (1, 10)] == ["1 replacement point", "10 replacement points"]


def test_the_last_player_is_told_that_the_others_have_left(season, clubmate, rival):
    players.set_active(season.at(rival), season.at(rival).player.pk, False)
    page = clubmate.read(season.url)
    assert ("Everyone else has left" in page, "a second player" in page) == (True, False)


def test_a_battles_force_is_not_offered_as_a_starting_list(club, season, owner, clubmate, rival):
    forces.draw(season.at(clubmate), season.arrange(clubmate, rival).pk)
    offered = players.starting_lists(Season(club, owner).at(clubmate))
    assert [one.name for one in offered] == ["Kha'Ri"]


@pytest.mark.parametrize(("game", "told"), [("gothic", True), ("acta", False)])
def test_the_organiser_is_told_when_nothing_pays_an_income(club, owner, game, told):
    page = owner.read(Season(club, owner, game, own_places=False).url)
    assert ("Nothing pays an income" in page) == told


def test_a_signed_out_person_is_sent_to_sign_in_whether_or_not_it_exists(season, visitor):
    for page in (season.url, "/campaigns/nothing/"):
        assert visitor.get(f"{page}ledger/").url == f"/account/sign-in/?next={page}ledger/"
        assert visitor.post(f"{page}advance/").url == f"/account/sign-in/?next={page}"


def test_an_organiser_who_does_not_play_is_led_to_the_battles(season, owner, clubmate, rival):
    assert next_steps.for_player(season.at()).action == "Arrange a battle"
    battle = season.ready(clubmate, rival)
    assert next_steps.for_player(season.at()) is None
    assert f"{season.url}join/" in owner.read(season.url)
    battle.refresh_from_db()
    reports.propose(season.at(clubmate), battle.pk, season.report(), battle.version)
    assert next_steps.for_player(season.at()).action == "Check the report"


def test_a_new_campaign_is_offered_only_the_newest_version_of_a_rule_set(club, owner):
    old, new = newest("acta"), newest("acta")
    new.pk, new.version, new.digest = None, old.version + 1, "another"
    new.save()
    page = owner.read(f"/clubs/{club.pk}/campaigns/new/")
    assert [f'<option value="{one.pk}"' in page for one in (old, new)] == [False, True]


def test_a_battles_force_is_not_among_the_lists_to_carry_on_with(season, clubmate, rival):
    draft = forces.draw(season.at(clubmate), season.arrange(clubmate, rival).pk)
    home = clubmate.read("/")
    assert ("Carry on" in home, draft.get_absolute_url() in home) == (True, False)


def test_strength_leaves_out_what_is_paid_for_the_whole_force_and_says_so(club, owner):
    season, document = Season(club, owner, "tomorrows-war"), example("tomorrows-war")
    season.join(owner, document)
    verdict = now(owner.start(document)).verdict
    assert (verdict.spent, sum(one.points for one in verdict.charges)) == (994, 200)
    assert season.fleet(owner).strength == 794
    assert "What the list pays for the whole force" in owner.read(season.url)

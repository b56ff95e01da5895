"""Reversals, joining and leaving, limits, and an account's part in the record."""

import json

import pytest

from builder.accounts import registry
from builder.campaigns.services import players, reversals, turns
from builder.clubs.services import members
from builder.notices import agenda, kinds
from builder.profile import deletion
from rules.engine.limits import Refused, TooLarge
from tests.support.campaigns import NARN
from tests.support.interleaving import stored
from tests.support.lists import fleet, pick


@pytest.fixture
def fought(season, clubmate, rival):
    """The Narn win the first target, and pay 4 of their 15 RR for a repair."""
    told = {"G'Tok": {"marks": {"damage": 20}}, "Talon": {"fate": "lost"}}
    battle = season.settle(season.ready(clubmate, rival, place="target-1"), told, winner=0)
    return battle, season.order(clubmate, "repair", "G'Tok")


def test_a_reversal_first_shows_what_else_it_touches(season, owner, clubmate, fought):
    battle, repair = fought
    page = owner.read(battle.get_absolute_url())
    for words in (
        "Repaired G'Tok",
        "RR: 11 → -4",
        "would owe 4 RR",
        "Destroyed → Ready",
        "ives up",
    ):
        assert words in page
    assert "would owe" not in owner.read(battle.get_absolute_url(), along=repair.number)
    assert season.money(clubmate) == 11


def test_a_reversal_adds_entries_and_the_battle_can_be_reported_again(season, clubmate, fought):
    battle, repair = fought
    before = stored("campaigns")["campaigns.Entry"]
    for _ in range(2):
        reversals.reverse(season.at(), battle.number, "Wrong table", along=[repair.number])
    after = stored("campaigns")["campaigns.Entry"]
    assert after[:-2] == before
    assert [row["reverses"] for row in after[-2:]] == [repair.number, battle.number]
    assert (season.money(clubmate), season.book.state.holders) == (0, {})
    season.settle(battle.engagement, {"G'Tok": {"marks": {"damage": 2}}}, winner=1)
    assert (season.ship("G'Tok").marks["damage"], season.ship("Talon").fate) == (2, "")


def test_a_player_reverses_only_their_own_orders_and_nothing_unseen(
    season, clubmate, rival, fought
):
    battle, repair = fought
    trained = season.order(clubmate, "train", "Blade 1", roll=1)
    for person, entry in ((clubmate, battle), (rival, repair), (clubmate, trained)):
        with pytest.raises(Refused, match=r"[Oo]nly an organiser"):
            reversals.reverse(season.at(person), entry.number, "Oops")
    with pytest.raises(Refused, match="new entries"):
        reversals.reverse(season.at(clubmate), repair.number, "Oops", seen=repair.number)
    reversals.reverse(season.at(clubmate), repair.number, "Oops")
    assert (season.money(clubmate), season.ship("G'Tok").marks["damage"]) == (15, 20)


def test_every_page_still_opens_after_any_one_entry_is_reversed(season, owner, clubmate, fought):
    season.order(clubmate, "reinforce", entry="narn/katoc", name="Newcomer")
    season.advance()
    pages = [season.url, f"{season.url}ledger/", fought[0].engagement.get_absolute_url()]
    for number in (2, 6, 4, 7, 5, 3):
        owner.read(f"{season.url}ledger/{number}/")
        reversals.reverse(season.at(), number, "A test")
        assert all("Border War" in owner.read(page) for page in pages)
    assert (season.book.state.ships, season.book.campaign.step) == ({}, "battles")
    season.join(clubmate, NARN)
    assert len(season.fleet(clubmate).ships) == 3


def test_a_roster_starts_from_a_legal_list_at_any_turn(season, owner):
    season.advance(2)
    with pytest.raises(Refused, match="not a legal starting list"):
        season.join(owner, fleet("narn", pick("narn/gquan", 11), level="war", points=99))
    player = season.join(owner, NARN)
    assert season.book.state.strengths[player.pk] == {1: 32, 2: 32}
    assert "secret" not in str(stored("campaigns"))


def test_a_leaver_gives_up_places_and_battles_and_may_come_back(season, clubmate, rival, fought):
    battle, player = season.arrange(clubmate, rival), season.at(clubmate).player
    players.set_active(season.at(clubmate), player.pk, False)
    season.advance()
    assert (season.book.engagement(battle.pk).status, season.book.state.holders) == (
        "cancelled",
        {},
    )
    players.set_active(season.at(clubmate), player.pk, True)
    assert (season.fleet(clubmate).active, season.money(clubmate), season.money(rival)) == (
        True,
        11,
        10,
    )
    member = season.at(clubmate).member
    members.remove(member, member)
    assert not season.book.state.fleets[player.pk].active
    assert clubmate.get(season.url).status_code == 404
    assert (agenda.items(clubmate.user), list(kinds.visible(clubmate.user))) == ([], [])


def test_a_download_has_the_roster_and_a_deleted_account_leaves_no_name(
    season, owner, clubmate, fought
):
    [own] = dict(registry.export(clubmate.user))["campaigns.json"]
    assert (own["balances"], len(own["roster"]["selections"]), len(own["battles"])) == (
        {"rr": 11},
        3,
        1,
    )
    assert "Repaired G'Tok" in json.dumps(own, default=str)
    assert deletion.delete(clubmate.user) is None
    assert "clubmate" not in str(stored("campaigns", "notices"))
    for page in (season.url, f"{season.url}ledger/", fought[0].engagement.get_absolute_url()):
        assert "A former player" in owner.read(page)


def test_turns_and_results_reach_the_members_home(season, clubmate, rival):
    battle = season.arrange(clubmate, rival, scenario="call-to-arms")
    assert [one.title for one in agenda.items(rival.user)] == ["Draw your force"]
    for person in (clubmate, rival):
        season.send(person, battle)
    season.settle(battle, winner=0)
    season.advance()
    assert [one.title for one in agenda.items(rival.user)] == ["Turn 1: repairs"]
    assert {one.text for one in kinds.visible(rival.user)} == {
        "Border War · Call to Arms: won by Kha'Ri",
        "Border War · Turn 1: repairs",
    }


def test_limits_refuse_by_name_and_a_full_campaign_can_end(season, owner, clubmate, rival, limit):
    limit(campaign_players=2, campaign_battles=0, ledger_lines=3)
    for noun, past in (
        ("2 players", lambda: season.join(owner, NARN)),
        ("0 battles", lambda: season.arrange(clubmate, rival)),
        ("3 lines", season.advance),
    ):
        with pytest.raises(TooLarge, match=noun):
            past()
    turns.advance(season.at(), 1, "ended")
    with pytest.raises(Refused, match="has ended"):
        season.award(clubmate, 1)

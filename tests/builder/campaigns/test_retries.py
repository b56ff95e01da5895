"""Second presses, stale tabs and two tabs at once."""

import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from builder.campaigns.services import reports, reversals, turns
from rules.engine.limits import Refused
from tests.support.campaigns import NARN
from tests.support.cast import newest, text_of
from tests.support.interleaving import before_the_write
from tests.support.server import Server, Store
from tests.support.visitor import Visitor


def reinforcing(season, person, key, price=6):
    form = {"key": key, "entry": "narn/katoc", "price": price}
    url = f"{season.at(person).player.get_absolute_url()}orders/reinforce/"
    return lambda: person.post(url, form, follow=True)


def test_two_tabs_cannot_spend_the_same_points(season, clubmate):
    season.award(clubmate, 10)
    first, second = (reinforcing(season, clubmate, key) for key in "ab")
    with before_the_write("campaigns_entry", second):
        assert "That costs 6 RR, and the fleet has 4: 2 short." in text_of(first())
    assert (season.money(clubmate), len(season.fleet(clubmate).ships)) == (4, 4)


def test_an_order_is_entered_once_and_only_at_the_price_that_was_shown(season, clubmate):
    season.award(clubmate, 30)
    assert "That comes to 6 RR" in text_of(reinforcing(season, clubmate, "a", price=0)())
    assert season.money(clubmate) == 30
    press = reinforcing(season, clubmate, "a")
    with before_the_write("campaigns_entry", press):
        press()
    assert "in the ledger already" in text_of(press())
    assert season.money(clubmate) == 24


def test_a_report_needs_both_players_and_is_applied_once(season, clubmate, rival):
    battle, report = season.ready(clubmate, rival), season.report(winner=0)
    for _ in range(2):
        reports.propose(season.at(clubmate), battle.pk, report, 0)
        reports.confirm(season.at(clubmate), battle.pk, 1)
    assert season.money(clubmate) == 0
    stale = season.at(rival), season.at()
    for at in (*stale, *stale):
        reports.confirm(at, battle.pk, 1)
    reports.propose(season.at(clubmate), battle.pk, report, 0)
    assert (season.money(clubmate), season.fleet(clubmate).results) == (5, {"won": 1})
    with pytest.raises(Refused, match="in the ledger already"):
        reports.propose(season.at(rival), battle.pk, season.report(winner=1), 1)

    reversals.reverse(season.at(), season.book.entries[-1].number, "Wrong winner")
    with pytest.raises(Refused, match="has changed since"):
        reports.confirm(season.at(), battle.pk, 1)
    assert season.money(clubmate) == 0


def test_a_changed_report_is_not_confirmed_unseen(season, clubmate, rival):
    battle = season.ready(clubmate, rival)
    reports.propose(season.at(clubmate), battle.pk, season.report(winner=1), 0)
    reports.propose(season.at(clubmate), battle.pk, season.report(winner=0), 1)
    for late in (
        lambda: reports.confirm(season.at(rival), battle.pk, 1),
        lambda: reports.propose(season.at(rival), battle.pk, season.report(), 1),
    ):
        with pytest.raises(Refused, match="has changed since"):
            late()


def test_income_is_paid_once_and_only_when_the_battles_are_over(season, clubmate, rival):
    battle = season.ready(clubmate, rival)
    with pytest.raises(Refused, match="1 battle is not over"):
        season.advance()
    season.settle(battle)
    for at in (season.at(), season.at()):
        turns.advance(at, 1, "repairs")
    season.advance()
    with pytest.raises(Refused, match="not the next step"):
        turns.advance(season.at(), 1, "repairs")
    assert season.money(clubmate) == 10


def test_a_second_press_makes_no_second_campaign_or_battle(season, owner, club):
    form = {"key": "a", "name": "Again", "ruleset": newest("gothic").pk, "players": 2}
    assert len({owner.post(f"/clubs/{club.pk}/campaigns/new/", form).url for _ in "ab"}) == 1
    first, second = season.book.players
    form = {"key": "a", "attacker": first, "defender": second, "level": "raid"}
    assert len({owner.post(f"{season.url}battles/new/", form).url for _ in "ab"}) == 1


def test_spends_that_reach_a_server_together_take_turns(tmp_path):
    with Server(Store(tmp_path)) as server:
        player = Visitor(server.url)
        player.sign_up("player")
        club = player.post("/clubs/new/", {"name": "Club"}).removesuffix("members/")
        page = player.get(f"{club}campaigns/new/").decode()
        ruleset = re.search(r'<option value="(\d+)"[^>]*>A Call', page)[1]
        campaign = player.post(
            f"{club}campaigns/new/", {"name": "War", "ruleset": ruleset, "players": 2}
        )
        roster = player.post(f"{campaign}join/", {"list": player.start(NARN).split("/")[2]})
        player.post(f"{campaign}advance/", {"turn": 1, "step": "repairs"})
        together = Barrier(4)

        def spend(tab):
            together.wait()
            player.post(
                f"{roster}orders/reinforce/", {"key": tab, "entry": "narn/katoc", "price": 6}
            )

        with ThreadPoolExecutor(4) as tabs:
            list(tabs.map(spend, "abcd"))
        assert "<dt>RR</dt><dd>4</dd>" in player.get(roster).decode()
        assert player.get(f"{campaign}ledger/").count(b"Reinforced with") == 1

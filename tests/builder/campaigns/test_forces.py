"""Drawing a force in the editor, and taking it to the table."""

import json
from pathlib import Path

import pytest

from builder.battles.services import boards, moves, results, sent_moves
from builder.battles.services.access import battle_access
from builder.campaigns.services import engagements, forces, reports
from builder.notices.models import Notice
from rules.engine.limits import Refused
from tests.support.campaigns import Season
from tests.support.cast import now, text_of
from tests.support.lists import fleet, pick


def offers(draft):
    return {one.title.partition(" (")[0]: one for one in now(draft).evaluation.offers(None)}


def add(person, draft, name):
    return person.edit(draft, op="add", entry=offers(draft)[name].entry)


def problems(draft):
    return {one.code: one.message for one in now(draft).verdict.errors}


def test_the_picker_offers_the_roster_and_says_why_a_ship_is_not_available(season, clubmate, rival):
    told = {"G'Tok": {"marks": {"damage": 60}}, "Blade 1": {"fate": "lost"}}
    season.settle(season.ready(clubmate, rival), told | {"Blade 2": {"marks": {"damage": 3}}})
    season.order(clubmate, "high-command", "Blade 2")
    draft = forces.draw(season.at(clubmate), season.arrange(clubmate, rival).pk)
    assert {name: one.obstacle for name, one in offers(draft).items()} == {
        "G'Tok": "Sent to Battle this turn",
        "Blade 1": "Destroyed",
        "Blade 2": "Away for repair until turn 4",
    }
    for name in offers(draft):
        add(clubmate, draft, name)
    errors = [one.message for one in now(draft).verdict.errors]
    assert [one.partition("is not available: ")[2] for one in errors] == [
        "sent to Battle this turn.",
        "destroyed.",
        "away for repair until turn 4.",
    ]
    page = clubmate.read(draft.get_absolute_url())
    assert "10/70" in page
    assert "Crippled" in page


def test_a_force_is_held_to_the_scenarios_points_and_to_the_roster(season, clubmate, rival):
    battle = season.arrange(
        clubmate, rival, scenario="ambush-attacker", shared={"level": "skirmish"}
    )
    draft = forces.draw(season.at(clubmate), battle.pk)
    assert forces.draw(season.at(clubmate), battle.pk) == draft
    add(clubmate, draft, "Blade 1")
    assert (now(draft).verdict.total, problems(draft)) == ("1 of 3 skirmish points", {})
    assert "in the list already" in text_of(add(clubmate, draft, "Blade 1"))

    blade = season.ship("Blade 1").purchase
    for edit, code in (({"op": "more"}, "used-twice"), ({"op": "duplicate"}, "not-on-roster")):
        clubmate.edit(draft, id=blade, **edit)
        assert list(problems(draft)) == [code]
        clubmate.edit(draft, op="undo")

    renamed = clubmate.edit(draft, op="update", id=blade, name="Other")
    assert "changed on your roster" in text_of(renamed)
    clubmate.edit(draft, op="update", id=blade, value_squadron="Van")
    assert now(draft).roster.find(blade).options["squadron"] == "Van"
    clubmate.edit(draft, op="update", id=blade, value_crew_quality=6)
    clubmate.edit(draft, op="settings", value_points=99)
    add(clubmate, draft, "G'Tok")
    assert now(draft).roster.find(blade).options["crew_quality"] == 4
    with pytest.raises(Refused, match="cannot be sent"):
        forces.send(season.at(clubmate), battle.pk, seen=draft.head)
    clubmate.edit(draft, op="subtract", entry=offers(draft)["G'Tok"].entry)
    with pytest.raises(Refused, match="has changed since"):
        forces.send(season.at(clubmate), battle.pk, seen=draft.head)
    forces.send(season.at(clubmate), battle.pk, seen=now(draft).revision.number)
    assert battle.forces.first().purchases == [blade]


def test_a_ship_is_sent_to_one_battle_a_turn_and_takes_no_orders_there(season, clubmate, rival):
    first, second = (season.arrange(clubmate, rival) for _ in range(2))
    season.send(clubmate, first, "G'Tok")
    with pytest.raises(Refused, match="sent to Battle this turn"):
        season.send(clubmate, second, "G'Tok")
    with pytest.raises(Refused, match="not open now"):
        season.order(clubmate, "refit", "G'Tok", note="Better guns")
    assert "G'Tok" not in rival.read(first.get_absolute_url())
    roster = season.at(clubmate).player.get_absolute_url()
    assert ["In battle" in one.read(roster) for one in (clubmate, rival)] == [True, False]
    engagements.call_off(season.at(rival), first.pk)
    season.send(clubmate, second, "G'Tok")


def test_the_table_starts_with_old_damage_and_fills_in_the_report(season, clubmate, rival):
    scars = {"damage": 12, "crew": 4, "critical.fire": 1}
    season.settle(season.ready(clubmate, rival), {"G'Tok": {"marks": scars}})
    season.advance(2)
    battle = season.arrange(clubmate, rival)
    season.send(clubmate, battle, "G'Tok")
    season.send(rival, battle)
    table = engagements.take_to_table(season.at(clubmate), battle.pk)
    assert engagements.take_to_table(season.at(rival), battle.pk) == table
    flag, talon = season.ship("G'Tok").key, season.ship("Talon").key
    assert boards.board_of(table).sides[0].marks == {(flag, key): n for key, n in scars.items()}
    with pytest.raises(Refused, match="fixed"):
        season.send(clubmate, battle)

    for person, unit, damage in ((clubmate, flag, 8), (rival, talon, 25)):
        move = {"id": f"hit-{damage}", "unit": unit, "action": "hit", "inputs": {"damage": damage}}
        moves.record(battle_access(person.viewer, table.pk), sent_moves.parse(move))
    book = season.book
    report = reports.from_table(book, book.engagement(battle.pk))
    assert report.winner == 0
    assert report.ships[flag].marks == {**scars, "damage": 20}
    assert (report.ships[talon].fate, report.ships[talon].by["lost"]) == ("lost", flag)
    assert 'value="50"' in clubmate.read(f"{battle.get_absolute_url()}report/")


@pytest.mark.parametrize(
    ("agreed", "scores", "winner"),
    [(None, (0, 0), None), ((3, 1), (3, 1), 0)],
)
def test_old_damage_scores_nothing(season, clubmate, rival, agreed, scores, winner):
    scars = {"G'Tok": {"marks": {"damage": 60}}}
    season.settle(season.ready(clubmate, rival), scars)
    season.advance(2)
    battle = season.ready(clubmate, rival)
    table = engagements.take_to_table(season.at(clubmate), battle.pk)
    board = boards.board_of(table)
    assert (board.sides[0].conceded_before > 0, board.score(1)) == (True, 0)
    assert "By our ruling, the score leaves out" in clubmate.read(table.get_absolute_url())
    if agreed:
        result = results.Result.by_score(*agreed)
        results.confirm(battle_access(clubmate.viewer, table.pk), result)
    report = reports.from_table(season.book, season.book.engagement(battle.pk))
    assert (report.scores, report.winner) == (scores, winner)


def test_an_unnamed_pair_goes_by_its_class_and_shows_its_loss(season, owner, rival):
    season.join(owner, fleet("narn", pick("narn/shokos")))
    season.settle(season.ready(owner, rival), {"Sho'Kos-class Patrol Cutter #1": {"fate": "lost"}})
    season.advance(2)
    draft = forces.draw(season.at(owner), season.arrange(owner, rival).pk)
    add(owner, draft, "Sho'Kos-class Patrol Cutter #1 & #2")
    cards = [unit.card for unit in now(draft).evaluation.layout().units if unit.card]
    assert [card.name for card in cards] == ["Sho'Kos #1", "Sho'Kos #2"]
    assert "#1, Destroyed" in owner.read(draft.get_absolute_url())


def test_a_player_is_told_when_a_force_that_they_have_seen_changes(season, clubmate, rival):
    battle = season.ready(clubmate, rival)
    told = Notice.objects.filter(user=rival.user, text__contains="changed their force")
    season.send(clubmate, battle)
    assert not told.exists()
    season.send(clubmate, battle, "G'Tok")
    assert told.exists()


def test_tomorrows_war_units_are_held_back_for_one_battle(club, owner, clubmate):
    example = Path(__file__).parents[3] / "fixtures/tomorrows-war/examples/colonial-militia.json"
    season = Season(club, owner, "tomorrows-war")
    for person in (owner, clubmate):
        season.join(person, json.loads(example.read_text()))
    draft = forces.draw(season.at(owner), season.arrange(owner, clubmate).pk)
    add(owner, draft, "Militia squad 1")
    squad = now(draft).roster.selections[0].id
    owner.edit(draft, op="update", id=squad, value_reinforcement="true")
    assert now(draft).roster.find(squad).options["reinforcement"] is True

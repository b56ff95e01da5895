from decimal import Decimal

import pytest

from builder.clubs.services import members
from builder.events.services import players
from builder.events.services.access import event_access
from builder.notices import agenda
from builder.notices.kinds import visible
from builder.tournaments.engine.scoring import Result
from builder.tournaments.services import results, rounds, seating
from tests.support.cast import queries
from tests.support.tournaments import draft, enter, new_event, next_round, play


def news(person):
    return [notice.text for notice in visible(person.user)]


def first_up(person):
    return agenda.items(person.user)[0].title


@pytest.fixture
def duel(owner, clubmate, outsider, club):
    """The clubmate plays a guest."""
    access = new_event(club, owner.user, [clubmate.user])
    players.admit(access, "outsider")
    return access


def report(person, game, *scores):
    access = event_access(person.user, game.round.event_id)
    results.report(access, game.pk, Result.by_score(*map(Decimal, scores)), None)


def test_players_hear_of_a_round_only_while_it_is_published(owner, clubmate, duel):
    made = draft(duel)
    assert (news(clubmate), first_up(clubmate)) == ([], "You are playing")
    for _ in range(2):
        rounds.publish(duel, 1, made.version)
    assert (news(owner), news(clubmate)) == ([], ["Round 1 of Summer Open: pairings are up"])
    assert "Table 1 against outsider" in clubmate.read("/")
    assert len(agenda.items(clubmate.user)) == 1
    made.refresh_from_db()
    rounds.discard(duel, 1, made.version)
    assert news(clubmate) == []


def test_a_change_of_table_is_news_and_a_new_round_replaces_it(clubmate, duel):
    made = next_round(duel)
    game = made.pairings.get()
    seating.seat(duel, 1, made.version, *game.players, table=7)
    assert news(clubmate) == ["Your game has changed in Round 1 of Summer Open"]
    assert first_up(clubmate) == "Table 7 against outsider"
    enter(duel, game, 2, 1)
    assert first_up(clubmate) == "Your result is in"
    play(duel)
    assert news(clubmate) == ["Round 2 of Summer Open: pairings are up"]


def test_a_dispute_is_news_until_it_is_settled(owner, clubmate, outsider, duel):
    game, disputed = next_round(duel).pairings.get(), "The result at table 1 is disputed"
    report(clubmate, game, 5, 1)
    assert first_up(outsider) == "Confirm your result"
    report(outsider, game, 1, 5)
    assert [disputed in news(one) for one in (owner, clubmate, outsider)] == [True, True, False]
    assert first_up(outsider) == "Your result is disputed"
    assert "disagree" in owner.read(owner.user.notices.get().get_absolute_url())
    enter(duel, game, 3, 3)
    assert disputed not in news(owner) + news(clubmate)


def test_someone_who_has_left_sees_neither_round_nor_game(clubmate, outsider, club, duel):
    next_round(duel)
    members.remove(*club.memberships.all())
    players.dismiss(duel, duel.event.players.get(user=outsider.user))
    for person in (clubmate, outsider):
        assert "Summer Open" not in person.read("/me/") + person.read("/")


def test_the_page_costs_the_same_with_more_games(owner, clubmate, club, duel):
    next_round(duel)
    few = queries(lambda: clubmate.get("/me/"))
    for _ in range(2):
        next_round(new_event(club, owner.user, [clubmate.user], walk_ins=3))
    assert queries(lambda: clubmate.get("/me/")) == few

from builder.battles.models import Battle
from builder.battles.services.arranged_battles import Entrant, arrange
from builder.battles.services.results import Result, result_of
from rules.engine.table.moves import Change
from tests.support.battles import Table, hit
from tests.support.cast import now


def test_a_game_ends_when_both_have_given_the_same_result(owner, visitor, joined):
    for person, result in ((owner, (5, 3)), (owner, (5, 3)), (visitor, (5, 4, "draw"))):
        joined.end(person, *result)
        assert result_of(joined.battle) is None
    assert "Confirm the result" in owner.read(joined.url)
    joined.end(owner, 5, 4, "draw")
    assert result_of(joined.battle) == Result((5, 4), None)
    assert "Draw" in visitor.read("/play/")


def test_a_move_withdraws_a_result_that_is_not_yet_agreed(owner, visitor, joined):
    joined.end(owner, 5, 3)
    joined.move(visitor, **hit(unit="xill.1"))
    joined.end(visitor, 5, 3)
    assert result_of(joined.battle) is None


def test_a_score_must_be_a_number(owner, table):
    for score in ("", "many", "nan", "1e99"):
        table.end(owner, score, 0)
        assert result_of(table.battle) is None


def test_a_late_move_waits_until_the_game_is_reopened(owner, table):
    table.end(owner, 5, 3)
    table.move(owner, 423, id="late", **hit())
    assert result_of(table.battle) == Result((5, 3), 0)
    owner.post(f"{table.url}reopen/")
    table.move(owner, id="late", **hit())
    assert result_of(table.battle) is None


def test_a_report_is_shared_by_a_link_until_that_is_revoked(owner, visitor, outsider, joined):
    joined.move(owner, **hit(5))
    joined.move(owner, undoes=joined.move(owner, **hit(7)))
    for person in (owner, visitor):
        joined.end(person, 0, 2.5)
    owner.post(f"{joined.url}report/", {"shared": "yes"})
    link = f"/play/report/{joined.battle.report_token}/"
    page = outsider.read(link)
    assert all(part in page for part in ("Guest</bdi> wins, 2.5", "Xill", "70 → 65"))
    assert not any(part in page for part in ("65 → 58", "</b> Ram", joined.id))
    visitor.post(f"{joined.url}report/", {"shared": "no"})
    assert outsider.get(link).status_code == 404


def test_an_arranged_game_has_its_players_lists_and_marks(owner, visitor, narn):
    scar = Change("flag.1", "damage", "set", 9)
    first, second = Entrant("Ann", owner.user, now(narn), [scar]), Entrant("Bo", None, now(narn))
    table = Table(arrange(first, second, caption="Round 1", link="/clubs/").get_absolute_url())
    assert '<a href="/clubs/">Round 1</a>' in owner.read(table.url)
    visitor.post(table.invitation, {})
    visitor.post(f"{table.url}sides/1/", {"player": "Other", "fleet": "none"})
    assert [(str(side), side.title) for side in table.battle.sides.all()] == [
        (name, narn.name) for name in ("Ann", "Bo")
    ]
    table.move(owner, **hit(1))
    assert table.board.sides[0].marks["flag.1", "damage"] == 10
    owner.post(f"{table.url}delete/")
    assert Battle.objects.exists()

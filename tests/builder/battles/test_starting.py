from django.utils import timezone

from builder.battles.models import Battle
from builder.battles.services import battles
from tests.support.battles import Table, hit
from tests.support.cast import now, text_of
from tests.support.lists import fleet


def play(person, fleet_list):
    return person.post("/play/", {"a": fleet_list.get_absolute_url()}).url


def test_play_goes_back_to_a_recent_game_and_asks_about_an_old_one(owner, narn, table):
    assert play(owner, narn) == table.url
    table.move(owner, stage=1)
    assert play(owner, narn) == table.url
    Battle.objects.update(updated_at=timezone.now() - battles.SITTING)
    offer = play(owner, narn)
    assert "It is in turn 2" in owner.read(offer)
    assert owner.post(offer).url == owner.post(offer).url != table.url
    assert Battle.objects.count() == 2


def test_games_played_names_a_signed_out_players_list_once(visitor):
    play(visitor, visitor.start(fleet("vree", "vree/xill", name="Saucers")))
    card = visitor.read("/play/").split('<ul class="cards">')[1].split("</ul>")[0]
    assert (card.count("Saucers"), "You" in card) == (1, True)


def test_after_an_edit_a_game_goes_on_as_it_began_or_with_the_edited_list(owner, narn, table):
    table.move(owner, **hit(5))
    table.move(owner, **hit(2, "escort.1"))
    owner.edit(narn, op="remove", id="flag")
    offer = play(owner, narn)
    assert "has been edited" in owner.read(offer)
    assert len(table.marks()) == 2
    assert owner.post(offer, {"battle": table.id}).url == table.url
    assert table.marks() == {("escort.1", "damage"): 2}


def test_a_ship_that_is_split_off_its_line_keeps_its_damage(owner, narn, table):
    table.move(owner, **hit(3, "escort.2"))
    owner.edit(narn, op="split", id="escort")
    owner.post(play(owner, narn), {"battle": table.id})
    assert table.marks() == {(f"{now(narn).roster.selections[-1].id}.1", "damage"): 3}


def test_a_finished_game_is_kept_and_play_starts_another(owner, narn, table):
    table.end(owner, 7, 1)
    assert play(owner, narn) != table.url
    assert "Won</span> 7" in owner.read("/play/")


def test_a_blank_board_stores_nothing_and_starts_the_list_as_it_had_it(owner, outsider, narn):
    sealed = owner.get(f"/play/new{narn.get_absolute_url()}").context["data"]["sealed"]
    assert not Battle.objects.exists()
    narn.delete()
    table = Table("/play/abcdefghijkm/")
    assert "does not know the page" in text_of(table.tap(owner, op="start", list=sealed[1:]))
    for _ in range(2):
        assert table.tap(owner, op="start", list=sealed).status_code == 200
    table.move(owner, **hit())
    assert (Battle.objects.count(), table.marks()) == (1, {("flag.1", "damage"): 1})
    assert table.tap(outsider, op="start", list=sealed).status_code == 404


def test_a_blank_board_works_without_javascript(visitor):
    blank = "/play/new/examples/acta/army-of-light/"
    table = Table(visitor.post(blank, {"do": "op=advance&stage=1"}).url)
    assert table.board.turn == 2


def test_a_game_has_its_lists_calculators_and_reminders_at_hand(owner, outsider):
    url = owner.post("/play/", {"a": "/examples/gothic/imperial-patrol/"}).url
    assert all(part in owner.read(url) for part in ("Boarding odds", "Emergency fire"))
    assert "the target is captured" in owner.read(f"{url}?tool=boarding")
    assert outsider.get(f"{url}?tool=boarding").status_code == 404

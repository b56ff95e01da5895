from builder.accounts import registry
from builder.battles import account_data
from builder.battles.models import Battle
from builder.lists import shares
from tests.support.battles import hit
from tests.support.cast import text_of
from tests.support.lists import army

THEIRS = hit(unit="xill.1", side=1)


def test_each_changes_their_own_side_unless_the_owner_allows_both(owner, visitor, joined):
    mine = joined.move(owner, **hit(side=0))
    joined.move(visitor, **THEIRS)
    visitor.post(f"{joined.url}guest/", {"both": "yes"})
    for status in (409, 200):
        joined.move(visitor, status, **hit(side=0))
        joined.move(visitor, status, undoes=mine)
        joined.move(owner, status, **THEIRS)
        owner.post(f"{joined.url}guest/", {"both": "yes"})


def test_both_see_both_fleets_and_who_did_what_but_only_their_own_notes(owner, visitor, joined):
    joined.move(visitor, **THEIRS)
    mine, theirs = owner.read(joined.url), visitor.read(joined.url)
    assert all("G'Tok" in page and "Xill" in page for page in (mine, theirs))
    assert '<small class="muted">Guest</small>' in mine
    assert ("</b> Ram" in mine, "</b> Ram" in theirs) == (False, True)


def test_a_side_is_taken_once(owner, visitor, outsider, table):
    link = table.invitation
    assert owner.post(link, {"fleet": "none"}).url == table.url
    assert table.invitation == link
    for _ in range(2):
        assert visitor.post(link, {"fleet": "none"}).url == table.url
    assert outsider.post(link, {"fleet": "none"}).status_code == 410
    assert outsider.get(table.url).status_code == 404


def test_a_guest_may_bring_a_share_link_of_the_same_game(owner, narn, visitor, table):
    other = shares.create(owner.start(army())).get_absolute_url()
    for link, cause in (("/s/nothing/", "No list is shared"), (other, "this game is not")):
        assert cause in text_of(visitor.post(table.invitation, {"link": link}))
    visitor.post(
        table.invitation, {"link": f"http://testserver{shares.create(narn).get_absolute_url()}"}
    )
    table.move(visitor, **hit(2))
    assert (table.marks(0), table.marks(1)) == ({}, {("flag.1", "damage"): 2})


def test_one_phone_runs_both_sides(owner, narn, table):
    owner.post(f"{table.url}sides/1/", {"player": "Sam", "fleet": narn.get_absolute_url()})
    table.move(owner, **hit(side=1))
    table.end(owner, 1, 2)
    assert "<bdi>Sam</bdi> wins, 2\u20131" in owner.read(table.url)


def test_the_owner_can_remove_a_guest_whose_link_then_ends(owner, visitor, joined):
    token = joined.battle.sides.get(number=1).token
    owner.post(f"{joined.url}guest/", {"remove": token})
    assert {visitor.get(url).status_code for url in (joined.url, f"/play/join/{token}/")} == {404}
    assert "</b> Ram" not in owner.read(joined.url)


def test_a_guests_side_goes_with_them_into_their_account(visitor, joined):
    visitor.post(
        "/account/sign-up/",
        {"username": "new", "password1": "a long password", "password2": "a long password"},
    )
    side = joined.battle.sides.get(number=1)
    assert side.owner.username == "new"
    [(_, [game])] = account_data.export(side.owner)
    assert (game["side"], game["list"]["selections"][0]["notes"]) == (1, "Ram")


def test_a_game_outlives_one_players_account_without_their_name(owner, visitor, joined):
    joined.move(owner, **hit())
    registry.delete(owner.user)
    page = visitor.read(joined.url)
    assert "A former player" in page
    assert ">owner<" not in page
    assert joined.battle.sides.get(number=0).join_url == ""
    visitor.post(f"{joined.url}delete/")
    assert not Battle.objects.exists()

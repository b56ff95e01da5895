import re

import pytest
from playwright.sync_api import expect

from tests.support.lists import document, fleet, pick
from tests.support.outages import eventually, reopen
from tests.support.pages import PHONE, inspect, press, settled, start_from
from tests.support.relay import Signal

pytestmark = pytest.mark.browser
EA = "ea-third-age"


def unit(page, side, title):
    return page.locator(f"#side-{side} .unit", has=page.get_by_role("heading", name=title))


def tap(card, name, times=1):
    card.get_by_role("button", name=name, exact=True).click(click_count=times)


def damage(card):
    return card.get_by_role("group", name="Damage", exact=True).locator("[data-left]")


def look_at(page, view):
    page.locator(f"[data-view={view}]").click()


def expect_board(page, turn, *scores):
    expect(page.locator("#stage")).to_have_text(f"Turn {turn}")
    expect(page.locator(".scoreboard b")).to_have_text([str(score) for score in scores])


@pytest.fixture
def signals(server):
    with Signal(server) as first, Signal(server) as second:
        yield first, second


def reopened(page):
    """The tab is closed, and a new one finds the battle from the app's start, with no network."""
    page = reopen(page, "/lists/")
    page.locator("#kept-battles h2 a").click()
    return page


def test_two_phones_play_to_the_right_score_and_each_goes_offline_and_comes_back(browse, signals):
    hosts, guests = signals
    host, guest = browse(PHONE, **hosts.phone), browse(PHONE, **guests.phone)
    start_from(host, fleet(EA, f"{EA}/omega", f"{EA}/olympus"))
    start_from(guest, fleet("narn", "narn/gquan", "narn/katoc"))
    press(host, "Play")
    look_at(host, "game")
    guest.goto(host.locator("#copy-game").input_value())
    guest.get_by_label("Player's name").fill("Sam")
    press(guest, "Join the game")
    expect(host.locator("#game")).to_contain_text("Sam has joined")
    look_at(host, "side-0")
    eventually(host, lambda: "Sam" in host.evaluate("Kept.all().then(JSON.stringify)"))
    expect(guest.locator("#battle-kept")).to_contain_text("is kept on this device")

    # A crippled Omega gives 5, as in a game of Raid level.
    hosts.on = False
    tap(unit(host, 0, "Omega"), "Mark 5 damage", 8)
    expect(unit(host, 0, "Omega")).to_contain_text("Crippled")
    press(host, "Next turn")
    expect_board(host, 2, 0, 5)
    tap(unit(guest, 1, "G'Quan"), "Mark 5 damage", 2)
    press(guest, "Next turn")
    expect_board(guest, 2, 0, 0)
    host = reopened(host)
    expect_board(host, 2, 0, 5)
    expect_board(guest, 2, 0, 0)
    hosts.on = True
    expect_board(guest, 2, 0, 5)

    # A destroyed G'Quan gives 20. The slip on the Ka'Toc is undone.
    guests.on = False
    tap(unit(guest, 1, "G'Quan"), "Mark 5 damage", 12)
    tap(unit(guest, 1, "Ka'Toc"), "Mark 5 damage")
    press(guest, "Undo")
    expect_board(guest, 2, 20, 5)
    look_at(guest, "game")
    expect(guest.locator("#waits")).to_be_visible()
    press(host, "Next turn")
    guest = reopened(guest)
    expect_board(guest, 2, 20, 5)
    guests.on = True
    for page in (host, guest):
        expect_board(page, 3, 20, 5)
    inspect(guest, "table")

    look_at(host, "game")
    expect(host.locator("#log .undone")).to_contain_text(["Ka'Toc"])
    host.get_by_text("End the game").click()
    press(host, "Give this result")
    look_at(guest, "game")
    press(guest, "Confirm the result")
    expect(guest.locator("#result")).to_contain_text("Reopen")
    press(host, "Battle report")
    expect(host.locator("h1")).to_contain_text("wins, 20\u20135")
    inspect(host, "report")


def test_games_that_began_with_no_network_reopen_and_are_all_sent_later(page):
    start_from(page, fleet("narn", "narn/gquan"))
    blank, games = re.sub("/lists/", "/play/new/lists/", page.url), []
    page.route("**/edit/", lambda route: route.abort())
    page.on("dialog", lambda dialog: dialog.accept())
    for hits in (1, 2):
        page.goto(blank)
        tap(unit(page, 0, "G'Quan"), "Mark 5 damage", hits)
        page.reload()
        expect(damage(unit(page, 0, "G'Quan"))).to_have_text(str(70 - 5 * hits))
        games.append(page.url.partition("#")[2])
    page.unroute("**/edit/")
    page.reload()
    page.wait_for_url(f"**/play/{games[1]}/")
    assert "<b data-left>65</b>" in page.request.get(f"/play/{games[0]}/").text()

    # The page as it was before a move, as a service worker would give it.
    stale = page.request.get(page.url).text()
    tap(unit(page, 0, "G'Quan"), "Mark 1 damage")
    settled(page)
    page.route("**/moves/*", lambda route: route.abort())
    page.route(page.url, lambda route: route.fulfill(body=stale, content_type="text/html"))
    page.reload()
    expect(damage(unit(page, 0, "G'Quan"))).to_have_text("59")


def test_a_move_that_comes_after_the_end_waits_until_the_game_is_reopened(page):
    start_from(page, fleet("narn", "narn/gquan"))
    press(page, "Play")
    page.on("dialog", lambda dialog: dialog.accept())
    token = page.locator("#act [name=csrfmiddlewaretoken]").input_value()
    ending = {"first": 1, "second": 0, "csrfmiddlewaretoken": token}
    page.route("**/moves/*", lambda route: route.abort())
    page.request.post(f"{page.url}result/", form=ending, max_redirects=0)
    tap(unit(page, 0, "G'Quan"), "Mark 5 damage")
    expect(page.locator("#unsaved")).to_contain_text("This game has ended")
    page.reload()
    expect(page.locator("#unsaved")).to_contain_text("1 move is not saved")
    press(page, "Reopen")
    expect(page.locator("#next")).to_be_visible()
    settled(page)
    assert "<b data-left>65</b>" in page.request.get(page.url).text()


def test_quick_taps_go_through_as_many_phases(page):
    start_from(page, document("gothic", pick("ship", cost=100)))
    press(page, "Play")
    page.locator("#next").click(click_count=4, delay=60)
    settled(page)
    page.reload()
    expect(page.locator("#stage")).to_have_text("Turn 1: Shooting")

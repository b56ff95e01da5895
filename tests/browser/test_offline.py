"""The server is really stopped here, because a service worker can get past the offline switch."""

import pytest
from playwright.sync_api import expect

from tests.support.lists import fleet, pdf_text
from tests.support.outages import WORKERS, eventually, kept, reopen, stand_in
from tests.support.pages import PHONE, download, inspect, press, settled, start_from
from tests.support.relay import Signal
from tests.support.server import Server, Store
from tests.support.visitor import PASSWORD

pytestmark = pytest.mark.browser
MORE = "One more G'Quan-class Heavy Cruiser"

NEXT_RELEASE = """
from builder.config.settings import *
STATICFILES_DIRS = [DATA.parent / "static", *STATICFILES_DIRS]
"""


@pytest.fixture(scope="module")
def own_server(tmp_path_factory):
    with Server(Store(tmp_path_factory.mktemp("offline"), database_url="")) as running:
        yield running


@pytest.fixture
def server(own_server):
    """Each test finds it running, however the last one left it."""
    if own_server.process.poll() is not None:
        restart(own_server)
    return own_server


def restart(server, **environment):
    server.kill()
    usual = server.store.environment
    server.store.environment = usual | environment
    server.start()
    server.store.environment = usual
    server.wait()


@pytest.fixture
def page(browse):
    page = browse(PHONE, service_workers="allow")
    page.context.on("dialog", lambda dialog: dialog.accept())
    return page


@pytest.fixture
def signal(server):
    with Signal(server) as one:
        yield one


def keep_a_list(page, name="Red Star"):
    start_from(page, fleet("narn", "narn/gquan", name=name))
    press(page, "Keep on this device")
    expect(page.locator("#keep")).to_contain_text("Kept on this device")
    return page.evaluate("location.pathname")


def expect_damage_left(page, left):
    track = page.get_by_role("group", name="Damage", exact=True)
    expect(track.locator("[data-left]")).to_have_text(str(left))


def sign_up(page, name):
    page.goto("/account/sign-up/")
    page.locator("[name=username]").fill(name)
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    press(page, "Create account")
    expect(page.locator("h1")).to_have_text("My lists")


def leave_an_edit_unsent(page, editor):
    page.context.route("**/edit/", lambda route: route.abort())
    page.goto(editor)
    press(page, MORE)
    expect(page.locator("#unsaved")).to_contain_text("1 edit is not saved yet")


def test_signing_out_warns_of_what_is_unsent_and_clears_the_device(browse):
    page = browse(PHONE, service_workers="allow")
    asked, answers = [], ["dismiss", "accept"]

    def answer(dialog):
        if dialog.type == "beforeunload":
            return dialog.accept()
        asked.append(dialog.message)
        return getattr(dialog, answers.pop(0))()

    page.on("dialog", answer)
    editor = keep_a_list(page)
    sign_up(page, "gkar")
    assert editor in kept(page)
    leave_an_edit_unsent(page, editor)
    page.goto("/account/")
    expect(page.locator("main")).to_contain_text("1 move or edit on this device has not been sent")
    inspect(page, "sign-out-warning")
    press(page, "Sign out")
    assert editor in kept(page)
    press(page, "Sign out")
    page.wait_for_url("/")
    eventually(page, lambda: not kept(page) and not page.evaluate(WORKERS))
    assert len(asked) == 2
    assert "edit:" not in page.evaluate("Object.keys(localStorage).join()")


def test_what_one_account_kept_outlasts_its_session_but_not_another_account(page):
    sign_up(page, "londo")
    editor = keep_a_list(page)
    leave_an_edit_unsent(page, editor)
    page.context.clear_cookies(name="sessionid")
    page.goto("/account/sign-in/")
    expect(page.locator("main")).to_contain_text("Signing in to another account")
    assert editor in kept(page)
    sign_up(page, "vir")
    eventually(page, lambda: not kept(page))
    assert "edit:" not in page.evaluate("Object.keys(localStorage).join()")


def test_a_player_can_remove_the_service_worker_and_keep_again(page):
    editor = keep_a_list(page)
    page.goto("/offline/")
    press(page, "Remove everything kept")
    expect(page.locator("#nothing-kept")).to_be_visible()
    assert (kept(page), page.evaluate(WORKERS)) == ({}, 0)
    page.goto(editor)
    press(page, "Keep on this device")
    expect(page.locator("#keep")).to_contain_text("Kept on this device")


def test_over_plain_http_the_pages_say_why_nothing_can_be_kept(page):
    # Loopback counts as secure, and tests use no other address.
    page.add_init_script("Object.defineProperty(window, 'isSecureContext', { value: false })")
    start_from(page, fleet("narn", "narn/gquan"))
    press(page, "Keep on this device")
    expect(page.locator("#keep")).to_contain_text("https://")
    page.goto("/offline/")
    expect(page.locator("#obstacle")).to_contain_text("https://")
    assert page.evaluate(WORKERS) == 0


def test_with_the_server_stopped_a_new_tab_opens_a_battle_and_starts_another(page, server):
    editor = keep_a_list(page)
    press(page, "Play")
    expect(page.locator("#battle-kept")).to_contain_text("is kept on this device")
    first = page.evaluate("location.pathname")
    press(page, "Mark 5 damage")
    settled(page)
    server.kill()

    page = reopen(page, "/lists/")
    page.locator("#kept-battles h2 a").click()
    expect_damage_left(page, 65)
    press(page, "Mark 1 damage")
    page = reopen(page, editor)
    expect(page.locator("#keep")).to_contain_text("Kept on this device")
    press(page, "Play")
    expect(page.locator("#elsewhere")).to_contain_text("You have a game in progress")
    press(page, "Mark 1 damage")
    second = f"/play/{page.url.partition('#')[2]}/"

    page = reopen(page, "/")
    expect(page.locator("#queues > li")).to_have_count(2)
    expect(page.locator("#some-unsent")).to_contain_text("2 moves or edits")
    inspect(page, "offline-battles")
    page.locator("#kept-battles li", has_text="Begun on this device").locator(".button").click()
    expect_damage_left(page, 69)
    page = reopen(page, "/")
    restart(server)
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.locator("#all-sent")).to_be_visible()
    eventually(page, lambda: page.evaluate("path => Kept.find(path)", second))
    assert "<b data-left>64</b>" in page.request.get(first).text()
    assert "<b data-left>69</b>" in page.request.get(second).text()


def test_a_kept_list_outlasts_an_outage_and_an_upgrade_until_the_host_says_no(
    browse, server, signal
):
    page = browse(PHONE, **signal.phone)
    page.context.on("dialog", lambda dialog: dialog.accept())
    untouched = keep_a_list(page, "Reserve")
    editor = keep_a_list(page)
    press(page, MORE)
    settled(page)
    card = f"async () => (await Kept.find('{editor}')).card"
    eventually(page, lambda: "4 of 5" in page.evaluate(card))
    old = kept(page)[editor]
    server.kill()

    page = reopen(page, "/lists/")
    expect(page.locator("#kept-lists")).to_contain_text("Red Star")
    assert "Red Star" in pdf_text(download(page, "PDF"))
    press(page, "Cards")
    expect(page.locator("#status")).to_contain_text("4 of 5")
    page.locator(".profile a", has_text="Jump Engine").first.click()
    expect(page.locator("#explanation h3")).to_have_text("Jump Engine")
    press(page, "Rules for this list")
    expect(page.locator("main")).to_contain_text("Jump Engine")

    page.goto(editor)
    press(page, MORE)
    page = reopen(page, f"{editor}?open=settings")
    expect(page.locator("#rows .count")).to_have_text("3")
    expect(page.locator("#status h2")).to_have_text("Out of date")
    inspect(page, "offline-editor")
    for status in (200, 502, None):
        with stand_in(server, status):
            page = reopen(page, f"{editor}sheet/")
            expect(page.locator("#status h2")).to_have_text("Out of date")
    inspect(page, "offline-sheet")
    page.goto("/clubs/")
    expect(page.locator("#queues")).to_contain_text(MORE)
    expect(page.locator("#kept-lists .tag")).to_have_text(["Out of date", "Legal"])
    inspect(page, "offline-home")

    folder = server.store.folder
    (folder / "static/css").mkdir(parents=True)
    (folder / "static/css/listpage.css").write_text("h1 { text-decoration: underline; }")
    (folder / "next_release.py").write_text(NEXT_RELEASE)
    restart(server, DJANGO_SETTINGS_MODULE="next_release", PYTHONPATH=str(folder))
    page = reopen(page, "/clubs/")
    expect(page.locator("h1")).to_contain_text("Clubs")
    # The edit is sent from this page. Its list is fetched anew, and nothing else.
    eventually(
        page, lambda: "6 of 5" in page.evaluate(f"typeof Kept === 'object' ? ({card})() : ''")
    )
    expect(page.locator(".update")).to_be_visible()
    inspect(page, "offline-update")
    assert kept(page)["/offline/"] == old != kept(page)[editor]
    signal.on = False
    for address, line in ((untouched, "none"), (editor, "underline")):
        page.goto(f"{address}sheet/")
        expect(page.locator("h1")).to_have_css("text-decoration-line", line)
    signal.on = True
    page.goto("/clubs/")
    with page.expect_navigation():
        press(page, "Update")
    assert len(set(kept(page).values()) - {old}) == 1
    assert old not in kept(page).values()
    assert page.evaluate("async () => (await navigator.serviceWorker.ready).waiting") is None
    server.kill()
    page = reopen(page, f"{untouched}sheet/")
    expect(page.locator("h1")).to_have_css("text-decoration-line", "underline")

    # With no script of a page to help it, the worker removes itself.
    restart(server, BATTLELINE_OFFLINE="false")
    page = reopen(page, "/healthz")
    eventually(page, lambda: not kept(page) and not page.evaluate(WORKERS))
    page.goto("/offline/")
    expect(page.locator("#obstacle")).to_contain_text("turned offline use off")
    server.kill()

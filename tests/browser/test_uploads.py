import pytest
from playwright.sync_api import expect

from tests.support.datafiles import data, rosz
from tests.support.pages import DESKTOP, PHONE, inspect, press

pytestmark = pytest.mark.browser


def look(page, name):
    for viewport in (PHONE, DESKTOP):
        page.set_viewport_size(viewport)
        inspect(page, name)


def choose(page, files):
    kind = "application/octet-stream"
    chosen = [{"name": name, "mimeType": kind, "buffer": part} for name, part in files.items()]
    page.locator("[type=file]").set_input_files(chosen)


def test_an_organiser_uploads_a_game_and_imports_a_roster(browse):
    page = browse()
    page.goto("/account/sign-up/")
    page.locator("[name=username]").fill("upload-owner")
    for box in page.locator("[type=password]").all():
        box.fill("a long password")
    box.press("Enter")
    page.wait_for_url(lambda url: "sign-up" not in url)
    page.goto("/clubs/new/")
    page.locator("main [name=name]").fill("Test club")
    page.locator("main [name=name]").press("Enter")
    press(page, "House rules")
    press(page, "Add a game")
    press(page, "Upload BattleScribe data")
    choose(page, data(25, revision=2))
    look(page, "data-upload")
    press(page, "Upload to a draft")
    page.get_by_text("1 warning about the data").click()
    look(page, "data-draft")
    press(page, "Publish version 1")

    page.goto("/import/")
    choose(page, {"Patrol.rosz": rosz()})
    press(page, "Import")
    expect(page.get_by_text("Skiff: saved as 40 pts, now 50.")).to_be_visible()
    look(page, "roster-imported")

"""A small game, typed into a spreadsheet by someone with no account yet."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import PHONE, add, expect_verdict, fill, inspect, press
from tests.support.visitor import PASSWORD

pytestmark = pytest.mark.browser

SHEET = """Harbour Raid

Unit;Faction;Pts;Move;Save;Wounds (boxes);Weapons;Max;Requires
Captain;Navy;30 pts;5;3+;3;Pistol, Sabre;1;
Sailor;Navy;10;5;5+;1;Musket;;
Gun crew;Navy;25;3;5+;2;Cannon;;Captain
Sailor;Pirates;8;6;6+;1;Cutlass;;
"""


def test_a_spreadsheet_gives_a_legal_and_an_illegal_list(browse):
    page = browse(PHONE)
    page.goto("/")
    page.get_by_role("link", name="Add a game").click()
    press(page, "Upload a spreadsheet")
    page.locator("[name=username]").fill("harbour")
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    press(page, "Create account")
    file = {"name": "Harbour Raid.csv", "mimeType": "text/csv", "buffer": SHEET.encode()}
    page.get_by_label("CSV or XLSX file").set_input_files(file)
    press(page, "Preview the game")
    inspect(page, "game-preview")
    press(page, "Publish and start a list")
    fill(page, Points=70)
    press(page, "Navy")

    add(page, "navy/gun-crew", "navy/sailor")
    expect_verdict(page, "Not legal", "35 of 70 points")
    expect(page.get_by_text("A list with Gun crew needs").first).to_be_attached()
    add(page, "navy/captain")
    expect_verdict(page, "Legal", "65 of 70 points")

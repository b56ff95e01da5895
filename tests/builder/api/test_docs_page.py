import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.chromium import QUIET, find_chromium
from tests.support.server import Server, Store


@pytest.mark.browser
@pytest.mark.skipif(not find_chromium(), reason="Chromium is not installed")
def test_the_docs_page_calls_the_api_and_needs_no_other_site(tmp_path):
    with Server(Store(tmp_path)) as server, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET).new_page()
        faults, addresses = [], []
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        page.on("request", lambda request: addresses.append(request.url))
        page.goto(f"{server.url}/api/v1/docs/")
        page.locator("#operations-games-games .opblock-summary-control").click()
        page.get_by_role("button", name="Try it out").click()
        page.get_by_role("button", name="Execute").click()
        expect(page.locator(".live-responses-table")).to_contain_text('"acta"', timeout=15_000)
    assert faults == []
    assert [url for url in addresses if not url.startswith((server.url, "data:", "blob:"))] == []

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_the_docs_page_calls_the_api_and_needs_no_other_site(browse, server):
    page, faults, addresses = browse(), [], []
    page.on("console", lambda line: line.type == "error" and faults.append(line.text))
    page.on("request", lambda request: addresses.append(request.url))
    page.goto("/api/v1/docs/")
    page.locator("#operations-games-games .opblock-summary-control").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"acta"', timeout=15_000)
    assert faults == []
    assert [url for url in addresses if not url.startswith((server.url, "data:", "blob:"))] == []

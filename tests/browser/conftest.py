import pytest
from playwright.sync_api import sync_playwright

from tests.support.chromium import QUIET, find_chromium
from tests.support.pages import DESKTOP, PHONE
from tests.support.server import Server, Store


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(Store(tmp_path_factory.mktemp("browser"))) as running:
        yield running


@pytest.fixture(scope="package")
def chromium():
    """It ends with these tests, since Django refuses queries beside Playwright's event loop."""
    if not find_chromium():
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)


@pytest.fixture
def browse(chromium, server):
    """Opens a page in a browser of its own. A script error or a blocked resource fails the test."""
    contexts, faults = [], []

    def open_page(viewport=DESKTOP, **options):
        options.setdefault("service_workers", "block")  # Only the tests of offline use need one.
        context = chromium.new_context(viewport=viewport, base_url=server.url, **options)
        context.set_default_timeout(15_000)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("console", lambda m: "Content Security" in m.text and faults.append(m.text))
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(request, browse):
    """A phone, unless the test is marked `at_both_widths`. `browse()` gives a desktop."""
    return browse(getattr(request, "param", PHONE))

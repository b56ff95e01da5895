"""A long task's progress page, while the server is away."""

import pytest
from django.template.loader import render_to_string
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

RETRYING = "The server cannot be reached. This page keeps trying by itself."


def test_a_progress_page_says_that_it_keeps_trying_until_the_server_is_back(page):
    task = {"title": "Event pack", "percent": 40, "get_absolute_url": "/state/"}
    body = render_to_string("tasks/task.html", {"task": task})
    page.route("**/progress/", lambda route: route.fulfill(body=body, content_type="text/html"))
    polls = []
    page.route("**/state/", lambda route: polls.append(route))
    page.goto("/progress/")
    failure = page.locator("#failure")

    def next_poll():
        for _ in range(300):
            if polls:
                return polls.pop(0)
            page.wait_for_timeout(50)
        pytest.fail("The page stopped asking.")

    next_poll().abort()
    expect(failure).to_have_text(RETRYING)
    poll = next_poll()
    expect(failure).to_have_text(RETRYING)
    poll.fulfill(status=502, body="Bad gateway")
    poll = next_poll()
    expect(failure).to_have_text(RETRYING)
    poll.fulfill(body="<p>Ready to print</p>")
    expect(page.get_by_text("Ready to print")).to_be_visible()
    expect(failure).to_be_empty()

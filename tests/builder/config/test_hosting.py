"""The real server, set up as docs/hosting.md says."""

import http.client
import logging
from urllib.parse import quote_plus

import pytest
from django.core.management import call_command
from django.urls import reverse

from builder.core.logs import Formatter
from tests.support.audiences import routes
from tests.support.server import Server, Store

pytestmark = pytest.mark.postgresql  # As a public server is set up.


@pytest.fixture(scope="module")
def public(tmp_path_factory):
    return Store(
        tmp_path_factory.mktemp("public"),
        BATTLELINE_URL="https://lists.example",
        BATTLELINE_PROXIES="1",
    )


def test_the_deployment_check_is_clean(public):
    result = public.run("check", "--deploy", "--fail-level", "WARNING")
    assert (result.returncode, result.stderr) == (0, "")


def test_behind_a_proxy_the_site_keeps_to_https_and_its_own_address(public):
    def get(path, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", server.port)
        connection.request("GET", path, headers={"Host": "lists.example", **headers})
        return connection.getresponse()

    with Server(public) as server:
        page = get("/import/", **{"X-Forwarded-Proto": "https"})
        assert page.headers["Strict-Transport-Security"] == "max-age=31536000"
        assert "Secure" in page.headers["Set-Cookie"]
        assert "default-src 'self'" in page.headers["Content-Security-Policy"]
        assert "unsafe" not in page.headers["Content-Security-Policy"]
        plain = get("/import/", **{"X-Forwarded-Proto": "http"})
        assert (plain.status, plain.headers["Location"]) == (301, "https://lists.example/import/")
        assert [get("/").status, get("/", Host="other.example").status] == [200, 400]


def test_servers_on_one_database_agree_on_the_secret_key_unasked(tmp_path):
    first = Store(tmp_path / "first")
    second = Store(tmp_path / "second", first.environment["DATABASE_URL"])
    code = "from django.conf import settings; print(settings.SECRET_KEY)"
    keys = [store.run("shell", "-v0", "-c", code).stdout for store in (first, second)]
    assert keys[0] == keys[1]
    assert len(keys[0]) > 50


def test_logs_hold_no_token_or_link():
    token = "Ab3-_xYz" * 4
    links = [reverse(name, args=[token]) for name, needs in routes() if needs == ("token",)]
    assert len(links) >= 7
    for secret in (*links, *map(quote_plus, links), f"/account/reset/1-{token}/", f"bl_{token}"):
        failure = (ValueError, ValueError(secret), None)
        record = logging.makeLogRecord({"msg": "In %s", "args": (secret,), "exc_info": failure})
        line = Formatter().format(record)
        assert (line.count("…"), token in line) == (2, False), secret


def test_the_deployment_check_names_the_setting_that_is_missing(db, capsys):
    call_command("check", "--deploy", "--tag", "security")
    assert capsys.readouterr().err.startswith("Set BATTLELINE_URL")

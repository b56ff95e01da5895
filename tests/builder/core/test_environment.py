from urllib.parse import quote

import pytest
from django.core.exceptions import ImproperlyConfigured

from builder.core import environment

SERVICES = [
    ("EMAIL_URL", "smtp+tls://club:{}@mail.example:587", environment.email, "EMAIL_HOST_PASSWORD"),
    ("DATABASE_URL", "postgres://club:{}@db.example/lists", environment.database, "PASSWORD"),
]


@pytest.mark.parametrize(("name", "url", "read", "key"), SERVICES)
@pytest.mark.parametrize("start", ["", "123", "word"])
@pytest.mark.parametrize("character", "#/?[]@:")
def test_a_password_is_read_whole_or_refused_without_being_shown(
    monkeypatch, name, url, read, key, start, character
):
    password = f"{start}{character}secret"
    monkeypatch.setenv(name, url.format(quote(password, safe="")))
    assert read()[key] == password
    monkeypatch.setenv(name, url.format(password))
    try:
        outcome = read()[key]
    except ImproperlyConfigured as refusal:
        outcome = str(refusal)
    assert outcome == password or (name in outcome and "%23" in outcome and "secret" not in outcome)


@pytest.mark.parametrize(
    ("url", "name"),
    [
        ("postgres://db.example:5432/lists?user=club@server", "lists"),
        ("postgres://club@one.example:5432,two.example:5432/lists", "lists"),
        ("postgres:////var/run/postgresql/lists", "lists"),
        ("postgresql:///lists", "lists"),
        ("sqlite:////srv/lists.sqlite3", "/srv/lists.sqlite3"),
    ],
)
def test_other_forms_of_a_database_address_are_read(monkeypatch, url, name):
    monkeypatch.setenv("DATABASE_URL", url)
    assert environment.database()["NAME"] == name


@pytest.mark.parametrize(
    ("name", "read", "values"),
    [
        ("DATABASE_URL", environment.database, ["db.example", "mysql://a@b/c", "postgres://b:x/c"]),
        ("EMAIL_URL", environment.email, ["mail.example", "imap://mail.example"]),
        ("BATTLELINE_URL", environment.public_url, ["a.example", "https://a#b", "https://[a"]),
        ("BATTLELINE_URL", environment.public_url, ["https://a:b", "https://a/b", "https://a?b"]),
        ("COUNT", lambda: environment.number("COUNT", 8), ["many", "0", "-1", "1.5", "10MB"]),
        ("WAIT", lambda: environment.number("WAIT", 5.0), ["nan", "inf", "5s"]),
        ("ZONE", lambda: environment.time_zone("ZONE"), ["Narn/Homeworld", "Europe", "../x"]),
    ],
)
def test_a_bad_setting_is_named(monkeypatch, name, read, values):
    for value in values:
        monkeypatch.setenv(name, value)
        with pytest.raises(ImproperlyConfigured, match=f"^{name} must be"):
            read()

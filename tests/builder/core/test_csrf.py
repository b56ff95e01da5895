import pytest
from django.test import Client


@pytest.mark.parametrize(
    ("public", "origin", "says"),
    [
        ("", "https://testserver", "must set BATTLELINE_URL=https://testserver"),
        ("", "https://lists.example", "Behind a proxy, the host must set BATTLELINE_URL"),
        ("http://lists.example", "https://lists.example", "must correct BATTLELINE_URL"),
        ("https://lists.example", "https://lists.example", "too old"),
        ("", "http://testserver", "too old"),
    ],
)
def test_a_refused_form_names_the_true_cause(db, settings, public, origin, says):
    settings.PUBLIC_URL, settings.CSRF_TRUSTED_ORIGINS = public, [public] if public else []
    reply = Client(enforce_csrf_checks=True).post("/import/", headers={"Origin": origin})
    assert (reply.status_code, says in reply.text) == (403, True)

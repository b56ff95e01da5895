import re
from datetime import timedelta

import pytest
from django.utils import timezone

from builder.accounts.resets import reset_path
from builder.api.models import Token
from tests.support.cast import text_of

PAGE = "/account/tokens/"


def test_a_token_is_shown_once_stored_hashed_and_revocable(owner, outsider, visitor):
    secret = re.search(r'value="(bl_[\w-]+)', text_of(owner.post(PAGE, {"name": "Script"})))[1]
    assert secret not in owner.read(PAGE) + str(Token.objects.values())

    def status():
        bearer = {"Authorization": f"Bearer {secret}"}
        return visitor.get("/api/v1/lists/", headers=bearer).status_code

    revoke = f"{PAGE}{Token.objects.get().pk}/revoke/"
    assert outsider.post(revoke).status_code == 404
    assert status() == 200
    owner.post(revoke)
    assert status() == 401


def test_reloading_the_page_with_a_new_token_makes_no_second_one(owner):
    def form(page):
        return {"name": "Script", "key": re.search(r'name="key" value="(\w+)', page)[1]}

    first = form(owner.read(PAGE))
    second = form(text_of(owner.post(PAGE, first)))
    again = text_of(owner.post(PAGE, first, follow=True))
    assert ("already made" in again, "bl_" in again, Token.objects.count()) == (True, False, 1)
    assert "bl_" in text_of(owner.post(PAGE, second))


def test_opening_the_page_again_says_that_a_new_token_cannot_be_shown(owner):
    assert "cannot be shown again" not in text_of(owner.post(PAGE, {"name": "Script"}))
    assert "cannot be shown again" in owner.read(PAGE)
    Token.objects.update(created_at=timezone.now() - timedelta(hours=2))
    assert "cannot be shown again" not in owner.read(PAGE)


@pytest.mark.parametrize("revoke", [True, False])
@pytest.mark.parametrize("reset", [True, False])
def test_a_new_password_offers_to_revoke_tokens_and_says_which_work(api, owner, reset, revoke):
    owner.user.refresh_from_db()
    url = owner.get(reset_path(owner.user)).url if reset else "/account/password/"
    assert "these keep working: “tests”" in owner.read(url)
    form = dict.fromkeys(["password1", "password2"], "another long one")
    form |= {"oldpassword": "a long password", "revoke_tokens": revoke}
    page = text_of(owner.post(url, form, follow=True))
    first, second, *rest = re.findall(r'<p class="notice[^>]*>([^<]*)', page)
    assert first == "Your password is changed."
    assert f"tokens {'are revoked' if revoke else 'still work'}: “tests”" in second
    assert not any("assword" in message for message in rest)
    api.owner("GET lists/", status=401 if revoke else 200)
    api.clubmate("GET lists/")


def test_neither_a_cookie_nor_a_disabled_users_token_signs_in(api, owner):
    assert owner.get("/api/v1/lists/").status_code == 401
    owner.user.is_active = False
    owner.user.save()
    api.owner("GET lists/", status=401)


def test_users_and_addresses_are_throttled_apart(api, settings):
    settings.API_RATE = settings.API_ANONYMOUS_RATE = "1/hour"
    for caller in (api.visitor, api.owner, api.clubmate):
        caller("GET games/")
        assert "throttled" in caller("GET games/", status=429, x_forwarded_for="192.0.2.1")["error"]
        assert int(caller.last["Retry-After"]) > 0


def test_behind_a_proxy_each_client_has_its_own_count(api, settings):
    settings.API_ANONYMOUS_RATE = "1/hour"
    settings.REST_FRAMEWORK = {**settings.REST_FRAMEWORK, "NUM_PROXIES": 1}
    api.visitor("GET games/", x_forwarded_for="192.0.2.1")
    api.visitor("GET games/", x_forwarded_for="192.0.2.2")
    api.visitor("GET games/", status=429, x_forwarded_for="192.0.2.3, 192.0.2.1")

import re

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

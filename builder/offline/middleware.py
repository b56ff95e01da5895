"""Tells a device which replies are ours, and whose things it holds."""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponseBase

from builder.accounts.visitors import LIFETIME
from builder.offline.version import version

#: A hotspot's or a proxy's page lacks this header, so the service worker never keeps one.
HEADER = "Battleline-Version"
#: Who signed in last. It grants nothing: static/js/device.js clears the device when it changes.
#: A session that merely ends leaves it alone, so that unsent edits wait for their owner.
COOKIE, SIGNED_OUT = "battleline_account", "none"


def note_sign_out(request: HttpRequest, **signal: object) -> None:
    request.META["battleline.signed_out"] = True


class DeviceMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        response[HEADER] = version()
        account = _account(request, response)
        if account and account != request.COOKIES.get(COOKIE):
            secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(COOKIE, account, LIFETIME, secure=secure, samesite="Lax")
        return response


def _account(request: HttpRequest, response: HttpResponseBase) -> str:
    if "battleline.signed_out" in request.META:
        return SIGNED_OUT
    # Only from a session that has been read already, so that this never needs the database.
    # A background request may be answered after a sign-out, and must not take that back.
    background = request.headers.get("Sec-Fetch-Mode", "navigate") != "navigate"
    if background or "HX-Request" in request.headers or response.status_code >= 500:
        return ""
    return str(request.session.get(SESSION_KEY, "")) if request.session.accessed else ""

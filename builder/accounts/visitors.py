"""Identifies a visitor with no account by a long-lived cookie. Only its digest is stored."""

import re
import secrets
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from rest_framework.throttling import BaseThrottle

from builder.accounts.models import User
from builder.accounts.viewer import Viewer, digest

COOKIE = "battleline_visitor"
TOKEN = re.compile(r"[A-Za-z0-9_-]{32}")
#: The longest that browsers keep a cookie. Each visit starts it anew.
LIFETIME = 400 * 24 * 3600


def token_of(request: HttpRequest) -> str:
    token = request.COOKIES.get(COOKIE, "")
    return token if TOKEN.fullmatch(token) else ""


def set_token(request: HttpRequest, token: str) -> None:
    request.COOKIES[COOKIE] = token
    request.META["battleline.send_visitor_cookie"] = True


def address_of(request: HttpRequest) -> str:
    """As the API's rate limits see it: behind BATTLELINE_PROXIES proxies, the forwarded one."""
    return BaseThrottle().get_ident(request) or ""  # type: ignore[arg-type]


def viewer_of(request: HttpRequest) -> Viewer:
    if isinstance(request.user, User):
        return Viewer(request.user)
    token = token_of(request)
    return Viewer(visitor=digest(token) if token else "", address=address_of(request))


def owner_of(request: HttpRequest) -> Viewer:
    """Like `viewer_of`, but first gives a visitor a cookie, so that they can own what they make."""
    if not request.user.is_authenticated:
        set_token(request, token_of(request) or secrets.token_urlsafe(24))
    return viewer_of(request)


class VisitorMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        if response.get("Content-Type", "").startswith("text/html"):
            response.setdefault("Cache-Control", "private, no-cache")
        if request.META.get("battleline.send_visitor_cookie"):
            token, secure = token_of(request), settings.SESSION_COOKIE_SECURE
            age = LIFETIME if token else 0
            response.set_cookie(COOKIE, token, age, secure=secure, httponly=True, samesite="Lax")
        return response

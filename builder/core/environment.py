"""Reads settings from the environment. A bad one is named, and a password is never repeated."""

import math
import os
import re
from collections.abc import Callable
from typing import Any, TypeVar
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import environ
from django.core.exceptions import ImproperlyConfigured

Number = TypeVar("Number", int, float)
ESCAPES = "In a user name or password, write # as %23, / as %2F, ? as %3F, [ as %5B and ] as %5D."


def number(name: str, default: Number, least: int = 1) -> Number:
    """A whole number, unless the default is a float."""
    text = os.environ.get(name, "").strip()
    try:
        value = type(default)(text or default)
        if least <= value < math.inf:
            return value
    except ValueError:
        pass
    kind = "whole number" if isinstance(default, int) else "number"
    raise ImproperlyConfigured(f"{name} must be a {kind}, {least} or more, and is {text!r}.")


def time_zone(name: str) -> str:
    text = os.environ.get(name) or "UTC"
    try:
        return ZoneInfo(text).key
    except (KeyError, ValueError, OSError):
        raise ImproperlyConfigured(
            f"{name} must be a time zone such as Europe/London, and is {text!r}."
        ) from None


def public_url() -> str:
    text = os.environ.get("BATTLELINE_URL", "").strip().rstrip("/")
    try:
        url = urlsplit(text)
        whole = url.scheme in ("http", "https") and url.hostname and url.port != 0
        if not text or (whole and not url.path and not set(text) & set("@?# ")):
            return text
    except ValueError:
        pass
    raise ImproperlyConfigured("BATTLELINE_URL must be like https://lists.example, with no path.")


def database() -> dict[str, Any]:
    schemes = {*environ.Env.POSTGRES_FAMILY, "sqlite"}
    example = "postgres://user:password@host/name"
    return _service("DATABASE_URL", environ.Env.db_url_config, schemes, example)


def email() -> dict[str, Any]:
    schemes, example = set(environ.Env.EMAIL_SCHEMES), "smtp+tls://user:password@host:587"
    return _service("EMAIL_URL", environ.Env.email_url_config, schemes, example)


def _service(
    name: str, parse: Callable[[str], dict[str, Any]], schemes: set[str], example: str
) -> dict[str, Any]:
    """Django's settings for the service at a URL, or none if there is no URL."""
    text = environ.Env().str(name, "").strip()
    if not text:
        return {}
    try:
        config = parse(text) if text.partition("://")[0] in schemes else {}
    except ValueError:
        config = {}
    if not config or _cut_short(text, config):
        raise ImproperlyConfigured(f"{name} must be like {example}. {ESCAPES}")
    return config


def _cut_short(text: str, config: dict[str, Any]) -> bool:
    """Whether a character in the password ended the host part early, and left the host behind."""
    user_and_host, *rest = re.split("[/?#]", text.partition("://")[2], maxsplit=1)
    # A query may hold an @ of its own, as in ?user=name@server.
    behind = re.sub(r"\w+=[^&]*", "", "".join(rest))
    password = config.get("PASSWORD") or config.get("EMAIL_HOST_PASSWORD")
    return ":" in user_and_host and "@" in behind and not password

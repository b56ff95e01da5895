"""Settings for the REST API."""

import re
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

_env = environ.Env()


def _rate(name: str, default: str) -> str:
    rate: str = _env.str(name, default)
    if not re.fullmatch(r"([1-9][0-9]*/(s|sec|second|m|min|minute|h|hour|d|day))?", rate):
        raise ImproperlyConfigured(f"{name} must be a rate such as 600/min, or empty for no limit.")
    return rate


API_RATE = _rate("BATTLELINE_API_RATE", "600/min")
#: For each address. A whole venue may share one.
API_ANONYMOUS_RATE = _rate("BATTLELINE_API_ANONYMOUS_RATE", "1200/min")

REST_FRAMEWORK: dict[str, Any] = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["builder.api.authentication.Bearer"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_THROTTLE_CLASSES": [
        "builder.api.throttles.PerUser",
        "builder.api.throttles.PerAddress",
    ],
    "EXCEPTION_HANDLER": "builder.api.errors.handle",
    "NUM_PROXIES": _env.int("BATTLELINE_PROXIES", 0),
    # An error may quote text that UTF-8 cannot encode.
    "UNICODE_JSON": False,
}
SPECTACULAR_SETTINGS: dict[str, Any] = {
    "TITLE": "Battleline API",
    "DESCRIPTION": "Checking a list and reading public rules need no token. All else does.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "ENUM_NAME_OVERRIDES": {
        "Status": "builder.api.serializers.events.STATUSES",
        "Decision": "builder.api.serializers.events.DECISIONS",
    },
    "POSTPROCESSING_HOOKS": [
        "drf_spectacular.hooks.postprocess_schema_enums",
        "builder.api.schema.complete",
    ],
}

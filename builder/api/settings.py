"""Settings for the REST API."""

import re
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

from builder.core import environment as _environment

_env = environ.Env()


def _rate(name: str, default: str) -> str:
    rate: str = _env.str(name, default)
    if not re.fullmatch(r"([1-9][0-9]*/(s|sec|second|m|min|minute|h|hour|d|day))?", rate):
        raise ImproperlyConfigured(f"{name} must be a rate such as 600/min, or empty for no limit.")
    return rate


API_RATE = _rate("BATTLELINE_API_RATE", "600/min")
#: For each IP address. It is the higher rate because a whole venue may share one address.
API_ANONYMOUS_RATE = _rate("BATTLELINE_API_ANONYMOUS_RATE", "1200/min")

REST_FRAMEWORK: dict[str, Any] = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["builder.api.authentication.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["builder.api.parsers.JSONParser"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "builder.api.negotiation.FixedContentNegotiation",
    "DEFAULT_METADATA_CLASS": "builder.api.metadata.Metadata",
    "DEFAULT_PAGINATION_CLASS": "builder.api.pagination.Pagination",
    "DEFAULT_RENDERER_CLASSES": ["builder.api.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_THROTTLE_CLASSES": [
        "builder.api.throttles.UserThrottle",
        "builder.api.throttles.AddressThrottle",
    ],
    "EXCEPTION_HANDLER": "builder.api.errors.exception_handler",
    "NUM_PROXIES": _environment.number("BATTLELINE_PROXIES", 0, least=0),
    # Escape all but ASCII: an error may quote a lone surrogate, which UTF-8 cannot encode.
    "UNICODE_JSON": False,
}
SPECTACULAR_SETTINGS: dict[str, Any] = {
    "TITLE": "Battleline API",
    "DESCRIPTION": "Checking a list and reading public rules need no token. All else does. "
    "In an example, put an id of your own for a word in capitals, such as LIST_ID.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "ENUM_NAME_OVERRIDES": {
        "Status": "builder.api.serializers.events.STATUSES",
        "Outcome": "builder.api.serializers.tournaments.OUTCOMES",
        "GameState": "builder.api.serializers.tournaments.GAME_STATES",
        "TieBreak": "builder.api.serializers.tournaments.TIE_BREAKS",
        "PlayerState": "builder.api.serializers.players.STATES",
        "Decision": "builder.api.serializers.events.DECISIONS",
    },
    "POSTPROCESSING_HOOKS": [
        "drf_spectacular.hooks.postprocess_schema_enums",
        "builder.api.schema.add_shared_parts",
    ],
}

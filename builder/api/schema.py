"""The parts of the OpenAPI schema that all routes share."""

import re
from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema

from builder.api import examples
from builder.api.components import COMPONENTS, ref

TOURNAMENT = re.compile("/(rounds|results|tournament)/")
ERRORS = {
    "400": "The request cannot be used. The message says why.",
    "401": "The token is missing, unknown or revoked.",
    "403": "Your role does not allow this.",
    "404": "It does not exist, or you may not see it.",
    "409": "It has changed since you saw it, or results are still open.",
    "412": "The list has changed since the ETag in If-Match.",
    "413": "Past a limit, which the message names.",
    "428": "If-Match is missing.",
    "429": "Too many requests. See Retry-After.",
    "503": "The server is busy. See Retry-After.",
}


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "builder.api.authentication.BearerAuthentication"
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "From /account/tokens/."}


def add_shared_parts(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    """Adds the hand-written components, and each route's errors, headers and examples."""
    result["components"]["schemas"] |= COMPONENTS
    # drf-spectacular cannot tell that a body is needed when its schema is a oneOf.
    result["paths"]["/api/v1/lists/{list_id}/edits/"]["post"]["requestBody"]["required"] = True
    for path, route in result["paths"].items():
        for method, operation in route.items():
            parameters, responses = operation.setdefault("parameters", []), operation["responses"]
            match: Any = next((p for p in parameters if p["name"] == "If-Match"), {})
            applies = {"403": method != "get", "412": match, "428": match.get("required")}
            applies["409"] = method != "get" and TOURNAMENT.search(path)
            for status, description in ERRORS.items():
                if applies.get(status, True):
                    content = {"application/json": {"schema": ref("Error")}}
                    responses[status] = {"description": description, "content": content}
            _add_examples(operation)
            if method == "get":
                text = {"schema": {"type": "string"}}
                parameters.append({"in": "header", "name": "If-None-Match", **text})
                responses["200"]["headers"] = {"ETag": text}
                responses["304"] = {"description": "Unchanged since the ETag in If-None-Match."}
    return result


def _add_examples(operation: dict[str, Any]) -> None:
    if body := examples.BODIES.get(operation["operationId"]):
        operation["requestBody"]["content"]["application/json"]["example"] = body
    for parameter in operation["parameters"]:
        if parameter["in"] == "path" and parameter["name"] in examples.PATH_PARAMETERS:
            parameter["example"] = examples.PATH_PARAMETERS[parameter["name"]]

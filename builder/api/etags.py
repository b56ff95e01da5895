"""ETags, and the If-None-Match and If-Match headers that send them back."""

import json
from collections.abc import Mapping
from typing import Any, cast

from django.utils.cache import get_conditional_response, set_response_etag
from django.utils.http import parse_etags, quote_etag
from rest_framework.request import Request
from rest_framework.response import Response

from builder.accounts.viewer import digest
from builder.api.errors import PreconditionFailed
from builder.lists.models import FleetList


def conditional_read(request: Request, response: Response) -> Response:
    """The response with an ETag, or a 304 if the client has it already.

    ConditionalGetMiddleware does the same, but passes over HEAD requests and downloads.
    """
    if "ETag" not in response:
        set_response_etag(response.render() if isinstance(response, Response) else response)
    # These guard writes only. After a 412, a client must be able to read the list again.
    for header in ("HTTP_IF_MATCH", "HTTP_IF_UNMODIFIED_SINCE"):
        request.META.pop(header, None)
    answer = cast(Response, get_conditional_response(request, response["ETag"], response=response))
    answer["Allow"] = response["Allow"]
    return answer


def list_etag(detail: Mapping[str, Any]) -> str:
    """The digest covers the verdict, which an event's format can change with no new revision."""
    content = digest(json.dumps(detail, sort_keys=True))[:16]
    return quote_etag(f"{detail['id']}-{detail['revision']}-{content}")


def check_if_match(request: Request, fleet_list: FleetList) -> None:
    """Raises PreconditionFailed unless If-Match is absent or names the newest revision.

    Django's own test is too strict here. It refuses weak ETags, and GZipMiddleware makes ours
    weak. It also compares the digest, but a changed verdict is no edit that could be overwritten.
    """
    if "If-Match" not in request.headers:
        return
    current = ("*", f'"{fleet_list.pk}-{fleet_list.head}-')
    sent = parse_etags(request.headers["If-Match"])
    if not any(etag.removeprefix("W/").startswith(current) for etag in sent):
        raise PreconditionFailed

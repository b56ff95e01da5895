"""Request bodies, read up to the size limit and in any of the usual text encodings."""

from collections.abc import Mapping
from typing import IO, Any, cast

from django.conf import settings
from rest_framework.parsers import BaseParser
from rest_framework.request import Request

from rules.engine import listfile
from rules.engine.limits import TooLarge, size_text
from rules.engine.text import decode


class ListFileParser(BaseParser):
    """Gives the body as bytes, because the importer also takes files that are not JSON."""

    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        # The extra byte lets the caller tell that the body is too large.
        return stream.read(settings.LIMITS.file_bytes + 1)


class JSONParser(ListFileParser):
    """Reads JSON as a list file is read: a repeated key is refused, and errors give the line."""

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        body, limit = super().parse(stream), settings.LIMITS.file_bytes
        if len(body) > limit:
            raise TooLarge(f"A request's body can be at most {size_text(limit)}.")
        return listfile.load_json(decode(body)) if body.strip() else {}


def list_file(request: Request) -> bytes:
    """What ListFileParser read. For an empty body, DRF calls no parser and gives an empty dict."""
    return cast(bytes, request.data or b"")

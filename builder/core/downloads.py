"""Files that are sent as downloads."""

import re

from django.http import HttpResponse
from django.utils.http import content_disposition_header


def file_name(name: str, extension: str) -> str:
    stem = re.sub(r"\W+", "-", name.replace("'", "")).strip("-")[:60]
    return f"{stem or 'list'}.{extension}"


def attachment(content: bytes, name: str, extension: str, content_type: str) -> HttpResponse:
    disposition = content_disposition_header(True, file_name(name, extension))
    headers = {"Content-Disposition": disposition or "", "Cache-Control": "private, no-store"}
    return HttpResponse(content, content_type=content_type, headers=headers)

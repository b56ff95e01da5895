"""A list as a download, however it was reached."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes

from builder.api.serializers.files import ref
from builder.core.downloads import attachment
from builder.exports import formats, pdf
from builder.lists.evaluation import EvaluatedList

DOWNLOADS: dict[Any, Any] = {
    (200, "application/json"): ref("ListFile"),
    (200, "application/pdf"): OpenApiTypes.BINARY,
    (200, "application/zip"): OpenApiTypes.BINARY,
    (200, "text/plain"): OpenApiTypes.STR,
    (200, "text/markdown"): OpenApiTypes.STR,
}


def download(evaluated: EvaluatedList, query: Mapping[str, Any]) -> HttpResponse:
    extension = query["type"]
    content = formats.export(evaluated, extension, pdf.Page(query["layout"], query["paper"]))
    return attachment(content, evaluated.roster.title, extension, formats.CONTENT_TYPES[extension])

"""A list as a file to download, for the `export/` routes."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes

from builder.api.components import ref
from builder.core.downloads import attachment
from builder.exports import pdf
from builder.exports.exporters import EXPORTERS
from builder.lists.evaluation import EvaluatedList

DOWNLOADS: dict[Any, Any] = {
    (200, exporter.content_type.partition(";")[0]): (
        OpenApiTypes.STR if exporter.offered_as == "text" else OpenApiTypes.BINARY
    )
    for exporter in EXPORTERS.values()
} | {(200, "application/json"): ref("ListFile")}


def download(evaluated: EvaluatedList, query: Mapping[str, Any]) -> HttpResponse:
    exporter = EXPORTERS[query["type"]]
    page = pdf.Page(query["layout"], query["paper"], glossary=query["glossary"])
    content = exporter.export(evaluated, page)
    return attachment(content, evaluated.title, exporter.extension, exporter.content_type)

"""The registry of the file types in which a list can be exported."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from django.conf import settings

from builder.exports import pdf, picture, text
from builder.lists.evaluation import EvaluatedList
from builder.lists.models import Revision
from rules import formats, store
from rules.engine import listfile
from rules.engine.dataformat import RosterWriter
from rules.engine.limits import Refused


@dataclass(frozen=True)
class Exporter:
    extension: str
    label: str
    content_type: str
    #: How a list's page offers it: on a choice of paper, to view, to download, or to copy.
    offered_as: Literal["sheet", "picture", "file", "text"]
    #: Only a sheet makes use of the page.
    write: Callable[[EvaluatedList, pdf.Page], bytes]
    #: If set, only a list of this format's, with or without its data, can be exported so.
    data_format: formats.AnyFormat | None = None

    def applies_to(self, evaluated: EvaluatedList) -> bool:
        if self.data_format is None:
            return True
        if evaluated.roster.snapshot:
            return self.data_format is formats.DEFAULT
        return evaluated.ruleset is not None and evaluated.ruleset.format == self.data_format.key

    def export(self, evaluated: EvaluatedList, page: pdf.Page | None = None) -> bytes:
        if self.data_format and not self.applies_to(evaluated):
            raise Refused(
                f"Only a list that is built on {self.data_format.name} data "
                f"can be a .{self.extension} file."
            )
        return self.write(evaluated, page or pdf.Page())


def available(evaluated: EvaluatedList) -> list[Exporter]:
    return [exporter for exporter in EXPORTERS.values() if exporter.applies_to(evaluated)]


def list_document(evaluated: EvaluatedList) -> dict[str, object]:
    """The content of a list file, with the list's verdict."""
    return {**listfile.dump(evaluated.roster), "verdict": evaluated.verdict.as_json()}


def _write_pdf(evaluated: EvaluatedList, page: pdf.Page) -> bytes:
    content = pdf.write(evaluated, page)
    # `battleline tidy` never removes a list that has a printed revision.
    if evaluated.revision and not evaluated.revision.printed:
        Revision.objects.filter(pk=evaluated.revision.pk).update(printed=True)
    return content


def _write_list_file(evaluated: EvaluatedList, page: pdf.Page) -> bytes:
    """A file that would be too large to import again is written without verdict and indentation."""
    document, most = list_document(evaluated), settings.LIMITS.file_bytes
    # Indenting is slow, so see first whether the file could fit at all.
    if len(listfile.encode(document)) <= most:
        full = (json.dumps(document, indent=2, ensure_ascii=False) + "\n").encode()
        if len(full) <= most:
            return full
    return listfile.compact(evaluated.roster)


def _text_exporter(extension: str, media_type: str) -> Exporter:
    style = text.STYLES[extension]

    def write(evaluated: EvaluatedList, page: pdf.Page) -> bytes:
        return text.write(evaluated, style).encode()

    return Exporter(extension, style.name, f"{media_type}; charset=utf-8", "text", write)


def _roster_exporter(data_format: formats.AnyFormat, writer: RosterWriter[Any]) -> Exporter:
    def write(evaluated: EvaluatedList, page: pdf.Page) -> bytes:
        if evaluated.roster.snapshot:
            return writer.write_unchecked(evaluated.named().roster)
        ruleset = evaluated.ruleset
        assert ruleset is not None
        return writer.write(evaluated.named().roster, store.game_data(ruleset), ruleset.digest)

    return Exporter(writer.extension, writer.label, writer.content_type, "file", write, data_format)


#: By extension. Each data format adds the roster files that it can write.
EXPORTERS: Mapping[str, Exporter] = {
    exporter.extension: exporter
    for exporter in (
        Exporter("pdf", "PDF", "application/pdf", "sheet", _write_pdf),
        Exporter("png", "Picture", "image/png", "picture", lambda one, _: picture.write(one)),
        Exporter("json", "JSON", "application/json", "file", _write_list_file),
        _text_exporter("txt", "text/plain"),
        _text_exporter("md", "text/markdown"),
        _text_exporter("bbcode", "text/plain"),
        *(
            _roster_exporter(data_format, writer)
            for data_format in formats.FORMATS.values()
            for writer in data_format.roster_writers
        ),
    )
}

"""Every export of a list, by its file extension."""

import json
import re

from django.conf import settings

from builder.exports import pdf, text
from builder.lists.models import Revision
from builder.lists.services.opening import Opened
from rules import store
from rules.battlescribe import rosz
from rules.engine import listfile
from rules.engine.limits import Refused

CONTENT_TYPES = {
    "pdf": "application/pdf",
    "json": "application/json",
    "txt": "text/plain; charset=utf-8",
    "md": "text/markdown; charset=utf-8",
    "bbcode": "text/plain; charset=utf-8",
    "rosz": "application/zip",
}


def export(opened: Opened, extension: str, page: pdf.Page | None = None) -> bytes:
    if extension == "pdf":
        content = pdf.write(opened, page or pdf.Page())
        if opened.revision and not opened.revision.printed:
            Revision.objects.filter(pk=opened.revision.pk).update(printed=True)
        return content
    if extension == "json":
        return list_file(opened)
    if extension == "rosz":
        if not (opened.ruleset and opened.ruleset.is_battlescribe):
            raise Refused("Only a list that is built on BattleScribe data can be a .rosz file.")
        return rosz.write(opened.roster, store.system(opened.ruleset), opened.ruleset.digest)
    return text.write(opened, text.STYLES[extension]).encode()


def list_document(opened: Opened) -> dict[str, object]:
    return {**listfile.dump(opened.roster), "verdict": opened.verdict.as_json()}


def list_file(opened: Opened) -> bytes:
    """The list file. If too large to import again, it goes without verdict and spaces."""
    full = (json.dumps(list_document(opened), indent=2, ensure_ascii=False) + "\n").encode()
    return full if len(full) <= settings.LIMITS.file_bytes else listfile.compact(opened.roster)


def file_name(name: str, extension: str) -> str:
    stem = re.sub(r"\W+", "-", name.replace("'", "")).strip("-")[:60]
    return f"{stem or 'list'}.{extension}"

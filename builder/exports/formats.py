"""Every export of a list, by its file extension."""

import json

from django.conf import settings

from builder.exports import pdf, text
from builder.lists.evaluation import EvaluatedList
from builder.lists.models import Revision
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


def export(evaluated: EvaluatedList, extension: str, page: pdf.Page | None = None) -> bytes:
    if extension == "pdf":
        content = pdf.write(evaluated, page or pdf.Page())
        if evaluated.revision and not evaluated.revision.printed:
            Revision.objects.filter(pk=evaluated.revision.pk).update(printed=True)
        return content
    if extension == "json":
        return list_file(evaluated)
    if extension == "rosz":
        if not (evaluated.ruleset and evaluated.ruleset.is_battlescribe):
            raise Refused("Only a list that is built on BattleScribe data can be a .rosz file.")
        return rosz.write(
            evaluated.roster, store.system(evaluated.ruleset), evaluated.ruleset.digest
        )
    return text.write(evaluated, text.STYLES[extension]).encode()


def list_document(evaluated: EvaluatedList) -> dict[str, object]:
    return {**listfile.dump(evaluated.roster), "verdict": evaluated.verdict.as_json()}


def list_file(evaluated: EvaluatedList) -> bytes:
    """The list file. If too large to import again, it goes without verdict and spaces."""
    full = (json.dumps(list_document(evaluated), indent=2, ensure_ascii=False) + "\n").encode()
    return full if len(full) <= settings.LIMITS.file_bytes else listfile.compact(evaluated.roster)

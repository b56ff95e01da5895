"""The import page."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from builder.accounts.visitors import owner_of, viewer_of
from builder.core.bodies import upload_limit
from builder.core.jobs import Busy
from builder.imports import importer, rosters
from builder.imports.review import review_page, status_of
from builder.lists import revisions
from builder.lists.evaluation import EvaluatedList
from rules.engine.limits import Limits, Refused, size_text


def _largest_import(limits: Limits) -> tuple[str, int]:
    what = f"a list file can be at most {size_text(limits.file_bytes)}, and a roster"
    return what, limits.any_list_bytes


@upload_limit(_largest_import)
@require_http_methods(["GET", "HEAD", "POST"])
def import_list(request: HttpRequest) -> HttpResponse:
    text, upload, error = request.POST.get("text", ""), request.FILES.get("file"), ""
    status = 200
    if request.method == "POST":
        try:
            if not upload and not text.strip():
                raise Refused("Choose a file, or paste a list.")
            data = upload.read(settings.LIMITS.any_list_bytes + 1) if upload else text.encode()
            found = importer.read(data, viewer_of(request))
            if isinstance(found, importer.TypedList):
                return review_page(request, found.text, found.pasted)
            return _save(request, found)
        except (Refused, Busy) as refusal:
            error = f"{upload.name}: {refusal}" if upload else str(refusal)
            status = status_of(refusal)
    context = {"text": text, "error": error}
    return render(request, "imports/import.html", context, status=status)


def _save(request: HttpRequest, evaluated: EvaluatedList) -> HttpResponse:
    """Store an imported list. For another program's roster, also say which costs have changed."""
    if evaluated.comparison is None:
        return redirect(revisions.create(owner_of(request), evaluated, "Imported the list"))
    fleet_list = revisions.create(owner_of(request), evaluated, "Imported the roster")
    differences = rosters.report(evaluated.comparison)
    for paragraph in differences:
        messages.warning(request, paragraph)
    if not differences:
        messages.success(request, "Imported the roster. No cost differs from the saved one.")
    return redirect(fleet_list)

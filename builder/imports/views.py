"""The import page, and the review of what was made of a typed list."""

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from builder.accounts.visitors import owner_of, viewer_of
from builder.core.bodies import upload_limit
from builder.core.forms import last_values
from builder.games.services import usable
from builder.imports import importer, paste, rosters
from builder.lists import revisions
from builder.lists.evaluation import EvaluatedList, pinned
from builder.lists.fields import typed
from rules.engine.limits import Limits, Refused, size_text
from rules.engine.roster import Roster

#: The prefix of the review form's fields that say what an unclear line means.
ANSWER = "line."


@require_http_methods(["GET", "HEAD", "POST"])
def review(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("import")
    form, viewer = last_values(request.POST), viewer_of(request)
    text, wanted = form.get("text", ""), form.get("ruleset", "")
    ruleset = next((found for found in usable(viewer) if str(found.pk) == wanted), None)
    if ruleset is None:
        raise Http404
    # Settings and answers hold only for the rules and the text that they were given for.
    same_rules = form.get("shown_rules") == wanted
    same_text = form.get("shown_text") == paste.fingerprint(text)
    fields = pinned(Roster(ruleset.game.key), ruleset).evaluation.fields(None)
    chosen = typed(fields, form) if same_rules and same_text else {}
    answers = {
        key.removeprefix(ANSWER): value
        for key, value in form.items()
        if key.startswith(ANSWER) and same_rules and same_text
    }
    try:
        pasted = paste.read(text, viewer, ruleset, chosen, answers)
    except Refused as refusal:
        context = {"text": text, "error": str(refusal)}
        return render(request, "imports/import.html", context, status=400)
    name, error = form.get("name", ""), ""
    if "again" not in form and same_rules and same_text:
        try:
            evaluated = paste.finished(pasted, name)
            return redirect(revisions.create(owner_of(request), evaluated, "Pasted the list"))
        except Refused as refusal:
            error = str(refusal)
    return review_page(request, text, pasted, name, error)


def review_page(
    request: HttpRequest, text: str, pasted: paste.Pasted, name: str = "", error: str = ""
) -> HttpResponse:
    roster = pasted.parsed.roster
    blank = pinned(Roster(roster.game, settings=roster.settings), pasted.ruleset)
    context = {
        "text": text,
        "fingerprint": paste.fingerprint(text),
        "pasted": pasted,
        "game": pasted.ruleset.game,
        "rulesets": list(dict.fromkeys([*paste.readable(viewer_of(request)), pasted.ruleset])),
        "fields": [field for field in blank.evaluation.fields(None) if field.primary],
        "name": name or roster.name,
        "error": error,
        "limits": settings.LIMITS,
    }
    return render(request, "imports/review.html", context, status=400 if error else 200)


def _largest_import(limits: Limits) -> tuple[str, int]:
    what = f"a list file can be at most {size_text(limits.file_bytes)}, and a roster"
    return what, limits.any_list_bytes


@upload_limit(_largest_import)
@require_http_methods(["GET", "HEAD", "POST"])
def import_list(request: HttpRequest) -> HttpResponse:
    text, upload, error = request.POST.get("text", ""), request.FILES.get("file"), ""
    if request.method == "POST":
        try:
            if not upload and not text.strip():
                raise Refused("Choose a file, or paste a list.")
            data = upload.read(settings.LIMITS.any_list_bytes + 1) if upload else text.encode()
            found = importer.read(data, viewer_of(request))
            if isinstance(found, importer.TypedList):
                return review_page(request, found.text, found.pasted)
            return _save(request, found)
        except Refused as refusal:
            error = f"{upload.name}: {refusal}" if upload else str(refusal)
    context = {"text": text, "error": error}
    return render(request, "imports/import.html", context, status=400 if error else 200)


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

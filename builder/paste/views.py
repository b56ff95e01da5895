"""The page that shows what was made of a typed list, and asks about the rest."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from builder.accounts.visitors import owner_of, viewer_of
from builder.games.services import usable
from builder.lists.services import changes, writing
from builder.lists.services.opening import pinned
from builder.lists.views.forms import last_values
from builder.paste import services
from rules.engine.limits import Refused
from rules.engine.roster import Roster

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
    same_text = form.get("shown_text") == services.fingerprint(text)
    fields = pinned(Roster(ruleset.game.key), ruleset).evaluation.fields(None)
    chosen = changes.typed(fields, form) if same_rules and same_text else {}
    answers = {
        key.removeprefix(ANSWER): value
        for key, value in form.items()
        if key.startswith(ANSWER) and same_rules and same_text
    }
    try:
        pasted = services.read(text, viewer, ruleset, chosen, answers)
    except Refused as refusal:
        context = {"text": text, "error": str(refusal)}
        return render(request, "lists/import.html", context, status=400)
    name, error = form.get("name", ""), ""
    if "again" not in form and same_rules and same_text:
        try:
            opened = services.finished(pasted, name)
            return redirect(writing.create(owner_of(request), opened, "Pasted the list"))
        except Refused as refusal:
            error = str(refusal)
    return review_page(request, text, pasted, name, error)


def review_page(
    request: HttpRequest, text: str, pasted: services.Pasted, name: str = "", error: str = ""
) -> HttpResponse:
    roster = pasted.reading.roster
    blank = pinned(Roster(roster.game, settings=roster.settings), pasted.ruleset)
    context = {
        "text": text,
        "fingerprint": services.fingerprint(text),
        "pasted": pasted,
        "game": pasted.ruleset.game,
        "rulesets": list(dict.fromkeys([*services.readable(viewer_of(request)), pasted.ruleset])),
        "fields": [field for field in blank.evaluation.fields(None) if field.primary],
        "name": name or roster.name,
        "error": error,
        "limits": settings.LIMITS,
    }
    return render(request, "paste/review.html", context, status=400 if error else 200)

"""The page that shows what was made of a typed list, and asks what is in doubt."""

from collections.abc import Mapping

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from builder.accounts.visitors import owner_of, viewer_of
from builder.core.allowances import UsedUp
from builder.core.forms import last_values
from builder.core.jobs import Busy
from builder.games.services import usable
from builder.imports import paste
from builder.lists import revisions
from builder.lists.evaluation import pinned
from builder.lists.fields import VALUE_PREFIX, typed
from rules.engine.limits import Refused
from rules.engine.protocol import Field
from rules.engine.roster import Roster, Value, check_limits

#: The prefixes of the form's answers, and of the values that the text alone gave when it was shown.
ANSWER, READ = "line.", "read."


@require_http_methods(["GET", "HEAD", "POST"])
def review(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("import")
    form, viewer = last_values(request.POST), viewer_of(request)
    text, wanted = form.get("text", ""), form.get("ruleset", "")
    ruleset = next((found for found in usable(viewer) if str(found.pk) == wanted), None)
    if ruleset is None:
        raise Http404
    same_rules = form.get("shown_rules") == wanted
    answers = _prefixed(form, ANSWER)
    try:
        pasted = as_typed = paste.read(text, viewer, ruleset, answers=answers)
        if same_rules and (chosen := _changed_settings(form, as_typed)):
            pasted = paste.read(text, viewer, ruleset, chosen, answers)
    except (Refused, Busy) as refusal:
        context = {"text": text, "error": str(refusal)}
        return render(request, "imports/import.html", context, status=status_of(refusal))
    name, error = form.get("name", ""), ""
    if name == form.get("read_name"):
        name = pasted.parsed.roster.name
    # A list is made only of what the player has seen.
    seen = same_rules and form.get("shown_text") == paste.fingerprint(text)
    if seen and "again" not in form:
        try:
            evaluated = paste.finished(pasted, name)
            return redirect(revisions.create(owner_of(request), evaluated, "Pasted the list"))
        except Refused as refusal:
            error = str(refusal)
    return review_page(request, text, pasted, as_typed, name, error)


def status_of(refusal: Refused | Busy) -> int:
    """For the import page, which comes back with its text whatever the cause."""
    return 503 if isinstance(refusal, Busy) else 429 if isinstance(refusal, UsedUp) else 400


def review_page(
    request: HttpRequest,
    text: str,
    pasted: paste.Pasted,
    as_typed: paste.Pasted | None = None,
    name: str | None = None,
    error: str = "",
) -> HttpResponse:
    """`as_typed` is the reading without the settings that the player has since chosen."""
    parsed, as_typed = pasted.parsed, as_typed or pasted
    fields = _fields(pasted)
    try:
        check_limits(parsed.roster, settings.LIMITS)
        evaluated = pasted.evaluated
    except Refused as refusal:
        evaluated, error = None, error or str(refusal)
    context = {
        "text": text,
        "fingerprint": paste.fingerprint(text),
        "pasted": pasted,
        "evaluated": evaluated,
        "game": pasted.ruleset.game,
        "rulesets": list(dict.fromkeys([*paste.readable(viewer_of(request)), pasted.ruleset])),
        "fields": fields,
        "read_fields": _fields(as_typed),
        "read_name": as_typed.parsed.roster.name,
        "questions": [item for item in parsed.items if item.candidates],
        "entries": parsed.of_kind("matched"),
        "left_out": [item for item in parsed.of_kind("unread", "mentioned") if not item.candidates],
        "others": [
            item
            for item in parsed.of_kind("name", "setting", "heading", "comment")
            if not item.candidates
        ],
        "name": parsed.roster.name if name is None else name,
        "error": error,
        "limits": settings.LIMITS,
    }
    return render(request, "imports/review.html", context, status=400 if error else 200)


def _prefixed(form: Mapping[str, str], prefix: str) -> dict[str, str]:
    return {key.removeprefix(prefix): text for key, text in form.items() if key.startswith(prefix)}


def _fields(pasted: paste.Pasted) -> list[Field]:
    roster = pasted.parsed.roster
    blank = pinned(Roster(roster.game, settings=roster.settings), pasted.ruleset)
    return [field for field in blank.evaluation.fields(None) if field.primary]


def _changed_settings(form: Mapping[str, str], as_typed: paste.Pasted) -> dict[str, Value]:
    """What the player set by hand. That stands until the text says something new of it."""
    fields = _fields(as_typed)
    before = typed(fields, {VALUE_PREFIX + key: v for key, v in _prefixed(form, READ).items()})
    now = {field.key: field.value for field in fields}
    same_text = form.get("shown_text") == paste.fingerprint(form.get("text", ""))
    return {
        key: value
        for key, value in typed(fields, form).items()
        if value != before.get(key) and (same_text or now[key] in (before.get(key), None))
    }

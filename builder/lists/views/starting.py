"""Ways to start a list: from nothing, from a file, or from an example."""

from dataclasses import replace

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from builder.accounts.visitors import owner_of, viewer_of
from builder.games.services import newest
from builder.games.views import ruleset_or_404
from builder.lists.services import changes, rosters, shelf, writing
from builder.lists.services.examples import examples
from builder.lists.services.opening import open_roster, open_saved, pinned
from builder.lists.views.forms import last_values
from builder.lists.views.reading import Reading, reading_view
from builder.paste import services as paste
from builder.paste.views import review_page
from rules.battlescribe.saved import is_roster
from rules.engine import edits
from rules.engine.limits import Refused
from rules.engine.roster import Roster

RECENT = 3


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    games = [
        (ruleset, [(slug, r) for (game, slug), r in examples().items() if game == ruleset.key])
        for ruleset in newest(viewer)
    ]
    return render(request, "home.html", {"games": games, "recent": shelf.kept(viewer)[:RECENT]})


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest, key: str) -> HttpResponse:
    ruleset = ruleset_or_404(request, key)
    opened, error = pinned(Roster(ruleset.game.key), ruleset), ""
    if request.method == "POST":
        form = last_values(request.POST)
        chosen = edits.merged({}, changes.typed(opened.evaluation.fields(None), form))
        opened = pinned(replace(opened.roster, name=form.get("name", ""), settings=chosen), ruleset)
        name = opened.roster.name.strip() or f"{ruleset.game.name.rpartition(': ')[2]} list"
        try:
            named = pinned(replace(opened.roster, name=name), ruleset)
            return redirect(writing.create(owner_of(request), named))
        except Refused as refusal:
            error = str(refusal)
    context = {
        "opened": opened,
        "game": ruleset.game,
        "fields": [field for field in opened.evaluation.fields(None) if field.primary],
        "error": error,
        "limits": settings.LIMITS,
    }
    return render(request, "lists/new.html", context, status=400 if error else 200)


@require_http_methods(["GET", "HEAD", "POST"])
def import_list(request: HttpRequest) -> HttpResponse:
    text, upload, error = request.POST.get("text", ""), request.FILES.get("file"), ""
    if request.method == "POST":
        try:
            if not upload and not text.strip():
                raise Refused("Choose a file, or paste a list.")
            data = upload.read(settings.LIMITS.any_list_bytes + 1) if upload else text.encode()
            if is_roster(data):
                return _import_roster(request, data)
            if (typed := paste.typed_text(data)) is not None:
                return review_page(request, typed, paste.read(typed, viewer_of(request)))
            opened = paste.open_json(data, viewer_of(request))
            return redirect(writing.create(owner_of(request), opened, "Imported the list"))
        except Refused as refusal:
            error = f"{upload.name}: {refusal}" if upload else str(refusal)
    context = {"text": text, "error": error}
    return render(request, "lists/import.html", context, status=400 if error else 200)


def _import_roster(request: HttpRequest, data: bytes) -> HttpResponse:
    opened = open_saved(data, viewer_of(request))
    fleet_list = writing.create(owner_of(request), opened, "Imported the roster")
    differences = rosters.report(opened.comparison) if opened.comparison else []
    for paragraph in differences:
        messages.warning(request, paragraph)
    if not differences:
        messages.success(request, "Imported the roster. No cost differs from the saved one.")
    return redirect(fleet_list)


@reading_view
def example(request: HttpRequest, game: str, slug: str) -> Reading:
    if (game, slug) not in examples():
        raise Http404
    return Reading(open_roster(examples()[game, slug], viewer_of(request)), "An example list")

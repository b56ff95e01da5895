import base64
from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from builder.accounts.viewer import digest
from builder.accounts.visitors import owner_of, viewer_of
from builder.collection import kinds, services, spreadsheet
from builder.collection.forms import AnswersForm, UploadForm, sent_counts
from builder.core import spreadsheets
from builder.core.downloads import attachment
from builder.core.refusals import shown_in
from rules.engine.limits import Refused
from rules.models import Game


@dataclass(frozen=True)
class Case:
    """One game's miniatures, and how many of each the viewer has."""

    game: Game
    kinds: dict[str, kinds.Kind]
    counts: dict[str, int]


def _case(request: HttpRequest, game: str) -> Case:
    viewer = viewer_of(request)
    for found, known in kinds.by_game(viewer, only=game).items():
        counts = services.counts(viewer, game)
        return Case(found, kinds.in_order(known, counts), counts)
    raise Http404


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    totals = {row.game: sum(row.counts.values()) for row in services.owned(viewer)}
    games = [(game, totals.get(game.key, 0)) for game in kinds.by_game(viewer)]
    return render(request, "collection/index.html", {"games": games})


@require_http_methods(["GET", "HEAD", "POST"])
def collection(request: HttpRequest, game: str) -> HttpResponse:
    case, viewer, error = _case(request, game), owner_of(request), ""
    if request.method == "POST":
        scripted = "HX-Request" in request.headers
        try:
            services.record(viewer, game, sent_counts(request.POST, case.kinds))
        except Refused as refusal:
            error = str(refusal)
        if scripted:
            return HttpResponse(error, "text/plain; charset=utf-8", 422 if error else 204)
        if not error:
            messages.success(request, "Saved your collection.")
            return redirect("collection", game)
    rows = [
        {"kind": kind, "count": request.POST.get(f"count.{key}", case.counts.get(key, 0))}
        for key, kind in case.kinds.items()
    ]
    context = {"game": case.game, "rows": rows, "error": error, "most": settings.LIMITS.count}
    response = render(request, "collection/page.html", context, status=422 if error else 200)
    # Going back in the browser must never show the counts as they used to be.
    response["Cache-Control"] = "no-store"
    return response


@require_safe
def download(request: HttpRequest, game: str, extension: str) -> HttpResponse:
    case = _case(request, game)
    rows, name = spreadsheet.rows(case.kinds, case.counts), f"{game} collection"
    if extension == "csv":
        return attachment(spreadsheets.write_csv(rows), name, extension, spreadsheets.CSV_TYPE)
    return attachment(
        spreadsheets.write_xlsx(rows, "Collection"), name, extension, spreadsheets.XLSX_TYPE
    )


@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest, game: str) -> HttpResponse:
    case, form = _case(request, game), UploadForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        with shown_in(form):
            return _preview(request, case, form.content(), form.cleaned_data["mode"])
    return render(request, "collection/upload.html", {"game": case.game, "form": form})


def _preview(request: HttpRequest, case: Case, data: bytes, mode: str) -> HttpResponse:
    reading = spreadsheet.read(data, case.kinds, settings.LIMITS)
    seen = request.POST.get("seen")
    answers = AnswersForm(request.POST if seen else None, reading.questions)
    state = digest(str(sorted(case.counts.items())))

    def result(before: services.Counts, read: Counter[str]) -> Counter[str]:
        return Counter(before) + read if mode == "add" else read

    if answers.is_valid():
        with shown_in(answers):
            # This also keeps a form that is sent twice from adding twice.
            if seen != state:
                raise Refused("Your collection has changed since the preview. Check it again.")
            read = reading.answered(answers.answers())
            services.change(owner_of(request), case.game.key, lambda now: result(now, read))
            messages.success(request, f"Imported {read.total():,} from your file.")
            return redirect("collection", case.game.key)
    after = services.checked(result(case.counts, reading.counts))
    context: dict[str, Any] = {"game": case.game, "form": answers, "reading": reading}
    context["hidden"] = {
        "carried": base64.urlsafe_b64encode(data).decode(),
        "mode": mode,
        "seen": state,
    }
    context["changes"] = [
        (kind, case.counts.get(key, 0), after.get(key, 0))
        for key, kind in case.kinds.items()
        if key in reading.counts or case.counts.get(key) != after.get(key)
    ]
    return render(request, "collection/preview.html", context)

import base64
import json
from collections import Counter
from itertools import groupby
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from builder.accounts.viewer import digest
from builder.accounts.visitors import owner_of, viewer_of
from builder.collection import kinds, services, shared, spreadsheet
from builder.collection.edits import CountsChanged
from builder.collection.forms import AnswersForm, UploadForm, form_data, parse_edit
from builder.collection.stocktakes import Stocktake, stocktake_of
from builder.core import spreadsheets
from builder.core.downloads import attachment
from builder.core.errors import error_page
from builder.core.htmx import HtmxRequest
from builder.core.outbox import Choice, Outcome, Question, Tap
from builder.core.refusals import shown_in
from builder.games.emblems import emblem_for
from rules.engine.limits import Refused


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    owned = {row.game: shared.once_each(row.game, row.counts) for row in services.owned(viewer)}
    games = [
        (game, emblem_for(game.key), sum(owned.get(game.key, {}).values()))
        for game in kinds.by_game(viewer)
    ]
    return render(request, "collection/index.html", {"games": games})


@require_safe
@never_cache  # Going back in the browser must never show the counts as they used to be.
def collection(request: HtmxRequest, game: str) -> HttpResponse:
    stocktake = stocktake_of(viewer_of(request), game)
    if request.htmx:
        return Outcome().reply(_workspace(stocktake.counts))
    owner_of(request)  # A visitor needs a cookie before the first edit.
    return _page(request, stocktake)


@require_POST
def edit(request: HtmxRequest, game: str) -> HttpResponse:
    viewer, tap = viewer_of(request), Tap.of(request)
    stocktake = stocktake_of(viewer, game)
    # The page gave its visitor a cookie, so this is someone who has signed out since.
    if not (viewer.user or viewer.visitor):
        return error_page(request, 403, "Not saved", "You are no longer signed in.")
    try:
        services.change(viewer, game, parse_edit(tap.data, stocktake.kinds).apply, tap.key)
        outcome = Outcome("" if request.htmx else "Saved your collection.")
    except CountsChanged as conflict:
        outcome = Outcome.conflict(_question(conflict, stocktake))
    except Refused as error:
        if not request.htmx:
            return _page(request, stocktake, str(error))
        outcome = Outcome.refusal(error)
    if request.htmx:
        return outcome.reply(_workspace(services.counts(viewer, game)))
    return outcome.page(request, reverse("collection", args=[game]))


def _page(request: HttpRequest, stocktake: Stocktake, error: str = "") -> HttpResponse:
    """After an error, the form holds what was typed, and what was seen before that."""
    rows: list[dict[str, Any]] = [
        {
            "kind": kind,
            "also_for": [_fleet(stocktake, one) for one in kind.listings[1:]],
            "by_fleet": [
                (_fleet(stocktake, one), stocktake.stored[one.key])
                for one in kind.listings
                if one.key in stocktake.stored
            ],
            "count": request.POST.get(f"count.{key}", stocktake.counts.get(key, 0)),
            "seen": request.POST.get(f"seen.{key}", stocktake.counts.get(key, 0)),
        }
        for key, kind in stocktake.kinds.items()
    ]
    elsewhere: dict[str, list[str]] = {}
    for kind in stocktake.kinds.values():
        for listing in kind.listings[1:]:
            elsewhere.setdefault(listing.faction, []).append(listing.title)
    fleets = [
        (faction, list(own), elsewhere.get(faction))
        for faction, own in groupby(rows, lambda row: row["kind"].faction)
    ]
    context = {
        "game": stocktake.game,
        "fleets": fleets,
        "error": error,
        "most": settings.LIMITS.count,
        "base": reverse("collection", args=[stocktake.game.key]),
        "workspace": _workspace(stocktake.counts),
    }
    return render(request, "collection/page.html", context, status=422 if error else 200)


def _fleet(stocktake: Stocktake, listing: kinds.Kind) -> str:
    """Its fleet's short name. The key of a shared miniature starts with its fleet's."""
    emblem = emblem_for(stocktake.game.key, listing.key.partition("/")[0])
    return emblem.short_name or listing.faction


def _workspace(counts: services.Counts) -> SafeString:
    """collection.js fills the fields from this."""
    return format_html('<div id="workspace" data-counts="{}" hidden></div>', json.dumps(counts))


def _question(conflict: CountsChanged, stocktake: Stocktake) -> Question:
    values = [
        (str(stocktake.kinds[key]), f"Saved: {saved}. Yours: {yours}.")
        for key, (saved, yours) in conflict.clashes.items()
    ]
    choices = (
        Choice("Use mine", form_data(conflict.overwrite)),
        Choice("Keep the saved one", form_data(conflict.keep)),
    )
    return Question(str(conflict), values, choices)


@require_safe
def download(request: HttpRequest, game: str, extension: str) -> HttpResponse:
    stocktake = stocktake_of(viewer_of(request), game)
    rows, name = spreadsheet.rows(stocktake.kinds, stocktake.counts), f"{game} collection"
    if extension == "csv":
        return attachment(spreadsheets.write_csv(rows), name, extension, spreadsheets.CSV_TYPE)
    return attachment(
        spreadsheets.write_xlsx(rows, "Collection"), name, extension, spreadsheets.XLSX_TYPE
    )


@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest, game: str) -> HttpResponse:
    stocktake, form = (
        stocktake_of(viewer_of(request), game),
        UploadForm(request.POST or None, request.FILES or None),
    )
    if form.is_valid():
        with shown_in(form):
            return _preview(request, stocktake, form.content(), form.cleaned_data["mode"])
    return render(request, "collection/upload.html", {"game": stocktake.game, "form": form})


def _preview(request: HttpRequest, stocktake: Stocktake, data: bytes, mode: str) -> HttpResponse:
    reading = spreadsheet.read(data, stocktake.kinds, settings.LIMITS)
    seen = request.POST.get("seen")
    answers = AnswersForm(request.POST if seen else None, reading.questions)

    def result(before: services.Counts, read: Counter[str]) -> Counter[str]:
        return Counter(before) + read if mode == "add" else read

    def imported(now: services.Counts) -> Counter[str]:
        # This also keeps a form that is sent twice from adding twice.
        if seen != _fingerprint(now):
            raise Refused("Your collection has changed since the preview. Check it again.")
        return result(now, read)

    if answers.is_valid():
        with shown_in(answers):
            read = reading.answered(answers.answers())
            services.change(owner_of(request), stocktake.game.key, imported)
            messages.success(request, f"Imported {read.total():,} from your file.")
            return redirect("collection", stocktake.game.key)

    after = services.checked(result(stocktake.counts, reading.counts))
    context: dict[str, Any] = {"game": stocktake.game, "form": answers, "reading": reading}
    context["hidden"] = {
        "carried": base64.urlsafe_b64encode(data).decode(),
        "mode": mode,
        "seen": _fingerprint(stocktake.counts),
    }
    context["changes"] = [
        (kind, stocktake.counts.get(key, 0), after.get(key, 0))
        for key, kind in stocktake.kinds.items()
        if key in reading.counts or stocktake.counts.get(key) != after.get(key)
    ]
    return render(request, "collection/preview.html", context)


def _fingerprint(counts: services.Counts) -> str:
    return digest(str(sorted(counts.items())))

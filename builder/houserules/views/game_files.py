"""A whole game, out to a spreadsheet and in from one."""

import base64

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from builder.core import spreadsheets
from builder.core.downloads import attachment
from builder.core.jobs import Busy
from builder.houserules.gamesheet import example, writer
from builder.houserules.owners import Author
from builder.houserules.services import drafts, game_files, own_games, own_limits
from builder.houserules.services.differences import differences
from builder.houserules.views.access import author_of, game_draft_of, invites_visitors
from builder.houserules.views.closed import keeps_typing
from builder.houserules.views.spreadsheets import sent_file
from rules import store
from rules.engine import wording
from rules.engine.catalogue import Catalogue
from rules.engine.limits import Refused
from rules.engine.rule import build
from rules.models import RuleSet

#: How many units, and how many faults, a preview lists.
SHOWN = 100


@require_safe
def example_file(request: HttpRequest, extension: str) -> HttpResponse:
    if extension == "csv":
        data, kind = spreadsheets.write_csv(example.UNITS), spreadsheets.CSV_TYPE
    else:
        data, kind = spreadsheets.write_workbook(example.SHEETS), spreadsheets.XLSX_TYPE
    return attachment(data, "Border Skirmish", extension, kind)


@require_safe
def download(request: HttpRequest, club_id: str, ruleset_id: int) -> HttpResponse:
    ruleset = get_object_or_404(drafts.owned(author_of(request, club_id)), pk=ruleset_id)
    if not drafts.is_own_game(ruleset):
        raise Http404
    data = writer.workbook(store.catalogue(ruleset))
    return attachment(data, ruleset.name, "xlsx", spreadsheets.XLSX_TYPE)


@require_http_methods(["GET", "HEAD", "POST"])
@invites_visitors
def upload(request: HttpRequest, club_id: str) -> HttpResponse:
    return _upload(request, author_of(request, club_id), None, "houserules/game/upload.html")


@require_http_methods(["GET", "HEAD", "POST"])
@keeps_typing
def upload_to_draft(request: HttpRequest, club_id: str, ruleset_id: int) -> HttpResponse:
    member, draft = game_draft_of(request, club_id, ruleset_id)
    return _upload(request, member, draft, "houserules/game/spreadsheet.html")


def _upload(
    request: HttpRequest, member: Author, draft: RuleSet | None, template: str
) -> HttpResponse:
    """The preview carries the file in a hidden field, so nothing is stored until it is saved."""
    name = request.POST.get("name", "")
    context: dict[str, object] = {"member": member, "draft": draft, "name": name, "shown": SHOWN}
    if draft:
        context["unwritten"] = writer.unwritten(store.catalogue(draft))
    if request.method == "POST":
        try:
            data, file = sent_file(request), request.FILES.get("file")
            preview = game_files.preview(member, data, name, str(file or ""), draft)
            context |= {"preview": preview, "data": base64.b64encode(data).decode()}
            if preview.game:
                context |= _summary(preview.game)
                if preview.earlier:
                    context["changes"] = differences(preview.base, preview.game)
            if seen := request.POST.get("seen"):
                return _saved(request, member, preview, seen)
        except (Refused, Busy) as error:
            context["error"] = str(error)
    return render(request, template, context)


def _saved(
    request: HttpRequest, member: Author, preview: game_files.Preview, seen: str
) -> HttpResponse:
    ruleset = game_files.save(member, preview, seen)
    if "publish" in request.POST and not ruleset.published_at and ruleset.version == 1:
        ruleset = drafts.publish(member, ruleset, ruleset.digest)
    if ruleset.published_at:
        messages.success(request, f"{ruleset} is published.")
        return redirect("new", ruleset.key)
    messages.success(request, "Saved the file to the draft.")
    page = "house-publish" if ruleset.version > 1 else "house-draft"
    return redirect(page, member.club_id, ruleset.pk)


def _summary(game: Catalogue) -> dict[str, object]:
    stats = game.stats_of("entry")
    return {
        "basics": own_games.basics_of(game),
        "stats": stats.values(),
        "weapons": own_games.armoury(game),
        "units": [
            (entry, game.name_of(entry.faction), [entry.stats.get(key, "") for key in stats])
            for entry in game.entries[:SHOWN]
        ],
        "limits": [
            " ".join([*build(row).sentences(game), wording.scope(row.when, row.unless, game)])
            for row in game.constraints
            if own_limits.limits_of(row)
        ],
    }

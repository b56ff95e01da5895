"""A draft's entries, out to a spreadsheet and in from one."""

import base64
from functools import partial

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_http_methods, require_safe

from builder.core import spreadsheets as sheets
from builder.houserules.services import drafts, spreadsheets
from builder.houserules.services.price_list import PriceSheet
from builder.houserules.views.access import draft_of
from builder.houserules.views.closed import keeps_typing
from rules import store
from rules.engine.limits import Refused


@require_safe
def download(request: HttpRequest, club_id: str, ruleset_id: int, extension: str) -> HttpResponse:
    _, draft = draft_of(request, club_id, ruleset_id)
    catalogue, title = store.catalogue(draft), "Prices" if "prices" in request.GET else "Units"
    rows = PriceSheet(catalogue).rows() if "prices" in request.GET else spreadsheets.rows(catalogue)
    if extension == "csv":
        response = HttpResponse(sheets.write_csv(rows), sheets.CSV_TYPE)
    else:
        response = HttpResponse(sheets.write_xlsx(rows, title), sheets.XLSX_TYPE)
    name = f"{draft.key}-{title.lower()}.{extension}"
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


@require_http_methods(["GET", "HEAD", "POST"])
@keeps_typing
def upload(request: HttpRequest, club_id: str, ruleset_id: int) -> HttpResponse:
    """The preview carries the file in a hidden field, so nothing is stored until it is applied."""
    member, draft = draft_of(request, club_id, ruleset_id)
    context: dict[str, object] = {"member": member, "draft": draft}
    context["priced"] = PriceSheet(store.catalogue(draft)).bases
    if request.method == "POST":
        try:
            data, catalogue = sent_file(request), store.catalogue(draft)
            context |= {"digest": catalogue.digest, "data": base64.b64encode(data).decode()}
            context["preview"] = spreadsheets.preview(catalogue, data)
            if digest := request.POST.get("digest"):
                drafts.edit(member, draft, partial(spreadsheets.apply, data=data, digest=digest))
                messages.success(request, "Saved the file's units to the draft.")
                return redirect("house-draft", club_id, ruleset_id)
        except Refused as error:
            context["error"] = str(error)
    return render(request, "houserules/spreadsheet.html", context)


def sent_file(request: HttpRequest) -> bytes:
    if sent := request.FILES.get("file"):
        return bytes(sent.read(settings.LIMITS.file_bytes + 1))
    try:
        return base64.b64decode(request.POST["data"])
    except (KeyError, ValueError):
        raise Refused("Choose a CSV or XLSX file.") from None

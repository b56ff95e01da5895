"""The read-only page of a list. A view finds the list, and `list_page_view` does the rest."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import wraps
from typing import Any
from urllib.parse import urlsplit

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import resolve, reverse
from django.utils.cache import get_conditional_response
from django.utils.http import content_disposition_header, quote_etag
from django.views.decorators.http import require_http_methods

from builder.accounts.visitors import owner_of, viewer_of
from builder.core.addresses import public_url
from builder.core.downloads import attachment, file_name
from builder.core.htmx import HtmxRequest, render_page_or_partial
from builder.core.offline import is_for_keeping
from builder.exports import discord, paper, pdf, picture
from builder.exports.exporters import EXPORTERS, Exporter, available
from builder.listpage import long_lists
from builder.listpage.calculators import REPORT, calculated
from builder.listpage.glossary import asks_for_glossary, glossary_page
from builder.lists import copies, shares
from builder.lists.evaluation import EvaluatedList
from builder.lists.models import Share
from rules.engine.table.board import SideBoard


@dataclass(frozen=True)
class ListPage:
    evaluated: EvaluatedList
    #: Says what the reader is looking at.
    caption: str
    #: The share link that a PDF's QR code is made from.
    share: Share | None = None
    template: str = "listpage/page.html"
    context: Mapping[str, Any] = field(default_factory=dict)
    #: Anyone may open its address, so the page has a QR code and a picture for previews.
    public: bool = False
    #: Called in the transaction that stores a copy. Raises if the reader has lost access since.
    confirm: Callable[[], None] = lambda: None


FINDERS: dict[Callable[..., Any], Callable[..., ListPage]] = {}


def list_page_view(find: Callable[..., ListPage]) -> Callable[..., HttpResponse]:
    """GET shows the list, `?as=` downloads it, `?tool=` is a calculator, and POST copies it."""

    @wraps(find)
    @require_http_methods(["GET", "HEAD", "POST"])
    def view(request: HtmxRequest, **arguments: Any) -> HttpResponse:
        page = find(request, **arguments)
        evaluated = page.evaluated
        if request.method == "POST":
            with transaction.atomic():
                page.confirm()
                return redirect(copies.copy(owner_of(request), evaluated))
        if "as" in request.GET:
            response = _download(request, page)
        elif "tool" in request.GET:
            response = tool_page(request, evaluated)
        elif asks_for_glossary(request):
            response = glossary_page(request, evaluated)
        else:
            with long_lists.turn(evaluated):
                response = _page(request, page)
        response["X-Robots-Tag"] = "noindex"
        return response

    FINDERS[view] = find
    return view


def list_page_at(request: HttpRequest, address: str) -> ListPage:
    """The list at the address of any page that shows one, if the viewer may see it there."""
    try:
        found = resolve(urlsplit(address.strip()).path)
    except ValueError:
        raise Http404 from None
    if found.url_name == "editor":
        found = resolve(reverse("sheet", kwargs=found.kwargs))
    if found.func not in FINDERS:
        raise Http404
    return FINDERS[found.func](request, **found.kwargs)


def _page(request: HttpRequest, page: ListPage) -> HttpResponse:
    evaluated, verdict = page.evaluated, page.evaluated.verdict
    exporters = available(evaluated)
    context: dict[str, Any] = {
        "evaluated": evaluated,
        "game": evaluated.ruleset and evaluated.ruleset.game,
        "verdict": verdict,
        "caption": page.caption,
        "private_rules": copies.loses_rules(viewer_of(request), evaluated),
        "problems": [(problem, ()) for problem in verdict.problems],
        "groups": list(long_lists.groups(evaluated)),
        "files": [one for one in exporters if one.offered_as == "file"],
        "texts": [
            (one.label, one.export(evaluated).decode())
            for one in exporters
            if one.offered_as == "text"
        ],
        "has_notes": evaluated.roster != evaluated.roster.without_notes(),
        "discord": discord.messages(evaluated),
        **page.context,
    }
    if page.public:
        address = public_url(request, request.path)
        # Chat sites keep a preview by its address, so a changed picture needs a new one.
        image = f"{address}?as=png&v={picture.fingerprint(evaluated)}"
        preview = {"image": image, "image:width": picture.WIDTH, "image:height": picture.HEIGHT}
        context |= {"address": address, "preview": preview}
    return render(request, page.template, context)


def tool_page(
    request: HtmxRequest, evaluated: EvaluatedList, board: SideBoard | None = None
) -> HttpResponse:
    """The list's calculator that `?tool=` names. `board` is its side of a battle."""
    for calculator in evaluated.evaluation.calculators(board):
        if calculator.key == request.GET["tool"] and evaluated.ruleset:
            context = {
                "evaluated": evaluated,
                "game": evaluated.ruleset.game,
                **calculated(request, calculator),
            }
            return render_page_or_partial(request, "listpage/tool.html", REPORT, context)
    raise Http404


def _download(request: HttpRequest, page: ListPage) -> HttpResponse:
    evaluated, exporter, link = page.evaluated, EXPORTERS.get(request.GET["as"]), ""
    if exporter is None:
        raise Http404
    if exporter.offered_as == "picture":
        return _picture(request, evaluated, exporter)
    # A QR code pins its revision for good, and a kept PDF is fetched after every few edits.
    printing = exporter.offered_as == "sheet" and not is_for_keeping(request)
    if printing and page.share and evaluated.revision:
        link = public_url(
            request, shares.to_print(page.share, evaluated.revision).get_absolute_url()
        )
    query = {"paper": paper.usual(request), **request.GET.dict()}
    content = exporter.export(evaluated, pdf.Page.from_query(query, link))
    response = attachment(content, evaluated.title, exporter.extension, exporter.content_type)
    return paper.remember(response, request.GET)


def _picture(request: HttpRequest, evaluated: EvaluatedList, exporter: Exporter) -> HttpResponse:
    """A browser may keep it, but asks each time, so that it goes when its link does."""
    etag = quote_etag(picture.fingerprint(evaluated))
    response = get_conditional_response(request, etag) or HttpResponse(
        exporter.export(evaluated), content_type=exporter.content_type
    )
    name = file_name(evaluated.title, exporter.extension)
    response["Content-Disposition"] = content_disposition_header(False, name) or ""
    response["Cache-Control"] = "private, no-cache"
    response["ETag"] = etag
    return response

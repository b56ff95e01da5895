"""A list to read, print and copy. Each way of reaching one says only how it is found."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import wraps
from typing import Any
from urllib.parse import urlsplit

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import resolve, reverse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_http_methods

from builder.accounts.visitors import owner_of
from builder.config.addresses import public_url
from builder.exports import formats, pdf, text
from builder.lists.models import Share
from builder.lists.services import sharing, shelf
from builder.lists.services.opening import Opened
from builder.lists.views.calculating import calculated


@dataclass(frozen=True)
class Reading:
    opened: Opened
    #: Says what the reader is looking at.
    caption: str
    #: The link that a PDF's QR code goes by.
    share: Share | None = None
    template: str = "lists/reading.html"
    context: Mapping[str, Any] = field(default_factory=dict)


FINDERS: dict[Callable[..., Any], Callable[..., Reading]] = {}


def reading_view(find: Callable[..., Reading]) -> Callable[..., HttpResponse]:
    """GET shows the list, `?as=` downloads it, `?tool=` is a calculator, and POST copies it."""

    @wraps(find)
    @require_http_methods(["GET", "HEAD", "POST"])
    def view(request: HttpRequest, **arguments: Any) -> HttpResponse:
        reading = find(request, **arguments)
        opened = reading.opened
        if request.method == "POST":
            return redirect(shelf.copy(owner_of(request), opened))
        show = _download if "as" in request.GET else _tool if "tool" in request.GET else _page
        response = show(request, reading)
        response["X-Robots-Tag"] = "noindex"
        return response

    FINDERS[view] = find
    return view


def reading_at(request: HttpRequest, address: str) -> Reading:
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


def attachment(content: bytes, name: str, extension: str, content_type: str) -> HttpResponse:
    disposition = content_disposition_header(True, formats.file_name(name, extension))
    headers = {"Content-Disposition": disposition or "", "Cache-Control": "private, no-store"}
    return HttpResponse(content, content_type=content_type, headers=headers)


def _page(request: HttpRequest, reading: Reading) -> HttpResponse:
    opened, verdict = reading.opened, reading.opened.verdict
    context = {
        "opened": opened,
        "game": opened.ruleset and opened.ruleset.game,
        "verdict": verdict,
        "caption": reading.caption,
        "problems": [(problem, ()) for problem in verdict.problems],
        "groups": [
            (heading, [(line, opened.evaluation.profile(line.id)) for line in lines])
            for heading, lines in verdict.groups().items()
        ],
        "texts": [(style.name, text.write(opened, style)) for style in text.STYLES.values()],
        **reading.context,
    }
    return render(request, reading.template, context)


def _tool(request: HttpRequest, reading: Reading) -> HttpResponse:
    return tool_page(request, reading.opened)


def tool_page(request: HttpRequest, opened: Opened) -> HttpResponse:
    """The list's calculator that `?tool=` names."""
    for calculator in opened.evaluation.calculators():
        if calculator.key == request.GET["tool"] and opened.ruleset:
            context = {
                "opened": opened,
                "game": opened.ruleset.game,
                **calculated(request, calculator),
            }
            return render(request, "lists/tool.html", context)
    raise Http404


def _download(request: HttpRequest, reading: Reading) -> HttpResponse:
    opened, extension, link = reading.opened, request.GET["as"], ""
    if extension not in formats.CONTENT_TYPES:
        raise Http404
    if extension == "pdf" and reading.share and opened.revision:
        link = public_url(
            request, sharing.to_print(reading.share, opened.revision).get_absolute_url()
        )
    content = formats.export(opened, extension, pdf.Page.from_query(request.GET, link))
    return attachment(content, opened.roster.title, extension, formats.CONTENT_TYPES[extension])

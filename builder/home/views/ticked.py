"""What can be done to the lists that are ticked in My lists or the bin."""

from itertools import chain

from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from builder.accounts.visitors import viewer_of
from builder.core.addresses import public_url
from builder.core.downloads import attachment
from builder.core.refusals import flashed
from builder.exports import packs, paper, pdf
from builder.exports.exporters import EXPORTERS
from builder.lists import deletion, folders, queries, shares
from builder.lists.evaluation import EvaluatedList, evaluate_list
from builder.lists.models import FleetList, Folder
from rules.engine.limits import Refused, TooLarge
from rules.engine.sheet import dealt

#: Stands in a form or an address for the lists that are in no folder.
NO_FOLDER = "none"
MOST_AT_ONCE = 100


@require_POST
def move(request: HttpRequest) -> HttpResponse:
    with flashed(request), transaction.atomic():
        lists, folder = _ticked(request), _destination(request)
        folders.move(lists, folder)
        messages.success(request, f"{_subject(lists)} now in {folder or 'no folder'}.")
    return _back(request)


@require_POST
def put_in_bin(request: HttpRequest) -> HttpResponse:
    with flashed(request):
        return bin_with_undo(request, _ticked(request))
    return _back(request)


@require_POST
def restore(request: HttpRequest) -> HttpResponse:
    with flashed(request):
        deletion.set_binned(*(lists := _ticked(request)), binned=False)
        messages.success(request, f"{_subject(lists)} out of the bin.")
    return _back(request)


@require_POST
def destroy(request: HttpRequest) -> HttpResponse:
    with flashed(request), transaction.atomic():
        lists = _ticked(request)
        if not all(one.binned_at for one in lists):
            raise Refused("One of those lists has left the bin since, so nothing was deleted.")
        done = f"{_subject(lists)} deleted for good."
        for one in lists:
            deletion.destroy(one)
        messages.success(request, done)
    return redirect("bin")


@require_POST
def print_all(request: HttpRequest) -> HttpResponse:
    with flashed(request):
        lists = [evaluate_list(one) for one in _ticked(request, settings.LIMITS.printed_lists)]
        if pdf.Page.from_query(request.POST).layout == "cards":
            _check_cards(lists)
        sheets = ((one.title, _sheet(request, one)) for one in lists)
        title = lists[0].title if len(lists) == 1 else f"{len(lists)} lists"
        response = attachment(packs.pack(title, sheets), title, "pdf", "application/pdf")
        return paper.remember(response, request.POST)
    return _back(request)


def bin_with_undo(request: HttpRequest, lists: list[FleetList]) -> HttpResponse:
    deletion.set_binned(*lists, binned=True)
    return _back(request, binned=" ".join(one.pk for one in lists))


def just_binned(request: HttpRequest) -> list[FleetList]:
    """The lists for which the address offers an undo, if they are still in the bin."""
    ids = request.GET.get("binned", "").split()[:MOST_AT_ONCE]
    return list(queries.binned(viewer_of(request)).filter(pk__in=ids))


def _back(request: HttpRequest, **query: str) -> HttpResponse:
    """To My lists, at the folder from which the form was sent."""
    if folder := request.POST.get("from"):
        query["folder"] = folder
    return redirect(reverse("lists", query=query))


def _ticked(request: HttpRequest, most: int = MOST_AT_ONCE) -> list[FleetList]:
    """In the page's order."""
    ids = dict.fromkeys(request.POST.getlist("list"))
    if not ids:
        raise Refused("Tick the lists first.")
    if len(ids) > most:
        raise TooLarge(f"That is {len(ids):,} lists; the limit is {most:,} at a time.")
    found = queries.owned(viewer_of(request)).in_bulk(ids)
    if len(found) < len(ids):
        raise Refused(
            "Nothing was done: one of those lists has been deleted, or you have signed out since."
        )
    return [found[key] for key in ids]


def _destination(request: HttpRequest) -> Folder | None:
    viewer, chosen = viewer_of(request), request.POST.get("to", "")
    if name := request.POST.get("name", "").strip():
        return folders.named(viewer, name)
    if not chosen:
        raise Refused("Choose a folder, or name a new one.")
    folder = folders.owned(viewer).filter(pk=chosen).first()
    if folder is None and chosen != NO_FOLDER:
        raise Refused("That folder has been deleted, so nothing was moved.")
    return folder


def _check_cards(lists: list[EvaluatedList]) -> None:
    most = settings.LIMITS.cards
    try:
        dealt(chain.from_iterable(one.evaluation.cards() for one in lists), most)
    except TooLarge:
        raise TooLarge(
            f"That needs more than the limit of {most:,} cards. Tick fewer, or use the summary."
        ) from None


def _sheet(request: HttpRequest, evaluated: EvaluatedList) -> bytes:
    """As the list's own page prints it, with a QR code if it is shared."""
    revision, link = evaluated.revision, ""
    if revision and (share := shares.covering(revision)):
        link = public_url(request, shares.to_print(share, revision).get_absolute_url())
    return EXPORTERS["pdf"].export(evaluated, pdf.Page.from_query(request.POST, link))


def _subject(lists: list[FleetList]) -> str:
    return f"{lists[0]} is" if len(lists) == 1 else f"{len(lists)} lists are"

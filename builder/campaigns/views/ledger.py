"""The ledger, and one entry of it with what its reversal would touch."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_safe

from builder.campaigns import viewmodel
from builder.campaigns.models import Entry
from builder.campaigns.services import reversals
from builder.campaigns.views.access import access_to, campaign_page, whole
from builder.core.htmx import HtmxRequest
from builder.core.pagination import page_of
from builder.core.refusals import shown_in
from rules.engine.campaign import reversal
from rules.engine.campaign.orders import MOST_TEXT


class ReasonForm(forms.Form):
    reason = forms.CharField(label="Why it is reversed", max_length=MOST_TEXT)


@require_safe
def ledger(request: HttpRequest, campaign_id: str) -> HttpResponse:
    at = access_to(request, campaign_id)
    book, player = at.book, at.book.players.get(whole(request.GET.get("player")))

    def shown(entry: Entry) -> bool:
        source = book.entry(entry.reverses or entry.number)
        return player is None or any(one.player == player.pk for one in source.line.changes)

    page = page_of(request, list(filter(shown, reversed(book.entries))), 40)
    rows = [viewmodel.ledger_row(book, one, at.reader) for one in page]
    return campaign_page(request, at, "ledger", page=page, rows=rows, chosen=player)


@require_http_methods(["GET", "HEAD", "POST"])
def entry(request: HtmxRequest, campaign_id: str, number: int) -> HttpResponse:
    """htmx asks again for the outcome as dependent entries are ticked."""
    at = access_to(request, campaign_id)
    book, found = at.book, at.book.entry(number)
    along = set(map(whole, (request.POST or request.GET).getlist("along")))
    form = ReasonForm(request.POST or None)
    if form.is_valid():
        with shown_in(form):
            seen = whole(request.POST.get("seen"))
            reversals.reverse(at, number, form.cleaned_data["reason"], along=along, seen=seen)
            messages.success(request, f"Entry {number} is reversed.")
            if found.engagement:
                return redirect(found.engagement)
            return redirect("campaign-ledger", campaign_id)
    obstacle = reversals.obstacle(at, found)
    later = [] if obstacle else reversals.dependents(book, found)
    along &= {one.number for one in later}
    rows, debts = (
        ([], []) if obstacle else reversal.outcome(book.rules, book.lines, {number, *along})
    )
    return campaign_page(
        request,
        at,
        "entry#outcome" if request.htmx else "entry",
        row=viewmodel.ledger_row(book, found, at.reader),
        form=form,
        obstacle=obstacle,
        later=[(one, reversals.obstacle(at, one)) for one in later],
        along=along,
        outcome=viewmodel.by_fleet(book, rows),
        debts=viewmodel.by_fleet(book, debts),
        seen=len(book.entries),
    )

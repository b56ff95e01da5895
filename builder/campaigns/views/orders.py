"""One form for every order, with its price worked out before it is given."""

from typing import NamedTuple

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from builder.campaigns import viewmodel
from builder.campaigns.forms.fields import InputsForm, request_key
from builder.campaigns.models import Entry
from builder.campaigns.services import orders
from builder.campaigns.services.book import Book
from builder.campaigns.views.access import access_to, campaign_page, whole
from builder.core.htmx import HtmxRequest
from builder.core.refusals import flashed, shown_in
from rules.engine.campaign import wording
from rules.engine.campaign.orders import Order
from rules.engine.limits import Refused


class Quote(NamedTuple):
    price: int = 0
    #: What each part of the price is for.
    charges: tuple[tuple[str, int], ...] = ()
    obstacle: str = ""


@require_http_methods(["GET", "HEAD", "POST"])
def order(
    request: HtmxRequest, campaign_id: str, roster_id: int, order_key: str, ship_key: str = ""
) -> HttpResponse:
    """htmx posts the form as it is filled in, and gets only its price."""
    at = access_to(request, campaign_id)
    book, player, key = at.book, at.book.player(roster_id), request_key(request)
    if request.POST and not request.htmx and book.with_key(key):
        messages.info(request, "That is in the ledger already, so it was not entered again.")
        return redirect(player)
    found = None
    if request.htmx:
        found = orders.find(at, player, order_key, ship_key)
    else:
        with flashed(request):
            found = orders.find(at, player, order_key, ship_key)
    if found is None:
        return redirect(player)
    form = InputsForm(request.POST or None, found.inputs)
    quote = _quote(book, found, form)
    price, sent = whole(request.POST.get("price")), form.is_valid() and not request.htmx
    unseen = sent and quote and not quote.obstacle and orders.surprises(found, quote.price, price)
    if sent and not unseen:
        with shown_in(form):
            entry = orders.give(
                at, roster_id, order_key, form.values, ship=ship_key, price=price, key=key
            )
            messages.success(request, _receipt(access_to(request, campaign_id).book, entry))
            return redirect(player)
    return campaign_page(
        request,
        at,
        "order#quote" if request.htmx else "order",
        player=player,
        order=found,
        form=form,
        quote=quote,
        unseen=unseen,
        balances=viewmodel.standing_of(book, player).balances,
        view=ship_key and viewmodel.ship_view(book, book.ship(ship_key)),
    )


def _quote(book: Book, found: Order, form: InputsForm) -> Quote | None:
    """None while the form is not filled in."""
    if form.is_bound and not form.is_valid():
        return None
    try:
        plan = found.plan(form.values if form.is_bound else {})
    except Refused as refusal:
        return Quote(obstacle=str(refusal)) if form.is_bound else None
    charges = tuple((one.text or plan.reason, -one.amount) for one in plan.charges)
    return Quote(plan.price, charges, orders.obstacle(book, found, plan))


def _receipt(book: Book, entry: Entry) -> str:
    changes = (one for one in entry.line.changes if one.kind in ("balance", "tally", "rating"))
    effects = wording.effects(book.rules, book.state, changes)[:3]
    return ". ".join((entry.reason, *(effect.text for effect in effects))) + "."

"""Joining, a player's roster, and a ship's service record."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from builder.campaigns import roster_pdf, viewmodel
from builder.campaigns.forms.fields import InputsForm, request_key
from builder.campaigns.services import orders, players
from builder.campaigns.views.access import access_to, campaign_page
from builder.core.downloads import attachment
from builder.core.refusals import flashed, shown_in
from builder.exports import paper
from builder.exports.pdf import PAPERS
from rules.engine.calculators import Field
from rules.engine.campaign import terms


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, campaign_id: str) -> HttpResponse:
    at = access_to(request, campaign_id)
    if at.player:
        return redirect(at.player)
    rules, lists = at.book.rules, players.starting_lists(at)
    choices = tuple((one.pk, f"{one.name} · {one.total}") for one in lists)
    chooser = Field("list", "Your list", "choice", choices[0][0] if choices else "", choices)
    form = InputsForm(request.POST or None, (chooser, *rules.enlisting))
    if form.is_valid():
        with shown_in(form):
            given = form.values
            player = players.join(at, str(given.pop("list")), given, request_key(request))
            messages.success(request, "You have joined. This is your roster.")
            return redirect(player)
    start = terms.start_in_words(rules, at.campaign.ruleset.game.key)
    return campaign_page(request, at, "join", form=form, has_lists=bool(choices), start=start)


@require_POST
def start_list(request: HttpRequest, campaign_id: str) -> HttpResponse:
    at = access_to(request, campaign_id)
    with flashed(request, f"When the list is legal, go back to {at.campaign} and join with it."):
        return redirect(players.start_list(at))
    return redirect("join-campaign", campaign_id)


@require_safe
def roster(request: HttpRequest, campaign_id: str, roster_id: int) -> HttpResponse:
    at = access_to(request, campaign_id)
    book, player = at.book, at.book.player(roster_id)
    standing, fighting = viewmodel.standing_of(book, player), orders.in_battle(book)
    cards = []
    for ship in standing.fleet.afloat:
        pressing = (one for one in orders.for_ship(at, ship, fighting) if one.pressing)
        priced = [(one, orders.usual_price(one)) for one in pressing]
        # An opponent must not learn here which ships were sent.
        sent = player == at.player and ship.key in fighting
        cards.append((viewmodel.ship_view(book, ship), priced, sent))
    return campaign_page(
        request,
        at,
        "roster",
        player=player,
        standing=standing,
        cards=cards,
        lost=[viewmodel.ship_view(book, ship) for ship in standing.fleet.ships if ship.fate],
        orders=orders.for_fleet(at, player),
        plots=viewmodel.plots(book, standing.fleet, at.reader),
        runs=at.runs(player) and not at.campaign.ended,
    )


@require_safe
def roster_as_pdf(request: HttpRequest, campaign_id: str, roster_id: int) -> HttpResponse:
    at = access_to(request, campaign_id)
    player, size = at.book.player(roster_id), request.GET.get("paper", "")
    content = roster_pdf.write(at.book, player, size if size in PAPERS else paper.usual(request))
    return attachment(content, player.title, "pdf", "application/pdf")


@require_POST
def presence(request: HttpRequest, campaign_id: str, roster_id: int) -> HttpResponse:
    at = access_to(request, campaign_id)
    with flashed(request):
        players.set_active(at, roster_id, request.POST.get("active") == "yes")
    return redirect(at.book.player(roster_id))


@require_safe
def ship(request: HttpRequest, campaign_id: str, ship_key: str) -> HttpResponse:
    at = access_to(request, campaign_id)
    book, found = at.book, at.book.ship(ship_key)
    return campaign_page(
        request,
        at,
        "ship",
        player=book.players[found.player],
        view=viewmodel.ship_view(book, found),
        record=viewmodel.service_record(book, found),
        orders=orders.for_ship(at, found, orders.in_battle(book)),
    )

"""The one thing that someone has to do next, on a campaign's page and on their home."""

from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import Prefetch
from django.urls import reverse

from builder.accounts.models import User
from builder.campaigns.models import Engagement, Force
from builder.campaigns.services import forces, orders
from builder.campaigns.services.access import CampaignAccess
from builder.notices.agenda import MOST, Item, Urgency
from rules.engine.campaign.changes import BATTLES, ENDED


class Step(NamedTuple):
    text: str
    #: Empty if it is someone else's move.
    action: str = ""
    address: str = ""


def in_battle(engagement: Engagement, own: Force) -> Step:
    other = next(one for one in engagement.forces.all() if one != own)
    address, against = engagement.get_absolute_url(), f"{engagement} against {other.player}"
    if not own.sent:
        return Step(f"{against} needs your force.", "Draw your force", address)
    if not other.sent:
        return Step(f"{against}: waiting for their force.", "", address)
    if engagement.report is None:
        return Step(f"{against}: both forces are ready.", "Fight and report", address)
    if own.confirmed:
        return Step(f"{against}: waiting for them to confirm the report.", "", address)
    return Step(f"{against} has a report for you to check.", "Check the report", address)


def _for_organiser(at: CampaignAccess) -> Step | None:
    """For one who does not play. The button that ends the step is on the campaign's page."""
    book = at.book
    if reported := next((one for one in book.open_engagements if one.report), None):
        text = f"{book.title_of(reported)} has a report that is not yet confirmed."
        return Step(text, "Check the report", reported.get_absolute_url())
    if book.state.step == BATTLES and not book.open_engagements:
        address = reverse("new-campaign-battle", args=[at.campaign.pk])
        return Step("No battle is waiting to be fought.", "Arrange a battle", address)
    return None


def for_player(at: CampaignAccess) -> Step | None:
    book, campaign, player = at.book, at.campaign, at.player
    if campaign.ended:
        return None
    if player is None:
        address = reverse("join-campaign", args=[campaign.pk])
        if at.organises and len(book.state.active) >= 2:
            return _for_organiser(at)
        return Step("Bring a legal list, and it becomes your lasting roster.", "Join", address)
    roster = player.get_absolute_url()
    if not player.active:
        return Step("You have left. Your roster is waiting as it was.", "See your roster", roster)
    own = ((one, forces.own_force(at, one)) for one in reversed(book.open_engagements))
    if steps := [in_battle(one, force) for one, force in own if force]:
        return next((step for step in steps if step.action), steps[0])
    fleet, money = book.state.fleets[player.pk], book.rules.setup.money
    for order in orders.for_fleet(at, player):
        if order.due:
            return Step(
                order.help,
                order.label,
                reverse("campaign-order", args=[campaign.pk, player.pk, order.key]),
            )
    if book.state.step != BATTLES:
        text = f"You have {book.rules.setup.in_words(fleet.balances[money.key])} to spend or save."
        return Step(text, "Repair and reinforce", roster)
    if len(book.state.active) < 2 <= len(book.state.fleets):
        return Step("Everyone else has left. Battles go on once someone returns or joins.")
    if len(book.state.active) < 2:
        return Step(
            "Waiting for a second player. Meanwhile, you can name what you have.", "", roster
        )
    this_turn = (one for one in book.engagements if one.turn == book.state.turn)
    if any(one.status == one.Status.APPLIED and forces.own_force(at, one) for one in this_turn):
        return Step(
            "You have fought. Income is paid once the organiser ends the battles.", "", roster
        )
    address = reverse("new-campaign-battle", args=[campaign.pk])
    return Step("Pick an opponent, and what to fight over.", "Arrange a battle", address)


def agenda(user: User) -> Iterator[Item]:
    """It reads no ledger."""
    places = user.campaign_places.filter(active=True).exclude(campaign__step=ENDED)
    places = places.filter(campaign__club__memberships__user=user)
    both = Force.objects.select_related("player__user").defer("document")
    waiting = Force.objects.filter(player__in=places, engagement__status=Engagement.Status.OPEN)
    waiting = waiting.select_related("engagement__campaign").defer("document").order_by("pk")
    fighting = set()
    for force in waiting.prefetch_related(Prefetch("engagement__forces", both))[:MOST]:
        step = in_battle(force.engagement, force)
        urgency = Urgency.TO_DO if step.action else Urgency.LATER
        fighting.add(force.player_id)
        title = step.action or "Waiting"
        yield Item(force.engagement.campaign.name, title, step.address, urgency, step.text)
    for player in places.select_related("campaign__ruleset__game").order_by("-pk")[:MOST]:
        if player.pk not in fighting:
            campaign = player.campaign
            urgency = Urgency.LATER if campaign.step == BATTLES else Urgency.TO_DO
            yield Item(
                campaign.name, campaign.stage, campaign.get_absolute_url(), urgency, player.title
            )

"""What is going on now, as a card on the event's pages."""

from typing import Any

from django.urls import reverse

from builder.events.models import Event
from builder.events.registry import Addition, Link
from builder.events.services.access import EventAccess
from builder.tournaments.models import Entrant, Placing
from builder.tournaments.services import queries
from builder.tournaments.services.progress import Progress

CARD = "tournaments/now.html"


def now(progress: Progress, access: EventAccess | None) -> dict[str, Any]:
    """Every phone in the hall polls it, so only an organiser's reads all the games."""
    event = progress.event
    card: dict[str, Any] = {"event": event, "round": progress.current}
    if progress.tournament.finished_at:
        podium = Placing.objects.filter(player__event=event, place__lte=3)
        return {**card, "podium": podium.select_related("player__user").order_by("place", "pk")}
    if access and access.player:
        card["seat"] = next(iter(queries.current_games(access.user, event.pk)), None)
        card["dropped"] = Entrant.objects.filter(player=access.player, dropped=True).exists()
        card["plays"] = access.player.takes_part
    if access and access.organises:
        waiting = progress.open_games
        card["organises"] = True
        card["disputed"] = [game for game in waiting if game.standing_reports]
        card["missing"] = len(waiting) - len(card["disputed"])
    return card


def on_event_page(access: EventAccess) -> Addition:
    return _addition(access.event, access) if queries.may_follow(access) else Addition()


def on_public_page(event: Event) -> Addition:
    return _addition(event, None)


def _addition(event: Event, access: EventAccess | None) -> Addition:
    progress, rounds = Progress(event), reverse("rounds", args=[event.pk])
    if progress.current is None:
        return Addition([Link("Run the tournament", rounds)] if access and access.organises else [])
    links = [Link("Pairings", rounds), Link("Standings", reverse("standings", args=[event.pk]))]
    return Addition(links, CARD, now(progress, access))

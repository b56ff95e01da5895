"""Playing a pairing at the table, and taking its result from there."""

from contextlib import suppress
from decimal import Decimal

from django.db import transaction

from builder.battles.models import Battle
from builder.battles.services import arranged_battles
from builder.battles.services.results import result_of
from builder.events.services.access import EventAccess, event_access
from builder.events.services.submissions import evaluate_submission
from builder.tournaments.engine.scoring import Outcome, Result
from builder.tournaments.models import AnnulledGame, Pairing
from builder.tournaments.services import choices, results
from builder.tournaments.services.progress import require_under_way
from rules.engine.limits import Refused

OUTCOMES = {0: Outcome.FIRST, 1: Outcome.SECOND, None: Outcome.DRAW}


@transaction.atomic
def start(access: EventAccess, pairing_id: int) -> Battle:
    """One for each pairing. Only its two players can open it, with the lists as handed in."""
    pairing = results.locked(access, pairing_id)
    side = results.own_side(access, pairing)
    if pairing.battle:
        if not pairing.battle.sides.filter(number=side, owner=access.user).exists():
            raise Refused("You have left this game's battle. Report the score here instead.")
        return pairing.battle
    require_under_way(access.event)
    chosen = choices.choices_of(pairing)
    if waiting := [one.player for one in chosen if not one.made]:
        raise Refused(f"{waiting[0]} has not yet chosen a list.")
    first, second = (
        arranged_battles.Entrant(
            str(one.player),
            one.player.user,
            evaluate_submission(one.submission) if one.submission else None,
        )
        for one in chosen
    )
    caption = f"{access.event}: {pairing.round}"
    battle = arranged_battles.arrange(
        first, second, caption=caption, link=pairing.get_absolute_url()
    )
    if not access.event.revealed_at:
        # Whoever had the link to a free side would see both lists.
        battle.sides.update(token="")
    pairing.first_choice, pairing.second_choice = (one.submission for one in chosen)
    pairing.battle = battle
    pairing.save()
    return battle


def result_at_table(battle: Battle | None) -> Result | None:
    ended = result_of(battle) if battle else None
    if ended is None:
        return None
    first, second = (Decimal(f"{score:.2f}") for score in ended.scores)
    return Result(OUTCOMES[ended.winner], (first, second))


def report_finished(battle: Battle) -> None:
    """Both players confirmed it there, so it is the report of each who holds a side."""
    pairing = Pairing.objects.filter(battle=battle).select_related("round").first()
    if pairing is None or (result := result_at_table(battle)) is None:
        return
    for side in battle.sides.select_related("owner"):
        access = event_access(side.owner, pairing.round.event_id)
        if access and pairing.side_of(access.player) == side.number:
            # The game's page shows a result that was refused here, beside the one that stands.
            with suppress(Refused):
                results.report(access, pairing.pk, result, None)


def check_sharing(battle: Battle) -> None:
    paired = Pairing.objects.filter(battle=battle, round__event__revealed_at=None)
    annulled = AnnulledGame.objects.filter(battle=battle, event__revealed_at=None)
    if paired.exists() or annulled.exists():
        raise Refused("The report shows both lists. Share it once the event has revealed them.")

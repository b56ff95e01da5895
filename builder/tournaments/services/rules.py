"""The organiser's choice of pairing, scoring and tie-breaks."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise
from typing import Any

from django.db import transaction

from builder.events.services.access import EventAccess
from builder.tournaments import limits
from builder.tournaments.engine.scoring import Band
from builder.tournaments.models import Tournament
from builder.tournaments.services import placings
from builder.tournaments.services.conflicts import Stale
from builder.tournaments.services.progress import tournament_of
from builder.tournaments.wording import figure
from rules.engine.limits import Refused, TooLarge


@transaction.atomic
def change(access: EventAccess, seen: int, **values: Any) -> Tournament:
    """`values` are fields of `Tournament`, with `Band`s for bands. Past results are scored anew."""
    access.confirm_organiser()
    found = tournament_of(access.event)
    if "bands" in values:
        values["bands"] = _stored(values["bands"])
    if all(getattr(found, name) == value for name, value in values.items()):
        return found
    if seen != found.version:
        raise Stale("These rules have been changed meanwhile. Look at them, and then try again.")
    for name, value in values.items():
        setattr(found, name, value)
    if not found.win >= found.draw >= found.loss or found.win == found.loss:
        raise Refused("A win must score more than a loss, and a draw must lie between them.")
    if len(set(found.tie_breaks)) < len(found.tie_breaks):
        raise Refused("Each tie-break can be used once.")
    found.version += 1
    found.save()
    placings.renew(access.event)
    return found


def _stored(bands: Sequence[Band]) -> list[list[str]]:
    if len(bands) > limits.BANDS:
        raise TooLarge(f"There can be {limits.BANDS} bands.")
    bands = sorted(bands, key=lambda band: band.margin)
    if bands and bands[0].margin != Decimal(0):
        raise Refused("The first band must start at a margin of 0.")
    if any(band.winner < band.loser for band in bands):
        raise Refused("In each band the winner's points come first, and cannot be the fewer.")
    for lower, upper in pairwise(bands):
        if lower.margin == upper.margin:
            raise Refused(f"Two bands start at a margin of {figure(upper.margin)}.")
        if upper.winner < lower.winner:
            raise Refused(f"A margin of {figure(upper.margin)} scores less than a smaller one.")
    return [[figure(one) for one in (band.margin, band.winner, band.loser)] for band in bands]

from dataclasses import dataclass

from django.http import Http404

from builder.accounts.viewer import Viewer
from builder.collection import kinds, services, shared
from rules.models import Game


@dataclass(frozen=True)
class Stocktake:
    """One game's miniatures, and how many of each the viewer has."""

    game: Game
    kinds: dict[str, kinds.Kind]
    counts: dict[str, int]
    #: See `services.stored`.
    stored: dict[str, int]


def stocktake_of(viewer: Viewer, game: str) -> Stocktake:
    for found, known in kinds.by_game(viewer, only=game).items():
        counts = shared.once_each(game, stored := services.stored(viewer, game))
        return Stocktake(found, kinds.in_order(known, counts), counts, stored)
    raise Http404

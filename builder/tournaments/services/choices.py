"""Which of their lists each player brings to a game."""

from dataclasses import dataclass

from django.db import transaction

from builder.events.models import Player, Status, Submission
from builder.events.services.access import EventAccess
from builder.tournaments.models import Pairing
from builder.tournaments.services import results
from builder.tournaments.services.games import game_of
from builder.tournaments.services.progress import require_under_way
from rules.engine.limits import Refused


@dataclass(frozen=True)
class Choice:
    player: Player
    options: list[Submission]
    picked: Submission | None

    @property
    def submission(self) -> Submission | None:
        """Someone with one list has nothing to choose."""
        return self.picked or (self.options[0] if len(self.options) == 1 else None)

    @property
    def made(self) -> bool:
        return self.picked is not None or len(self.options) < 2


@dataclass(frozen=True)
class KnownChoice:
    """A choice, cut down to what one user may know of it."""

    player: Player
    made: bool
    known: bool
    chosen: Submission | None
    #: Whether the event lets them read that list.
    readable: bool
    #: What they may choose from.
    options: list[Submission]


def choices_of(pairing: Pairing) -> list[Choice]:
    """By side. It hides nothing, so ask `are_shown` before a player sees the other's."""
    handed_in = Submission.objects.filter(player__in=pairing.players).order_by("format")
    if pairing.round.format_id:
        handed_in = handed_in.filter(format=pairing.round.format_id)
    found = list(handed_in.select_related("format__event", "player"))
    picks = pairing.first_choice_id, pairing.second_choice_id
    both = []
    for player, pick in zip(pairing.players, picks, strict=False):
        options = [s for s in found if s.player_id == player.pk and s.status != Status.REPLACED]
        picked = next((one for one in found if one.pk == pick), None)
        if picked and not pairing.battle_id and not pairing.reports.exists():
            # Until the game is played, a list that is handed in again takes the chosen one's place.
            picked = next((one for one in options if one.format_id == picked.format_id), picked)
        both.append(Choice(player, options, picked))
    return both


def are_shown(pairing: Pairing, choices: list[Choice]) -> bool:
    return pairing.round.lists_shown or all(one.made for one in choices)


def may_choose(access: EventAccess, pairing: Pairing, choices: list[Choice], side: int) -> bool:
    """Until the opponent can see it, or a result counts. Organisers choose for walk-ins."""
    choice = choices[side]
    theirs = pairing.side_of(access.player) == side
    for_them = access.organises and choice.player.user_id is None
    final = choice.made and are_shown(pairing, choices)
    is_open = (theirs or for_them) and len(choice.options) > 1 and not final
    return is_open and game_of(pairing).result is None


def known(access: EventAccess, pairing: Pairing) -> list[KnownChoice]:
    both, rows = choices_of(pairing), []
    for side, choice in enumerate(both):
        options = choice.options if may_choose(access, pairing, both, side) else []
        seen = bool(options) or choice.player == access.player or are_shown(pairing, both)
        chosen = choice.submission if seen else None
        readable = chosen is not None and access.may_read(chosen)
        rows.append(KnownChoice(choice.player, choice.made, seen, chosen, readable, options))
    return rows


@transaction.atomic
def choose(access: EventAccess, pairing_id: int, submission_id: int) -> None:
    pairing = results.locked(access, pairing_id)
    if not access.organises:
        results.own_side(access, pairing)
    require_under_way(access.event)
    choices = choices_of(pairing)
    for side, choice in enumerate(choices):
        is_own = choice.player.user_id == access.user.pk
        if is_own or (access.organises and choice.player.user_id is None):
            if choice.made and choice.submission and choice.submission.pk == submission_id:
                return
            if submission_id in (one.pk for one in choice.options):
                if game_of(pairing).result is not None:
                    raise Refused("This game has a result, so it is too late to choose a list.")
                if not may_choose(access, pairing, choices, side):
                    raise Refused("The lists of this game have been shown, so the choice stands.")
                field = ("first_choice", "second_choice")[side]
                Pairing.objects.filter(pk=pairing.pk).update(**{field: submission_id})
                return
    raise Refused("Choose one of the lists that you handed in for this round.")

"""An event's tournament as it stands, read in the same few queries whatever its size."""

from collections import defaultdict
from functools import cached_property

from builder.events.models import Event, Player
from builder.tournaments.engine.field import Contender
from builder.tournaments.engine.standings import Standing, standings
from builder.tournaments.engine.tie_breaks import TieBreak
from builder.tournaments.models import Entrant, Pairing, Report, Round, Tournament
from builder.tournaments.services.games import ReportedGame
from rules.engine.limits import Refused
from rules.engine.text import fold


def tournament_of(event: Event) -> Tournament:
    return Tournament.objects.filter(event=event).first() or Tournament(event_id=event.pk)


def require_under_way(event: Event) -> None:
    if tournament_of(event).finished_at:
        raise Refused("The tournament has finished. An organiser can reopen it.")


class Progress:
    """Each part is read when it is first used. Make a new one after a write."""

    def __init__(self, event: Event) -> None:
        self.event = event

    @cached_property
    def tournament(self) -> Tournament:
        return tournament_of(self.event)

    @cached_property
    def rounds(self) -> list[Round]:
        return list(self.event.rounds.select_related("format"))

    @property
    def published(self) -> list[Round]:
        return [one for one in self.rounds if one.published_at]

    @property
    def current(self) -> Round | None:
        return next(reversed(self.published), None)

    @property
    def draft(self) -> Round | None:
        return next((one for one in self.rounds if not one.published_at), None)

    @cached_property
    def players(self) -> dict[int, Player]:
        return {one.pk: one for one in self.event.players.select_related("user")}

    @cached_property
    def entrants(self) -> dict[int, Entrant]:
        return {one.pk: one for one in Entrant.objects.filter(player__event=self.event)}

    @cached_property
    def dropped(self) -> set[int]:
        return {player for player, entrant in self.entrants.items() if entrant.dropped}

    @cached_property
    def entered(self) -> set[int]:
        """A player with neither an account nor a name has left the site."""
        here = (one for one in self.players.values() if one.user_id or one.name)
        return {one.pk for one in here if one.takes_part} - self.dropped

    @cached_property
    def present(self) -> set[int]:
        """Who is paired next. Once anyone has checked in, a newcomer must have too."""
        checked_in = {pk for pk, one in self.players.items() if one.checked_in_at}
        played = {pk for game in self.games_in(*self.published) for pk in game.played.players}
        return self.entered & (checked_in | played) if checked_in else self.entered

    @property
    def not_checked_in(self) -> list[Player]:
        return [self.players[pk] for pk in sorted(self.entered - self.present)]

    @cached_property
    def _games(self) -> dict[int, list[ReportedGame]]:
        rounds = {one.pk: one for one in self.rounds}
        pairings = list(
            Pairing.objects.filter(round__in=list(rounds)).select_related(
                "first__user", "second__user"
            )
        )
        reports, games = defaultdict(list), defaultdict(list)
        for report in Report.objects.filter(pairing__round__event=self.event):
            reports[report.pairing_id].append(report)
        for pairing in pairings:
            pairing.round = rounds[pairing.round_id]
            games[pairing.round_id].append(ReportedGame(pairing, reports[pairing.pk]))
        return games

    def games_in(self, *rounds: Round) -> list[ReportedGame]:
        return [game for one in rounds for game in self._games[one.pk]]

    @property
    def open_games(self) -> list[ReportedGame]:
        return [game for game in self.games_in(*self.published) if game.is_open]

    @cached_property
    def standings(self) -> list[Standing]:
        """Of everyone in a published round."""
        return self._ranked(set())

    def _ranked(self, newcomers: set[int]) -> list[Standing]:
        games = [game.played for game in self.games_in(*self.published)]
        players = sorted(newcomers | {player for game in games for player in game.players})
        order = [TieBreak(one) for one in self.tournament.tie_breaks]
        return standings(players, games, self.tournament.scoring, order)

    def contenders(self, before: int) -> dict[int, Contender]:
        """Best first, with whom and where each was paired in the rounds before that one."""
        found = {}
        for row in self._ranked(self.entered):
            player = row.record.player
            found[player] = Contender(player, row.record.points, row.place)
            found[player].club = fold(self.players[player].team)
            if player in self.entrants:
                found[player].fixed_table = self.entrants[player].fixed_table
        for game in self.games_in(*(one for one in self.published if one.number < before)):
            first, second = game.pairing.first_id, game.pairing.second_id
            if second is None:
                found[first].byes += 1
                continue
            for player, other in (first, second), (second, first):
                found[player].met[other] += 1
                found[player].tables[game.pairing.table or 0] += 1
        return found

"""An account's games in tournaments: exported, and kept without its name."""

from collections.abc import Iterable

from builder.accounts.models import User
from builder.accounts.registry import AccountData, Files
from builder.tournaments.models import Placing, Report
from builder.tournaments.services import annulment, queries


def export(user: User) -> Files:
    games = [
        {
            "event": seat.game.pairing.round.event.name,
            "round": seat.game.pairing.round.number,
            "table": seat.game.pairing.table,
            "players": [str(player) for player in seat.game.pairing.players],
            "state": seat.game.state,
            "reports": _log(seat.game.reports),
        }
        for seat in queries.seats(user, queries.games_of(user))
    ]
    games += [
        {
            "event": game.event.name,
            "round": game.round_number,
            "table": game.table,
            "players": [str(player) for player in game.players],
            "state": "annulled",
            "reports": _log(game.reports.all()),
        }
        for game in annulment.games_of(user)
    ]
    placings = Placing.objects.filter(player__user=user).select_related("player__event")
    placed = [
        {"event": one.player.event.name, "place": one.place, "out_of": one.out_of}
        for one in placings
    ]
    if games or placed:
        yield "tournaments.json", {"games": games, "placings": placed}


def _log(reports: Iterable[Report]) -> list[dict[str, object]]:
    return [
        {
            "by": "organiser" if one.side is None else ("first", "second")[one.side],
            "outcome": one.outcome,
            "victory_points": [float(one.first_score), float(one.second_score)],
            "at": one.made_at,
        }
        for one in reports
    ]


def delete(user: User) -> None:
    """Results stay, for the opponents' sake. The events app takes the name off the player."""
    Report.objects.filter(by=user).update(by=None)


ACCOUNT_DATA = AccountData(export, delete)

"""What is worked out from the logs of battles, tournaments and campaigns, and stored nowhere."""

from builder.battles.models import Battle
from builder.battles.services.boards import board_of
from builder.battles.services.results import result_of
from builder.campaigns.models import Campaign
from builder.campaigns.services.book import Book
from builder.events.models import Event
from builder.tournaments.models import Pairing
from builder.tournaments.services.games import game_of
from builder.tournaments.services.progress import Progress


def boards():
    return {battle.pk: _board(battle) for battle in Battle.objects.all()}


def tournaments():
    return {event.pk: _tournament(event) for event in Event.objects.all()}


def campaigns():
    return {campaign.pk: _campaign(Book(campaign).state) for campaign in Campaign.objects.all()}


def _board(battle):
    board, result = board_of(battle), result_of(battle)
    sides = [
        {
            "marks": {" ".join(key): value for key, value in side.marks.items() if value},
            "in action": [unit.key for unit in side.in_action()],
            "score": board.score(number),
        }
        for number, side in enumerate(board.sides)
    ]
    ended = result and {"scores": list(result.scores), "winner": result.winner}
    return {"turn": board.turn, "phase": board.phase, "sides": sides, "result": ended}


def _tournament(event):
    standings = [
        {
            "place": row.place,
            "player": row.record.player,
            "points": float(row.record.points),
            "victory points": float(row.record.victory_points),
        }
        for row in Progress(event).standings
    ]
    games = Pairing.objects.filter(round__event=event).order_by("pk")
    return {"standings": standings, "games": [f"{one}: {game_of(one).state.name}" for one in games]}


def _campaign(state):
    fleets = {
        str(player): {
            "balances": dict(fleet.balances),
            "strength": fleet.strength,
            "ships": [_ship(ship) for ship in fleet.ships],
        }
        for player, fleet in state.fleets.items()
    }
    return {"turn": state.turn, "step": state.step, "holders": state.holders, "fleets": fleets}


def _ship(ship):
    found = {"name": ship.name, "entry": ship.entry, "fate": ship.fate}
    return found | {"marks": dict(+ship.marks), "tallies": dict(+ship.tallies)}

"""The standings as rows, and what is printed for the hall."""

from dataclasses import dataclass
from typing import Any

from builder.core import jobs
from builder.core.spreadsheets import write_csv
from builder.events.models import Player
from builder.exports.typesetter import typeset
from builder.tournaments import wording
from builder.tournaments.engine.records import Record
from builder.tournaments.engine.tie_breaks import Tie
from builder.tournaments.models import Round
from builder.tournaments.services.progress import Progress
from builder.tournaments.wording import figure
from rules.engine.text import counted, fold


@dataclass(frozen=True)
class Row:
    place: int
    player: Player
    record: Record
    dropped: bool
    tie: Tie | None
    note: str

    @property
    def tally(self) -> tuple[int, int, int]:
        """Wins, draws and losses."""
        return self.record.count(1), self.record.count(0), self.record.count(-1)


def rows(progress: Progress) -> list[Row]:
    stayed = set(progress.entered)
    if progress.tournament.finished_at:
        # Whoever played to the end has not dropped, whatever they did afterwards.
        last = [one for one in progress.published if not one.slots][-1:]
        stayed |= {player for game in progress.games_in(*last) for player in game.played.players}
    return [
        Row(
            one.place,
            progress.players[one.record.player],
            one.record,
            one.record.player not in stayed,
            one.tie,
            wording.placing(one, progress.players),
        )
        for one in progress.standings
    ]


def heading(progress: Progress) -> str:
    if progress.tournament.finished_at:
        return "Final standings"
    if progress.current is None:
        return "Standings"
    waiting = len(progress.open_games)
    to_come = f", {counted(waiting, 'result')} to come" if waiting else ""
    return f"Standings: {progress.current}{to_come}"


def scoring(progress: Progress) -> str:
    return wording.rules(progress.tournament.scoring, progress.tournament.tie_breaks)


def standings_csv(progress: Progress) -> bytes:
    head = "Place,Player,Club,Points,Wins,Draws,Losses,Strength of schedule,Victory points"
    body = [
        (
            *(row.place, str(row.player), row.player.team, _number(row.record.points), *row.tally),
            *(round(float(row.record.schedule), 4), _number(row.record.victory_points)),
            *("yes" if row.dropped else "no", row.note),
        )
        for row in rows(progress)
    ]
    return write_csv([[*head.split(","), "Dropped", "Tie-break"], *body])


def standings_pdf(progress: Progress, paper: str) -> bytes:
    body = [
        {
            "place": row.place,
            "name": str(row.player) + " (dropped)" * row.dropped,
            "team": row.player.team,
            "note": row.note,
            "figures": [
                figure(row.record.points),
                "–".join(map(str, row.tally)),
                figure(row.record.schedule),
                figure(row.record.victory_points),
            ],
        }
        for row in rows(progress)
    ]
    return _pdf("standings", progress, paper, heading(progress), scoring(progress), rows=body)


def round_pdf(progress: Progress, shown: Round, kind: str, paper: str) -> bytes:
    """`kind` is "pairings" or "slips"."""
    pairings = [game.pairing for game in progress.games_in(shown)]
    games = [
        {"table": one.table, "first": str(one.first), "second": str(one.second)}
        for one in pairings
        if one.second
    ]
    seats = [
        {"name": str(player), "table": one.table, "opponent": str(other or "")}
        for one in pairings
        for player, other in ((one.first, one.second), (one.second, one.first))
        if player
    ]
    seats.sort(key=lambda seat: fold(str(seat["name"])))
    title = str(shown) if shown.published_at else f"{shown} (draft)"
    terms = shown.scenario, str(shown.format or ""), counted(shown.minutes, "minute")
    return _pdf(
        kind, progress, paper, title, " · ".join(filter(None, terms)), games=games, seats=seats
    )


def _number(value: Any) -> int | float:
    return int(value) if value == int(value) else float(value)


def _pdf(kind: str, progress: Progress, paper: str, title: str, terms: str, **body: Any) -> bytes:
    data = {"event": progress.event.name, "title": title, "terms": terms, "paper": paper, **body}
    with jobs.turn():
        return typeset(f"tournament-{kind}.typ", data, "pdf")

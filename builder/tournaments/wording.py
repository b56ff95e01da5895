"""Figures, results and ties in words, the same on pages and on paper."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction

from builder.tournaments.engine import knockout
from builder.tournaments.engine.scoring import Outcome, Result, Scoring
from builder.tournaments.engine.standings import Standing
from builder.tournaments.engine.tie_breaks import TieBreak
from rules.engine.text import listed

TIE_BREAKS = {
    TieBreak.SCHEDULE: "strength of schedule",
    TieBreak.VICTORY_POINTS: "victory points",
    TieBreak.HEAD_TO_HEAD: "head to head",
}
#: How many names a sentence gives.
NAMED = 12


def figure(value: Decimal | Fraction, places: int = 2) -> str:
    """With no zeros after the point."""
    return f"{float(value) or 0:.{places}f}".rstrip("0").rstrip(".")


def some(names: Sequence[object]) -> str:
    more = len(names) - NAMED
    return listed([*names[:NAMED], f"{more} more"] if more > 1 else names)


def score(result: Result) -> str:
    return "Forfeit" if result.forfeited else "–".join(map(figure, result.scores))


def outcome(result: Result | None, players: Sequence[object]) -> str:
    if result is None:
        return "No result"
    if result.outcome == Outcome.BOTH_FORFEIT:
        return "Both forfeited"
    if result.winner is None:
        return f"A draw, {score(result)}"
    if result.forfeited:
        return f"{players[1 - result.winner]} forfeited"
    won, lost = result.scores[result.winner], result.scores[1 - result.winner]
    return f"{players[result.winner]} won {figure(won)}–{figure(lost)}"


def placing(row: Standing, names: Mapping[int, object]) -> str:
    """Why a player stands there, where the points do not say."""
    parts = []
    if row.reached is not None:
        reached = f"Reached the {knockout.name(row.reached).lower()}"
        parts.append(reached if row.reached else "Won the final")
    if (tie := row.tie) and tie.broken_by:
        places = next((n for n in range(2, 9) if figure(tie.own, n) != figure(tie.theirs, n)), 9)
        parts.append(
            f"{'Ahead of' if tie.own > tie.theirs else 'Behind'} {names[tie.other]} "
            f"on {TIE_BREAKS[tie.broken_by]}, "
            f"{figure(tie.own, places)} to {figure(tie.theirs, places)}"
        )
    elif tie:
        parts.append(f"Level with {names[tie.other]}")
    return ". ".join(parts)


def rules(scoring: Scoring, tie_breaks: Sequence[str]) -> str:
    points = f"A win scores {figure(scoring.win)}, a draw {figure(scoring.draw)} "
    points += f"and a loss {figure(scoring.loss)}."
    if scoring.bands:
        bands = (
            f"{figure(one.winner)}–{figure(one.loser)} from {figure(one.margin)}"
            for one in scoring.bands
        )
        points = f"Points go by the margin of victory points: {', '.join(bands)}."
    order = ", then ".join(TIE_BREAKS[TieBreak(one)] for one in tie_breaks)
    ties = f"Ties are broken by {order}." if order else "Ties are not broken."
    return f"{points} A bye scores {figure(scoring.bye.points)}. {ties}"

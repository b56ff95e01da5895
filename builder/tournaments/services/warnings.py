"""What an organiser should know of a round's pairings. None of it stops them."""

from collections.abc import Iterator, Mapping

from builder.tournaments import wording
from builder.tournaments.engine.field import Contender
from builder.tournaments.models import Pairing, Round
from builder.tournaments.services.conflicts import named
from builder.tournaments.services.games import ReportedGame
from builder.tournaments.services.progress import Progress


def warnings(progress: Progress, shown: Round) -> list[str]:
    """Only the last round has any, since only it can be changed."""
    if shown != progress.rounds[-1] or progress.tournament.finished_at:
        return []
    contenders, games = progress.contenders(shown.number), progress.games_in(shown)
    seated = {player for game in games for player in game.played.players}
    found = []
    if earlier := [game for game in progress.open_games if game.pairing.round != shown]:
        found.append(f"Earlier results are still open: {named(earlier)}.")
    if not shown.published_at and (changed := _changed_since(progress, shown)):
        found.append(
            f"Results have changed since this draft was paired: {wording.some(changed)}. "
            "Discard it and pair again to take them in."
        )
    for game in games:
        if not game.reports:
            found += _of_pairing(progress, game.pairing, contenders)
    left_out = [one for one in contenders.values() if one.id in progress.present - seated]
    if not shown.slots and left_out:
        names = wording.some([progress.players[one.id] for one in left_out])
        found.append(f"Not paired in this round: {names}.")
    late = [one for one in progress.not_checked_in if one.pk not in seated]
    if late and not (shown.slots or shown.published_at):
        found.append(f"Not checked in, so not paired: {wording.some(late)}.")
    if shown.slots and not shown.published_at:
        places = {contenders[one].place for one in seated & contenders.keys()}
        if level := [progress.players[one.id] for one in left_out if one.place in places]:
            found.append(
                f"Out of the cut, though level with a player in it: {wording.some(level)}."
            )
    highest = max((game.pairing.table or 0 for game in games), default=0)
    if (tables := progress.tournament.tables) and highest > tables:
        found.append(f"This round uses table {highest}, and the hall has {tables}.")
    return found


def _changed_since(progress: Progress, draft: Round) -> list[Pairing]:
    changed = []
    for game in progress.games_in(*progress.published):
        known = [one for one in game.reports if one.made_at <= draft.paired_at]
        if ReportedGame(game.pairing, known).result != game.result:
            changed.append(game.pairing)
    return changed


def _of_pairing(
    progress: Progress, pairing: Pairing, contenders: Mapping[int, Contender]
) -> Iterator[str]:
    for player in pairing.players:
        if player.pk not in progress.entered:
            yield f"{player} is paired, but has dropped or is not taking part."
        one = contenders.get(player.pk) or Contender(player.pk)
        if pairing.table and one.fixed_table not in (None, pairing.table):
            yield f"{player} should be at table {one.fixed_table}, not {pairing.table}."
    if pairing.round.slots:
        return
    first = contenders.get(pairing.first_id) or Contender(pairing.first_id)
    if pairing.second_id is None:
        if first.byes:
            yield f"{pairing.first} has already had a bye."
    elif pairing.second_id in first.met:
        yield f"{pairing} is a rematch."
    elif pairing.round.number == 1 and first.is_clubmate(
        contenders.get(pairing.second_id) or Contender(pairing.second_id)
    ):
        yield f"{pairing.first} and {pairing.second} are clubmates."

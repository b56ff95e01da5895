"""From a table's board to a report, and from a report to the changes that it makes."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.campaign.changes import EXPERIENCE, FOUGHT, KILLS, Change
from rules.engine.campaign.reports import MOST_EXPERIENCE, MOST_STORY, Fight, Report, ShipReport
from rules.engine.campaign.rules import CampaignRules
from rules.engine.campaign.setup import MOST
from rules.engine.campaign.ships import LOST, Ship
from rules.engine.campaign.state import State
from rules.engine.limits import Refused
from rules.engine.table.board import Board
from rules.engine.text import check_text


def from_board(rules: CampaignRules, fight: Fight, board: Board, result: Report) -> Report:
    """The table does not record who fired, so only a lone enemy is credited with anything."""
    ships = {}
    for side, own in enumerate(fight.ships):
        at, enemies = board.sides[side], fight.ships[1 - side]
        for ship in own:
            marks = {
                gauge.key: min(marked, gauge.most)
                for gauge in rules.gauges(ship)
                if (marked := at.marks.get((ship.key, gauge.key), 0)) > 0
            }
            told = ShipReport(rules.fate_at_table(ship, at, result.winner == side), marks)
            if len(enemies) == 1:
                feats = rules.suffered(ship, fight.brought[ship.key], told)
                told = replace(
                    told, by=dict.fromkeys(feats[:1] if told.fate else feats, enemies[0].key)
                )
            ships[ship.key] = told
    return replace(result, ships=ships)


def checked(rules: CampaignRules, fight: Fight, report: Report) -> Report:
    """The report with every ship in it, and those lost that its own figures destroy."""
    check_text(report.story, "The story", MOST_STORY)
    if report.winner not in (0, 1, None) or not all(abs(n) <= MOST for n in report.scores):
        raise Refused(f"The winner is one of the two sides, and a score is within {MOST:,} of 0.")
    if set(report.ships) - {ship.key for own in fight.ships for ship in own}:
        raise Refused("The report names a ship that was not in this battle.")
    resources = {one.key for one in rules.setup.resources}
    if any(k not in resources or abs(n) > MOST for one in report.spoils for k, n in one.items()):
        raise Refused(f"Spoils are in the campaign's resources, and within {MOST:,} of 0.")
    ships = {
        ship.key: _checked_ship(rules, fight, side, ship, report)
        for side, own in enumerate(fight.ships)
        for ship in own
    }
    spoils = [{key: n for key, n in one.items() if n} for one in report.spoils]
    return replace(report, ships=ships, spoils=spoils, scores=list(map(float, report.scores)))


def _checked_ship(
    rules: CampaignRules, fight: Fight, side: int, ship: Ship, report: Report
) -> ShipReport:
    told, gauges = fight.of(ship, report), {gauge.key: gauge for gauge in rules.gauges(ship)}
    for key, marked in told.marks.items():
        if key not in gauges:
            raise Refused(f"{ship.label} has no “{key[:60]}” to mark.")
        if not 0 <= marked <= gauges[key].most:
            raise Refused(f"{ship.label}: {gauges[key].label} is from 0 to {gauges[key].most:,}.")
    if told.fate not in ("", *rules.fates) or not 0 <= told.experience <= MOST_EXPERIENCE:
        raise Refused(f"{ship.label} has an unknown fate, or over {MOST_EXPERIENCE} experience.")
    told = replace(told, marks={key: marked for key, marked in told.marks.items() if marked})
    if not told.fate and not rules.survives(ship, told.marks, report.winner == side):
        told = replace(told, fate=LOST)
    suffered = rules.suffered(ship, fight.brought[ship.key], told)
    for feat, enemy in told.by.items():
        if feat not in rules.feats or enemy not in {one.key for one in fight.ships[1 - side]}:
            raise Refused(f"{ship.label}: only an enemy in this battle can have the credit.")
        if feat not in suffered:
            raise Refused(
                f"{ship.label}: “{rules.feats[feat]}” names an enemy, but by its fate and its "
                "figures that did not happen in this battle. Change the one or the other."
            )
    return told


def changes(rules: CampaignRules, state: State, fight: Fight, report: Report) -> Iterator[Change]:
    """`report` has been checked."""
    for side, player in enumerate(fight.players):
        result = "drawn" if report.winner is None else "won" if report.winner == side else "lost"
        yield Change("result", player, key=result)
        for ship in fight.ships[side]:
            yield from _ship_changes(ship, fight, report)
        for key, amount in report.spoils[side].items():
            yield Change("balance", player, key=key, amount=amount, text="spoils")
    yield from rules.after_battle(fight, report)
    if fight.place and report.takes_place and report.winner is not None:
        yield from rules.capture(
            state, fight.place, fight.players[report.winner], not report.winner
        )


def _ship_changes(ship: Ship, fight: Fight, report: Report) -> Iterator[Change]:
    told, brought = fight.of(ship, report), fight.brought[ship.key]
    yield ship.change("tally", FOUGHT, 1)
    for key in {**brought, **told.marks}:
        if more := told.marks.get(key, 0) - brought.get(key, 0):
            yield ship.change("mark", key, more)
    for enemy in (one for own in fight.ships for one in own):
        if fight.of(enemy, report).by.get(LOST) == ship.key:
            yield ship.change("tally", KILLS, 1, enemy.label)
    if told.experience:
        yield ship.change("tally", EXPERIENCE, told.experience)
    if told.fate:
        killers = (one for own in fight.ships for one in own if one.key == told.by.get(LOST))
        yield ship.change(
            "fate", told.fate, text=next((f"credit to {one.label}" for one in killers), "")
        )

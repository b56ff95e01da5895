"""The boarding calculator, and the matchup of two fleets."""

from dataclasses import dataclass
from fractions import Fraction

from rules.engine.calculators import Calculator, Chart, Field, Report, Values
from rules.engine.chances import exactly, percent
from rules.engine.force import Force
from rules.engine.limits import TooLarge
from rules.engine.sheet import Table
from rules.engine.table.board import SideBoard
from rules.engine.text import listed, titled
from rules.games.gothic.boarders import PARTIES
from rules.games.gothic.figures import BoardingAction
from rules.games.gothic.odds import MOST_PARTIES, Odds

MOST_TYPES = 40


@dataclass(frozen=True)
class ShipType:
    name: str
    parties: int
    assault: bool

    @property
    def label(self) -> str:
        return f"{self.name} ({self.parties})"


def ship_types(force: Force) -> list[ShipType]:
    found = (
        ShipType(
            pick.selection.name.strip() or pick.entry.name,
            pick.number("boarding_parties"),
            pick.options.get("assault") is True,
        )
        for pick in force.purchases
        if pick.entry.kind == "ship"
    )
    return list(dict.fromkeys(found))


def calculator(rule: BoardingAction, force: Force, board: SideBoard | None) -> Calculator:
    if board:
        parties = [
            force.pick[card.selection].number("boarding_parties") - board.marked(card, PARTIES)
            for card in board.cards_in_action()
        ]
    else:
        parties = [ship.parties for ship in ship_types(force)]
    strongest = min(max([1, *parties]), MOST_PARTIES)
    fields = [
        Field("attackers", "Attacking parties", "int", strongest, minimum=1, maximum=MOST_PARTIES),
        Field("defenders", "Defending parties", "int", strongest, minimum=0, maximum=MOST_PARTIES),
    ]
    always_hulk = rule.leaves_hulk(force.settings.get("race"))
    if rule.hulk_races and not always_hulk:
        fields.append(Field("hulk", f"The enemy is {_hulk_races(rule)}", "bool", False))

    def run(given: Values) -> Report:
        attackers, defenders = (int(given[key] or 0) for key in ("attackers", "defenders"))
        return _fight(rule, attackers, defenders, hulk=always_hulk or bool(given.get("hulk")))

    return Calculator(
        "boarding", "Boarding odds", run, tuple(fields), "Exact odds for a fight to the end."
    )


def matchup(rule: BoardingAction, first: Force, second: Force) -> Calculator:
    def run(given: Values) -> Report:
        odds = Odds(rule.die_sides)
        hulk = rule.leaves_hulk(first.settings.get("race"), second.settings.get("race"))
        notes = (("", "A ship's boarding parties follow its name."), *_notes(rule, hulk=hulk))
        if second.rules_of(BoardingAction)[:1] != [rule]:
            notes += (("", f"Both sides use the boarding rule of {first.roster.title}."),)
        return Report(
            headline="Every prize is a dead hulk" if hulk else "The chance of each capture",
            tables=(_table(odds, first, second), _table(odds, second, first)),
            notes=notes,
        )

    return Calculator("boarding", "Boarding odds", run, help="Each ship type against each.")


def _fight(rule: BoardingAction, attackers: int, defenders: int, *, hulk: bool) -> Report:
    endings = Odds(rule.die_sides).endings(attackers, defenders)
    won = sum((chance for left, chance in endings.items() if left > 0), Fraction())
    figures = [("Attacker wins", exactly(won)), ("Defender wins", exactly(1 - won))]
    if not hulk:
        figures.append(("Attacker wins with 2 or more left", exactly(won - endings.get(1, 0))))
    bars = tuple(
        (f"{'Attacker' if left > 0 else 'Defender'}, {abs(left)} left", float(p), percent(p))
        for left, p in endings.items()
    )
    fate = "is left a dead hulk" if hulk else "is captured"
    return Report(
        headline=f"{attackers} against {defenders}: the target {fate} {percent(won)} of the time",
        figures=tuple(figures),
        charts=(Chart("The winner and its parties", bars),),
        notes=_notes(rule, hulk=hulk),
    )


def _table(odds: Odds, attacker: Force, defender: Force) -> Table:
    ships, targets = ship_types(attacker), ship_types(defender)
    if max(len(ships), len(targets)) > MOST_TYPES:
        raise TooLarge(f"The matchup takes at most {MOST_TYPES} ship types a side.")
    rows = tuple(
        (ship.label, target.label, _may_board(ship), exactly(chance, digits=3))
        for ship in ships
        for target in targets
        for chance in [odds.capture(ship.parties, target.parties)]
    )
    title = f"{attacker.roster.title} boards {defender.roster.title}"
    return Table(title, ("Attacker", "Target", "May board", "Wins"), rows)


def _may_board(ship: ShipType) -> str:
    if not ship.parties:
        return "Never"
    return "Even if uncrippled" if ship.assault else "Only if crippled"


def _notes(rule: BoardingAction, *, hulk: bool) -> tuple[tuple[str, str], ...]:
    prize = "To claim a prize, the captor leaves one party on it. Otherwise it is a dead hulk."
    if hulk:
        prize = f"With a {_hulk_races(rule)} ship on either side, the loser becomes a dead hulk."
    return (
        (
            rule.row.source,
            f"The target is within {rule.range_in_cm} cm and its shields are down. A round is "
            f"d{rule.die_sides} plus parties on each side, and costs the lower total one party.",
        ),
        ("ruling", "A tie is rolled again. These odds assume that neither side breaks off."),
        (rule.row.source, prize),
    )


def _hulk_races(rule: BoardingAction) -> str:
    return listed(map(titled, rule.hulk_races), "or")

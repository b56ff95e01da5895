"""Troops, and enemy boarders."""

from rules.engine.table.formulas import Formula, entered, greatest, own, text, when
from rules.engine.table.layout import Action, Counter, Effect, Input, Remark, State
from rules.engine.table.units import Part
from rules.games.acta.swaps import Load
from rules.games.acta.table.figures import figures_of
from rules.games.acta.table.ship import ACTIVE, CREWLESS, SKELETON, STRICKEN, Ship, hidden

TROOPS, BOARDERS = own("troops-left"), own("boarders")


def troops_lost(number: Formula) -> tuple[Effect, ...]:
    """A skeleton crew's losses come off its halved troops, so each is counted twice."""
    return (
        Effect("troops", "add", number, number),
        Effect("troops-halved", "add", number, number & SKELETON),
    )


def boarding(ship: Ship) -> Part:
    start = max((ship.entry.number("troops") or 0) - Load(ship.pick, ship.force).troops_taken, 0)
    left = start - own("troops")
    halved = greatest((left - own("troops-halved")) // 2, 0)
    track = Counter("troops", "Troops", "track", start, boxes=start, folded=True, lasting=True)
    fight = when(
        TROOPS,
        text(BOARDERS, " against ", TROOPS, f"; each kills on {figures_of('Boarding')['kill']}+"),
        text(
            BOARDERS,
            " unopposed, a d6 each. DFS: they kill crew, and a 6 is a critical. saladiin: on 1 the "
            "boarder dies, 2 to 5 is that much damage, and 6 tests a random trait",
        ),
    )
    return Part(
        counters=(
            *((track, hidden("troops-halved", "Lost by a skeleton crew")) if start else ()),
            Counter("boarders", "Enemy boarders", most=999, shown=~STRICKEN, folded=True),
        ),
        values={"troops-left": when(CREWLESS, 0, when(SKELETON, halved, left))},
        states=(State(when(CREWLESS, "Captured", "Boarded"), BOARDERS & ~STRICKEN, "error"),),
        remarks=(Remark("Boarders", when(ACTIVE & BOARDERS, fight)),),
        actions=(_fight(), _send()),
        cells=ship.cell("troops", when(TROOPS.equals(start), "", text(TROOPS))),
    )


def _too_many(number: Formula) -> Formula:
    return when(number > TROOPS, text("It has only ", TROOPS, " of its troops left."))


def _fight() -> Action:
    killed, lost = entered("boarders"), entered("troops")
    return Action(
        "boarding",
        "Boarding fight",
        (Effect("boarders", "add", 0 - killed), *troops_lost(lost)),
        says=text("killed ", killed, " of the boarders, and lost ", lost, " of its troops"),
        inputs=(Input("boarders", "Boarders killed"), Input("troops", "Own troops lost")),
        shown=ACTIVE & BOARDERS,
        obstacle=when(
            killed > BOARDERS, text("The boarders number ", BOARDERS, "."), _too_many(lost)
        ),
        hint="Troops from pods roll first, then defenders, then troops from ships.",
    )


def _send() -> Action:
    sent = entered("troops")
    return Action(
        "send-troops",
        "Send troops",
        troops_lost(sent),
        says=text("sent ", sent, " of its troops"),
        inputs=(Input("troops", "Troops", least=1, default=1),),
        shown=ACTIVE & TROOPS,
        obstacle=_too_many(sent),
        hint="They do not come back. Boarders go under More on the enemy's card.",
        place="folded",
    )

"""What boarding has made of one ship at the table, and the prizes that it holds."""

from collections.abc import Iterator

from rules.engine.table.formulas import Formula, own, text, when
from rules.engine.table.layout import Action, Counter, Effect, Remark, State
from rules.engine.table.units import Part, number_of
from rules.games.gothic.phases import BOARDING, acts_in

#: The track on which boarding parties are marked, both lost ones and prize crews.
PARTIES = "parties"
CAPTURED, HULK, RETAKEN = "Captured", "Dead hulk", "Retaken"
#: Values. A ship is `taken` while it is in the enemy's hands, or a hulk.
TAKEN, PRIZE = "taken", "prize"
SWITCHES = {"overrun": "Lost to boarders", "hulk": HULK, "retaken": RETAKEN}


def boarders(carried: int, destroyed: Formula, *, takes_no_prizes: bool) -> Part:
    """`takes_no_prizes` is for a race whose boarding actions always leave a dead hulk."""
    # A ship that never had a party has no track to run out, so it is marked by a button.
    overrun = own(PARTIES) >= carried if carried else own("overrun")
    hulk, prizes = own(TAKEN) & ~own(PRIZE), own("prizes")
    actions = [] if carried else list(_overrunning(destroyed))
    if not takes_no_prizes:
        actions += [*_prize_actions(carried), *_fates(hulk, destroyed)]
    return Part(
        counters=(
            Counter("prizes", "Prizes", "hidden"),
            *(Counter(key, label, "hidden", 1) for key, label in SWITCHES.items()),
        ),
        values={
            TAKEN: overrun & ~own("retaken"),
            PRIZE: False if takes_no_prizes else own(TAKEN) & ~own("hulk"),
        },
        states=(
            State(CAPTURED, own(PRIZE), "error"),
            State(HULK, hulk, "error"),
            State(RETAKEN, own("retaken")),
        ),
        remarks=(
            Remark("Holds", when(prizes, number_of(prizes, "prize"))),
            Remark(RETAKEN, when(own("retaken"), "yours again, but it can neither move nor fire")),
            Remark(HULK, when(hulk, "counts as destroyed, with no catastrophic damage roll")),
        ),
        actions=tuple(actions),
    )


def _prize_actions(carried: int) -> Iterator[Action]:
    spare = carried - 1 - own(PARTIES)
    if carried > 1:
        yield Action(
            "claim",
            "Leave a party on a prize",
            (Effect(PARTIES, "add", 1), Effect("prizes", "add", 1)),
            text("left a party on a prize, ", spare, " still aboard"),
            shown=acts_in(BOARDING),
            obstacle=when(spare <= 0, "It has no party to spare."),
        )
        lose = (Effect("prizes", "add", -1),)
        yield Action("lose-prize", "Lose a prize", lose, "lost a prize", shown=own("prizes"))


def _overrunning(destroyed: Formula) -> Iterator[Action]:
    yield _setting("overrun", 1, "Lost to boarders", acts_in(BOARDING))
    yield _setting("overrun", 0, "Not boarded after all", own(TAKEN) & ~destroyed)


def _fates(hulk: Formula, destroyed: Formula) -> Iterator[Action]:
    yield _setting("hulk", 1, "Left a dead hulk", own(PRIZE) & ~destroyed)
    yield _setting("hulk", 0, "Claimed by the enemy", hulk & ~destroyed)
    yield _setting("retaken", 1, "Retaken", own(PRIZE) & ~destroyed)
    yield _setting("retaken", 0, "Lost again", own("retaken") & ~destroyed)


def _setting(counter: str, value: int, label: str, shown: Formula) -> Action:
    """What clears a mark is under “More”, so that a second tap cannot reverse the first."""
    return Action(
        counter if value else f"not-{counter}",
        label,
        (Effect(counter, "set", value),),
        label.lower(),
        shown=shown,
        place="button" if value else "folded",
    )

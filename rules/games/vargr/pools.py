"""The troop replacement points that a player holds during a game."""

from collections.abc import Iterator

from rules.engine.force import Force
from rules.engine.table.formulas import entered, own, text, when
from rules.engine.table.layout import MOST, Action, Counter, Effect, Input, Unit
from rules.engine.table.units import number_of
from rules.games.vargr.recruitment import Recruitment

#: The keys of the panels, and of the one counter that each has.
REPLACEMENTS, TRAINING, POINTS = "replacements", "training", "points"


def pools(force: Force) -> Iterator[Unit]:
    for rule in force.rules_of(Recruitment)[:1]:
        yield _pool(REPLACEMENTS, "Troop replacements", MOST)
        if rule.trains(force):
            title = f"Troop replacements on {rule.training_world}"
            yield _pool(TRAINING, title, rule.most_points_on_training_world)


def _pool(key: str, title: str, most: int) -> Unit:
    held, number = own(POINTS), entered(POINTS)
    inputs = (Input(POINTS, "Points", 1, MOST, 10),)
    gain = Action(
        "gain",
        "Gain points",
        (Effect(POINTS, "add", number),),
        text("gained ", number_of(number, "point"), ", and has ", held + number),
        inputs,
        obstacle=when(
            held + number > most, text(f"The limit is {most:,}, and you have ", held, ".")
        ),
    )
    spend = Action(
        "spend",
        "Spend points",
        (Effect(POINTS, "add", 0 - number),),
        text("spent ", number_of(number, "point"), ", and has ", held - number),
        inputs,
        obstacle=when(
            number > held, text("You cannot spend ", number, " with ", held, " in hand.")
        ),
    )
    return Unit(key, title, counters=(Counter(POINTS, "Points", most=most),), actions=(gain, spend))

"""Special actions. The glossary says which there are, who has them and what check each takes."""

from dataclasses import replace
from functools import cache, lru_cache

from rules.engine.glossary import Definition
from rules.engine.table.formulas import (
    Formula,
    Operand,
    any_of,
    entered,
    greatest,
    joined,
    nth,
    of,
    own,
    text,
    when,
)
from rules.engine.table.layout import Action, Counter, Effect, Input, Option, Remark, State
from rules.engine.table.units import Part
from rules.games.acta.table.criticals import named
from rules.games.acta.table.figures import figures_of
from rules.games.acta.table.ship import (
    ACTIVE,
    ADRIFT,
    CHECK,
    CRIPPLED,
    FLEET,
    SHORT_HANDED,
    Ship,
    hidden,
    roll,
)
from rules.games.glossaries import definitions

RESULT = Input(
    "passed", "Check, if any", default=1, options=(Option(1, "Passed"), Option(0, "Failed"))
)
PASSED, CHOSEN = entered("passed"), entered("action")
#: The traits of which an action needs one.
NEEDS = {
    "Initiate Jump Point": ("Jump Engine", "Advanced Jump Engine"),
    "Cause Confusion": ("Psychic Crew",),
}


@cache
def _numbered() -> dict[int, Definition]:
    """Battles store these numbers."""
    found = definitions("acta")["Special actions"]
    return {one.figures["number"]: one for one in found if "number" in one.figures}


@cache
def under(*names: str) -> Formula:
    """The ship is carrying out one of these actions in this turn."""
    number = own("special-action")
    tests = [number.equals(figures_of(name)["number"]) for name in names]
    return any_of(tests) if len(tests) > 1 else tests[0]


@cache
def shared_texts() -> Part:
    """On the fleet's panel, so that each ship need not repeat them."""
    texts = {}
    for number, definition in _numbered().items():
        term = definition.term("")
        readings = (f"{source}: {reading}" for source, reading in term.readings)
        missing = f"Not recovered: {term.missing[:1].lower()}{term.missing[1:]}" * bool(
            term.missing
        )
        texts[f"action.{number}"] = term.text
        texts[f"doubts.{number}"] = " ".join(("", *readings, missing)).rstrip()
    return Part(values=texts)


def special_actions(ship: Ship) -> Part:
    terms = {term.name for _, term in ship.card.profile.terms}
    terms |= {"Fighter"} if ship.entry.craft else set()
    known = tuple(n for n, one in _numbered().items() if _knows(ship, one, terms))
    lost = {n: _lost(ship, _numbered()[n]) for n in known if _numbered()[n].name in NEEDS}
    obstacle = text(*(when(CHOSEN.equals(number), words) for number, words in lost.items()))
    part = _with_actions(known)
    return replace(part, actions=(replace(part.actions[0], obstacle=obstacle),))


@lru_cache(100)
def _with_actions(offered: tuple[int, ...]) -> Part:
    known = {number: _numbered()[number] for number in offered}
    numbers = range(1, max(_numbered()) + 1)

    def by_number(number: Formula, texts: dict[int, Operand]) -> Formula:
        return nth(number - 1, (texts.get(n, "") for n in numbers))

    names: dict[int, Operand] = {n: one.name for n, one in known.items()}
    rules: dict[int, Operand] = {n: of(FLEET, f"action.{n}") for n in known}
    current, barred = own("special-action"), own("actions-barred")
    adrift = "Adrift: saladiin allows no special action, and DFS's files conflict. "
    options = tuple(Option(n, one.name) for n, one in known.items())
    bars = (
        when(SHORT_HANDED, "skeleton crew"),
        named(lambda critical: critical.bars_actions),
        when(own("recharging"), "recharging"),
    )
    # Hyperspace and the search read this mark, so there it may be set without naming the action.
    acted = Counter("acted", "Special action taken", "switch", 1, folded=True, each_turn=True)
    return Part(
        counters=(acted, hidden("special-action", "Special action", each_turn=True)),
        values={"actions-barred": joined(", ", bars)},
        states=(State(by_number(current, names), ACTIVE & current, "info"),),
        remarks=(
            Remark("Special action", when(ACTIVE & current, by_number(current, rules))),
            Remark("No special actions", when(ACTIVE, barred)),
        ),
        actions=(
            Action(
                "special-action",
                "Special action",
                (Effect("special-action", "set", CHOSEN * PASSED), Effect("acted", "set", 1)),
                says=text(by_number(CHOSEN, names), when(PASSED, "", ", failed")),
                inputs=(Input("action", "Action", default=min(known), options=options), RESULT),
                shown=ACTIVE & ~barred & ~own("acted"),
                hint=text(
                    when(ADRIFT, adrift),
                    by_number(CHOSEN, {n: _needed(one) for n, one in known.items()}),
                    by_number(CHOSEN, rules),
                    by_number(CHOSEN, {n: of(FLEET, f"doubts.{n}") for n in known}),
                ),
            ),
        ),
    )


def _knows(ship: Ship, action: Definition, terms: set[str]) -> bool:
    return any(
        (use.has is None or ship.pick.matches(use.has))
        and not (use.but and ship.pick.matches(use.but))
        and (not use.terms or not terms.isdisjoint(use.terms))
        for use in action.used
    )


def _lost(ship: Ship, action: Definition) -> Operand:
    traits = [trait for trait in NEEDS[action.name] if ship.rating(trait) is not None]
    return when(any_of(map(ship.keeps, traits)), "", f"Its {traits[0]} is out.") if traits else ""


def _needed(action: Definition) -> Operand:
    """What this crew must roll, to go before the action's text."""
    least, disrupted = figures_of("Comms Disruptor")["check"], own("disrupted")
    if "check" not in action.figures:
        return own("disrupted-roll")
    check = action.figures["check"]
    needed = roll((greatest(check, disrupted * least) if check < least else check) - CHECK)
    if action.name == "All Hands on Deck":
        return text(
            "By saladiin, this crew: ",
            needed,
            ". ",
            when(disrupted, "By DFS: "),
            own("disrupted-roll"),
        )
    if action.name == "Give Me Ramming Speed":
        return text(
            when(CRIPPLED, "By DFS", "Not crippled, so only by saladiin"),
            ", this crew: ",
            needed,
            ". ",
        )
    return text("This crew: ", needed, ". ")

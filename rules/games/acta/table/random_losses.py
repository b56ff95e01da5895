"""The arcs, weapons and traits that criticals take at random. The player rolls, and marks them."""

from collections.abc import Callable, Iterator, Mapping

from rules.engine.table.formulas import Formula, entered, joined, least, nth, own, text, total, when
from rules.engine.table.layout import Action, Counter, Effect, Input, Option, Remark
from rules.engine.table.units import Part
from rules.games.acta.loadouts import ARCS
from rules.games.acta.profiles import weapons_in_order
from rules.games.acta.table.critical_table import Critical
from rules.games.acta.table.criticals import fresh, summed
from rules.games.acta.table.figures import FIRST_ONES
from rules.games.acta.table.ship import ACTIVE, Ship

OTHER_TRAITS = Counter("traits-taken", "Traits lost otherwise", most=20, shown=ACTIVE, folded=True)


def random_losses(ship: Ship) -> Iterator[Part]:
    weapons = weapons_in_order(ship.pick, ship.force)
    arcs = {f"arc.{w.arc}": ARCS.get(w.arc, w.arc) for w in weapons}
    names = {f"weapon.{n}": f"{arcs[f'arc.{w.arc}']} {w.name}" for n, w in enumerate(weapons)}
    traits = {f"trait.{n}": t for n, t in enumerate(ship.card.profile.traits) if t != "Unique"}
    yield _marks(ship, "arc", arcs, lambda critical: critical.arcs)
    yield _marks(ship, "weapon", names, lambda critical: critical.weapons)
    yield _marks(ship, "trait", traits, lambda critical: critical.traits, own(OTHER_TRAITS.key))
    yield Part((OTHER_TRAITS,) if traits else ())


def _marks(
    ship: Ship,
    noun: str,
    labels: Mapping[str, str],
    effect: Callable[[Critical], int],
    *others: Formula,
) -> Part:
    """A form asks while one is to be marked or unmarked. Marks count only while any is due."""
    if not labels:
        return Part()
    due, unmarked, staying = (own(f"{noun}s-{name}") for name in ("due", "unmarked", "staying"))
    kept = summed(effect, fresh if ship.pick.matches(FIRST_ONES) else None)
    chosen, more = entered("which"), unmarked > 0
    options = (
        Option(n, label, shown=own(key).equals(unmarked < 0))
        for n, (key, label) in enumerate(labels.items())
    )
    ask = Action(
        noun,
        when(more, "It is out", "It is back"),
        tuple(Effect(key, "set", more, chosen.equals(n)) for n, key in enumerate(labels)),
        says=text(nth(chosen, labels.values()), when(more, " is out", " is back")),
        inputs=(Input("which", f"Which {noun}?", options=tuple(options)),),
        shown=ACTIVE & due & unmarked,
        hint=when(more, "Roll for it at random.", "Choose the one that the repair restored."),
        place="open",
    )
    marked = joined(", ", (when(own(key), label) for key, label in labels.items()))
    return Part(
        counters=tuple(
            Counter(key, f"{label} out", "switch", 1, shown=due & own(key), folded=True)
            for key, label in labels.items()
        ),
        actions=(ask,),
        values={
            f"{noun}s-due": least(total((summed(effect), *others)), len(labels)),
            f"{noun}s-unmarked": due - total(map(own, labels)),
            f"{noun}s-staying": total((kept, *others)),
        },
        remarks=(Remark(f"{noun.title()}s out", when(due & ACTIVE, marked)),),
        on_advance=tuple(Effect(key, "set", 0, own(key) & ~staying) for key in labels),
    )

"""The arcs, weapons and traits that criticals take at random. The player rolls, and marks them."""

from collections.abc import Callable, Iterator, Mapping

from rules.engine.table.formulas import Formula, joined, least, own, text, total, when
from rules.engine.table.layout import Counter, Effect, Remark
from rules.games.acta.loadouts import ARCS
from rules.games.acta.profiles import weapons_in_order
from rules.games.acta.table.critical_table import Critical
from rules.games.acta.table.criticals import fresh, summed
from rules.games.acta.table.figures import FIRST_ONES
from rules.games.acta.table.ship import ACTIVE, Part, Ship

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
    """Its switches show while one is to be marked. A mark counts only while any loss is due."""
    if not labels:
        return Part()
    due, unmarked, staying = (own(f"{noun}s-{name}") for name in ("due", "unmarked", "staying"))
    kept = summed(effect, fresh if ship.pick.matches(FIRST_ONES) else None)
    advice = (
        when(unmarked > 0, text("roll for ", unmarked, " at random, and mark it")),
        when(unmarked < 0, "unmark what has been repaired"),
    )
    return Part(
        counters=tuple(
            Counter(
                key, f"{label} out", "switch", 1, shown=due & (own(key) | (unmarked > 0)) & ACTIVE
            )
            for key, label in labels.items()
        ),
        values={
            f"{noun}s-due": least(total((summed(effect), *others)), len(labels)),
            f"{noun}s-unmarked": due - total(map(own, labels)),
            f"{noun}s-staying": total((kept, *others)),
        },
        remarks=(Remark(f"{noun.title()}s out", when(due & ACTIVE, joined("", advice))),),
        on_advance=tuple(Effect(key, "set", 0, own(key) & ~staying) for key in labels),
    )

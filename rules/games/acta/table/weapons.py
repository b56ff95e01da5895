"""Attack dice as the battle leaves them, limits on firing, and weapons that need reloading."""

from collections.abc import Iterator

from rules.engine.catalogue import Weapon
from rules.engine.table.formulas import Operand, greatest, joined, own, text, when
from rules.engine.table.layout import Cell, Counter, Effect, Remark, State
from rules.engine.table.units import Part
from rules.games.acta.loadouts import ARCS
from rules.games.acta.profiles import WEAPON_COLUMNS, weapons_in_order
from rules.games.acta.table.critical_table import CRITICALS
from rules.games.acta.table.figures import ADVANCED_RACKS, LIGHTNING_CANNON
from rules.games.acta.table.ship import ACTIVE, CRIPPLED, SHORT_HANDED, Ship, hidden
from rules.games.acta.table.special_actions import under

ONE_SYSTEM = (
    "All Hands on Deck",
    "All Stop and Pivot",
    "Close Blast Doors and Activate Defence Grid",
)


def weapons(ship: Ship) -> Iterator[Part]:
    fitted = weapons_in_order(ship.pick, ship.force)
    if not fitted:
        return
    limit = when(
        SHORT_HANDED | under(*ONE_SYSTEM),
        "one weapon system",
        when(CRIPPLED, "one weapon in each arc"),
    )
    rolls = (when(own(c.key), f"each needs {c.fires_on}+ to fire") for c in CRITICALS if c.fires_on)
    firing = when(under("Run Silent") | own("recharging"), "nothing", joined("; ", (limit, *rolls)))
    yield Part(
        values={"dice-share": when(under("Intensify Defensive Fire"), 0.5, 1)},
        remarks=(Remark("May fire", when(ACTIVE, firing)),),
    )
    for row, weapon in enumerate(fitted):
        yield _weapon(ship, row, weapon)


def _weapon(ship: Ship, row: int, weapon: Weapon) -> Part:
    out = own("arcs-due") & own(f"arc.{weapon.arc}") | own("weapons-due") & own(f"weapon.{row}")
    dice: Operand = ""
    if weapon.dice:
        left = greatest(weapon.dice - own("dice-lost"), 0) * own("dice-share")
        dice = when(own("dice-lost") | (own("dice-share") < 1), text(left))
    once = "One-Shot" in weapon.traits
    lightning = ship.pick.matches(LIGHTNING_CANNON) and "Quad Damage" in weapon.traits
    if not (once or lightning or "Slow-Loading" in weapon.traits):
        return Part(cells=(Cell(when(out, "Out", dice), row, 0, WEAPON_COLUMNS.index("AD")),))
    shot, empty = f"shot.{row}", f"empty.{row}"
    slow: Operand = CRIPPLED if weapon.ordnance and ship.pick.matches(ADVANCED_RACKS) else True
    name = f"{ARCS.get(weapon.arc, weapon.arc)} {weapon.name}"
    # It is asked for once the ship has fired, so that a card shows no switch for it until then.
    shown = own(shot) | ACTIVE & own("fired") & ~own(empty) & ~out & slow
    dice = when(own(empty), "0", dice)
    return Part(
        counters=(
            Counter(shot, f"{name} fired", "switch", 1, shown=shown, each_turn=True),
            hidden(empty, "Not loaded"),
        ),
        values={"recharging": own(empty)} if lightning else {},
        remarks=(Remark("Spent" if once else "Reloading", when(ACTIVE & own(empty), name)),),
        states=(State("Recharging", ACTIVE & own(empty)),) if lightning else (),
        cells=(Cell(when(out, "Out", dice), row, 0, WEAPON_COLUMNS.index("AD")),),
        on_advance=(Effect(empty, "set", own(shot), own(shot) if once else True),),
    )

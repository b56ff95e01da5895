"""Speed and turns, as damage and special actions leave them."""

from rules.engine.table.formulas import Operand, greatest, own, text, when
from rules.engine.table.layout import Remark
from rules.engine.table.units import Part
from rules.games.acta.table.figures import RECHARGING_SPEED, figures_of
from rules.games.acta.table.ship import ADRIFT, CRIPPLED, STRICKEN, Ship
from rules.games.acta.table.special_actions import under
from rules.games.acta.table.stricken import EXPLODING, FATE, STATES


def movement(ship: Ship) -> Part:
    if (printed := ship.entry.number("speed")) is None:
        return Part()
    current = own("current-speed")
    shares: dict[tuple[str, ...], Operand] = {
        ("All Power to Engines",): when(ship.keeps("Afterburner"), 2, 1.5),
        ("Give Me Ramming Speed",): 1.5,
        ("All Stop", "Run Silent"): 0.5,
        ("All Stop and Pivot",): 0,
    }
    share: Operand = 1
    for names, value in shares.items():
        share = when(under(*names), value, share)
    speed = when(own("recharging"), RECHARGING_SPEED, current * share)
    drifts = when(
        STRICKEN,
        FATE.equals(STATES.index("Adrift")) | FATE.equals(EXPLODING),
        ADRIFT | under("Regenerate"),
    )
    straight = under("All Power to Engines", "All Stop", "Run Silent") | own("recharging")
    turn = when(straight | own("drifts"), "None", when(CRIPPLED, _crippled_turn(ship)))
    return Part(
        values={
            "current-speed": greatest(when(CRIPPLED, printed / 2, printed) - own("speed-lost"), 0),
            "speed": speed,
            "drifts": drifts,
        },
        remarks=(
            Remark("Drifts", when(own("drifts"), text(current / 2, '" ahead in each end phase'))),
        ),
        cells=(
            *ship.cell("speed", when(own("speed").equals(printed), "", text(own("speed")))),
            *ship.cell("turn", turn),
        ),
    )


def _crippled_turn(ship: Ship) -> str:
    """Empty if it is the printed one, or if a club's rating cannot be read."""
    printed, angle = str(ship.entry.stats.get("turn", "")), figures_of("Crippled")["angle"]
    count = printed.partition("/")[0]
    if printed != "SM" and not count.isdecimal():
        return ""
    turn = f"{2 if printed == 'SM' else max(int(count) - 1, 1)}/{angle}"
    return "" if turn == printed else f"{turn}°"

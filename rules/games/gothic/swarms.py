"""A ship's torpedo swarms. `swarm-N` is one's strength, and `swarm-N-turn` the turn of launch."""

from collections.abc import Iterator

from rules.engine.table.formulas import TURN, all_of, own, text, when
from rules.engine.table.layout import Action, Counter, Effect, Remark
from rules.engine.table.units import Part
from rules.games.gothic.figures import TorpedoEndurance
from rules.games.gothic.phases import SHOOTING, TORPEDOES, acts_in, during

#: Of one ship, in flight at once.
MOST_SWARMS = 12


def swarms(rule: TorpedoEndurance | None, strength: int) -> Part:
    # A ship launches one a turn, so it has no more in flight than the turns that one lasts.
    lasts = rule.moves(strength) if rule else MOST_SWARMS
    keys = [f"swarm-{number}" for number in range(1, min(lasts, MOST_SWARMS) + 1)]
    return Part(
        counters=(
            Counter("fired", "Turn of the last torpedoes", "hidden"),
            *(Counter(key, "Swarm's strength", "hidden", strength) for key in keys),
            *(Counter(f"{key}-turn", "Swarm's turn", "hidden") for key in keys),
        ),
        remarks=tuple(
            Remark("Swarm", when(own(k), text("strength ", own(k), ", of turn ", own(f"{k}-turn"))))
            for k in keys
        ),
        actions=(_launch(keys, strength), *(action for key in keys for action in _losses(key))),
        on_advance=tuple(_tiring(rule, key) for key in keys) if rule else (),
    )


def _launch(keys: list[str], strength: int) -> Action:
    effects = [Effect("fired", "set", TURN)]
    for at, key in enumerate(keys):
        first_free = all_of((~own(key), *map(own, keys[:at])))
        effects += [
            Effect(key, "set", strength, first_free),
            Effect(f"{key}-turn", "set", TURN, first_free),
        ]
    again = "It has launched torpedoes this turn."
    full = f"A ship keeps track of {len(keys)} swarms at most. Remove one first."
    return Action(
        "torpedoes",
        f"Launch torpedoes, strength {strength}",
        tuple(effects),
        f"launched torpedoes at strength {strength}",
        shown=acts_in(SHOOTING, TORPEDOES),
        obstacle=when(own("fired").equals(TURN), again, when(all_of(map(own, keys)), full)),
    )


def _losses(key: str) -> Iterator[Action]:
    left, name = own(key), text("swarm of turn ", own(f"{key}-turn"))
    yield Action(
        f"weaken-{key}",
        text("Weaken ", name),
        (Effect(key, "add", -1),),
        text("the ", name, " is ", when(left > 1, text("at strength ", left - 1), "gone")),
        shown=left,
    )
    gone = text("the ", name, " is gone")
    yield Action(f"remove-{key}", text("Remove ", name), (Effect(key, "set", 0),), gone, shown=left)


def _tiring(rule: TorpedoEndurance, key: str) -> Effect:
    """A swarm moves in each torpedo phase, from the turn of its launch."""
    tired = TURN - own(f"{key}-turn") >= rule.first_loss_after_move - 1
    return Effect(key, "add", -rule.strength_lost, during(TORPEDOES) & own(key) & tired)

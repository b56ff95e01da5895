"""A move held the whole state after a tap. Each becomes the changes that it made.

Every row stays, in its order. An undo was a row that did not stand, and it took the standing from
the move that it undid. A tap that changed nothing may not have stood either.
"""

from itertools import count

from django.db import migrations

#: As in `rules.engine.table.moves`, when this was written.
BLOCK = 100_000
STAGE_KEYS = ("turns", "phase")


def marks_of(state, game, before):
    """A released state, as values by (unit, counter). Its keys were mostly `CARD:track`.

    `before` is the marks of the state that it follows.
    """
    marks = {}
    for key, value in state.items():
        if key not in STAGE_KEYS:
            unit, _, counter = key.partition(":")
            marks[unit, counter or unit] = value
    return _gothic(marks, state.get("turns", 0) + 1, before) if game == "gothic" else marks


def _gothic(released, turn, before):
    """Landings and swarms were kept by turn, as `landed:TURN` and `swarm:TURN`.

    Landings are now kept by their age. A swarm has the first free number, and keeps it.
    """
    marks, swarms = {}, {}
    for (unit, counter), value in released.items():
        name, _, when = counter.partition(":")
        if name == "swarm":
            swarms[unit, int(when)] = value
        else:
            marks[unit, f"landed-{turn - int(when)}" if name == "landed" else counter] = value
    numbered = {
        (unit, value): counter.removesuffix("-turn")
        for (unit, counter), value in before.items()
        if counter.endswith("-turn")
    }
    for unit, launched in sorted(swarms, key=lambda swarm: (swarm not in numbered, swarm)):
        free = (f"swarm-{n}" for n in count(1) if (unit, f"swarm-{n}") not in marks)
        name = numbered.get((unit, launched)) or next(free)
        marks[unit, name], marks[unit, f"{name}-turn"] = swarms[unit, launched], launched
    return marks


def changes_between(before, after, how):
    """After an advance every mark is set, whatever today's rules do as a turn ends."""
    found = []
    for unit, counter in sorted(before.keys() | after.keys()):
        value = after.get((unit, counter), 0)
        if how == "add":
            value -= before.get((unit, counter), 0)
        if value or how == "set":
            found.append({"unit": unit, "counter": counter, "how": how, "value": value})
    return found


def stage_of(state):
    return [state.get(key, 0) for key in STAGE_KEYS]


def convert(moves, game):
    """Fills in the new fields of a battle's moves, which are in order."""
    # The moves in force, each with the stage that it left the game in.
    stack, clock, keys = [], 0, set()
    for version, move in enumerate(moves, 1):
        clock += 1
        if not move.key or move.key in keys:
            move.key = f"released-{move.pk}"
        keys.add(move.key)
        move.version, move.by, move.side = version, 0, 0
        if undone := _undone_by(move, stack):
            stack.remove(undone)
            move.undoes, move.side = undone[0].key, undone[0].side
        else:
            if move.standing:
                _settle(stack)
            before, stage = (stack[-1][0].state, stack[-1][1]) if stack else ({}, 0)
            advances = stage_of(move.state) > stage_of(before)
            if advances:
                stage, clock = stage + 1, (clock // BLOCK + 1) * BLOCK
                move.stage, move.side = stage, None
            marks = stack[-1][0].marks if stack else {}
            move.marks = marks_of(move.state, game, marks)
            move.changes = changes_between(marks, move.marks, "set" if advances else "add")
            stack.append((move, stage))
        move.clock = clock
    _settle(stack)


def _undone_by(move, stack):
    if move.standing or move.state:
        return None
    named = [
        entry
        for entry in reversed(stack)
        if not entry[0].standing and move.summary == f"Undid: {entry[0].summary}"
    ]
    return next((one for one in named if one[0].changes or one[0].stage), next(iter(named), None))


def _settle(stack):
    """What did not stand, and met no undo, changed nothing."""
    while stack and not stack[-1][0].standing:
        move, _ = stack.pop()
        move.changes, move.stage = [], None


def to_sides(apps, schema_editor):
    Battle, Side, Move = (apps.get_model("battles", name) for name in ("Battle", "Side", "Move"))
    fields = ["key", "version", "clock", "side", "changes", "stage", "undoes", "by"]
    for battle_id in list(Battle.objects.values_list("pk", flat=True)):
        battle = Battle.objects.get(pk=battle_id)
        Side.objects.create(
            battle=battle,
            number=0,
            owner_id=battle.owner_id,
            visitor=battle.visitor,
            player=battle.owner.username if battle.owner_id else "",
            title=battle.name,
            ruleset_id=battle.ruleset_id,
            document=battle.document,
        )
        Side.objects.create(battle=battle, number=1)
        moves = list(Move.objects.filter(battle=battle).order_by("pk"))
        convert(moves, battle.document["game"])
        Move.objects.bulk_update(moves, fields, batch_size=50)
        Battle.objects.filter(pk=battle_id).update(version=len(moves))


class Migration(migrations.Migration):
    dependencies = [("battles", "0005_sides")]

    operations = [migrations.RunPython(to_sides)]

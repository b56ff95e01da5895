"""A list's settings, or one selection's options, as the fields of a form."""

from rules.engine import values
from rules.engine.catalogue import Option
from rules.engine.force import Force, Pick
from rules.engine.protocol import Field
from rules.engine.roster import Value
from rules.engine.rule import Tally


def fields_at(force: Force, tally: Tally, place: str | None) -> tuple[Field, ...]:
    pick = force.pick.get(place or "")
    if pick:
        known, given = force.catalogue.options_of[pick.entry.key], pick.selection.options
        settled, locked = pick.options, pick.presets
    elif place is None:
        known, given = force.catalogue.settings, force.roster.settings
        settled, locked = force.settings, force.locked
    else:
        return ()
    fields = []
    for key, option in known.items():
        is_locked = key in locked or option.fixed
        value = settled[key] if is_locked or given.get(key) is None else given[key]
        offered = option if pick else force.offered(option, keep=value)
        fields.append(_field(tally, pick, offered, value, is_locked))
    strays = [Field.stray(key, value) for key, value in given.items() if key not in known]
    return (*fields, *strays)


def _field(tally: Tally, pick: Pick | None, option: Option, value: Value, locked: bool) -> Field:
    def price(chosen: Value) -> str:
        points = None if option.entered else tally.price_of(pick, option.key, chosen)
        return "" if points is None else f"{points:+,} pts" if points else "free"

    choices: list[tuple[Value, str]] = []
    if option.type == "choice":
        choices = [
            (own, " · ".join(filter(None, (text, price(own))))) for own, text in option.choices
        ]
        if value is not None and not values.accepts(option, value):
            choices.insert(0, (value, f"{value} (not valid)"))
        if value is None or not (
            option.required or option.default_from or option.default is not None
        ):
            choices.insert(0, (None, "Choose…" if option.required else "None"))
    named = option.type == "choice" and values.accepts(option, value)
    priced_at = True if option.type == "bool" else value
    return Field(
        key=option.key,
        label=option.label,
        type=option.type,
        value=value,
        choices=tuple(choices),
        value_label=values.label(option, value) if named else "",
        minimum=option.minimum,
        maximum=option.maximum,
        help=option.help,
        price=price(priced_at) if priced_at and not choices else "",
        required=option.required,
        locked=locked,
        primary=option.primary,
        personal=option.personal,
    )

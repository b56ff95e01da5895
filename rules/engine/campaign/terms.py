"""The settings that are agreed for a starting list or a battle."""

from collections.abc import Mapping
from dataclasses import replace

from rules.engine.calculators import Field
from rules.engine.campaign.rules import CampaignRules
from rules.engine.limits import Refused
from rules.engine.roster import Roster, Value

SCENARIO = "scenario"


def fields(rules: CampaignRules, game: str) -> tuple[Field | None, list[Field]]:
    """The setting that gives a list its size, if there is one, and the others to agree on."""
    found = [
        one
        for one in rules.evaluator.evaluate(Roster(game)).fields(None)
        if (one.primary or one.key in rules.battle_settings) and not (one.personal or one.locked)
    ]
    size = next((one for one in found if one.type == "int"), None)
    return size, [one for one in found if one is not size]


def start_fields(rules: CampaignRules, game: str) -> list[Field]:
    """With the campaign's values. One with none is each player's own choice."""
    size, others = fields(rules, game)
    found = []
    for one in [*others, *filter(None, [size])]:
        if one.key not in rules.battle_settings and one.type != "bool":
            choices = ((None, "Any"), *(pair for pair in one.choices if pair[0] is not None))
            value = rules.setup.start.get(one.key)
            found.append(replace(one, value=value, choices=choices if one.choices else ()))
    return found


def in_words(rules: CampaignRules, game: str, settings: Mapping[str, Value]) -> str:
    """Such as “Priority level: Raid · Points: 5”."""
    size, others = fields(rules, game)
    told = []
    for one in [*others, *filter(None, [size])]:
        if value := settings.get(one.key):
            label = dict(one.choices).get(value, value)
            told.append(one.label if value is True else f"{one.label}: {label}")
    return " · ".join(told)


def start_in_words(rules: CampaignRules, game: str) -> str:
    return in_words(rules, game, rules.setup.start) or "Any size"


def checked(known: list[Field], given: Mapping[str, Value]) -> dict[str, Value]:
    for key, value in given.items():
        if (field := next((one for one in known if one.key == key), None)) is None:
            raise Refused(f"“{key[:60]}” is not a setting that can be agreed here.")
        if value is not None and not _accepts(field, value):
            raise Refused(f"{field.label} cannot be “{str(value)[:60]}”.")
    return {key: value for key, value in given.items() if value is not None}


def _accepts(field: Field, value: Value) -> bool:
    if field.type == "int":
        return replace(field, value=value).holds_number
    if field.type == "choice":
        return any(value == choice for choice, _ in field.choices)
    return isinstance(value, bool if field.type == "bool" else str)


def for_battle(
    rules: CampaignRules,
    game: str,
    scenario: str,
    shared: Mapping[str, Value],
    points: tuple[int | None, int | None],
) -> tuple[str, list[dict[str, Value]]]:
    """The scenario's name, and each side's settings. Points that are not given are its own."""
    size, others = fields(rules, game)
    chosen = next((one for one in rules.scenarios if one.sides[0] == scenario), None)
    if scenario and not chosen:
        raise Refused("That is not one of this campaign's scenarios.")
    blank, sides = rules.evaluator.evaluate(Roster(game)), []
    usual = {one.key: one.value for one in others if one.value is not None}
    for side in (0, 1):
        settings = {**usual, **checked(others, shared)}
        if rules.scenarios:
            settings[SCENARIO] = chosen and chosen.sides[side]
            settings |= blank.implied_by(SCENARIO, settings[SCENARIO])
        if size and points[side] is not None:
            settings |= checked([size], {size.key: points[side]})
        elif size and size.key not in settings and size.value is not None:
            settings[size.key] = size.value
        sides.append(settings)
    return chosen.name if chosen else "", sides

"""Whether a catalogue's rows can be evaluated."""

from pydantic import ValidationError

from rules.engine import values
from rules.engine.catalogue import Catalogue, Constraint, Option
from rules.engine.limits import Refused
from rules.engine.roster import Value
from rules.engine.rule import Rule, build, matches_in


def checked_rule(row: Constraint, catalogue: Catalogue) -> Rule:
    """The row's rule. Raises Refused if its parameters are wrong or name what is not there."""
    try:
        rule = build(row)
        rule.verify(catalogue)
        for key in (*row.when, *row.unless):
            if key not in catalogue.settings:
                raise ValueError(f"there is no setting “{key}”")
        for match in matches_in(rule):
            for key in match.factions:
                if key not in catalogue.faction:
                    raise ValueError(f"there is no faction “{key}”")
    except ValidationError as error:
        raise Refused(f"The rule “{row.name}”: {first_fault(error)}") from None
    except ValueError as error:
        raise Refused(f"The rule “{row.name}”: {error}.") from None
    return rule


def first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    place = ".".join(map(str, fault["loc"]))
    cause = fault["msg"].removeprefix("Value error, ")
    return f"{place}: {cause}." if place else f"{cause}."


def check_values(catalogue: Catalogue) -> None:
    """Defaults and presets are used unchecked, so they must be values that their options accept."""
    stated: list[tuple[str, Option | None, Value]] = [
        (f"The default of “{option.label}”", option, value)
        for option in catalogue.options
        for value in (option.default, option.initial)
    ]
    for entry in catalogue.entries:
        options = catalogue.options_of[entry.key]
        stated += [(f"{entry.name}: “{k}”", options.get(k), v) for k, v in entry.presets.items()]
    for scenario in catalogue.scenarios:
        presets = scenario.settings.items()
        stated += [(f"{scenario.name}: “{k}”", catalogue.settings.get(k), v) for k, v in presets]
    for place, option, value in stated:
        if option is None:
            raise Refused(f"{place} is not an option that it has.")
        if value is not None and not values.accepts(option, value):
            raise Refused(f"{place} must be {values.expected(option)}.")

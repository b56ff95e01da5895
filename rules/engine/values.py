"""Settings and options: which values they accept, and how a value reads."""

import re

from rules.engine.catalogue import Option
from rules.engine.roster import Value
from rules.engine.text import listed

DICE = re.compile(r"([0-9]{1,3})(d[0-9]{1,3})")
MOST_CHOICES_NAMED = 25


def split_dice(value: Value) -> tuple[int, str] | None:
    """(3, "d8") for "3d8"."""
    found = DICE.fullmatch(value.lower()) if isinstance(value, str) else None
    return (int(found[1]), found[2]) if found else None


def accepts(option: Option, value: Value) -> bool:
    match option.type:
        case "bool":
            return type(value) is bool
        case "int":
            return type(value) is int and _in_range(option, value)
        case "choice":
            return any(type(value) is type(own) and value == own for own, _ in option.choices)
        case "dice":
            dice = split_dice(value)
            return bool(dice and _in_range(option, dice[0]) and dice[1] in dict(option.choices))
        case "text":
            return isinstance(value, str)


def expected(option: Option, *, labelled: bool = False) -> str:
    """What the option accepts, to follow “Set it to”: as a file has it, or as a page does."""
    choices = [text if labelled else value for value, text in option.choices]
    match option.type:
        case "bool":
            return "true or false"
        case "int":
            return f"a whole number{_range_text(option)}"
        case "choice":
            few = len(choices) <= MOST_CHOICES_NAMED
            return listed(choices, "or") if few else "one of its choices"
        case "dice":
            example = f"3{choices[0]}" if choices else "3d6"
            return (
                f"dice like {example}: a number{_range_text(option)}, then {listed(choices, 'or')}"
            )
        case "text":
            return "text"


def label(option: Option, value: Value) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value is None:
        return "not set"
    return next((text for own, text in option.choices if own == value), str(value))


def phrase(option: Option, value: Value) -> str:
    """The option with its value, such as “Crew quality 5” or “Hyperspace”."""
    return option.label if value is True else f"{option.label}: {label(option, value)}"


def _in_range(option: Option, number: int) -> bool:
    too_low = option.minimum is not None and number < option.minimum
    return not too_low and (option.maximum is None or number <= option.maximum)


def _range_text(option: Option) -> str:
    low = "" if option.minimum is None else f" from {_number(option.minimum)}"
    return low + ("" if option.maximum is None else f" to {_number(option.maximum)}")


def _number(number: int) -> str:
    """Four digits may be a year, which takes no separator."""
    return f"{number:,}" if abs(number) >= 10_000 else str(number)
